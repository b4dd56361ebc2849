"""Reads and writes the JSON Lines files of recorded answers."""

import json
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any

# None stands for an error, whatever its kind.
Answer = bytes | None


@dataclass(frozen=True)
class Row:
    op: str
    dialect: str
    input: bytes
    answer: Answer


def answer_in(fields: Mapping[str, Any]) -> Answer:
    """Reads a recorded row and a line of `urlens --json` alike."""
    return None if "error" in fields else _get_bytes(fields, "output")


def read_rows(path: Path) -> list[Row]:
    objects = map(json.loads, path.read_bytes().splitlines())
    return [Row(o["op"], o["dialect"], _get_bytes(o, "input"), answer_in(o)) for o in objects]


def write_rows(path: Path, rows: Iterable[Row]) -> None:
    path.write_bytes("".join(f"{_to_json(row)}\n" for row in rows).encode())


def _get_bytes(fields: Mapping[str, str], name: str) -> bytes:
    return fields[name].encode() if name in fields else bytes.fromhex(fields[f"{name}_hex"])


def _field(name: str, data: bytes) -> dict[str, str]:
    try:
        return {name: data.decode()}
    except UnicodeDecodeError:
        return {f"{name}_hex": data.hex()}


def _to_json(row: Row) -> str:
    answer = {"error": True} if row.answer is None else _field("output", row.answer)
    fields = {"op": row.op, "dialect": row.dialect, **_field("input", row.input), **answer}
    line = json.dumps(fields, ensure_ascii=False)
    # Invisible characters stay escaped: some readers take U+0085 and U+2028 for line ends.
    return "".join(char if char.isprintable() else json.dumps(char)[1:-1] for char in line)
