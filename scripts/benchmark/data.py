"""Seeded input files for the benchmark. A file that exists already is used again."""

import json
import random
import time
from collections.abc import Callable, Iterator
from functools import lru_cache
from itertools import islice
from pathlib import Path

START = 1_772_323_200  # 2026-03-01
ROUTES = ["direct"] * 5 + ["push"] * 2 + ["universal_link", "url_scheme", "widget", "spotlight", "quick_action"]
STATES = ["not_loaded", "not_loaded", "backgrounded", "backgrounded", "backgrounded", "prewarmed"]
VERSIONS = ["16.7", "17.4", "17.5", "17.6", "18.0", "18.2", "18.4", "26.0"]
DEVICES = ["iPhone13,2", "iPhone14,5", "iPhone15,2", "iPhone16,1", "iPhone17,3", "iPad13,1"]
NOISE = [
    "nw_connection_report_state_with_handler_on_nw_queue [C{n}] reporting state ready",
    "Task <5F0A{n}-77B1>.<{n}> received response, status 200 content K",
    "Loaded {n} products from the cache in 12 ms",
    "Evaluating dispatch of UIEvent: 0x6000{n}; type: 0; subtype: 0; shouldSend: 1",
    "Ending background task with UIBackgroundTaskIdentifier: {n}",
    "image {n} decoded for cell in section 2",
]
PROCESSES = ["Shop", "Shop", "Shop", "locationd", "SpringBoard", "nsurlsessiond"]
START_CALLBACKS = ["didFinishLaunching", "sceneWillConnect", "sceneWillEnterForeground", "sceneDidBecomeActive"]
RETURN_CALLBACKS = ["sceneWillEnterForeground", "sceneDidBecomeActive"]
LEAVE_CALLBACKS = ["sceneWillResignActive", "sceneDidEnterBackground"]


def written(path: Path, lines: Callable[[], Iterator[str]]) -> Path:
    if not path.exists():
        partial = path.with_suffix(".partial")
        with partial.open("w") as file:
            file.writelines(lines())
        partial.rename(path)
    return path


@lru_cache(maxsize=64)
def whole_second(second: int, separator: str) -> str:
    return time.strftime(f"%Y-%m-%d{separator}%H:%M:%S", time.gmtime(START + second))


def clock(milliseconds: int, separator: str = "T") -> str:
    return f"{whole_second(milliseconds // 1000, separator)}.{milliseconds % 1000:03}"


def launches(count: int, first: int = 0, with_process: bool = False, with_query: bool = False) -> Iterator[str]:
    """`launch` lines of about 300 bytes with random ids, four a second."""
    rng = random.Random(first)
    for index in range(first, first + count):
        process = f'"process":"{rng.getrandbits(64):016x}",' if with_process else ""
        path = f"products/{rng.randrange(10**6)}"
        if with_query:
            path = f"products/{rng.randrange(200)}?ref={rng.randrange(10**6)}&utm_campaign=week{rng.randrange(20)}"
        yield (
            f'{{"type":"launch","id":"{rng.getrandbits(128):032x}","ts":"{clock(index * 250 + rng.randrange(250))}Z",'
            f'{process}"app":"com.example.shop","app_version":"5.{rng.randrange(4)}.0",'
            f'"os_version":"{rng.choice(VERSIONS)}","device":"{rng.choice(DEVICES)}","route":"{rng.choice(ROUTES)}",'
            f'"start_state":"{rng.choice(STATES)}","duration_ms":{rng.lognormvariate(6, 0.5):.1f},'
            f'"url":"https://example.com/{path}"}}\n'
        )


def shuffled(source: Path) -> Iterator[str]:
    lines = source.read_text().splitlines(keepends=True)
    random.Random(1).shuffle(lines)
    return iter(lines)


def every_nth(source: Path, first: int, step: int) -> Callable[[], Iterator[str]]:
    def lines() -> Iterator[str]:
        with source.open() as file:
            yield from islice(file, first, None, step)

    return lines


