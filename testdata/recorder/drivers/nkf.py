"""Driver for nkf. It carries state from line to line, so each input gets its own process."""

import subprocess
import sys

from protocol import serve

FLAGS = {"encode nkf.MQ": ["-WwMQ"], "decode nkf.url-input": ["-Ww", "--url-input"]}


def main(nkf: str, op: str, dialect: str) -> None:
    command = [nkf, *FLAGS[f"{op} {dialect}"]]
    banner = subprocess.check_output([nkf, "--version"], text=True).split()

    def answer(data: bytes) -> bytes:
        output = subprocess.check_output(command, input=data)
        # The dialect is the shell idiom `nkf -WwMQ | tr = %`.
        return output.replace(b"=", b"%") if dialect == "nkf.MQ" else output

    serve(f"nkf {banner[banner.index('Version') + 1]}", lambda inputs: map(answer, inputs))


if __name__ == "__main__":
    main(*sys.argv[1:])
