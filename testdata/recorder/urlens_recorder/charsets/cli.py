"""The command line."""

import argparse
import sys
from pathlib import Path

from ..paths import URLENS
from ..process import FailedError, MissingError
from .checks import FUNCTIONS, cases, compare, sample, verify
from .converters import CHARSETS
from .generate import generate


def main(argv: list[str]) -> int:
    parser = _parser()
    args = parser.parse_args(argv)
    try:
        if args.command == "generate":
            return generate(args.check)
        chosen = [
            case
            for case in cases()
            if case.id in (args.dialect or FUNCTIONS)
            and case.converter.charset in (args.charset or CHARSETS)
        ]
        if args.command != "compare":
            return {"verify": verify, "sample": sample}[args.command](chosen)
        if args.count < 1:
            parser.error(f"--count {args.count} is not a positive number")
        return compare(chosen, args.seed, args.count, args.urlens, whole=not args.random_only)
    except (FailedError, MissingError, OSError) as error:
        print(f"recorder: {error}", file=sys.stderr)
        return 2


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="recorder charsets", description="Ask Java, Python and PHP about legacy charsets."
    )
    commands = parser.add_subparsers(dest="command", required=True)
    commands.add_parser("generate", help="write the library's tables again").add_argument(
        "--check", action="store_true", help="write nothing; status 1 if they would change"
    )

    choice = argparse.ArgumentParser(add_help=False)
    for flag, names in (("--dialect", FUNCTIONS), ("--charset", CHARSETS)):
        choice.add_argument(flag, action="append", choices=names, help="only this; repeatable")
    commands.add_parser("verify", parents=[choice], help="check the recorded rows")
    commands.add_parser("sample", parents=[choice], help="record sampled-charsets.jsonl again")
    option = commands.add_parser(
        "compare", parents=[choice], help="check urlens on the whole repertoire and on random input"
    ).add_argument
    option("--seed", type=int, default=1, metavar="N", help="default: %(default)s")
    option("--count", type=int, default=5000, metavar="N", help="default: %(default)s")
    option("--random-only", action="store_true", help="leave out the repertoire")
    option("--urlens", type=Path, default=URLENS, metavar="PATH", help="default: the release build")
    return parser
