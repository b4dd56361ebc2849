"""Asks a converter about everything, and keeps what differs from the Encoding Standard.

What is kept is read by crates/urlens/src/charset/runtime/table.rs, whose lookups this mirrors.
"""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from functools import cache

from ..process import FailedError
from .codes import JIS, code_of, is_jis_x_0212, plane, sequences
from .converters import Converter, standard_converter

# The keys from the first to the last have ascending values from the third, or have none.
Run = tuple[int, int, int | None]
Ranges = tuple[tuple[int, int], ...]

_FAULT = "\ufffd"
# Follows each probe, to show how much a fault swallows. Python looks eight bytes ahead in EUC-KR.
_PADDING = " " * 8
# The length of a Hangul syllable that Python spells out in EUC-KR, which the library does by rule.
_MAKE_UP_LENGTH = 8


@dataclass(frozen=True)
class Table:
    reads: tuple[Run, ...]
    writes: tuple[Run, ...]
    # A faulty sequence is swallowed whole if its first and last bytes are among these.
    greedy_leads: Ranges
    swallowed_trails: Ranges


def derive(converter: Converter) -> Table:
    charset = converter.charset
    standard_reads, standard_writes = _standard("EUC-JP" if charset == JIS else charset)
    readings = _readings(converter)
    reads = _characters(charset, readings)

    # A character is expected to have its standard code, provided that the runtime reads it back.
    expected = {point: code for point, code in standard_writes.items() if reads.get(code) == point}
    if charset == "EUC-JP":
        for code, point in standard_reads.items():
            if is_jis_x_0212(code) and reads.get(code) == point:
                expected.setdefault(point, code)

    if any(converter.write(["".join(plane(number)) for number in range(1, 17)])):
        raise FailedError(f"{converter.name} has characters beyond U+FFFF")
    return Table(
        _runs(reads, standard_reads),
        _runs(_codes(converter), expected),
        *(((), ()) if charset == JIS else _fault_rule(readings)),
    )


@cache
def _standard(charset: str) -> tuple[dict[int, int], dict[int, int]]:
    converter = standard_converter(charset)
    return _characters(charset, _readings(converter)), _codes(converter)


def _readings(converter: Converter) -> dict[bytes, str]:
    probes = list(sequences(converter.charset))
    padding = (b"\x1b(B" if converter.charset == JIS else b"") + _PADDING.encode()
    return dict(zip(probes, converter.read([probe + padding for probe in probes]), strict=True))


def _characters(charset: str, readings: Mapping[bytes, str]) -> dict[int, int]:
    found = {
        code_of(charset, probe): ord(text[0])
        for probe, text in readings.items()
        if text[1:] == _PADDING and text[0] != _FAULT
    }
    if charset == JIS:
        # These change the mode when they are read, but are written like any other ASCII.
        found |= {byte: byte for byte in b"\x0e\x0f\x1b"}
    if max(found.values()) >= 0xFFFF:
        raise FailedError(f"{charset} has characters beyond U+FFFE")
    return found


def _codes(converter: Converter) -> dict[int, int]:
    characters = plane(0)
    return {
        ord(character): code_of(converter.charset, data)
        for character, data in zip(characters, converter.write(characters), strict=True)
        if data and not (converter.charset == "EUC-KR" and len(data) == _MAKE_UP_LENGTH)
    }


def _runs(actual: Mapping[int, int], expected: Mapping[int, int]) -> tuple[Run, ...]:
    """Covers every difference. A run may pass over other keys, if it gets them right."""
    runs: list[Run] = []
    for key in sorted(actual.keys() | expected.keys()):
        if actual.get(key) == expected.get(key):
            continue
        if runs:
            first, last, value = runs[-1]
            if all(
                actual.get(between) == (None if value is None else value + between - first)
                for between in range(last + 1, key + 1)
            ):
                runs[-1] = (first, key, value)
                continue
        runs.append((key, key, actual.get(key)))
    return tuple(runs)


def _fault_rule(readings: Mapping[bytes, str]) -> tuple[Ranges, Ranges]:
    faults = {
        probe: text == _FAULT + _PADDING
        for probe, text in readings.items()
        if len(probe) > 1 and text[0] == _FAULT
    }
    leads = {probe[0] for probe, whole in faults.items() if whole}
    trails = {probe[-1] for probe, whole in faults.items() if whole}
    for probe, whole in faults.items():
        if not whole and probe[0] in leads and probe[-1] in trails:
            raise FailedError(f"the fault {probe.hex()} is not swallowed as others like it are")
    return _ranges(leads), _ranges(trails)


def _ranges(numbers: Iterable[int]) -> Ranges:
    present = set(numbers)
    firsts = sorted(number for number in present if number - 1 not in present)
    lasts = sorted(number for number in present if number + 1 not in present)
    return tuple(zip(firsts, lasts, strict=True))
