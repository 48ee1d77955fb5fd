"""Runs launchdb and its peers in turn on the same files, checks that they agree, and prints the medians."""

import argparse
import csv
import json
import math
import os
import signal
import statistics
import subprocess
import tempfile
import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial
from pathlib import Path

import data
import peers
from field import Field


@dataclass
class Measure:
    seconds: float
    mebibytes: float
    output: str
    file_megabytes: float = 0


Job = Callable[[], Measure]


def timed(command: Sequence[str | Path], discard: bool = False) -> Measure:
    # GNU time forks a small process, whose peak memory doesn't start from this one's as a direct child's would.
    with tempfile.NamedTemporaryFile("r") as memory:
        start = time.perf_counter()
        done = subprocess.run(
            ["time", "-f", "%M", "-o", memory.name, *command],
            stdout=subprocess.DEVNULL if discard else subprocess.PIPE,
            stderr=subprocess.PIPE,
            text=True,
            check=False,
        )
        seconds = time.perf_counter() - start
        if done.returncode:
            raise SystemExit(f"{command[0]} exited {done.returncode}: {done.stderr}")
        return Measure(seconds, int(memory.read()) / 1024, done.stdout or "")


def timed_duckdb(*arguments: str | Path) -> Measure:
    measure = timed(peers.duckdb_job(*arguments))
    seconds, _, measure.output = measure.output.partition("\n")
    measure.seconds = float(seconds)
    return measure


def warm(path: Path) -> None:
    subprocess.run(["cat", path], stdout=subprocess.DEVNULL, check=True)


def remove(database: Path) -> None:
    for file in database.parent.glob(database.name + "*"):
        file.unlink()


def loading(source: Path, database: Path, job: Job) -> Job:
    """`job`, with a new database and its input in the page cache."""

    def run() -> Measure:
        remove(database)
        warm(source)
        measure = job()
        measure.file_megabytes = database.stat().st_size / 1e6
        return measure

    return run


def reading(path: Path, job: Job) -> Job:
    def run() -> Measure:
        warm(path)
        return job()

    return run


def require(condition: bool, complaint: str) -> None:
    if not condition:
        raise SystemExit(f"The answers differ: {complaint}")


