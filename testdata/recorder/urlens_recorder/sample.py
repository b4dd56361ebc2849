"""The `sample` command: records a few telling answers of each runtime for the Rust tests."""

from collections import Counter
from urllib.parse import unquote_to_bytes

from . import report
from .dialects import DIALECTS, Dialect
from .driver import ask_runtime
from .inputs import random_inputs
from .paths import SAMPLED
from .rows import Row, read_rows, write_rows

_SEED = 1
_CANDIDATES = 3000
_MAX_INPUT_BYTES = 28
_ROWS = 40
# How often each kind of answer is drawn, relative to the others.
_WEIGHTS = {"odd": 5, "error": 2, "lossy": 2, "plain": 2}


def sample(dialects: list[Dialect]) -> int:
    # A runtime that is not asked this time keeps its rows.
    old = read_rows(SAMPLED) if SAMPLED.exists() else []
    rows = {d: [row for row in old if (row.op, row.dialect) == (d.op, d.id)] for d in DIALECTS}

    def record(dialect: Dialect) -> bool:
        inputs = random_inputs(dialect, _SEED, _CANDIDATES, _MAX_INPUT_BYTES)
        version, answers = ask_runtime(dialect, inputs)
        pairs = zip(inputs, answers, strict=True)
        rows[dialect] = _choose([Row(dialect.op, dialect.id, *pair) for pair in pairs])
        report.print_line("ok", dialect, f"{len(rows[dialect])} rows", version)
        return True

    status = report.for_each(dialects, record)
    write_rows(SAMPLED, (row for dialect in DIALECTS for row in rows[dialect]))
    return status


def _choose(candidates: list[Row]) -> list[Row]:
    """Takes turns among the kinds of answer, so that a rare quirk is not crowded out."""
    seen: Counter[str] = Counter()

    def turn(row: Row) -> float:
        kind = _kind(row)
        seen[kind] += 1
        return seen[kind] / _WEIGHTS[kind]

    turns = {row: turn(row) for row in candidates}
    return sorted(candidates, key=turns.__getitem__)[:_ROWS]


def _kind(row: Row) -> str:
    """Tells how far an answer is from textbook percent-encoding, with or without `+`."""
    if row.answer is None:
        return "error"
    encoded, decoded = (row.answer, row.input) if row.op == "encode" else (row.input, row.answer)
    textbook = [unquote_to_bytes(encoded), unquote_to_bytes(encoded.replace(b"+", b" "))]
    if decoded in textbook:
        return "plain"
    if decoded in (data.decode(errors="replace").encode() for data in textbook):
        return "lossy"
    return "odd"
