#!/usr/bin/env python3
"""Models the time that each call of FUNCTION would take on a 1.75 GHz console core.

COMMAND runs under Callgrind's cache and branch simulators, about 50 times slower than usual.
FUNCTION must not be inlined, and only one thread may call it. See docs/guide/performance.md.
"""
import argparse
import json
import os
import subprocess
import sys
import tempfile
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from pathlib import Path

from benchmark.spread import Spread

CLOCK_MHZ = 1750
# Each kind of stall: its cycles, and the Callgrind events that count it.
COSTS = {
    "instructions": (1, ("Ir",)),
    "L1 misses": (26, ("I1mr", "D1mr", "D1mw")),
    "L2 misses": (220, ("ILmr", "DLmr", "DLmw")),
    "mispredictions": (14, ("Bcm", "Bim")),
}
# Jaguar's caches as size, ways and line; one core gets a quarter of the 2 MiB L2.
SIMULATOR = ("--tool=callgrind", "--cache-sim=yes", "--branch-sim=yes",
             f"--I1={32 << 10},2,64", f"--D1={32 << 10},8,64", f"--LL={512 << 10},16,64")
# Keeps glibc off instructions that Jaguar lacks, and off `rep`, which Callgrind counts per byte.
GLIBC_TUNABLES = ("glibc.cpu.hwcaps=-AVX2,-BMI2,-ERMS",
                  f"glibc.cpu.x86_rep_movsb_threshold={10**9}",
                  f"glibc.cpu.x86_rep_stosb_threshold={10**9}")


class ModelError(Exception):
    """The command could not be modelled."""


@dataclass
class Profile:
    """Cycles by kind of cost: for each call, and for each function over all calls."""

    calls: list[Counter[str]] = field(default_factory=list)
    functions: dict[str, Counter[str]] = field(default_factory=lambda: defaultdict(Counter))

    def microseconds(self) -> list[float]:
        return [call.total() / CLOCK_MHZ for call in self.calls]


def cycles(events: Sequence[str], counts: Sequence[str]) -> Counter[str]:
    seen = Counter(dict(zip(events, map(int, counts))))
    return Counter({kind: price * sum(seen[event] for event in causes)
                    for kind, (price, causes) in COSTS.items()})


def read_profile(lines: Iterable[str]) -> Profile:
    """Reads Callgrind's output, which holds a part for each call and an empty one for the exit."""
    profile = Profile()
    events: list[str] = []
    function, in_call, is_callee_cost = "", False, False
    for line in lines:
        if line[0].isdigit():
            if in_call and not is_callee_cost:
                profile.functions[function].update(cycles(events, line.split()[1:]))
        elif line.startswith("fn="):
            function = line[3:].strip()
        elif line.startswith("events:"):
            events = line.split()[1:]
        elif line.startswith("desc: Trigger:"):
            in_call = "dump-after" in line
        elif line.startswith("totals:") and in_call:
            profile.calls.append(cycles(events, line.split()[1:]))
        is_callee_cost = line.startswith("calls=")
    return profile


def model(function: str, command: Sequence[str | Path]) -> Profile:
    # Binding symbols at start keeps the dynamic linker out of the first call.
    environment = {**os.environ, "LD_BIND_NOW": "1", "GLIBC_TUNABLES": ":".join(GLIBC_TUNABLES)}
    with tempfile.TemporaryDirectory() as folder:
        output = Path(folder) / "callgrind.out"
        options = (f"--toggle-collect={function}", f"--dump-after={function}", "--quiet",
                   f"--callgrind-out-file={output}", "--combine-dumps=yes", "--dump-line=no",
                   "--compress-strings=no", "--compress-pos=no")
        try:
            subprocess.run(["valgrind", *SIMULATOR, *options, *command], env=environment,
                           capture_output=True, text=True, check=True)
        except FileNotFoundError as error:
            raise ModelError("valgrind is not installed") from error
        except subprocess.CalledProcessError as error:
            raise ModelError(f"{command[0]} failed: {error.stderr.strip()}") from error
        with output.open(encoding="utf-8", errors="replace") as lines:
            profile = read_profile(lines)
    if not profile.calls:
        raise ModelError(f"no call of {function} was seen; is it inlined, or the program stripped?")
    return profile


def summarise(profile: Profile) -> dict[str, float]:
    times = profile.microseconds()
    spread = Spread.of(times)
    return {
        "calls": len(times),
        "mean_us": round(spread.mean, 1),
        "p50_us": round(spread.p50, 1),
        "p99_us": round(spread.p99, 1),
        "max_us": round(spread.max, 1),
        "slowest_call": times.index(spread.max) + 1,
        "mean_instructions": sum(call["instructions"] for call in profile.calls) // len(times),
    }


def print_breakdown(profile: Profile) -> None:
    total = sum(profile.calls, Counter[str]())
    print("\nModelled cycles per call, callees apart; inlined code counts toward its caller.")
    print(f"{'share':>6}{'cycles':>10}" + "".join(f"{kind:>16}" for kind in COSTS) + "  function")
    rows = [("(all)", total), *profile.functions.items()]
    for name, cost in sorted(rows, key=lambda row: -row[1].total()):
        share = cost.total() / total.total()
        if share >= 0.001:
            kinds = "".join(f"{cost[kind] / len(profile.calls):16,.0f}" for kind in COSTS)
            print(f"{share:6.1%}{cost.total() / len(profile.calls):10,.0f}{kinds}  {name}")


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, usage="%(prog)s [--breakdown] FUNCTION -- COMMAND [ARG ...]")
    parser.add_argument("--breakdown", action="store_true", help="also list cycles by function")
    parser.add_argument("function", metavar="FUNCTION")
    parser.add_argument("command", metavar="COMMAND", nargs="+")
    arguments = parser.parse_args()
    try:
        profile = model(arguments.function, arguments.command)
    except ModelError as error:
        sys.exit(f"console_model: {error}")
    print(json.dumps(summarise(profile)))
    if arguments.breakdown:
        print_breakdown(profile)


if __name__ == "__main__":
    main()
