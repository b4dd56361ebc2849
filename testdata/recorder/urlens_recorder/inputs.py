"""Seeded random input that stays within a dialect's domain."""

import re
from random import Random
from urllib.parse import unquote_to_bytes

from . import pieces as p
from .dialects import Dialect, Domain
from .pieces import Piece

# Whole inputs that some function treats specially, and that chance would seldom give.
_FIXED = [
    b"",
    b"*",
    b"a+%+",
    b"!\"#$%&'()*+,-./:;<=>?@[\\]^_`{|}~ ",
    b"a" * 72,
    b"\xef\xbb\xbfa\0\r\n",
]

_TEXT = [p.word, p.punctuation, p.space_or_plus, p.character, p.character, p.line_end, p.control]
_GOOD_ESCAPES = [*map(p.escaped, _TEXT), p.telling_escape]
_BAD_ESCAPES = [
    p.stray_percent,
    p.cut_escape,
    p.near_escape,
    p.near_escape,
    p.unicode_escape,
    *[p.escaped(p.bad_utf8)] * 3,
]
_NOT_UTF8: dict[Domain, list[Piece]] = {
    Domain.BYTES: [p.surrogate, p.bad_utf8, p.half_escaped],
    Domain.WTF8: [p.surrogate, p.surrogate],
}

# In UTF-16 these two would be one character, so the input has no meaning there.
_HIGH_THEN_LOW = re.compile(rb"\xed[\xa0-\xaf][\x80-\xbf]\xed[\xb0-\xbf]")
_BARE_PERCENT = re.compile(rb"%(?![0-9A-Fa-f]{2})")
# An input with NUL costs a process of urlens.
_SHARE_WITH_NUL = 0.02


def random_inputs(dialect: Dialect, seed: int, count: int, max_bytes: int = 200) -> list[bytes]:
    """Returns distinct inputs. A larger count only adds to those of a smaller one."""
    rng = Random(f"{seed} {dialect}")
    pieces = _pieces(dialect)
    inputs = dict.fromkeys(data for data in _FIXED if _allowed(dialect, data))
    while len(inputs) < count:
        data = _compose(rng, pieces, max_bytes)
        if _allowed(dialect, data):
            inputs[data] = None
    return list(inputs)[:count]


def _pieces(dialect: Dialect) -> list[Piece]:
    common = [*_TEXT, p.path_part, *_NOT_UTF8.get(dialect.domain, [])]
    if dialect.op == "encode":
        return [*common, p.punctuation, p.path_part, p.telling_escape, p.stray_percent, p.mime_word]
    if dialect.domain is Domain.WELL_ESCAPED:
        return common + _GOOD_ESCAPES
    return common + _GOOD_ESCAPES + _BAD_ESCAPES


def _compose(rng: Random, pieces: list[Piece], max_bytes: int) -> bytes:
    # Few kinds of piece in one input, or a strict decoder would refuse nearly every long one.
    chosen = rng.sample(pieces, rng.choice([1, 2, 2, 3, 3, 4, 6, 10]))
    if rng.random() < _SHARE_WITH_NUL:
        chosen.append(p.nul)
    length = rng.randint(1, min(max_bytes, rng.choice([6, 16, 16, 40, 80, max_bytes])))
    data = b""
    while len(data) < length:
        piece = rng.choice(chosen)(rng)
        if len(data) + len(piece) > max_bytes:
            break
        data += piece
    return data


def _allowed(dialect: Dialect, data: bytes) -> bool:
    if _HIGH_THEN_LOW.search(data) or (dialect.splits_at_ampersand and b"&" in data):
        return False
    return dialect.domain is not Domain.WELL_ESCAPED or _well_escaped(data)


def _well_escaped(data: bytes) -> bool:
    try:
        # Twice, because nkf reads the `%` that `%25` gives as the start of another escape.
        unquote_to_bytes(unquote_to_bytes(data).decode()).decode()
    except UnicodeDecodeError:
        return False
    return not _BARE_PERCENT.search(data)
