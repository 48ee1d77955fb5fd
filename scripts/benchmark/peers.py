"""The same jobs in the sqlite3 shell and in DuckDB. Both drop repeated ids, as launchdb does.

Run as a program, this does one DuckDB job, so that it has a process and a peak memory of its own. It prints the
seconds that the job took without Python's start-up, and then any rows.
"""

import sys
import time
from pathlib import Path

FIELDS = ["id", "ts", "app", "app_version", "os_version", "device", "route", "start_state", "duration_ms", "url"]
GROUP = "route, os_version, start_state"
PHASE_ROWS = """SELECT start_state, measure, kind, name, start_ms, phases.duration_ms
                FROM phases JOIN launches ON launches.id = launch_id"""

CAMPAIGN_AND_PATH = "regexp_extract(url, '[?&]utm_campaign=([^&#]*)', 1), regexp_extract(url, '://[^/]*([^?#]*)', 1)"


def sqlite_ingest(database: Path, source: Path) -> list[str]:
    return [
        "sqlite3",
        str(database),
        "PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL",
        f"CREATE TABLE launches (id TEXT PRIMARY KEY, {', '.join(FIELDS[1:])}); CREATE TEMP TABLE raw (line TEXT)",
        ".mode ascii",
        '.separator "\\t" "\\n"',
        f".import '{source}' raw",
        f"INSERT OR IGNORE INTO launches SELECT {', '.join(f'line ->> {name!r}' for name in FIELDS)} FROM raw",
    ]


def sqlite_report(database: Path) -> list[str]:
    def percentile(fraction: float) -> str:
        # Of the two ranks beside the percentile's place, each weighs in by how near it is.
        return f"sum(duration_ms * max(0, 1 - abs(place - (total - 1) * {fraction})))"

    query = f"""
        SELECT {GROUP}, count(*), {percentile(0.5)}, {percentile(0.9)}, {percentile(0.99)}
        FROM (SELECT {GROUP}, duration_ms, row_number() OVER bucket - 1 AS place, count(*) OVER bucket AS total
              FROM launches WINDOW bucket AS (PARTITION BY {GROUP} ORDER BY duration_ms
                                              ROWS BETWEEN UNBOUNDED PRECEDING AND UNBOUNDED FOLLOWING))
        GROUP BY {GROUP}"""
    return ["sqlite3", "-csv", str(database), query]


def duckdb_job(*arguments: str | Path) -> list[str]:
    return [sys.executable, __file__, *map(str, arguments)]


def run_duckdb(job: str, database: str, source: str = "") -> None:
    import duckdb

    start = time.perf_counter()
    rows = []
    with duckdb.connect(database, read_only=not source) as connection:
        connection.execute("SET enable_progress_bar = false")
        if job == "ingest":
            types = dict.fromkeys(FIELDS, "VARCHAR") | {"ts": "TIMESTAMP", "duration_ms": "DOUBLE"}
            connection.execute(
                f"CREATE TABLE launches AS SELECT DISTINCT ON (id) * "
                f"FROM read_json('{source}', format = 'newline_delimited', columns = {types})"
            )
        elif job == "ingest phases":
            connection.execute(f"CREATE TABLE phases AS FROM '{source}'")
        elif job == "phases":
            rows = connection.execute(
                "SELECT start_state, measure, kind, name, count(*), median(start_ms), "
                "quantile_cont(duration_ms, [0.5, 0.9]) FROM phases GROUP BY ALL"
            ).fetchall()
        else:
            group = CAMPAIGN_AND_PATH if job == "campaigns" else GROUP
            rows = connection.execute(
                f"SELECT {group}, count(*), quantile_cont(duration_ms, [0.5, 0.9, 0.99]) FROM launches GROUP BY ALL"
            ).fetchall()
    print(time.perf_counter() - start)
    for *columns, percentiles in rows:
        print(*columns, *percentiles, sep=",")


if __name__ == "__main__":
    run_duckdb(*sys.argv[1:])
