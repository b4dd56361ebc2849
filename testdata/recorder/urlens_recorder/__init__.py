"""Asks real runtimes what their URL functions do, and holds urlens to the answers."""
