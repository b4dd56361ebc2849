"""Random JSON for the query builders."""

import json
from collections.abc import Callable
from random import Random

from . import pieces as p
from .dialects import Domain

_Draw = Callable[[Random], object]

_KEYS = [
    *["a", "b", "c", "A", "z", "", "a b", "a.b", "a[]", "a[b]", "é", "\uffff", "😀"],
    # JavaScript moves array indexes to the front, and PHP turns some of these into integers.
    *["0", "1", "2", "10", "21", "-1", "-0", "01", "1.5", "4294967294", "4294967295"],
    *["__proto__", "constructor", "toString", "valueOf", "length"],
]
_TEXT = [p.word, p.punctuation, p.punctuation, p.space_or_plus, p.character, p.telling_escape]
_RARE_TEXT = [p.control, p.line_end, p.nul]
# All exact as doubles or short, and none that any runtime prints with an exponent.
_NUMBERS = [0, 1, -1, 7, 42, -300, 2**31, 2**53 - 1, 0.5, 1.5, -0.25, 0.1, 3.14, 2.0, 100.125]


def random_json(rng: Random, domain: Domain) -> bytes:
    separators = rng.choice([(",", ":"), (",", ":"), (", ", ": ")])
    escape = rng.random() < 0.2
    return json.dumps(_document(rng, domain), ensure_ascii=escape, separators=separators).encode()


def _document(rng: Random, domain: Domain) -> object:
    if domain is Domain.STRING_JSON:
        return _object(rng, lambda rng: _text(rng) if rng.random() < 0.6 else _list(rng, _text))
    depth = 1 if domain is Domain.SHALLOW_JSON else rng.choice([1, 2, 2, 3, 6])
    if domain is Domain.JSON_OR_PAIRS and rng.random() < 0.3:
        return _list(rng, _pair)
    container = _list if domain is Domain.JSON and rng.random() < 0.1 else _object
    return container(rng, lambda rng: _value(rng, depth))


def _value(rng: Random, depth: int) -> object:
    if depth and rng.random() < 0.45:
        container = _list if rng.random() < 0.55 else _object
        return container(rng, lambda rng: _value(rng, depth - 1))
    return rng.choice(
        [_text(rng), _text(rng), rng.choice(_NUMBERS), rng.choice([True, False, None])]
    )


def _pair(rng: Random) -> object:
    pair = [_key(rng) if rng.random() < 0.8 else _value(rng, 1), _value(rng, 2)]
    return pair if rng.random() < 0.95 else rng.choice([[], pair[:1], [*pair, 1], _value(rng, 0)])


def _size(rng: Random) -> int:
    return rng.choice([0, 1, 1, 2, 2, 2, 3, 4])


def _list(rng: Random, item: _Draw) -> object:
    return [item(rng) for _ in range(_size(rng))]


def _object(rng: Random, value: _Draw) -> object:
    return {_key(rng): value(rng) for _ in range(_size(rng))}


def _key(rng: Random) -> str:
    return rng.choice(_KEYS) if rng.random() < 0.8 else _text(rng)


def _text(rng: Random) -> str:
    pieces = rng.choices(_TEXT * 5 + _RARE_TEXT, k=rng.choice([0, 1, 1, 2, 3]))
    return b"".join(piece(rng) for piece in pieces).decode()
