"""The awkward fragments that random inputs are made of."""

import string
from collections.abc import Callable
from random import Random

Piece = Callable[[Random], bytes]

_HEX_DIGITS = string.hexdigits.encode()

_TELLING_CHARACTERS = (
    "éÿあ漢한😀"
    # The ends of each UTF-8 length and of the surrogate gap.
    "\x80\u07ff\u0800\ud7ff\ue000\uffff\U00010000\U0010ffff"
    # BOM, its mirror, the replacement character, odd spaces and line ends, a combining mark.
    "\ufeff\ufffe\ufffd\x85\xa0\u2028\u3000\u0301"
    # Cut to one byte, as Node.js may do, these are `%`, `+`, `A`, `1` and NUL.
    "\u0125\u012b\u0141\u0131\u0100"
    # What nkf rewrites: half-width katakana with their sound marks, and some symbols.
    "\uff71\uff76\uff8a\uff73\uff9e\uff9f\uff61"
    "\u2015\u2225\uff0d\uffe0\uffe1\uffe2\uffe3\uffe4\uffe5\u2014\u203e\u301c\uff5e\xa5"
)
_CODE_RANGES = [
    (0x80, 0xFF),
    (0x100, 0x7FF),
    (0x800, 0xD7FF),
    (0x3040, 0x30FF),
    (0xE000, 0xFFFF),
    (0xFF00, 0xFFEF),
    (0x10000, 0x10FFFF),
]
_BAD_UTF8 = [
    bytes.fromhex(sequence)
    for group in (
        "80 bf c2 e3 f0 fe ff f5 82a0",  # stray bytes, Shift_JIS
        "c080 c0af c1bf e080af e09fbf f08080af f08fbfbf",  # overlong
        "eda080 edbfbf eda0 edb0 eda0bdedb880",  # surrogates
        "f4908080 f7bfbfbf f888808080 fc8480808080",  # beyond U+10FFFF
        "e080 f080 f490 e341 e38141 f09f41 f09f9841",  # wrong continuation
    )
    for sequence in group.split()
]
# What a lax number parser may take: signs, blanks, 0x, and digits of other scripts.
_NEAR_HEX = [
    char.encode() for char in "++--  \t_xXgG:/@`%0014aF\uff11\uff21\uff46\u0661\u0967\xb2\U0001d7d8"
]


def _one_of(*choices: bytes) -> Piece:
    return lambda rng: rng.choice(choices)


def _escape(rng: Random, data: bytes) -> bytes:
    template = rng.choice([b"%%%02X", b"%%%02X", b"%%%02x"])
    escaped = b"".join(template % byte for byte in data)
    if rng.random() < 0.1:
        return bytes(
            rng.choice(pair) for pair in zip(escaped.upper(), escaped.lower(), strict=True)
        )
    return escaped


def escaped(piece: Piece) -> Piece:
    return lambda rng: _escape(rng, piece(rng))


def word(rng: Random) -> bytes:
    alphabet = rng.choice([string.ascii_letters + string.digits, string.hexdigits])
    return "".join(rng.choices(alphabet, k=rng.choice([1, 1, 2, 3, 8, 33]))).encode()


def punctuation(rng: Random) -> bytes:
    return rng.choice(string.punctuation).encode()


def control(rng: Random) -> bytes:
    return bytes([rng.choice([*range(1, 32), 127])])


def character(rng: Random) -> bytes:
    if rng.random() < 0.6:
        return rng.choice(_TELLING_CHARACTERS).encode()
    return chr(rng.randint(*rng.choice(_CODE_RANGES))).encode()


def _surrogate_unit(rng: Random) -> int:
    return rng.choice([0xD800, 0xD83D, 0xDBFF, 0xDC00, 0xDE00, 0xDFFF, rng.randint(0xD800, 0xDFFF)])


def surrogate(rng: Random) -> bytes:
    return chr(_surrogate_unit(rng)).encode("utf-8", "surrogatepass")


def bad_utf8(rng: Random) -> bytes:
    whole = character(rng)
    cut = rng.randrange(1, len(whole))
    stray = bytes([rng.randint(0x80, 0xFF)])
    return rng.choice([whole[:cut], whole[:cut], whole[cut:], stray, *rng.sample(_BAD_UTF8, 3)])


def half_escaped(rng: Random) -> bytes:
    """One character, of which some bytes are escaped and the others raw."""
    return b"".join(rng.choice([b"%c", b"%%%02X"]) % byte for byte in character(rng))


def cut_escape(rng: Random) -> bytes:
    whole = _escape(rng, rng.choice([character, punctuation])(rng))
    return whole[: rng.randrange(1, len(whole))]


def near_escape(rng: Random) -> bytes:
    first, second = rng.choices(_NEAR_HEX, k=2)
    digit = bytes([rng.choice(_HEX_DIGITS)])
    return b"%" + rng.choice([first + second, first + digit, digit + second])


def unicode_escape(rng: Random) -> bytes:
    units = [_surrogate_unit(rng), rng.randrange(0x100), rng.randrange(0x10000), 0x3042, 0x25]
    whole = rng.choice([b"%%u%04X", b"%%u%04X", b"%%u%04x", b"%%U%04X"]) % rng.choice(units)
    cut = whole[: rng.randint(2, 5)]
    return rng.choice([whole, whole, whole, b"%uD83D%uDE00", cut, cut + rng.choice(_NEAR_HEX)])


nul = _one_of(b"\0")
space_or_plus = _one_of(b" ", b"+")
line_end = _one_of(b"\r", b"\n", b"\r\n", b"\n\n", b" \n", b"\t")
path_part = _one_of(b"/", b"/", b"//", b".", b"..", b"/./", b"/../", b"/.", b"/..", b"...", b"a")
stray_percent = _one_of(b"%", b"%%", b"%+", b"+%", b"%2+", b"%+1", b"%-0", b"%-1", b"%zz", b"%4%41")
telling_escape = _one_of(b"%00", b"%20", b"%2B", b"%25", b"%2541", b"%2e%2E", b"%2F", b"%EF%BB%BF")
mime_word = _one_of(b"=?UTF-8?B?44GC?=", b"=?utf-8?Q?a_=41?=", b"=?", b"?=", b"=41")
