"""Turns the rules in encoders.tsv into rows that a runtime can be asked about."""

import csv
import re
import string
from collections.abc import Iterator, Mapping

from .paths import ENCODERS
from .rows import Answer, Row

_HIGH = b"\xed\xa0\x80"
_LOW = b"\xed\xb0\x80"
_REPLACEMENT = b"%EF%BF%BD"

# A phrase in the notes column, and the answers that it promises.
_NOTES: dict[str, dict[bytes, Answer]] = {
    "lone surrogate throws URIError.": {_HIGH + b"a": None, _LOW + b"a": None},
    "URIError at the end of the text": {b"a" + _HIGH: None, b"a" + _LOW + b"b": b"a%F0%90%81%A2"},
    "raises UnicodeEncodeError": {_HIGH: None, _LOW: None},
    "lone surrogate becomes U+FFFD": {_HIGH + b"a": _REPLACEMENT + b"a", _LOW: _REPLACEMENT},
    "unmappable character becomes %3F": {_HIGH + b"a": b"%3Fa", _LOW: b"%3F"},
    "escaped as its three-byte form": {_HIGH: b"%ED%A0%80"},
    "lone high surrogate is an error": {_HIGH: None, _LOW: _REPLACEMENT},
    "Surrogates as in jq.uri": {_HIGH: None, _LOW: _REPLACEMENT},
    "invalid UTF-8 is escaped as it is": {b"\xff\xe3\x81": b"%FF%E3%81"},
    "the rest %uXXXX": {"é".encode(): b"%E9", "あ😀".encode(): b"%u3042%uD83D%uDE00"},
    "lone surrogates included": {_HIGH: b"%uD800"},
    "The whole input * stays *": {b"*": b"*"},
    "Dot segments are kept": {b"/a/../b": b"/a/../b"},
    "First removes dot segments": {b"/a/..//b/./c": b"/b/c", b"": b"/"},
    "CR and LF pass unescaped": {b"a\ra": b"a\ra", b"a\na": b"a\na"},
    "reaches 72 columns": {b"a" * 71: b"a" * 71, b"a" * 72: b"a" * 72 + b"%\n"},
    "half-width katakana become full-width": {"\uff71".encode(): b"%E3%82%A2"},
    "a leading BOM and lone surrogates are dropped": {b"\xef\xbb\xbfa": b"a", _HIGH + b"a": b"a"},
}


def read_encoder_rows() -> list[Row]:
    with ENCODERS.open(encoding="utf-8", newline="") as file:
        table = list(csv.DictReader(file, delimiter="\t", quoting=csv.QUOTE_NONE))
    return [row for rule in table for row in _rows(rule)]


def _rows(rule: Mapping[str, str]) -> Iterator[Row]:
    # Between letters, so that no rule about a whole input or its ends applies.
    probes = [b"a%ca" % byte for byte in range(128)] + ["é".encode(), "あ😀".encode(), b""]
    promised: dict[bytes, Answer] = {probe: _encode(rule, probe) for probe in probes}
    for phrase, answers in _NOTES.items():
        if phrase in rule["notes"]:
            promised |= answers
    for data, answer in promised.items():
        yield Row("encode", rule["id"], data, answer and _in_hex_case(rule, answer))


def _encode(rule: Mapping[str, str], data: bytes) -> bytes:
    bare = string.ascii_letters + string.digits + rule["bare_punctuation"]
    special = {ord(char): char for char in bare} | {ord(" "): rule["space"]}
    return "".join(special.get(byte, f"%{byte:02X}") for byte in data).encode()


def _in_hex_case(rule: Mapping[str, str], output: bytes) -> bytes:
    if rule["hex_case"] == "upper":
        return output
    return re.sub(rb"%..", lambda escape: escape[0].lower(), output)
