"""Driver for jq, of any version."""

import base64
import json
import subprocess
import sys

from protocol import serve

FILTERS = {"encode jq.uri": "@uri", "encode jq16.uri": "@uri", "decode jq.urid": "@urid"}


def main(jq: str, op: str, dialect: str) -> None:
    # Each line is parsed inside `try`, so that refused JSON does not end the whole batch.
    program = f'try (fromjson | {FILTERS[f"{op} {dialect}"]} | @base64) catch "!"'
    version = subprocess.check_output([jq, "--version"], text=True).strip().replace("-", " ", 1)

    def batch(inputs: list[bytes]) -> list[bytes | None]:
        if not inputs:
            # A jq too old for the filter must still get to tell its version.
            return []
        lines = "".join(json.dumps(data.decode("utf-8", "surrogatepass")) + "\n" for data in inputs)
        answers = subprocess.check_output([jq, "-R", "-r", program], input=lines, text=True)
        return [None if line == "!" else base64.b64decode(line) for line in answers.splitlines()]

    serve(version, batch)


if __name__ == "__main__":
    main(*sys.argv[1:])
