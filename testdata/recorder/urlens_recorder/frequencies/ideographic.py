"""Tables for the charsets that take two bytes a character. `wide.rs` reads them."""

import math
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
ROW, PLAIN_ROW = 94, 192
HALF_WIDTH_START = 120 * ROW
RUN_START, LONG_VOWEL = 92, 93
KANA_COSTS = (2, 4, 6, 9, 13)
PAIRS = {"japanese": 11000, "korean": 11000, "simplified": 13000, "traditional": 11000}
# Kana have a table of their own, and katakana are seldom part of a word with an ideograph.
NO_PAIR = "[\u3041-\u3096]{2}|[\u30a1-\u30fc]"
# Two characters that cost about this much are no likelier than noise.
NOISE = 27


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
    cells = {name: _cells(name, grid, lists[name]) for name, grid in grids.items()}
    for name, grid in grids.items():
        yield name, cells[name]
        yield f"{name}_pairs", pair_filter(_telling_pairs(name, grid, lists[name], cells))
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
    mozc = sources.mozc(folder)
    with_kana = {w: n for w, n in only(HAN + KANA, pieces).items() if re.search(f"[{KANA}]", w)}
    jieba = only(HAN, sources.jieba(folder))
    simplified, traditional = listed("chi_sim", HAN), listed("chi_tra", HAN)
    respelled = sources.in_taiwan_spelling(folder, jieba)
    simplified_pieces = pieces_among(simplified, jieba)
    return {
        "japanese": blend(
            (0.75, {word: weight for word, weight in mozc.items() if word in japanese}),
            (0.1, japanese),
            (0.07, pieces_among(japanese)),
            (0.08, with_kana),
        ),
        "korean": blend(
            (0.3, listed("kor", HANGUL)),
            (0.4, only(HANGUL, pieces)),
            (0.3, only(HANGUL, sources.korean_dictionary(folder))),
        ),
        "simplified": blend(
            (0.5, jieba),
            (0.2, simplified),
            (0.29, simplified_pieces),
            (0.005, pieces_among(traditional)),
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
                return known if known <= 14 else 16 if known <= 17 else 20 if known <= 20 else 23
            case Kind.SYMBOL:
                return symbol_cost(character)
            case Kind.FOREIGN:
                return 7 if character < "\u3400" else 12 if character < "\ua000" else 20
            case _:
                return 6

    cells = {character: kind << 5 | cost(character) for character, kind in kinds.items()}
    return bytes(cells.get(character, INVALID) for character in grid)


def _telling_pairs(name: str, grid: list[str], words: Words, cells: dict[str, bytes]) -> list[int]:
    """The pairs most worth their room: common, and in doubt when judged a character at a time."""
    places = {character: place for place, character in reversed(list(enumerate(grid)))}
    weights: dict[tuple[int, int], float] = defaultdict(float)
    for word, weight in words.items():
        for first, second in pairwise(word):
            if first in places and second in places and not re.search(NO_PAIR, first + second):
                # A short word has no other pair to speak for it.
                weights[places[first], places[second]] += weight / (len(word) - 1) ** 1.5

    def cost_in(other: str, place: int) -> int:
        if other != name:
            place = _same_bytes(place, name, other)
        cell = cells[other][place] if place >= 0 else INVALID
        return (cell & 31) + (0 if cell >> 5 <= Kind.KATAKANA else 4)

    def worth(pair: tuple[int, int]) -> float:
        costs = {other: sum(cost_in(other, place) for place in pair) for other in cells}
        own = costs.pop(name)
        margin = min(NOISE, *costs.values()) - own
        return weights[pair] / (1 + math.exp((margin - 2) / 1.5))

    ranked = sorted(weights, key=lambda pair: (-worth(pair), pair))
    return [first << 16 | second for first, second in ranked[: PAIRS[name]]]


def _same_bytes(place: int, source: str, target: str) -> int:
    """Where another grid has the same bytes, or -1. Japanese stands for EUC-JP."""
    if source == "japanese":
        row, column = divmod(place, ROW)
        return (row + 0x20) * PLAIN_ROW + column + 0x61 if row < ROW else -1
    if target == "japanese":
        row, column = divmod(place, PLAIN_ROW)
        return (row - 0x20) * ROW + column - 0x61 if row >= 0x20 and column >= 0x61 else -1
    return place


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
    return b"".join(conditional_costs(table, ROW, 0.03, KANA_COSTS) for table in counts)


def _decomposed(text: str) -> str:
    return unicodedata.normalize("NFD", text)