def life(rng: random.Random, returns: int) -> Iterator[tuple[str, str]]:
    """The callbacks of one process, each with any further fields."""
    for visit in range(returns + 1):
        callbacks = list(RETURN_CALLBACKS if visit else START_CALLBACKS)
        if rng.random() < 0.3:
            callbacks.insert(-1, "openURLContexts")
        for name in callbacks + LEAVE_CALLBACKS:
            yield name, f',"url":"shop://product/{rng.randrange(10**6)}"' if name == "openURLContexts" else ""


def lifecycle(count: int, at_once: int) -> Iterator[str]:
    """Callbacks of `at_once` interleaved processes with random keys. One alone lives to the end of the file."""
    rng = random.Random(at_once)

    def process() -> tuple[str, str, Iterator[tuple[str, str]]]:
        labels = f'"os_version":"{rng.choice(VERSIONS)}","device":"{rng.choice(DEVICES)}"'
        return f"{rng.getrandbits(64):016x}", labels, life(rng, count if at_once == 1 else rng.randrange(4))

    running = [process() for _ in range(at_once)]
    for index in range(count):
        slot = rng.randrange(at_once)
        while (step := next(running[slot][2], None)) is None:
            running[slot] = process()
        yield (
            f'{{"type":"lifecycle","id":"{rng.getrandbits(128):032x}","ts":"{clock(index * 400 // at_once)}Z",'
            f'"process":"{running[slot][0]}","name":"{step[0]}","app":"com.example.shop","app_version":"5.2.0",'
            f"{running[slot][1]}{step[1]}}}\n"
        )


def kit_events(count: int) -> Iterator[str]:
    """Thirty days of processes as LaunchDBKit writes them, with two steps each. Each is uploaded whole."""
    rng = random.Random(3)
    index = 0
    while index < count:
        now = index * 30 * 86_400_000 // count
        process = f"{(START * 1000 + now) * 1000:x}-{rng.getrandbits(32):x}"
        labels = (
            f'"app":"com.example.shop","app_version":"5.2.0","os":"iOS","os_version":"{rng.choice(VERSIONS)}",'
            f'"device":"{rng.choice(DEVICES)}"'
        )
        for serial, (kind, name, fields) in enumerate(islice(kit_process(rng), count - index), 1):
            now += 60_000 if name == "willResignActive" else rng.randrange(5, 90)
            index += 1
            yield (
                f'{{"type":"{kind}","id":"{process}-{serial}","ts":"{clock(now)}000Z","process":"{process}",'
                f'"name":"{name}",{labels}{fields}}}\n'
            )


def kit_process(rng: random.Random) -> Iterator[tuple[str, str, str]]:
    """The type, the name and the further fields of each event."""
    build = ',"properties":{"build":"812"}'
    yield from [("lifecycle", name, build) for name in ["processStart", "didFinishLaunching"]]
    for step in ["Open Database", "Load Account"]:
        yield "track", step, f',"properties":{{"duration_ms":{rng.uniform(1, 40):.3f},"step":"launch"}}'
    yield "lifecycle", "sceneWillConnect", ',"route":"direct"' + build
    for visit in range(rng.randrange(1, 4)):
        callbacks = ["willEnterForeground", "didBecomeActive"] + ([] if visit else ["firstFrame"])
        yield from [("lifecycle", name, build) for name in callbacks]
        state = "backgrounded" if visit else "not_loaded"
        yield "track", "App Opened", f',"route":"direct","properties":{{"start_state":"{state}"}}'
        yield from [("lifecycle", name, build) for name in ["willResignActive", "didEnterBackground"]]


Message = tuple[str, int, str, str]
"""A log line's process, pid, subsystem and text."""


def own_callbacks(rng: random.Random) -> Iterator[Message]:
    for name, _ in life(rng, 10**9):
        yield "Shop", 4100, "com.example.shop", f"SceneDelegate {name}"


