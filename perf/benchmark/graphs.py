"""Every ground method side by side, and the route graphs' targets."""
import json
import resource
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from benchmark.report import Figure, Report
from benchmark.setup import Section, Setup
from benchmark.spread import Spread
from benchmark.walk import ALL_ROWS, RADIUS
from benchmark.walk_levels import WalkLevel, walk_levels
from console_model import model

GRAPHS = ("visibility", "voronoi-visibility", "waypoint", "navigator", "quadtree", "grid")
METHODS = ("corridor", "medial", *GRAPHS)
COMPARED_LEVELS = ("City", "Tower")
VISIBILITY_LEVELS = ("City", "IronHarvest")


@dataclass(frozen=True)
class Bake:
    blob: Path
    cpu_seconds: float
    blob_bytes: int
    resident_bytes: int


@dataclass(frozen=True)
class Run:
    rows: int
    solved: int
    valid: int
    fell_back: int
    ratios: list[float]


def children_seconds() -> float:
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


@cache
def baked(setup: Setup, level: WalkLevel, graph: str | None) -> Bake:
    blob = setup.scratch / f"{level.name}.{graph}.wend"
    began = children_seconds()
    setup.run("wend", "bake", level.surface, "--surface", "--keep-seams", "--threads", 1, "-o",
              blob, *(("--graph", graph) if graph else ()))
    seconds = children_seconds() - began
    info = json.loads(setup.run("wend", "info", blob, "--json"))
    return Bake(blob, seconds, info["bytes"], info["resident_bytes"])


def bake_for(setup: Setup, level: WalkLevel, method: str) -> Bake:
    return baked(setup, level, method if method in GRAPHS else None)


def run_arguments(setup: Setup, level: WalkLevel, method: str, radius: float) -> list[str | Path]:
    return ["run", bake_for(setup, level, method).blob, level.scenario, "--method", method,
            "--radius", str(radius), "--rows", str(setup.rows(ALL_ROWS))]


@cache
def judged(setup: Setup, level: WalkLevel, method: str, radius: float) -> Run:
    points = setup.scratch / "routes.txt"
    summary = json.loads(setup.run("wend", *run_arguments(setup, level, method, radius),
                                   "--paths", points, "--json"))
    # The judge is slow to prove that a row has no way, and walk-unsolved does that for corridor.
    found = points.read_text(encoding="ascii").splitlines()
    text = level.scenario.read_text(encoding="ascii")
    version, name, *rows = filter(str.strip, text.splitlines())
    solved = [(row, path) for row, path in zip(rows, found) if path != "none"]
    scenario = setup.scratch / "solved.walkscen"
    scenario.write_text("\n".join([version, name, *(row for row, _ in solved), ""]),
                        encoding="ascii")
    points.write_text("".join(f"{path}\n" for _, path in solved), encoding="ascii")
    lines = setup.run("wend_walk_judge", level.surface, scenario, points, str(radius))
    verdicts = [line.split(" ", 1) for line in lines.splitlines()]
    return Run(len(found), len(solved), sum(verdict == "valid" for _, verdict in verdicts),
               summary["fell_back"], [float(ratio) for ratio, _ in verdicts if float(ratio) > 0])


def modelled(setup: Setup, level: WalkLevel, method: str, radius: float) -> Spread:
    command = [setup.program("wend"), *run_arguments(setup, level, method, radius)]
    return Spread.of(model("wend_walk_find_path", command).microseconds())


def levels_named(setup: Setup, names: tuple[str, ...]) -> list[WalkLevel]:
    """All levels, if none of those is there."""
    levels = list(walk_levels(setup))
    return [level for level in levels if level.name in names] or levels


def paths(setup: Setup, report: Report) -> None:
    """Each route graph's paths at radius 0 and 0.25, and length over the optimum at radius 0."""
    for level in walk_levels(setup):
        possible = judged(setup, level, "corridor", RADIUS).solved
        for method in GRAPHS:
            point, disk = (judged(setup, level, method, radius) for radius in (0, RADIUS))
            lengths = Spread.of(point.ratios)
            report.row(f"{level.name}, {method}", Figure("Valid", point.valid, at_least=point.rows),
                       Figure("Valid at 0.25", disk.valid, at_least=max(disk.solved, possible)),
                       Figure("Fell back", point.fell_back, at_most=point.rows // 100),
                       Figure("Fell back at 0.25", disk.fell_back, at_most=disk.rows // 100),
                       Figure("Mean", lengths.mean, 4),
                       Figure("Max", lengths.max, 6,
                              at_most=1.0001 if method == "visibility" else None))


def compare(setup: Setup, report: Report) -> None:
    """The whole bake's CPU time on one thread, sizes, and modelled console µs at radius 0.25."""
    for level in levels_named(setup, COMPARED_LEVELS):
        for method in METHODS:
            bake, times = bake_for(setup, level, method), modelled(setup, level, method, RADIUS)
            lengths = Spread.of(judged(setup, level, method, RADIUS).ratios)
            report.row(f"{level.name}, {method}", Figure("Bake s", bake.cpu_seconds, 2),
                       Figure("Blob KB", bake.blob_bytes / 1e3),
                       Figure("Loaded MB", bake.resident_bytes / 1e6, 2),
                       Figure("Mean µs", times.mean), Figure("p99 µs", times.p99),
                       Figure("Mean length", lengths.mean, 3), Figure("p99 length", lengths.p99, 3))


def visibility(setup: Setup, report: Report) -> None:
    """Modelled console microseconds of one wend_walk_find_path over the visibility graph."""
    for level in levels_named(setup, VISIBILITY_LEVELS):
        for radius in (0, RADIUS):
            times = modelled(setup, level, "visibility", radius)
            report.row(f"{level.name}, radius {radius}", Figure("Mean", times.mean),
                       Figure("p99", times.p99, at_most=1000), Figure("Max", times.max))


SECTIONS: dict[str, Section] = {"graph-paths": paths, "graph-compare": compare,
                                "graph-visibility": visibility}
