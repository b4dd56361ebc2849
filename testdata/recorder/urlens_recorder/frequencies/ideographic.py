"""Tables for the charsets that take two bytes a character. `wide.rs` reads them."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterator
from enum import IntEnum
from itertools import pairwise
from pathlib import Path

from . import sources
from .costs import bits, conditional_costs, pair_filter, symbol_cost
from .sources import HAN, HANGUL, KANA, Words, blend, only

INVALID = 0xFF
ROW = 94
HALF_WIDTH_START = 120 * ROW
RUN_START, LONG_VOWEL = 92, 93
PAIRS = {"japanese": 14000, "korean": 10000, "simplified": 16000, "traditional": 13000}


class Kind(IntEnum):
    MAIN = 0
    HIRAGANA = 1
    KATAKANA = 2
    HALF_WIDTH = 3
    SYMBOL = 4
    FULL_WIDTH = 5
    FOREIGN = 6


def tables(folder: Path) -> Iterator[tuple[str, bytes]]:
    lists = word_lists(folder)
    grids = {
        "japanese": _jis_grid(),
        "korean": _plain_grid("cp949"),
        "simplified": _plain_grid("gbk"),
        "traditional": _plain_grid("big5hkscs", "cp950"),
    }
    for name, grid in grids.items():
        yield name, _cells(name, grid, lists[name])
        yield f"{name}_pairs", pair_filter(_common_pairs(name, grid, lists[name]))
    yield "kana", _kana(grids["japanese"], lists["japanese"])


def word_lists(folder: Path) -> dict[str, Words]:
    pieces = sources.bare_pieces(folder)

    def listed(language: str, letters: str) -> Words:
        return only(letters, sources.tesseract(folder, language))

    def pieces_among(*lists: Words) -> Words:
        # The vocabulary does not say which language a piece is from.
        known = {word for words in lists for word in words if len(word) > 1}
        return {word: weight for word, weight in pieces.items() if word in known}

    japanese = listed("jpn", HAN + KANA)
    with_kana = {w: n for w, n in only(HAN + KANA, pieces).items() if re.search(f"[{KANA}]", w)}
    jieba = only(HAN, sources.jieba(folder))
    simplified, traditional = listed("chi_sim", HAN), listed("chi_tra", HAN)
    respelled = sources.in_taiwan_spelling(folder, jieba)
    simplified_pieces = pieces_among(simplified, jieba)
    return {
        "japanese": blend((0.6, japanese), (0.25, pieces_among(japanese)), (0.15, with_kana)),
        "korean": blend(
            (0.3, listed("kor", HANGUL)),
            (0.4, only(HANGUL, pieces)),
            (0.3, only(HANGUL, sources.korean_dictionary(folder))),
        ),
        "simplified": blend(
            (0.5, jieba), (0.2, simplified), (0.29, simplified_pieces), (0.01, traditional)
        ),
        "traditional": blend(
            (0.35, respelled),
            (0.3, traditional),
            (0.25, pieces_among(traditional)),
            (0.1, sources.in_taiwan_spelling(folder, simplified_pieces)),
        ),
    }


def _character(code: bytes, *codecs: str) -> str:
    """Empty for a code that is unassigned or for private use."""
    for codec in codecs:
        text = code.decode(codec, "replace")
        if len(text) == 1 and text != "\ufffd" and unicodedata.category(text) != "Co":
            return text
    return ""


def _plain_grid(*codecs: str) -> list[str]:
    leads, trails = range(0x81, 0xFF), range(0x40, 0x100)
    return [_character(bytes([lead, trail]), *codecs) for lead in leads for trail in trails]


def _jis_grid() -> list[str]:
    """In the order that Shift_JIS and EUC-JP share, and then the half-width katakana."""
    leads = [*range(0x81, 0xA0), *range(0xE0, 0xFD)]
    trails = [*range(0x40, 0x7F), *range(0x80, 0xFD)]
    codes = [bytes([lead, trail]) for lead in leads for trail in trails]
    codes += [bytes([byte]) for byte in range(0xA1, 0xE0)]
    return [_character(code, "cp932") for code in codes]


def _kind(name: str, character: str) -> Kind:
    patterns = {
        Kind.MAIN: HANGUL if name == "korean" else HAN + "\u3400-\u4dbf\uf900-\ufaff",
        Kind.FULL_WIDTH: "\uff10-\uff19\uff21-\uff3a\uff41-\uff5a",
    }
    if name == "japanese":
        patterns[Kind.HIRAGANA] = "\u3041-\u3093"
        patterns[Kind.KATAKANA] = "\u30a1-\u30f6\u30fc"
        patterns[Kind.HALF_WIDTH] = "\uff61-\uff9f"
    for kind, pattern in patterns.items():
        if re.match(f"[{pattern}]", character):
            return kind
    return Kind.FOREIGN if unicodedata.category(character) in ("Lo", "Lu", "Ll") else Kind.SYMBOL


def _cells(name: str, grid: list[str], words: Words) -> bytes:
    """For each code, its kind in the high three bits, and below them its cost within that kind."""
    kinds = {character: _kind(name, character) for character in grid if character}
    weights: dict[str, float] = defaultdict(float)
    for word, weight in words.items():
        for character in word:
            if kinds.get(character) == Kind.MAIN:
                weights[character] += weight
    total = sum(weights.values())

    def cost(character: str) -> int:
        match kinds[character]:
            case Kind.MAIN:
                known = bits(weights[character] / total) if character in weights else 24
                # Rare characters share two costs, which compresses better.
                return known if known <= 17 else 19 if known <= 20 else 24
            case Kind.SYMBOL:
                return symbol_cost(character)
            case Kind.FOREIGN:
                return 7 if character < "\u3400" else 13 if character < "\ua000" else 20
            case _:
                return 6

    cells = {character: kind << 5 | cost(character) for character, kind in kinds.items()}
    return bytes(cells.get(character, INVALID) for character in grid)


def _common_pairs(name: str, grid: list[str], words: Words) -> list[int]:
    places = {character: place for place, character in reversed(list(enumerate(grid)))}
    weights: dict[int, float] = defaultdict(float)
    alone: dict[str, float] = defaultdict(float)
    for word, weight in words.items():
        for character in word:
            alone[character] += weight
    for word, weight in words.items():
        for first, second in pairwise(word):
            if first in places and second in places and not only(KANA, {first + second: 1}):
                # A short word has no other pair to speak for it. Among words of equal weight,
                # those of common characters are likelier to be common.
                commonness = (alone[first] * alone[second]) ** 0.1
                key = places[first] << 16 | places[second]
                weights[key] += weight * commonness / (len(word) - 1)
    return sorted(weights, key=lambda key: (-weights[key], key))[: PAIRS[name]]


def _kana(grid: list[str], words: Words) -> bytes:
    """The cost of each kana after another of its kind: hiragana, katakana, half-width."""
    columns = {character: place % ROW for place, character in enumerate(grid)}
    columns["\u30fc"] = LONG_VOWEL
    narrow = {ord(unicodedata.normalize("NFKD", c)): c for c in grid[HALF_WIDTH_START:]}
    counts: list[dict[tuple[int, int], float]] = [defaultdict(float) for _ in range(3)]

    def count(table: int, run: str, weight: float) -> None:
        for pair in pairwise([RUN_START, *(columns[kana] for kana in run)]):
            counts[table][pair] += weight

    for word, weight in words.items():
        for run in re.findall("[\u3041-\u3093]+", word):
            count(0, run, weight)
        for run in re.findall("[\u30a1-\u30f6\u30fc]+", word):
            count(1, run, weight)
            if only("\uff61-\uff9f", {(half := _decomposed(run).translate(narrow)): 1}):
                count(2, half, weight)
    return b"".join(conditional_costs(table, ROW, unseen=0.03) for table in counts)


def _decomposed(text: str) -> str:
    return unicodedata.normalize("NFD", text)
