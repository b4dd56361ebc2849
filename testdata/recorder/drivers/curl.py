"""Driver for the curl program: posts each input to a loopback server that echoes the body."""

import subprocess
import sys
import tempfile
import threading
from collections.abc import Iterator
from http.server import BaseHTTPRequestHandler, HTTPServer
from pathlib import Path

from protocol import serve

# Keeps the command line well below the system's limit.
REQUESTS_PER_PROCESS = 250


class Echo(BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"
    # Otherwise each answer on a reused connection waits for a delayed ACK.
    disable_nagle_algorithm = True

    def do_POST(self) -> None:
        body = self.rfile.read(int(self.headers.get("Content-Length", 0)))
        line = body.hex().encode() + b"\n"
        self.send_response(200)
        self.send_header("Content-Length", str(len(line)))
        self.end_headers()
        self.wfile.write(line)

    def log_message(self, format: str, *args: object) -> None:
        pass


def post(curl: str, option: str, url: str, inputs: list[bytes]) -> list[bytes]:
    with tempfile.TemporaryDirectory() as folder:
        # -q ignores the user's .curlrc.
        command = [curl, "-q", "--silent", "--show-error", "--fail-early"]
        for index, data in enumerate(inputs):
            Path(folder, str(index)).write_bytes(data)
            command += ["--noproxy", "127.0.0.1", option, f"@{index}", url, "--next"]
        lines = subprocess.check_output(command[:-1], cwd=folder, text=True).splitlines()
    return [bytes.fromhex(line) for line in lines]


def main(curl: str, op: str, dialect: str) -> None:
    option = {"encode curl.data-urlencode": "--data-urlencode"}[f"{op} {dialect}"]
    version = subprocess.check_output([curl, "--version"], text=True).split()[1]

    def batch(inputs: list[bytes]) -> Iterator[bytes]:
        with HTTPServer(("127.0.0.1", 0), Echo) as server:
            threading.Thread(target=server.serve_forever, daemon=True).start()
            url = f"http://127.0.0.1:{server.server_port}/"
            for start in range(0, len(inputs), REQUESTS_PER_PROCESS):
                yield from post(curl, option, url, inputs[start : start + REQUESTS_PER_PROCESS])
            server.shutdown()

    serve(f"curl {version}", batch)


if __name__ == "__main__":
    main(*sys.argv[1:])
