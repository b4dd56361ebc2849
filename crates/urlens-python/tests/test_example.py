import gzip
import subprocess
import sys
from pathlib import Path

import pyarrow.parquet as pq
import pytest

EXAMPLES = Path(__file__).parents[3] / "examples"
EXPECTED = [
    ("/search?lang=ja&q=%93%8C%8B%9E%83%5E%83%8F%81%5B", "東京タワー", 3),
    ("/search?q=caf%C3%A9%20noir", "café noir", 3),
    ("/search?q=%B5%B5%BC%AD%B0%FC", "도서관", 1),
    ("/search?q=%D0%BD%D0%BE%D0%B2%D0%BE%D1%81%D1%82%D0%B8", "новости", 1),
    ("/search?q=%E4%B8%AD%E6%96%87", "中文", 1),
]


def run(*arguments):
    command = [sys.executable, EXAMPLES / "search_terms.py", *arguments]
    return subprocess.run(command, capture_output=True, text=True, check=False)


@pytest.mark.parametrize("engine", [[], ["--master", "local[2]"]], ids=["duckdb", "spark"])
def test_both_engines_write_the_same_table(engine, tmp_path, spark_environment):
    log = (EXAMPLES / "access.log").read_bytes()
    untidy = b"\xef\xbb\xbf" + log.replace(b"curl", b"\xff\x80").replace(b"\n", b"\r\n").rstrip()
    odd = {
        "/?q=東京タワー".encode("sjis"): "東京タワー",
        b"/?q=9 %": "9 %",
        rb"/?q=\"c:\\x41": r'"c:\x41',
    }
    untidy += b"".join(b'\n- "GET %s HTTP/1.1" 200' % it for it in odd)
    (tmp_path / "old.log.gz").write_bytes(gzip.compress(untidy))
    done = run(EXAMPLES / "access.log", tmp_path / "old.log.gz", "--out", tmp_path / "out", *engine)
    assert done.returncode == 0, done.stderr
    rows = [tuple(it.values()) for it in pq.read_table(tmp_path / "out").to_pylist()]
    assert {it for it in rows if it[2] > 1} == {(key, term, 2 * n) for key, term, n in EXPECTED}
    assert sorted(term for _, term, hits in rows if hits == 1) == sorted(odd.values())
    assert "27 lines, 2 without a request" in done.stdout


def test_nothing_is_overwritten(tmp_path):
    done = run(EXAMPLES / "access.log", "--out", tmp_path)
    assert (done.returncode, "exists" in done.stderr) == (2, True)
