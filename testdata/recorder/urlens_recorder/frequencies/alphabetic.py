"""Tables for the charsets that take one byte a character. `narrow.rs` reads them."""

import unicodedata
from collections import defaultdict
from collections.abc import Iterator
from itertools import pairwise
from pathlib import Path
from string import ascii_lowercase

from . import sources
from .costs import bits, conditional_costs, symbol_cost
from .sources import Words, blend

SIZE = 64
EDGE, OTHER_LETTER = 0, 1
LOWER, UPPER = 0x40, 0x80
INVALID = 0xFF
PAIR_COSTS = (1, 2, 3, 4, 5, 6, 8, 10, 13, 18)

WESTERN: dict[str, float] = {"fra": 5, "deu": 4, "spa": 4, "por": 4, "ita": 2, "swe": 2}
WESTERN |= {"dan": 1, "nor": 1, "fin": 1, "nld": 0.5, "cat": 0.5, "isl": 0.3}
# For each table, Python's codec and the share of each language.
CHARSETS: dict[str, tuple[str, dict[str, float]]] = {
    "windows_1252": ("cp1252", WESTERN),
    "windows_1251": ("cp1251", {"rus": 14, "ukr": 3, "bul": 2, "srp": 0.5, "bel": 0.5}),
    "koi8_r": ("koi8_r", {"rus": 1}),
    "windows_1250": ("cp1250", {"pol": 3, "ces": 3, "hun": 2, "slk": 1, "hrv": 1, "ron": 1}),
    "windows_1253": ("cp1253", {"ell": 1}),
    "windows_1254": ("cp1254", {"tur": 1}),
    "windows_1255": ("cp1255", {"heb": 1}),
    "windows_1256": ("cp1256", {"ara": 4, "fas": 1}),
    "windows_874": ("cp874", {"tha": 1}),
}
LATIN = ("cp1250", "cp1252", "cp1254")
# Tesseract has Romanian and Persian letters in forms that these charsets spell otherwise.
OLDER_FORMS = str.maketrans("\u0219\u021b\u06cc", "\u015f\u0163\u064a", "\u0307")


def tables(folder: Path) -> Iterator[tuple[str, bytes]]:
    ascii_costs = _ascii_costs(folder)
    yield "ascii", ascii_costs
    for name, (codec, shares) in CHARSETS.items():
        parts = [(share, words_of(folder, language, codec)) for language, share in shares.items()]
        yield name, _table(codec, blend(*parts), ascii_costs)


def _is_letter(character: str) -> bool:
    return unicodedata.category(character) in ("Ll", "Lu", "Lo", "Mn") and character not in "ªºµƒ"


def words_of(folder: Path, language: str, codec: str) -> Words:
    """The words that need the charset. Short and common ones count for more."""
    letters = set(filter(_is_letter, bytes(range(128, 256)).decode(codec, "ignore")))
    letters |= set(ascii_lowercase if codec in LATIN else "")
    pieces = sources.word_pieces(folder)
    words: Words = {}
    for listed, weight in sources.tesseract(folder, language).items():
        word = listed.translate(OLDER_FORMS)
        if not word.isascii() and letters.issuperset(word):
            common = pieces.get("\u2581" + word, 0) * 1e5 if weight > 1 or len(word) > 3 else 0
            words[word] = weight * (1 + min(common, 200)) * 0.72 ** max(len(word), 3)
    return words


def _ascii_costs(folder: Path) -> bytes:
    """What an ASCII byte costs in any charset."""
    weights: dict[str, float] = defaultdict(float)
    for piece, weight in sources.only("a-z", sources.bare_pieces(folder)).items():
        for letter in piece:
            weights[letter] += weight
    total = sum(weights.values())

    def cost(character: str) -> int:
        if character.isalpha():
            return 7 if character.isupper() else min(bits(weights[character] / total), 8)
        if character.isdigit() or character in "+-_./,":
            return 5
        if character in "\t\r\n@[\\]^`{|}~":
            return 11
        return 3 if character == " " else 9 if character.isprintable() else 24

    return bytes(cost(chr(byte)) for byte in range(128))


def _table(codec: str, words: Words, ascii_costs: bytes) -> bytes:
    """For each byte its letter and case, then for each its own cost, then each pair's cost."""
    weights: dict[str, float] = defaultdict(float)
    for word, weight in words.items():
        for letter in word:
            weights[letter] += weight
    common = sorted(weights, key=lambda letter: (-weights[letter], letter))[: SIZE - 2]
    indexes = {letter: index for index, letter in enumerate(common, 2)}
    counts: dict[tuple[int, int], float] = defaultdict(float)
    for word, weight in words.items():
        for pair in pairwise([EDGE, *(indexes.get(c, OTHER_LETTER) for c in word), EDGE]):
            counts[pair] += weight
    pairs = bytearray(conditional_costs(counts, SIZE, 0.03, PAIR_COSTS))
    pairs[EDGE * SIZE + EDGE] = 2
    if codec not in LATIN:
        # ASCII letters are the other letters here, and a word seldom mixes scripts.
        for index in indexes.values():
            pairs[index * SIZE + OTHER_LETTER] = pairs[OTHER_LETTER * SIZE + index] = 13
        pairs[EDGE * SIZE + OTHER_LETTER], pairs[OTHER_LETTER * SIZE + EDGE] = 4, 2

    def describe(byte: int) -> tuple[int, int]:
        character = bytes([byte]).decode(codec, "ignore")
        if not character:
            return EDGE, INVALID
        if not _is_letter(character):
            return EDGE, ascii_costs[byte] - 2 if byte < 128 else symbol_cost(character) * 3 // 2
        case = UPPER if character.isupper() else LOWER
        if (lower := character.lower()[0]) in indexes:
            return indexes[lower] | case, 0
        return OTHER_LETTER | case, ascii_costs[byte] if byte < 128 else 10

    letters, costs = zip(*map(describe, range(256)), strict=True)
    return bytes(letters) + bytes(costs) + pairs
