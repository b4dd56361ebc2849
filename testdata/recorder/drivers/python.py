"""Driver for urllib.parse, botocore and oauthlib."""

import json
import platform
import sys
from collections.abc import Callable
from importlib import metadata
from typing import Any
from urllib import parse

from protocol import exit_missing, serve

Functions = dict[str, Callable[[str], str | bytes | list[tuple[str, str]]]]


def urllib_functions() -> Functions:
    return {
        "encode python.quote": parse.quote,
        "encode python.quote_plus": parse.quote_plus,
        "encode python.quote.nosafe": lambda s: parse.quote(s, safe=""),
        "decode python.unquote": parse.unquote,
        "decode python.unquote_plus": parse.unquote_plus,
        "decode python.unquote_to_bytes": parse.unquote_to_bytes,
        "query python.parse_qsl": parse.parse_qsl,
        "query python.parse_qsl.keep_blank": lambda s: parse.parse_qsl(s, keep_blank_values=True),
        "build python.urlencode": lambda s: parse.urlencode(json.loads(s), doseq=True),
    }


def botocore_functions() -> Functions:
    from botocore.auth import SigV4Auth

    auth: Any = SigV4Auth(None, "service", "region")
    return {
        "encode botocore.sigv4.path": auth._normalize_url_path,
        "encode botocore.sigv4.query": lambda s: auth._canonical_query_string_params({"k": s})[2:],
    }


def oauthlib_functions() -> Functions:
    from oauthlib.oauth1.rfc5849 import utils

    return {"encode oauthlib.escape": utils.escape, "decode oauthlib.unescape": utils.unescape}


def load(library: str) -> tuple[str, Functions]:
    if library == "python":
        return f"Python {platform.python_version()}", urllib_functions()
    functions = {"botocore": botocore_functions, "oauthlib": oauthlib_functions}[library]
    try:
        return f"{library} {metadata.version(library)}", functions()
    except ImportError:
        exit_missing(f"module {library}")


def to_bytes(text: str | bytes) -> bytes:
    return text if isinstance(text, bytes) else text.encode("utf-8", "surrogatepass")


def main(op: str, dialect: str) -> None:
    version, functions = load(dialect.partition(".")[0])
    function = functions[f"{op} {dialect}"]

    def answer(data: bytes) -> bytes | str | None:
        try:
            output = function(data.decode("utf-8", "surrogatepass"))
        except UnicodeEncodeError:
            return None
        if isinstance(output, list):
            return json.dumps([[to_bytes(text).hex() for text in pair] for pair in output])
        return to_bytes(output)

    serve(version, lambda inputs: map(answer, inputs))


if __name__ == "__main__":
    main(*sys.argv[1:])
