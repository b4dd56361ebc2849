"""From the native module's JSON to the classes of ``answers``."""

import json
from dataclasses import is_dataclass
from functools import cache
from typing import Any, TypeVar, cast, get_args, get_type_hints

Answer = TypeVar("Answer")


@cache
def _nested(kind: type) -> dict[str, type]:
    """The class in each field that holds one, a list of them, or perhaps one."""
    hints = get_type_hints(kind).items()
    return {
        name: it
        for name, hint in hints
        for it in get_args(hint)
        if isinstance(it, type) and is_dataclass(it)
    }


def _build(kind: type, value: Any) -> Any:
    if value is None:
        return None
    if isinstance(value, list):
        return [_build(kind, item) for item in value]
    for name in [name for name in value if name.endswith("_hex")]:
        value[name.removesuffix("_hex")] = bytes.fromhex(value.pop(name))
    for name, inner in _nested(kind).items():
        if name in value:
            value[name] = _build(inner, value[name])
    return kind(**value)


def one(kind: type[Answer], text: str) -> Answer:
    return cast(Answer, _build(kind, json.loads(text)))


def each(kind: type[Answer], text: str) -> list[Answer]:
    return cast(list[Answer], _build(kind, json.loads(text)))
