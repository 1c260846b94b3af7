"""The ground path sections and their targets."""
import json
import sys
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from benchmark.report import Figure, Report
from benchmark.setup import Section, Setup
from benchmark.spread import Spread
from benchmark.walk_levels import WalkLevel, prepare, walk_levels
from benchmark.work import work_ratio
from console_model import model

RADIUS = 0.25
ALL_ROWS = 100_000_000
RECAST_CELLS = {"City": 0.25, "Tower": 0.125, "BigCity": 0.25, "IronHarvest": 0.125}
EXCUSES = ("no fit", "no way")
FAULTS_SHOWN = 5
GAME_TARGETS = {"brc202d": (7, 2)}  # Mean µs, and loaded MB.


@dataclass(frozen=True)
class Walk:
    ratio: float  # Length over the optimum; 0 without either.
    verdict: str


def run_arguments(setup: Setup, level: WalkLevel, radius: float) -> list[str | Path]:
    return ["run", level.blob, level.scenario, "--radius", str(radius),
            "--rows", str(setup.rows(ALL_ROWS))]


@cache
def judged(setup: Setup, level: WalkLevel, radius: float) -> list[Walk]:
    points = setup.scratch / "walks.txt"
    setup.run("wend", *run_arguments(setup, level, radius), "--paths", points)
    lines = setup.run("wend_walk_judge", level.surface, level.scenario, points, str(radius))
    walks = [Walk(float(ratio), verdict)
             for ratio, verdict in (line.split(" ", 1) for line in lines.splitlines())]
    faults = [f"{level.name}, radius {radius}, row {row}: {walk.verdict}"
              for row, walk in enumerate(walks, 1) if walk.verdict not in ("valid", *EXCUSES)]
    for fault in faults[:FAULTS_SHOWN]:
        print(fault, file=sys.stderr)
    return walks


def count(walks: list[Walk], *verdicts: str) -> int:
    return sum(walk.verdict in verdicts for walk in walks)


def timed_levels(setup: Setup) -> Iterator[WalkLevel]:
    """The four large levels, or all if none of them is there."""
    levels = list(walk_levels(setup))
    yield from [level for level in levels if level.name in RECAST_CELLS] or levels


def bake(setup: Setup, report: Report) -> None:
    """Wall time of one --surface bake on all cores, CPU time of its corridor map, and sizes."""
    for level in walk_levels(setup):
        info = json.loads(setup.run("wend", "info", level.blob, "--json"))
        is_largest = level.name == "BigCity"
        report.row(level.name, Figure("Triangles", info["floor_triangles"]),
                   Figure("Bake s", level.bake_seconds, 2, at_most=5 if is_largest else None),
                   Figure("Corridor map ms", float(setup.run("wend_walk_stages", level.surface)),
                          1, at_most=50 if level.name == "City" else None),
                   Figure("Blob KB", info["bytes"] / 1e3),
                   Figure("Loaded MB", info["resident_bytes"] / 1e6, 2,
                          at_most=16 if is_largest else None),
                   Figure("Context KB", info["walk_query_bytes"] / 1e3, at_most=256))


def paths(setup: Setup, report: Report) -> None:
    """Valid paths, and their length over the exact optimum for a point, if that is known."""
    for level in walk_levels(setup):
        for radius in (0, RADIUS):
            walks = judged(setup, level, radius)
            ratios = [walk.ratio for walk in walks if walk.ratio > 0]
            lengths, has_targets = Spread.of(ratios), bool(ratios) and radius == 0
            solved = len(walks) - count(walks, "missed", *EXCUSES)
            report.row(f"{level.name}, radius {radius}", Figure("Rows", len(walks)),
                       Figure("Valid", count(walks, "valid"),
                              at_least=solved if radius else len(walks)),
                       Figure("Mean", lengths.mean, 4, at_most=1.003 if has_targets else None),
                       Figure("p99", lengths.p99, 4),
                       Figure("Max", lengths.max, 4, at_most=1.03 if has_targets else None))