def system_lines(_: random.Random) -> Iterator[Message]:
    """What SpringBoard and UIKit say of one cold start after another."""
    app = "com.example.shop"
    for pid in range(5000, 10**9):

        def springboard(text: str) -> Message:
            return "SpringBoard", 4104, "com.apple.FrontBoard", text

        yield springboard(f"Bootstrapping app<{app}> with intent foreground-interactive")
        yield springboard(f"[app<{app}>:{pid}] Bootstrap success!")
        reasons = 0
        for step, change in enumerate([10, 11, -10, 5, 12, -11, -12, -5, 5, 12, 11, -5]):
            if step == 3:
                yield "Shop", pid, "com.apple.UIKit", f"sceneOfRecord: sceneID: sceneID:{app}-default  persistentID: 1"
            if step == 6:
                yield springboard(f"[(FBSceneManager):sceneID:{app}-default] scene content state changed: ready")
            before, reasons = reasons, reasons ^ 1 << abs(change)
            text = f"Deactivation reason {'added' if change > 0 else 'removed'}: {abs(change)}; "
            text += f"deactivation reasons: {before} -> {reasons}; animating application lifecycle event: 1"
            yield "Shop", pid, "com.apple.UIKit", text
        yield springboard(f"[app<{app}>:{pid}] Process exited: <RBS| code:9>.")


def console(size: int, style: str, source: Callable[[random.Random], Iterator[Message]]) -> Iterator[str]:
    """About `size` bytes of `log stream` output, of which one line in a hundred is from `source`."""
    rng = random.Random(2)
    messages = source(rng)
    folder = r"\/Users\/dev\/Library\/Developer\/CoreSimulator\/Devices\/0B94C1D2\/data\/Containers\/Bundle"
    runtime = r"\/Library\/Developer\/CoreSimulator\/Profiles\/Runtimes\/iOS 18.2.simruntime\/Contents\/Resources"
    pids = {name: 4100 + PROCESSES.index(name) for name in PROCESSES}
    index = 0
    while size > 0:
        index += 1
        if index % 100 == 0:
            name, pid, subsystem, message = next(messages)
            pids[name] = pid
        else:
            name = rng.choice(PROCESSES)
            subsystem = rng.choice(["com.apple.network", "com.apple.UIKit", "com.example.shop"])
            pid, message = pids[name], rng.choice(NOISE).format(n=rng.randrange(10_000))
        when = clock(index * 2, " ")
        if style == "compact":
            line = f"{when} Df {name}[{pid}:22c7d0] [{subsystem}:general] {message}\n"
        else:
            line = (
                f'{{"timezoneName":"","messageType":"Default","eventType":"logEvent","source":null,'
                f'"formatString":"%{{public}}s","subsystem":"{subsystem}","category":"general","threadID":88001,'
                f'"backtrace":{{"frames":[{{"imageOffset":9088656,"imageUUID":"2CB8A5F0-77B1"}}]}},'
                rf'"processImagePath":"{folder}\/{name}.app\/{name}","senderImagePath":"{runtime}\/Network",'
                f'"timestamp":"{when}000+0000","eventMessage":{json.dumps(message)},'
                f'"traceID":4928246544425287684,"processID":{pid}}}\n'
            )
        size -= len(line)
        yield line


def segment_batch(count: int) -> Iterator[str]:
    """One line: a batch of opens."""
    yield '{"batch":['
    for index in range(count):
        yield (
            f'{"," if index else ""}{{"type":"track","event":"Application Opened","messageId":"m{index}",'
            f'"timestamp":"{clock(index * 250)}Z","anonymousId":"a{index // 20}","properties":{{"from_background":true}},'
            f'"context":{{"os":{{"name":"iOS","version":"17.4"}},"device":{{"model":"iPhone15,2"}}}}}}'
        )
    yield "]}\n"
