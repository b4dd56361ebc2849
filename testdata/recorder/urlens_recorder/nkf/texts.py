"""Well-formed text in each of nkf's charsets, written without nkf's help."""

import base64
import itertools
from collections.abc import Callable, Iterable, Sequence
from random import Random

from . import whatwg
from .whatwg import SUPPLEMENT

Encode = Callable[[str], bytes]

HALF_WIDTH = range(0xFF61, 0xFFA0)
USER_DEFINED = range(0xE000, 0xE758)
SYMBOLS = "〜～‖∥−－¢￠£￡¬￢—―¥￥‾￣¦￤≒∵Ⅰⅰ№℡㈱①＇＂éÅß«·\u3094\u3099\ufeff"  # noqa: RUF001
ASCII_WORDS = (
    *("Subject:", "Re:", "a", "the", "https://example.jp/?q=", "100%", "12:34:56", "%41", "%2541"),
    *("=", "=?", "?=", "a_b", "(c)", '"q".', "~\\", 'boundary="----=_Part_0"', "%", ":", "+"),
)
SEPARATORS = ("", "", "", " ", " ", " ", "  ", "\t", "\n", "\n", "\r\n", "\n ", "\n\n", " \n")


def _rows(first: int, last: int) -> list[int]:
    """The characters in these rows, counted from 1, with JIS X 0212 from 129."""
    return [c for code, c in whatwg.FROM_JIS.items() if first <= (code >> 8) - 0x20 <= last]


# Each with its weight.
ALPHABETS: Sequence[tuple[Sequence[int], int]] = (
    (_rows(4, 5), 8),
    (_rows(16, 47), 8),
    (_rows(48, 84), 2),
    (_rows(1, 8), 3),
    (_rows(13, 13), 1),
    (_rows(89, 92), 1),
    (_rows(129, 222), 1),
    ([*HALF_WIDTH, *[0xFF9E, 0xFF9F] * 8], 3),
    ([ord(symbol) for symbol in SYMBOLS], 2),
    (
        [*USER_DEFINED[::7], *range(0xA0, 0x180), *range(0xAC00, 0xAC80), *range(0x1F600, 0x1F650)],
        1,
    ),
    ([*range(0x21, 0x7F)], 3),
    ([*range(0x61, 0x7B)], 4),
)


def random_text(random: Random, words: int) -> str:
    alphabets = random.choices(*zip(*ALPHABETS, strict=True), k=random.randint(1, 4))
    separators = random.sample(SEPARATORS, random.randint(1, 6))

    def word() -> str:
        if random.random() < 0.15:
            return random.choice(ASCII_WORDS)
        length = random.randint(1, random.choice((2, 4, 4, 8, 8, 30, 90)))
        return "".join(map(chr, random.choices(random.choice(alphabets), k=length)))

    return "".join(word() + random.choice(separators) for _ in range(words))


def _each(encode: Callable[[int], bytes]) -> Encode:
    """Characters that the charset lacks are left out."""
    return lambda text: b"".join(c.encode() if c.isascii() else encode(ord(c)) for c in text)


def _shift_jis(character: int) -> bytes:
    if character in HALF_WIDTH or character in USER_DEFINED:
        return chr(character).encode("cp932")
    code = whatwg.TO_SHIFT_JIS.get(character)
    if code and code >> 8 in whatwg.IBM_LEADS and character % 3 == 0:
        # Some take their other code, in NEC's rows.
        code = whatwg.shifted(whatwg.TO_JIS[character])
    return code.to_bytes(2) if code else b""


def _euc_jp(character: int) -> bytes:
    if character in HALF_WIDTH:
        return chr(character).encode("euc_jp")
    code = whatwg.TO_JIS.get(character)
    return euc_jp_code(code) if code else b""


def euc_jp_code(code: int) -> bytes:
    return (b"\x8f" if code & SUPPLEMENT else b"") + (code | 0x8080).to_bytes(2)


def iso_2022_jp(text: str) -> bytes:
    def designated() -> Iterable[tuple[bytes, bytes]]:
        for character in map(ord, text):
            if character < 0x80:
                yield b"\x1b(B", bytes([character])
            elif character in HALF_WIDTH:
                yield b"\x1b(I", bytes([character - HALF_WIDTH.start + 0x21])
            elif code := whatwg.TO_JIS.get(character):
                yield b"\x1b$(D" if code & SUPPLEMENT else b"\x1b$B", (code & 0x7F7F).to_bytes(2)
        yield b"\x1b(B", b""

    runs = itertools.groupby(designated(), key=lambda pair: pair[0])
    written = b"".join(escape + b"".join(pair[1] for pair in run) for escape, run in runs)
    return written.removeprefix(b"\x1b(B")


shift_jis = _each(_shift_jis)
euc_jp = _each(_euc_jp)

WORD_CHARSETS: Sequence[tuple[str, Encode]] = (
    ("UTF-8", str.encode),
    ("ISO-2022-JP", iso_2022_jp),
    ("iso-2022-jp", iso_2022_jp),
    ("Shift_JIS", shift_jis),
    ("EUC-JP", euc_jp),
)


def random_encoded_word(random: Random) -> str:
    label, encode = random.choice(WORD_CHARSETS)
    encoded = encode(random_text(random, random.randint(1, 2))[:20])
    if random.random() < 0.7:
        return f"=?{label}?B?{base64.b64encode(encoded).decode()}?="
    return f"=?{label}?Q?{escaped(encoded, '={:02X}').decode()}?="


def escaped(data: bytes, form: str, bare: bytes = b"") -> bytes:
    pieces = (data[index : index + 1] for index in range(len(data)))
    return b"".join(p if p.isalnum() or p in bare else form.format(p[0]).encode() for p in pieces)
