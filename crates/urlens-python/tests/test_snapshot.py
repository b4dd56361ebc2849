"""The package's public names, held to api/python.txt."""

import dataclasses
import importlib
import inspect
import os
from pathlib import Path

from urlens import _options, _sql

SNAPSHOT = Path(__file__).parents[3] / "api" / "python.txt"
MODULES = ["", ".answers", ".columns", ".polars", ".duckdb", ".spark"]


def parameters(path, function):
    yield f"{path}()"
    for index, it in enumerate(inspect.signature(function).parameters.values()):
        place = "" if it.kind in (it.KEYWORD_ONLY, it.VAR_KEYWORD) else f" #{index}"
        default = "" if it.default is it.empty else f" = {it.default!r}"
        yield f"{path}({it.name}){place} {it.kind.description}{default}"
        if it.kind is it.VAR_KEYWORD:
            options = getattr(_options, it.annotation.removesuffix("]").rpartition(".")[2])
            yield from (f"{path}({name}) keyword-only" for name in sorted(options.__annotations__))


def members(path, kind):
    yield f"class {path}"
    if issubclass(kind, Exception):
        yield f"{path} extends {kind.__base__.__name__}"
        yield from parameters(path, kind)
    if dataclasses.is_dataclass(kind):
        yield from (f"{path}.{it.name}: {it.type}" for it in dataclasses.fields(kind))
    for name, member in inspect.getmembers(kind):
        if isinstance(member, property):
            yield f"{path}.{name}"
        elif inspect.isfunction(member) and not name.startswith("_"):
            yield from parameters(f"{path}.{name}", member)


def listing():
    for module in (importlib.import_module("urlens" + it) for it in MODULES):
        for name in module.__all__:
            path, value = f"{module.__name__}.{name}", getattr(module, name)
            if inspect.isclass(value):
                yield from members(path, value)
            elif callable(value):
                yield from parameters(path, value)
            else:
                yield path
    for function, names in _sql.SIGNATURES.items():
        yield from (f"SQL urlens_{function}({it}) #{at}" for at, it in enumerate(names, 1))


def test_the_public_names_are_as_recorded():
    lines = list(listing())
    if os.environ.get("URLENS_UPDATE"):
        SNAPSHOT.write_text("\n".join(lines) + "\n", "utf-8")
    assert lines == SNAPSHOT.read_text("utf-8").splitlines()