class Bench:
    def __init__(self, binary: Path, folder: Path, size: int, repeats: int) -> None:
        self.binary, self.folder, self.size, self.repeats = binary, folder, size, repeats
        self.results: dict[str, Measure] = {}
        self.ratios: list[str] = []

    def run(self, jobs: dict[str, Job], repeats: int = 0) -> None:
        """Takes turns, so that a slow spell of the machine falls on all the jobs alike."""
        rounds = [[job() for job in jobs.values()] for _ in range(repeats or self.repeats)]
        for name, measures in zip(jobs, zip(*rounds)):
            median = Measure(
                statistics.median(measure.seconds for measure in measures),
                statistics.median(measure.mebibytes for measure in measures),
                measures[-1].output,
                measures[-1].file_megabytes,
            )
            self.results[name] = median
            size = f"{median.file_megabytes:.0f}" if median.file_megabytes else ""
            print(f"| {name} | {median.seconds:.3g} | {median.mebibytes:.0f} | {size} |", flush=True)

    def ratio(self, first: str, second: str) -> None:
        value = self.results[first].seconds / self.results[second].seconds
        self.ratios.append(f"| {first} ÷ {second} | {value:.2f} |")

    def launchdb(self, database: Path, *arguments: str | Path) -> Job:
        return lambda: timed([self.binary, *arguments, "--db", database])

    def ingest(self, source: Path, database: Path | None = None) -> Job:
        database = database or self.folder / "scratch.db"
        return loading(source, database, self.launchdb(database, "ingest", "--json", "--timezone", "UTC", source))

    def count(self, name: str, key: str) -> int:
        return int(json.loads(self.results[name].output)[key])

    def launches(self, count: int) -> Path:
        return data.written(self.folder / f"launches-{count}.jsonl", lambda: data.launches(count))

    def against_peers(self, count: int, label: str, peer_repeats: int) -> None:
        source = self.launches(count)
        ours, duck, lite = (self.folder / f"{label}.{kind}" for kind in ["db", "duckdb", "sqlite"])
        jobs = {
            f"ingest {label}": self.ingest(source, ours),
            f"DuckDB ingest {label}": loading(source, duck, lambda: timed_duckdb("ingest", duck, source)),
            f"sqlite3 ingest {label}": loading(source, lite, lambda: timed(peers.sqlite_ingest(lite, source))),
        }
        self.run(jobs, peer_repeats)
        self.run(
            {
                f"report {label}": reading(ours, self.launchdb(ours, "report", "--format", "csv")),
                f"DuckDB report {label}": reading(duck, lambda: timed_duckdb("report", duck)),
            },
            2 * self.repeats + 1,
        )
        self.run({f"sqlite3 report {label}": reading(lite, lambda: timed(peers.sqlite_report(lite)))}, peer_repeats)

        for peer in ["DuckDB", "sqlite3"]:
            self.require_same(f"report {label}", f"{peer} report {label}", ["route", "os_version", "start_state"])
        self.ratio(f"report {label}", f"DuckDB report {label}")
        self.ratio(f"sqlite3 report {label}", f"report {label}")

    def require_same(self, ours: str, theirs: str, dimensions: list[str]) -> None:
        columns = [*dimensions, "launches", "p50_ms", "p90_ms", "p99_ms"]
        report = csv.DictReader(self.results[ours].output.splitlines())
        expected = sorted([row[column] for column in columns] for row in report)
        found = sorted(csv.reader(self.results[theirs].output.splitlines()))
        require([row[:-3] for row in found] == [row[:-3] for row in expected], f"the counts of {theirs}")
        pairs = [pair for rows in zip(found, expected) for pair in zip(rows[0][-3:], rows[1][-3:])]
        require(all(math.isclose(float(a), float(b), abs_tol=1e-5) for a, b in pairs), f"the percentiles of {theirs}")

    def bulk(self) -> None:
        self.against_peers(self.size, "1x", self.repeats)
        self.ratio("sqlite3 ingest 1x", "ingest 1x")
        self.ratio("DuckDB ingest 1x", "ingest 1x")

    def upkeep(self) -> None:
        """What a nightly job does, on a folder of a hundred files."""
        logs, database, copy = self.folder / f"logs-{self.size}", self.folder / "upkeep.db", self.folder / "scratch.db"
        logs.mkdir(exist_ok=True)
        for first in range(0, self.size, self.size // 100):
            data.written(logs / f"{first:09}.jsonl", partial(data.launches, self.size // 100, first))
        ingest = self.launchdb(database, "ingest", "--json", logs)
        self.run(
            {
                "a folder": loading(self.launches(self.size), database, ingest),
                "the folder unchanged": ingest,
                "export": lambda: timed([self.binary, "export", "--db", database], discard=True),
                "merge": loading(database, copy, self.launchdb(copy, "merge", database)),
                "prune": self.launchdb(copy, "prune", "--before", data.clock(self.size * 125) + "Z"),
            }
        )
        require(self.count("the folder unchanged", "duplicates") == self.size, "not all were duplicates")
        self.ratio("the folder unchanged", "a folder")
        self.ratio("export", "a folder")

    def questions(self) -> None:
        source = data.written(
            self.folder / f"queries-{self.size}.jsonl", lambda: data.launches(self.size, with_query=True)
        )
        ours, duck = self.folder / "queries.db", self.folder / "queries.duckdb"
        self.ingest(source, ours)()
        loading(source, duck, lambda: timed_duckdb("ingest", duck, source))()
        self.run(
            {
                "by campaign and path": self.launchdb(
                    ours, "report", "--by", "query.utm_campaign,path", "--format", "csv"
                ),
                "DuckDB by campaign and path": lambda: timed_duckdb("campaigns", duck),
            },
            2 * self.repeats + 1,
        )
        self.require_same("by campaign and path", "DuckDB by campaign and path", ["query.utm_campaign", "path"])
        self.ratio("by campaign and path", "DuckDB by campaign and path")

        month, expectations = self.folder / "month.db", self.folder / "expectations.json"
        self.ingest(self.kit_events(), month)()
        expectations.write_text('{"expect": [{"route": "direct", "tracked": true}]}')
        for name, *rest in [["tracking"], ["sequences"], ["phases"], ["check", str(expectations)]]:
            day = self.launchdb(month, name, *rest, "--day", "2026-03-15")
            self.run({f"{name} on 30 days": self.launchdb(month, name, *rest), f"{name} on one": day})
            self.ratio(f"{name} on one", f"{name} on 30 days")

    def field_database(self, size: int) -> tuple[Path, Job]:
        source = data.written(self.folder / f"field-{size}.jsonl", Field(processes=size * 97 // 1000).lines)
        database = self.folder / f"field-{size}.db"
        return database, self.ingest(source, database)

    def field_questions(self, database: Path, label: str) -> dict[str, Job]:
        def gate(words: str) -> Job:
            # It finds the slowdown, and so exits 1.
            return lambda: timed(["sh", "-c", f'"$0" {words} --db "$1" || [ $? -eq 1 ]', self.binary, database])

        return {
            f"report {label}": self.launchdb(database, "report"),
            f"phases {label}": self.launchdb(database, "phases", "--format", "csv"),
            f"trend {label}": self.launchdb(database, "trend"),
            f"compare {label}": gate("compare"),
            f"health {label}": gate("health"),
            f"page {label}": self.launchdb(database, "report", "--format", "html"),
        }

    def field(self) -> None:
        """What a nightly job asks of a real app's events."""
        database, ingest = self.field_database(self.size)
        self.run({"ingest field": ingest})
        rows, duck = self.folder / "phases.csv", self.folder / "phases.duckdb"
        rows.write_text(self.launchdb(database, "sql", "--format", "csv", peers.PHASE_ROWS)().output)
        loading(rows, duck, lambda: timed_duckdb("ingest phases", duck, rows))()
        jobs = self.field_questions(database, "field")
        self.run(jobs | {"DuckDB phases field": lambda: timed_duckdb("phases", duck)}, 2 * self.repeats + 1)
        ours = sorted(float(row["p50_ms"]) for row in csv.DictReader(self.results["phases field"].output.splitlines()))
        theirs = sorted(float(row[-2]) for row in csv.reader(self.results["DuckDB phases field"].output.splitlines()))
        require(len(ours) == len(theirs) and all(map(partial(math.isclose, abs_tol=1e-3), ours, theirs)), "phases")
        self.ratio("phases field", "DuckDB phases field")
        for name in ["trend", "compare", "health", "page"]:
            self.ratio(f"{name} field", "ingest field")

    def field_scale(self) -> None:
        jobs: dict[str, Job] = {}
        for size, label in [(self.size, "field 1x"), (10 * self.size, "field 10x")]:
            database, ingest = self.field_database(size)
            self.run({f"ingest {label}": ingest}, 1)
            jobs |= self.field_questions(database, label)
        self.run(jobs)
        for name in ["phases", "trend", "compare", "health", "page"]:
            self.ratio(f"{name} field 10x", f"{name} field 1x")
        self.ratio("page field 10x", "ingest field 10x")

    def links(self) -> None:
        source = data.written(
            self.folder / f"queries-{self.size}.jsonl", lambda: data.launches(self.size, with_query=True)
        )
        database, file = self.folder / "queries.db", self.folder / "apple-app-site-association"
        self.ingest(source, database)()
        others = [{"/": f"/section{number}/*/item/?*"} for number in range(248)]
        rules = [{"?": {"web": "1"}, "exclude": True}, *others, {"/": "/*"}]
        file.write_text(json.dumps({"applinks": {"details": [{"appID": "T.shop", "components": rules}]}}))
        report = self.launchdb(database, "report", "--by", "link,path", "--format", "csv")
        self.run({"links": self.launchdb(database, "links", file, "--host", "example.com"), "by link": report})
        self.ratio("links", "by link")

    def kit_events(self) -> Path:
        return data.written(self.folder / f"kit-{self.size}.jsonl", lambda: data.kit_events(self.size))

    def kit(self) -> None:
        """Each run is a new process, so it includes all that is set up on first use."""

        def start() -> Measure:
            measure = timed([self.binary.with_name("KitCost")])
            measure.seconds = float(measure.output)
            return measure

        self.run({"LaunchDBKit's share of a start": start}, 21)

    def shapes(self) -> None:
        source = self.launches(self.size)
        lines = {
            "interleaved": lambda: data.lifecycle(self.size, at_once=200),
            "long-lived": lambda: data.lifecycle(self.size, at_once=1),
            "kit": lambda: data.kit_events(self.size),
            "Segment": lambda: data.segment_batch(self.size),
            "shuffled": lambda: data.shuffled(source),
            "processes": lambda: data.launches(self.size, with_process=True),
        }
        files = {name: data.written(self.folder / f"{name}-{self.size}.jsonl", make) for name, make in lines.items()}
        # With another label the file is read again, where it would be passed over as unchanged.
        again = self.launchdb(self.folder / "again.db", "ingest", "--json", "--run", "again", source)
        jobs = {"launch lines": self.ingest(source, self.folder / "again.db"), "duplicates": reading(source, again)}
        self.run(jobs | {name: self.ingest(file) for name, file in files.items()} | {"16 clients": self.clients})
        require(self.count("duplicates", "duplicates") == self.size, "not all were duplicates")
        require(all(self.count(name, "events") == self.size for name in [*files, "16 clients"]), "events were lost")
        for name in [*files, "duplicates", "16 clients"]:
            self.ratio(name, "launch lines")

    def clients(self) -> Measure:
        """The lines are dealt out in turn, as if from simulators that run at the same time."""
        source = self.launches(self.size)
        parts = [
            data.written(self.folder / f"part-{part}-{self.size}.jsonl", data.every_nth(source, part, 16))
            for part in range(16)
        ]
        database = self.folder / "scratch.db"
        remove(database)
        for part in parts:
            warm(part)
        with tempfile.TemporaryDirectory(dir="/tmp") as folder:
            socket = ["--socket", f"{folder}/s"]
            with subprocess.Popen([self.binary, "serve", *socket, "--db", database], stderr=subprocess.PIPE) as server:
                assert server.stderr
                server.stderr.readline()
                start = time.perf_counter()
                send = [str(self.binary), "send", "--json", *socket]
                senders = [
                    subprocess.Popen([*send, part], stdout=subprocess.PIPE, stderr=subprocess.DEVNULL) for part in parts
                ]
                events = sum(json.loads(sender.communicate()[0])["events"] for sender in senders)
                seconds = time.perf_counter() - start
                status = Path(f"/proc/{server.pid}/status").read_text()
                server.send_signal(signal.SIGTERM)
                server.communicate()
        peak = int(status.split("VmHWM:")[1].split()[0]) / 1024
        return Measure(seconds, peak, json.dumps({"events": events}), database.stat().st_size / 1e6)

    def console(self) -> None:
        for kind, source in [("callbacks", data.own_callbacks), ("system", data.system_lines)]:
            ndjson, compact = (
                data.written(
                    self.folder / f"{kind}-{style}-{self.size}.log",
                    partial(data.console, self.size * 1000, style, source),
                )
                for style in ["ndjson", "compact"]
            )
            marker = "sceneDidBecomeActive" if kind == "callbacks" else "state changed: ready"
            self.run(
                {
                    f"{kind} ndjson": self.ingest(ndjson),
                    f"{kind} jq": reading(ndjson, partial(timed, ["jq", "-r", ".eventMessage", ndjson], discard=True)),
                    f"{kind} compact": self.ingest(compact),
                    f"{kind} grep -c": reading(compact, partial(timed, ["grep", "-c", marker, compact])),
                }
            )
            # The log may end in the middle of a launch.
            extra = self.count(f"{kind} compact", "launches") - int(self.results[f"{kind} grep -c"].output)
            require(extra in [0, 1], f"grep's count of launches in {kind}")
            self.ratio(f"{kind} jq", f"{kind} ndjson")
            self.ratio(f"{kind} jq", f"{kind} compact")

    def scale(self) -> None:
        """One round with the peers at ten times the size, since the sqlite3 shell then takes minutes."""
        self.against_peers(10 * self.size, "10x", 1)
        tenth, whole = self.launches(self.size), self.launches(10 * self.size)
        self.run({"ingest 1x again": self.ingest(tenth), "ingest 10x again": self.ingest(whole)})
        self.ratio("ingest 10x again", "ingest 1x again")

        databases = {"10,000": self.folder / "small.db", "10x": self.folder / "10x.db"}
        self.ingest(self.launches(10_000), databases["10,000"])()
        first = iter(range(10 * self.size, 10**12, 1000))

        def adding(database: Path) -> Job:
            def run() -> Measure:
                more = self.folder / "more.jsonl"
                more.write_text("".join(data.launches(1000, next(first))))
                return self.launchdb(database, "ingest", more)()

            return run

        def showing(database: Path) -> Job:
            return self.launchdb(database, "show", self.launchdb(database, "list")().output.splitlines()[1].split()[0])

        makers: dict[str, Callable[[Path], Job]] = {
            "add 1,000": adding,
            "show": showing,
            "list": lambda database: self.launchdb(database, "list"),
            "status": lambda database: self.launchdb(database, "status"),
        }
        for name, make in makers.items():
            self.run({f"{name} on {size}": make(database) for size, database in databases.items()}, 11)
            self.ratio(f"{name} on 10x", f"{name} on 10,000")


def main() -> None:
    parts = ["bulk", "shapes", "upkeep", "questions", "field", "links", "console", "kit", "scale", "field_scale"]
    parser = argparse.ArgumentParser(prog="scripts/bench", description=__doc__)
    parser.add_argument("--binary", type=Path, required=True)
    parser.add_argument("--folder", type=Path, default=Path(".build/bench"), help="takes about 15 GB at full size")
    parser.add_argument(
        "--size", type=int, default=1_000_000, help="the lines of 1x; console logs get 1,000 bytes each"
    )
    parser.add_argument("--repeats", type=int, default=3)
    parser.add_argument("--only", nargs="+", choices=parts, default=parts)
    options = parser.parse_args()
    options.folder.mkdir(parents=True, exist_ok=True)
    bench = Bench(options.binary.resolve(), options.folder.resolve(), options.size, options.repeats)
    print(f"1x is {options.size:,} lines. {os.cpu_count()} cores.\n")
    print("| Job | Seconds | Peak MiB | File MB |\n|---|---:|---:|---:|")
    for part in options.only:
        getattr(bench, part)()
    print("\n| Ratio of times | Measured |\n|---|---:|", *bench.ratios, sep="\n")


if __name__ == "__main__":
    main()
