"""The flight sections and their targets."""
import json
import os
import subprocess
import time
from dataclasses import dataclass
from pathlib import Path

from benchmark.fly_levels import FlyLevel, fly_levels
from benchmark.report import Figure, Report
from benchmark.setup import BenchError, Section, Setup
from benchmark.spread import Spread
from benchmark.work import work_ratio
from console_model import model

ALL_ROWS = 2**31
KB, MB = 10**3, 10**6


@dataclass(frozen=True)
class Targets:
    mean_length: float | None = None
    p99_length: float | None = None
    max_length: float | None = None
    mean_us: float | None = None
    max_us: float | None = None
    times_ompl: float | None = None


DEBRIS = Targets(0.95, 1.06, 1.15, 50, 300, 8)
INTERIOR = Targets(0.95, 1.08, 1.15, 110, 500, 50)
# Any other map counts as debris. Simple is a toy, whose paths need only be valid.
TARGETS = {"alphacorp": INTERIOR, "dutility": INTERIOR, "Simple": Targets()}
GRID_ROWS = {"Simple": 1000, "Complex": 1000, "DA1": 1000, "DB1": 1000}
RADII = (0, 0.5, 1.3, 4)
BAKE_TARGETS = {"A1": (600, 2, 0.5, 100)}  # Blob KB, loaded MB, seconds, peak MB.


@dataclass(frozen=True)
class Flight:
    """One scenario row, as wend_fly_trial reports it."""

    verdict: str
    length: float
    optimum: float
    microseconds: float


def trial(setup: Setup, level: FlyLevel, planner: str, rows: int) -> list[Flight]:
    output = setup.run("wend_fly_trial", planner, level.voxels, level.blob, level.scenario,
                       setup.rows(rows))
    return [Flight(**json.loads(line)) for line in output.splitlines()]


def count(flights: list[Flight], verdict: str) -> int:
    return sum(flight.verdict == verdict for flight in flights)


def lengths(flights: list[Flight]) -> Spread:
    return Spread.of(flight.length / flight.optimum for flight in flights
                     if flight.verdict == "valid" and flight.optimum > 0)


def run_arguments(setup: Setup, level: FlyLevel, method: str) -> list[str | Path]:
    return ["run", level.blob, level.scenario, "--method", method, "--rows", str(setup.rows(2000))]


def modelled(setup: Setup, level: FlyLevel, method: str) -> list[float]:
    command = [setup.program("wend"), *run_arguments(setup, level, method)]
    return model("wend_fly_find_path", command).microseconds()


def measure_bake(setup: Setup, level: FlyLevel) -> tuple[float, int]:
    """The seconds and the peak resident bytes of one `wend bake`, from start to exit."""
    began = time.perf_counter()
    with subprocess.Popen([setup.program("wend"), "bake", level.voxels, "-o", level.blob],
                          stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL) as process:
        _, status, usage = os.wait4(process.pid, 0)
    if status != 0:
        raise BenchError(f"baking {level.voxels} failed")
    return time.perf_counter() - began, usage.ru_maxrss * 1024


def sizes(setup: Setup, report: Report) -> None:
    """Modelled µs at radii that the bake did not name, each on 300 pairs near obstacles."""
    for level in fly_levels(setup):
        means: dict[float, float] = {}
        for radius in RADII:
            command: list[str | Path] = [setup.program("wend"), "run", level.blob, "--random",
                                         str(setup.rows(300)), "--radius", str(radius)]
            means[radius] = Spread.of(model("wend_fly_find_path", command).microseconds()).mean
        report.row(level.name, Figure("Mean µs at 0", means[0]),
                   *(Figure(f"Times that at {radius}", means[radius] / means[0], 2, at_most=1.5)
                     for radius in RADII[1:]))


def bake(setup: Setup, report: Report) -> None:
    """Sizes, and the median wall time and the peak memory of three bakes on all cores."""
    for level in fly_levels(setup):
        seconds, peaks = zip(*(measure_bake(setup, level) for _ in range(3)))
        info = json.loads(setup.run("wend", "info", level.blob, "--json"))
        limits = BAKE_TARGETS.get(level.name, (None,) * 4)
        report.row(level.name,
                   Figure("Blob KB", level.blob.stat().st_size / KB, at_most=limits[0]),
                   Figure("Loaded MB", info["resident_bytes"] / MB, 2, at_most=limits[1]),
                   Figure("Context KB", info["query_bytes"] / KB, at_most=256),
                   Figure("Bake s", Spread.of(seconds).p50, 2, at_most=limits[2]),
                   Figure("Peak MB", max(peaks) / MB, at_most=limits[3]))


