"""Turning weights into costs. A cost is a probability's negative logarithm, in whole bits."""

import math

# Model-written: no word list has symbols.
SYMBOL_COSTS = {
    3: "\u3000\u3001\u3002\uff0c\u30fb",
    5: "\uff01\uff1f\uff08\uff09\u300c\u300d\u3010\u3011\uff5e\uff1a\u300a\u300b"
    "\u2019\u201c\u201d\u20ac\u00a3\u00b0\u00a0\u00ab\u00bb\u2013\u2116\u00ae\u00b2",
    7: "\u300e\u300f\uff06\uff0f\uff0d\uff0e\uff0b\uff05\uff1b\uffe5\u2605\u2606\u266a\u2026"
    "\u2014\u2015\u2018\u201e\u00b7\u00d7\u00a9\u2122\u00a7\u00bf\u00a1\u00b4\u00ba"
    "\u00aa\u00b5\u00bd\u2022\u2103\u2192\u203b\u25cb\u25cf\u2460\u2461\u2462\u2161\u2162",
}
WORD = (1 << 64) - 1
SPREAD = 0x9E3779B97F4A7C15
BITS_A_PAIR = 6.5


def bits(probability: float) -> int:
    return round(-math.log2(probability))


def symbol_cost(symbol: str) -> int:
    return next((cost for cost, symbols in SYMBOL_COSTS.items() if symbol in symbols), 13)


def conditional_costs(
    counts: dict[tuple[int, int], float], size: int, unseen: float, levels: tuple[int, ...]
) -> bytes:
    """A square table of the cost of a column after a row.

    The share `unseen` is left for any other pair. Costs are rounded to `levels`, to compress well.
    """
    rows = [[counts.get((row, column), 0) for column in range(size)] for row in range(size)]
    overall = [math.fsum(column) for column in zip(*rows, strict=True)]
    total = math.fsum(overall)
    costs = []
    for row in rows:
        row_total = math.fsum(row)
        for count, alone in zip(row, overall, strict=True):
            seen = count / row_total if row_total else 0
            cost = -math.log2((1 - unseen) * seen + unseen * alone / total + 2**-20)
            costs.append(min((abs(level - cost), level) for level in levels)[1])
    return bytes(costs)


def pair_filter(keys: list[int]) -> bytes:
    """A Bloom filter that sets four bits of one 64-bit word for a key."""
    words = [0] * round(len(keys) * BITS_A_PAIR / 64)
    for key in keys:
        index, rest = divmod(((key * SPREAD & WORD) >> 32) * len(words), 1 << 32)
        for shift in (8, 14, 20, 26):
            words[index] |= 1 << (rest >> shift & 63)
    return b"".join(word.to_bytes(8, "little") for word in words)
