"""Hands a database over to ClickHouse's embedded engine as it changes, and wants `launchdb report`'s numbers back."""

import json
import math
import subprocess
import sys
import tempfile
from pathlib import Path

from chdb.session import Session

SQL = Path(__file__).parent.parent / "clickhouse"

ACTIVE = '{"type":"lifecycle","ts":"2026-03-15T00:00:00.3Z","process":"late","name":"didBecomeActive"}'
# It comes later, and moves the launch to the day before.
STARTED = '{"type":"lifecycle","ts":"2026-03-14T23:59:59.9Z","process":"late","name":"didFinishLaunching"}'

Rows = list[dict[str, object]]


def agree(ours: object, theirs: object) -> bool:
    if isinstance(ours, float) and isinstance(theirs, int | float):
        return math.isclose(ours, theirs, abs_tol=1e-5)
    return ours == theirs


def expect(when: str, expected: Rows, found: Rows) -> None:
    if not expected or len(found) != len(expected):
        sys.exit(f"{when}: launchdb has {len(expected)} rows, and ClickHouse has {len(found)}")
    for ours, theirs in zip(expected, found):
        if ours.keys() != theirs.keys() or not all(agree(value, theirs[key]) for key, value in ours.items()):
            sys.exit(f"{when}: launchdb has {ours}\nClickHouse has {theirs}")
    print(f"{when}: ClickHouse agrees on {len(found)} rows.")


def main(binary: str, database: str) -> None:
    with tempfile.TemporaryDirectory() as folder, Session(f"{folder}/clickhouse") as session:
        copy = f"{folder}/launches.db"
        subprocess.run([binary, "backup", copy, "--db", database], check=True, capture_output=True)

        def launchdb(*arguments: str, text: str = "") -> str:
            command = [binary, *arguments, "--db", copy]
            return subprocess.run(command, check=True, capture_output=True, text=True, input=text).stdout

        def report() -> Rows:
            return list(json.loads(launchdb("report", "--format", "json")))

        def hand_over() -> Rows:
            session.query((SQL / "load.sql").read_text() + launchdb("export", "--launches"))
            session.query((SQL / "replace.sql").read_text())
            answer = session.query((SQL / "report.sql").read_text(), "JSONEachRow").data()
            return [json.loads(line) for line in answer.splitlines()]

        session.query("SET output_format_json_quote_64bit_integers = 0")
        session.query((SQL / "table.sql").read_text())
        launchdb("ingest", text=ACTIVE)
        expect("At first", report(), hand_over())
        expect("Repeated", report(), hand_over())
        launchdb("ingest", text=STARTED)
        whole = report()
        expect("After a late event", whole, hand_over())
        launchdb("prune", "--before", "2026-03-14T10:30:00Z")
        expect("After a prune", whole, hand_over())


if __name__ == "__main__":
    main(*sys.argv[1:])
