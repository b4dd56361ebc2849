"""Legacy charsets as Java, Python and PHP have them."""

from .cli import main

__all__ = ["main"]