def paths(setup: Setup, report: Report) -> None:
    """The default method on every row: valid paths, and their length over the grid optimum."""
    for level in fly_levels(setup):
        flights = trial(setup, level, "fast", ALL_ROWS)
        spread, targets = lengths(flights), TARGETS.get(level.name, DEBRIS)
        report.row(level.name,
                   Figure("Valid", count(flights, "valid"), at_least=len(flights)),
                   Figure("Mean length", spread.mean, 3, at_most=targets.mean_length),
                   Figure("p99 length", spread.p99, 3, at_most=targets.p99_length),
                   Figure("Max length", spread.max, 3, at_most=targets.max_length))


def console(setup: Setup, report: Report) -> None:
    """Modelled console time of the default method, on the first 2,000 rows."""
    for level in fly_levels(setup):
        times = modelled(setup, level, "fast")
        spread, targets = Spread.of(times), TARGETS.get(level.name, DEBRIS)
        report.row(level.name, Figure("Rows", len(times)),
                   Figure("Modelled mean µs", spread.mean, at_most=targets.mean_us),
                   Figure("Modelled p99 µs", spread.p99),
                   Figure("Modelled max µs", spread.max, at_most=targets.max_us),
                   work_ratio(setup, run_arguments(setup, level, "fast"), spread.mean))


def peers(setup: Setup, report: Report) -> None:
    """Mean CPU time here and mean length of `fast`, `octree` and OMPL, on the first 100 rows."""
    for level in fly_levels(setup):
        figures, mean_us = [], {}
        for planner in ("fast", "octree", "ompl"):
            flights = trial(setup, level, planner, 100)
            mean_us[planner] = Spread.of(flight.microseconds for flight in flights).mean
            figures += [Figure(f"{planner} µs", mean_us[planner], 1),
                        Figure(f"{planner} length", lengths(flights).mean, 3),
                        Figure(f"{planner} valid", count(flights, "valid"))]
        speedup = Figure("ompl / fast", mean_us["ompl"] / mean_us["fast"], 1,
                         at_least=TARGETS.get(level.name, DEBRIS).times_ompl)
        report.row(level.name, speedup, *figures)


def grid(setup: Setup, report: Report) -> None:
    """Rows where `grid` is valid and within 1e-5 of the optimum, as a fraction of it."""
    for level in fly_levels(setup):
        flights = trial(setup, level, "grid", GRID_ROWS.get(level.name, 100))
        matches = sum(flight.verdict == "valid"
                      and abs(flight.length - flight.optimum) <= 1e-5 * flight.optimum
                      for flight in flights)
        times = Spread.of(flight.microseconds / 1000 for flight in flights)
        report.row(level.name, Figure("Optimal", matches, at_least=len(flights)),
                   Figure("Median ms", times.p50, 2), Figure("Max ms", times.max, 2))


def reference(setup: Setup, report: Report) -> None:
    """`octree` and `theta` with default budgets, on the first 2,000 rows."""
    for level in fly_levels(setup):
        for method in ("octree", "theta"):
            flights = trial(setup, level, method, 2000)
            spread = Spread.of(modelled(setup, level, method))
            report.row(f"{level.name} {method}", Figure("Valid", count(flights, "valid")),
                       Figure("Gave up", count(flights, "none")),
                       Figure("Invalid", count(flights, "invalid"), at_most=0),
                       Figure("Mean length", lengths(flights).mean, 3),
                       Figure("Modelled mean ms", spread.mean / 1000, 2),
                       Figure("Modelled max ms", spread.max / 1000, 1, at_most=100))


SECTIONS: dict[str, Section] = {
    "fly-bake": bake,
    "fly-paths": paths,
    "fly-console": console,
    "fly-sizes": sizes,
    "fly-peers": peers,
    "fly-grid": grid,
    "fly-reference": reference,
}
