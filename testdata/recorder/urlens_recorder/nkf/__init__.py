"""Derives nkf's tables from the real nkf, and holds `urlens nkf` to it."""

from .cli import main

__all__ = ["main"]
