"""Goes through dialects, past the ones that cannot be asked, and prints what was found."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass

from .dialects import Dialect
from .process import FailedError, MissingError
from .rows import Answer
from .runtimes import Runtime

_EXAMPLES = 5
# Queries that probe a limit run to thousands of pairs.
_WIDTH = 700


@dataclass(frozen=True)
class Difference:
    input: bytes
    runtime: Answer
    other: Answer


def for_each(dialects: Iterable[Dialect], job: Callable[[Dialect], bool]) -> int:
    """Runs a job that says whether all was well, and returns the exit status."""
    missing: dict[Runtime, str] = {}
    good = bad = skipped = 0
    for dialect in dialects:
        try:
            well = job(dialect)
        except MissingError as error:
            missing[dialect.runtime] = str(error)
            skipped += 1
            continue
        except FailedError as error:
            print(f"FAILED  {dialect}: {error}", flush=True)
            well = False
        good += well
        bad += not well
    for runtime, reason in missing.items():
        print(f"not found: {runtime.name} ({reason}): {runtime.hint}")
    print(f"dialects: {good} ok, {bad} not ok, {skipped} skipped")
    if bad:
        return 1
    # A run that could ask nobody must not pass for a success.
    return 0 if good else 2


def print_line(verdict: str, dialect: Dialect, detail: str, version: str) -> None:
    print(f"{verdict:<8}{dialect!s:<46}{detail:>12}  {version}", flush=True)


def print_agreement(
    dialect: Dialect, version: str, total: int, differences: Sequence[Difference], other: str
) -> None:
    verdict = "DIFFERS" if differences else "ok"
    print_line(verdict, dialect, f"{total - len(differences)}/{total}", version)
    for difference in sorted(differences, key=lambda d: (len(d.input), d.input))[:_EXAMPLES]:
        print(f"    input     {_show(difference.input)}  (hex {_shorten(difference.input.hex())})")
        print(f"      runtime {_show(difference.runtime)}")
        print(f"      {other:<8}{_show(difference.other)}")


def _show(answer: Answer) -> str:
    if answer is None:
        return "error"
    try:
        return _shorten(ascii(answer.decode("utf-8", "surrogatepass")))
    except UnicodeDecodeError:
        return _shorten(repr(answer))


def _shorten(text: str) -> str:
    if len(text) <= _WIDTH:
        return text
    return f"{text[: _WIDTH // 2]} ...{len(text) - _WIDTH} more... {text[-_WIDTH // 2 :]}"
