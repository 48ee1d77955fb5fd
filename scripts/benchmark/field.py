"""Made-up field data of one app, as LaunchDBKit uploads it. Run as a program, it writes the sample in examples/.

Version 5.2.0 and 5.3.0 each roll out over ten days, while users move to newer phones. In 5.2.0, half the starts by push
never finish. 5.3.0 fixes that, loses the handler of gift links, and is a tenth slower in the step Remote Config.
"""

import json
import random
import sys
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from data import clock

DAY = 86_400_000
CAMPAIGNS = {"spring_sale": 0.2, "newsletter": 0.1, "win_back": 0.04}
"""How often each ends in a purchase."""

WITH_CONTEXT = ["didFinishLaunching", "sceneWillConnect", "willEnterForeground", "didBecomeActive"]

Event = tuple[float, str, str, dict[str, object]]
"""Milliseconds into the process, the type, the name and the further fields."""


PHONES = [f"iPhone{10 + phone // 4},{phone % 4 + 1}" for phone in range(32)]
"""From the slowest."""


@dataclass
class Field:
    processes: int
    phones: Sequence[str] = tuple(PHONES)
    systems: int = 11
    noise: float = 0.25
    slowdown: float = 0.1
    is_terse: bool = False
    """Whether to leave out what the kit repeats in every event."""

    def lines(self) -> Iterator[str]:
        rng = random.Random(4)
        per_phone = max(self.processes // (12 * len(self.phones)), 1)
        releases: dict[int, int] = {}
        for number in range(self.processes):
            progress = number / self.processes
            newness = min(max(rng.gauss(0.25 + progress / 2, 0.25), 0), 0.999)
            phone = int(newness * len(self.phones))
            install = phone * per_phone + rng.randrange(per_phone)
            release = sum(install * 0.618 % 1 < (progress * 60 - day) / 10 for day in [20, 40])
            is_first = releases.get(install, 0) != release
            releases[install] = release
            system = install % self.systems
            labels = {
                "app": "com.example.shop",
                "app_version": f"5.{release + 1}.0",
                "os_version": f"{18 - system // 4}.{system % 4}",
                "device": self.phones[phone],
            }
            context: dict[str, object] = {"first_launch": is_first, "install": install * 7919 % 65536}
            if not self.is_terse:
                context |= {"debugger": False, "distribution": "app_store", "low_power": False, "thermal": "nominal"}
            start = int(progress * 60 * DAY)
            process = f"{start:010x}" if self.is_terse else f"{start:012x}-{rng.getrandbits(32):x}"
            typical = (1500 if is_first else 1200) / 3 ** (phone / len(self.phones)) * rng.lognormvariate(0, self.noise)
            for serial, (time, kind, name, fields) in enumerate(self.process(rng, typical, release)):
                event = {"type": kind, "ts": clock(start + int(time)) + "Z", "process": process, "name": name, **fields}
                if name in (["didFinishLaunching", "willEnterForeground"] if self.is_terse else WITH_CONTEXT):
                    event["properties"] = context
                if not self.is_terse:
                    event["id"] = f"{process}-{serial}"
                yield json.dumps(event | ({} if self.is_terse and serial else labels), separators=(",", ":")) + "\n"

    def process(self, rng: random.Random, typical: float, release: int) -> Iterator[Event]:
        def step(start: float, name: str, share: float) -> Event:
            return start, "track", name, {"properties": {"duration_ms": round(typical * share, 1), "step": "launch"}}

        extra = self.slowdown if release == 2 else 0
        opening, conversion = self.opening(rng, release)
        yield 0, "lifecycle", "processStart", {}
        yield 0.35 * typical, "lifecycle", "didFinishLaunching", {}
        if rng.random() < 0.004:
            yield 0.4 * typical, "lifecycle", "willTerminate", {}
            return
        yield step(0.36 * typical, "Open Database", 0.15)
        yield step(0.52 * typical, "Remote Config", 0.1 + extra)
        yield (0.7 + extra) * typical, "lifecycle", "sceneWillConnect", opening
        if release == 1 and opening["route"] == "push" and rng.random() < 0.5:
            yield (0.75 + extra) * typical, "lifecycle", "willEnterForeground", {}
            return
        if not self.is_terse:
            yield (0.75 + extra) * typical, "lifecycle", "willEnterForeground", {}
        if rng.random() < typical / 60_000:
            yield (0.8 + extra) * typical, "lifecycle", "willEnterForeground", {}
            yield typical, "lifecycle", "didEnterBackground", {}
            return
        yield (0.9 + extra) * typical, "lifecycle", "didBecomeActive", {}
        yield (1 + extra) * typical, "lifecycle", "firstFrame", {}
        yield (1.6 + extra) * typical, "lifecycle", "ready", {}
        if rng.random() < 0.3:
            yield 60_000, "lifecycle", "didEnterBackground", {}
            yield 120_000, "lifecycle", "willEnterForeground", {}
            yield 120_000 + 0.3 * typical * rng.lognormvariate(0, 0.1), "lifecycle", "didBecomeActive", {}
        if rng.random() < conversion:
            yield 180_000, "track", "Purchase", {}

    @staticmethod
    def opening(rng: random.Random, release: int) -> tuple[dict[str, object], float]:
        route = rng.choice(["direct", "direct", "direct", "push", "widget", "universal_link", "universal_link"])
        if route != "universal_link":
            return {"route": route}, 0.05
        campaign = rng.choice(list(CAMPAIGNS))
        is_gift = rng.random() < 0.3
        url = f"https://shop.example/{'gift' if is_gift else 'p'}/{rng.randrange(150)}?utm_campaign={campaign}"
        return {"route": route, "url": url, "handled": not (is_gift and release == 2)}, CAMPAIGNS[campaign]


if __name__ == "__main__":
    sample_phones = ["iPhone12,1", "iPhone14,5", "iPhone15,2", "iPhone17,3"]
    sys.stdout.writelines(Field(processes=900, phones=sample_phones, systems=2, noise=0.07, is_terse=True).lines())
