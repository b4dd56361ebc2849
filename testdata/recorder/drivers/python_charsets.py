"""Driver for Python's codecs. The first argument names one."""

import platform
import sys
from collections.abc import Callable
from urllib import parse

from protocol import serve


def main() -> None:
    codec, op, function = sys.argv[1:]
    functions: dict[str, Callable[[str], str]] = {
        "encode python.quote": lambda s: parse.quote(s, encoding=codec),
        "encode python.quote_plus": lambda s: parse.quote_plus(s, encoding=codec),
        "decode python.unquote": lambda s: parse.unquote(s, encoding=codec),
        "decode python.unquote_plus": lambda s: parse.unquote_plus(s, encoding=codec),
        "encode table": lambda s: s.encode(codec, "ignore").decode("latin-1"),
        "decode table": lambda s: s.encode("latin-1").decode(codec, "replace"),
    }
    call = functions[f"{op} {function}"]

    def answer(data: bytes) -> bytes | None:
        try:
            return call(data.decode(errors="surrogatepass")).encode(errors="surrogatepass")
        except UnicodeEncodeError:
            return None

    serve(f"Python {platform.python_version()}", lambda inputs: map(answer, inputs))


if __name__ == "__main__":
    main()
