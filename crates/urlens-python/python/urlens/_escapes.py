"""The other escapes that are met around URLs."""

from urlens import _native
from urlens._options import Text


def escape(text: Text, /, *, format: str, charset: str | None = None) -> str:
    """Write HTML, Java, MIME or log escapes. ``charset`` is for the formats that hold bytes.

    >>> escape("?a=1&b=2", format="html-attribute")
    '?a=1&amp;b=2'
    """
    return _native.call("escape", text, format=format, charset=charset)


def unescape(text: Text, /, *, format: str, charset: str | None = None) -> str:
    """Undo them.

    >>> unescape("=?latin1?Q?caf=E9?=", format="mime-header")
    'café'
    """
    return _native.call("unescape", text, format=format, charset=charset)
