"""The fragments that inputs of `escape` and `unescape` are made of."""

from html.entities import codepoint2name, html5
from random import Random

from . import pieces as p
from .pieces import Piece

_HTML4_NAMES = [*codepoint2name.values()]
_HTML5_NAMES = sorted(name.removesuffix(";") for name in html5)
_NAMES_WITHOUT_SEMICOLON = sorted(name for name in html5 if not name.endswith(";"))
_XML_NAMES = ["amp", "lt", "gt", "quot", "apos"]
_ENDINGS = [";"] * 8 + ["", "", "=", "a", "1", " ", "&", ";;", "é"]
# The ends of the controls, of the surrogates, of Unicode, and of Java's and others' integers.
_TELLING_NUMBERS = [
    edge + step
    for edge in (1, 13, 38, 0x80, 0xA0, 0xD800, 0xDC00, 0xE000, 0xFFFF, 0x110000, 2**31, 2**32)
    for step in (-1, 0, 1)
]
# What Integer.parseInt may take: signs, and the digits of other scripts.
_NEAR_HEX = "+-+- _xgGu{\\\uff11\uff21\uff46\uff27\u0661\u0967\xb2\U0001d7d8"


def markup(rng: Random) -> bytes:
    return rng.choice("&<>\"'/\\\x7f\xa0").encode()


def named_character(rng: Random) -> bytes:
    """One that HTML 4 names, or its neighbour."""
    return chr(rng.choice([*codepoint2name]) + rng.choice([0, 0, 0, -1, 1])).encode()


def named_reference(rng: Random) -> bytes:
    name = rng.choice(
        rng.choice([_HTML4_NAMES, _HTML5_NAMES, _NAMES_WITHOUT_SEMICOLON, _XML_NAMES])
    )
    spelling = rng.choice([name] * 10 + [name.upper(), name[:-1], f"x{name}", f"amp;{name}"])
    return f"&{spelling}{rng.choice(_ENDINGS)}".encode()


def _number(rng: Random) -> int:
    limit = rng.choice([0x100, 0x100, 0x10000, 0x120000, 2**70])
    return rng.choice([rng.randrange(limit), rng.choice(_TELLING_NUMBERS), rng.randrange(128, 160)])


def numeric_reference(rng: Random) -> bytes:
    form = rng.choice(["{}", "{}", "x{:x}", "X{:X}", "{:012}", "x{:012X}", "{:x}", "-{}", "x", ""])
    return f"&#{form.format(_number(rng))}{rng.choice(_ENDINGS)}".encode()


def half_of_pair(rng: Random) -> bytes:
    halves = rng.choice([(b"&#xD83D;", b"&#56832;"), (b"\\uD83D", b"\\ude00")])
    return rng.choice([*halves, b"".join(halves)])


def backslash_letter(rng: Random) -> bytes:
    return b"\\" + rng.choice([*"btnfr\\\\\\\"'/avxU089", ""]).encode()


def octal_escape(rng: Random) -> bytes:
    return b"\\" + "".join(rng.choices("0123456778", k=rng.randint(1, 4))).encode()


def unicode_escape(rng: Random) -> bytes:
    digits = [*rng.choice(["{:04X}", "{:04x}"]).format(_number(rng) & 0xFFFF)]
    if rng.random() < 0.3:
        digits[rng.choice([0, 0, 1, 2, 3])] = rng.choice(_NEAR_HEX)
    marker = rng.choice(["\\u"] * 5 + ["\\uu", "\\uuuu", "\\u+"])
    return "".join([marker, *digits[: rng.choice([4] * 15 + [0, 2, 3])]]).encode()


def escape_pieces(op: str, format_name: str) -> list[Piece]:
    if op == "escape":
        return [markup, markup, named_character, named_character, named_reference, unicode_escape]
    own: list[Piece] = [named_reference, numeric_reference] * 3
    if format_name in ("java", "ecmascript"):
        own = [backslash_letter, octal_escape, unicode_escape] * 2
    return [*own, *own, markup, half_of_pair, p.character]
