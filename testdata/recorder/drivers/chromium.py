"""Driver for Chromium: runs javascript.js in a local page and reads the answers from its DOM."""

import json
import os
import re
import subprocess
import sys
import tempfile
from pathlib import Path

from protocol import serve

FLAGS = [
    "--headless",
    "--disable-gpu",
    "--disable-quic",
    "--no-first-run",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    "--host-resolver-rules=MAP * ~NOTFOUND",
]


def page(function: str, inputs: list[bytes]) -> str:
    shared = Path(__file__).with_name("javascript.js").read_text(encoding="utf-8")
    return f"""<!doctype html><meta charset="utf-8"><pre></pre><script>{shared}
        const {{ builtins, answer }} = globalThis.recorder;
        document.querySelector("pre").textContent = {json.dumps([data.hex() for data in inputs])}
            .map((line) => answer(builtins[{json.dumps(function)}], line) + ";").join("");
        </script>"""


def dump_dom(chromium: str, html: str) -> str:
    # Chromium refuses to start as root with its sandbox on.
    as_root = hasattr(os, "geteuid") and os.geteuid() == 0
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder:
        file = Path(folder, "page.html")
        file.write_text(html, encoding="utf-8")
        command = [chromium, *FLAGS, *["--no-sandbox"] * as_root]
        command += [f"--user-data-dir={folder}/profile", "--dump-dom", file.as_uri()]
        return subprocess.check_output(command, encoding="utf-8")


def main(chromium: str, op: str, dialect: str) -> None:
    banner = subprocess.check_output([chromium, "--version"], text=True)

    def batch(inputs: list[bytes]) -> list[str]:
        if not inputs:
            return []
        dom = dump_dom(chromium, page(f"{op} {dialect}", inputs))
        return dom.partition("<pre>")[2].partition("</pre>")[0].split(";")[:-1]

    serve(re.sub(r"(\d) .*", r"\1", banner.strip()), batch)


if __name__ == "__main__":
    main(*sys.argv[1:])
