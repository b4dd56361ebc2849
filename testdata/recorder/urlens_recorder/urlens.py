"""Asks the urlens binary."""

import json
from collections.abc import Sequence
from pathlib import Path

from .dialects import Dialect
from .process import Command, FailedError, run
from .rows import Answer, answer_in

# Status 1 only says that some record was refused.
_STATUSES = (0, 1)


def ask_urlens(binary: Path, dialect: Dialect, inputs: Sequence[bytes]) -> list[Answer]:
    command: Command = [binary, dialect.op, "-d", dialect.id, "--json"]
    records = [data + b"\0" for data in inputs if b"\0" not in data]
    batch = iter(_answers([*command, "-0"], b"".join(records), len(records)))
    return [
        _answers([*command, "--whole"], data, 1)[0] if b"\0" in data else next(batch)
        for data in inputs
    ]


def _answers(command: Command, stdin: bytes, count: int) -> list[Answer]:
    lines = run(command, stdin, _STATUSES).stdout.splitlines()
    if len(lines) != count:
        raise FailedError(f"urlens printed {len(lines)} lines for {count} records")
    try:
        return [answer_in(json.loads(line)) for line in lines]
    except (KeyError, ValueError) as error:
        raise FailedError(f"urlens printed a line that is not a result: {error!r}") from error