def unsolved(setup: Setup, report: Report) -> None:
    """Why rows have no path. One is missed if a raster of 0.04 finds a way for it."""
    for level in walk_levels(setup):
        for radius in (RADIUS, 0.5, 1):
            walks = judged(setup, level, radius)
            report.row(f"{level.name}, radius {radius}", Figure("Valid", count(walks, "valid")),
                       Figure("Invalid", len(walks) - count(walks, "valid", "missed", *EXCUSES),
                              at_most=0),
                       Figure("End does not fit", count(walks, "no fit")),
                       Figure("No way", count(walks, "no way")),
                       Figure("Missed", count(walks, "missed"), at_most=0))


def console(setup: Setup, report: Report) -> None:
    """Modelled console microseconds of one wend_walk_find_path at radius 0.25."""
    for level in timed_levels(setup):
        arguments = run_arguments(setup, level, RADIUS)
        command = [setup.program("wend"), *arguments]
        times = Spread.of(model("wend_walk_find_path", command).microseconds())
        report.row(level.name, Figure("Mean", times.mean, at_most=200), Figure("p99", times.p99),
                   Figure("Max", times.max, at_most=1000), work_ratio(setup, arguments, times.mean))


def peers(setup: Setup, report: Report) -> None:
    """Thread CPU microseconds beside Detour's at radius 0.25; a row's least of three passes."""
    for level in timed_levels(setup):
        lines = setup.run("wend_walk_race", level.surface, level.blob, level.scenario,
                          setup.rows(ALL_ROWS), str(RADIUS),
                          str(RECAST_CELLS.get(level.name, RADIUS / 2)))
        rows = [[float(word) for word in line.split()] for line in lines.splitlines()]
        shared = [row for row in rows if row[0] and row[2]]
        is_large = level.name in RECAST_CELLS
        for label, chosen, target in (("all", rows, 2), ("both solve", shared, 8)):
            wend, detour = (Spread.of(row[column] for row in chosen) for column in (1, 3))
            report.row(f"{level.name}, {label}", Figure("Rows", len(chosen)),
                       Figure("Wend mean", wend.mean, 1), Figure("Detour mean", detour.mean, 1),
                       Figure("Times faster", detour.mean / wend.mean, 2,
                              at_least=target if is_large else None),
                       Figure("Wend p99", wend.p99, 1), Figure("Detour p99", detour.p99, 1),
                       Figure("Times faster at p99", detour.p99 / wend.p99, 2,
                              at_least=2 if is_large else None))


def games(setup: Setup, report: Report) -> None:
    """A point on 2D game maps: the least mean wall time of five runs, and lengths over the best."""
    for surface in sorted((setup.data / "games").glob("*.obj")):
        if setup.meshes and surface.stem not in setup.meshes:
            continue
        level = prepare(setup, surface)
        runs = [json.loads(setup.run("wend", *run_arguments(setup, level, 0), "--json"))
                for _ in range(5)]
        info = json.loads(setup.run("wend", "info", level.blob, "--json"))
        most_us, most_mb = GAME_TARGETS.get(level.name, (None, None))
        report.row(level.name, Figure("Solved", runs[0]["solved"], at_least=runs[0]["rows"]),
                   Figure("Mean µs", min(run["mean_us"] for run in runs), 1, at_most=most_us),
                   Figure("Loaded MB", info["resident_bytes"] / 1e6, 2, at_most=most_mb),
                   Figure("Mean length", runs[0]["mean_length_ratio"], 4, at_most=1.003),
                   Figure("Max length", runs[0]["max_length_ratio"], 4, at_most=1.03))


SECTIONS: dict[str, Section] = {"walk-bake": bake, "walk-paths": paths, "walk-unsolved": unsolved,
                                "walk-console": console, "walk-peers": peers, "walk-games": games}
