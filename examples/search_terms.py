"""What did people search for? Reads access logs, and writes one row a distinct search to Parquet.

    python examples/search_terms.py examples/access.log --out terms                      # DuckDB
    python examples/search_terms.py examples/access.log --out terms --master 'local[*]'  # Spark

Terms may be in any mix of charsets. Requests with the same cache key count as one search. The
columns are `key`, `term` and `hits`.
"""

import argparse
import codecs
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import Any, NamedTuple

REQUEST = r'"[A-Z]+ (.+?) HTTP/[0-9.]+"'
# How nginx and Apache log a backslash, a quote and any other raw byte, and the escape for each.
LOGGED = [(r"\\\\()", "%5C"), (r'\\"()', "%22"), (r"\\x([0-9A-Fa-f]{2})", "%")]


class Counts(NamedTuple):
    lines: int
    unread: int
    searches: int


def lines_of(path: str) -> Iterator[Any]:
    """Batches of lines as bytes, since DuckDB's own reader stops at one that is not UTF-8."""
    import pyarrow as pa
    import pyarrow.compute as pc

    with Path(path).open("rb") as file:
        start = file.read(2)
    if start in (codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE):
        raise ValueError(f"{path} is UTF-16; convert it to UTF-8")
    with pa.input_stream(path, compression="gzip" if start == b"\x1f\x8b" else None) as log:
        rest = b""
        while block := log.read(16 << 20):
            whole, _, rest = (rest + block.replace(b"\r", b"\n")).rpartition(b"\n")
            yield pc.split_pattern(pa.array([whole], pa.large_binary()), "\n").flatten()
        yield pa.array([rest], pa.large_binary())


def on_duckdb(logs: list[str], out: str, param: str) -> Counts:
    import duckdb
    import pyarrow as pa
    import pyarrow.compute as pc

    import urlens.duckdb

    def targets() -> Iterator[Any]:
        for lines in (batch for path in logs for batch in lines_of(path)):
            lines = lines.filter(pc.match_substring_regex(lines, r"\S"))
            target = pc.struct_field(pc.extract_regex(lines, REQUEST.replace("(", "(?P<t>")), 0)
            for logged, escape in LOGGED:
                target = pc.replace_substring_regex(target, logged, escape + r"\1")
            yield pa.record_batch({"target": target})

    connection = urlens.duckdb.register(duckdb.connect())
    schema = pa.schema({"target": pa.large_binary()})
    connection.register("requests", pa.RecordBatchReader.from_batches(schema, targets()))
    connection.execute(
        """
        CREATE TEMP TABLE totals AS
        SELECT if(term IS NULL, NULL, key) AS key, key IS NULL AS is_unread,
               min(term) AS term, count(*) AS hits
        FROM (
            SELECT urlens_normalize(target, profile := 'cache-key', on_error := 'keep') AS key,
                   urlens_param(target, $param, charset := 'auto', on_error := 'null') AS term
            FROM requests
        )
        GROUP BY 1, 2
        """,
        {"param": param},
    )
    Path(out).mkdir(parents=True)
    searches = connection.sql(
        "SELECT key, term, hits FROM totals WHERE key IS NOT NULL ORDER BY hits DESC, key"
    )
    searches.write_parquet(str(Path(out, "terms.parquet")))
    sums = "SELECT sum(hits), sum(hits) FILTER (is_unread), count(key) FROM totals"
    return Counts(*(it or 0 for it in connection.sql(sums).fetchall()[0]))


def on_spark(logs: list[str], out: str, param: str, master: str) -> Counts:
    from pyspark.sql import SparkSession
    from pyspark.sql import functions as sql

    import urlens.spark

    spark = SparkSession.builder.master(master).appName("search terms").getOrCreate()
    lines = spark.read.text(logs).where(sql.col("value").rlike(r"\S"))
    # Latin-1 carries any bytes through a regular expression.
    line = sql.decode(sql.col("value").cast("binary"), "ISO-8859-1")
    target = sql.nullif(sql.regexp_extract(line, f"(?s){REQUEST}", 1), sql.lit(""))
    for logged, escape in LOGGED:
        target = sql.regexp_replace(target, logged, escape + "$1")
    target = sql.encode(target, "ISO-8859-1")
    requests = lines.select(
        urlens.spark.normalize(target, profile="cache-key", on_error="keep").alias("key"),
        urlens.spark.param(target, param, charset="auto", on_error="null").alias("term"),
    )
    key = sql.when(requests.term.isNotNull(), requests.key).alias("key")
    totals = (
        requests.groupBy(key, requests.key.isNull().alias("is_unread"))
        .agg(sql.min("term").alias("term"), sql.count("*").alias("hits"))
        .cache()
    )
    totals.where("key IS NOT NULL").select("key", "term", "hits").write.parquet(out)
    sums = totals.selectExpr("sum(hits)", "sum(hits) FILTER (WHERE is_unread)", "count(key)")
    return Counts(*(it or 0 for it in sums.collect()[0]))


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawTextHelpFormatter
    )
    parser.add_argument("logs", nargs="+", help="in Common or Combined Log Format, perhaps gzipped")
    parser.add_argument("--out", required=True, help="a new folder for the Parquet files")
    parser.add_argument("--param", default="q", help="the parameter that holds the term (q)")
    parser.add_argument("--master", help="run on Spark, at this master URL")
    arguments = parser.parse_args()
    if Path(arguments.out).exists():
        parser.error(f"{arguments.out} exists already")
    job = (arguments.logs, arguments.out, arguments.param)
    if arguments.master:
        counts = on_spark(*job, arguments.master)
    else:
        for path in arguments.logs:
            try:
                next(lines_of(path))
            except (OSError, ValueError) as error:
                parser.error(str(error))
        counts = on_duckdb(*job)
    print(
        f"{counts.lines} lines, {counts.unread} without a request; "
        f"{counts.searches} distinct searches in {arguments.out}"
    )
    if counts.unread == counts.lines > 0:
        sys.exit("error: no line is in Common or Combined Log Format")


if __name__ == "__main__":
    main()
