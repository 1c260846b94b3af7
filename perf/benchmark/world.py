"""An open world beside tiled Recast and Detour, and its targets."""
import json
import math
import resource
from dataclasses import dataclass
from pathlib import Path

from benchmark.fly import MB
from benchmark.report import Figure, Report
from benchmark.setup import Section, Setup
from benchmark.spread import Spread
from console_model import model

USUAL_SIZE = 2048
TILE = 64
RADIUS, HEIGHT, STEP = 0.25, 1.8, 0.4
RECAST_CELL = 0.25
ROWS = 200
DEFAULT_OBSTACLES = 64


@dataclass(frozen=True)
class Bake:
    seconds: float  # Of CPU time.
    tile_seconds: float  # The mean, to bake one again.


def children_cpu_seconds() -> float:
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


def bake_wend(setup: Setup, level: Path, blob: Path) -> Bake:
    began = children_cpu_seconds()
    baked = json.loads(setup.run("wend", "bake", level, "--walk", "--height", str(HEIGHT),
                                 "--step", str(STEP), "--tile", TILE, "--threads", 1,
                                 "-o", blob, "--json"))
    seconds = children_cpu_seconds() - began
    return Bake(seconds, seconds / baked["tiles"])


def sizes(setup: Setup) -> list[int]:
    named = (name.removeprefix("terrain-") for name in setup.meshes if name.startswith("terrain-"))
    return [int(size) for size in named if size.isdigit()] or [USUAL_SIZE]


def compare(report: Report, name: str, wend: float, peer: float, most: float | None = None) -> None:
    report.row(name, Figure("Wend", wend, 3), Figure("Recast and Detour", peer, 3),
               Figure("Ratio", wend / peer, 3, at_most=most))


def limit(report: Report, name: str, wend: float, most: float) -> None:
    report.row(name, Figure("Wend", wend, 3, at_most=most))


def compare_paths(report: Report, name: str, lines: list[str]) -> None:
    rows = [[float(word) for word in line.split()] for line in lines]
    shared = [row for row in rows if row[0] and row[2]]

    def means(*columns: int) -> list[float]:
        return [Spread.of(row[column] for row in shared).mean for column in columns]

    wend_solved, peer_solved = (sum(row[column] for row in rows) for column in (0, 2))
    compare(report, f"{name}, solved of {len(rows)}", wend_solved, peer_solved or math.nan)
    wend_us, peer_us, wend_length, peer_length = means(1, 3, 4, 5)
    compare(report, f"{name}, path ms", wend_us / 1000, peer_us / 1000, 1 / 20)
    compare(report, f"{name}, path km", wend_length / 1000, peer_length / 1000)


def race(setup: Setup, report: Report, size: int) -> None:
    name = f"terrain-{size}"
    level = setup.scratch / f"{name}.json"
    blob, scenario = level.with_suffix(".wend"), level.with_suffix(".walkscen")
    setup.run("wend", "generate", "terrain", "--size", size, "-o", level)
    scenario.write_text(setup.run("wend_world_rows", size, setup.rows(ROWS)), encoding="ascii")
    bake = bake_wend(setup, level, blob)
    info = json.loads(setup.run("wend", "info", blob, "--json"))
    first, *rows = setup.run("wend_world_race", level, blob, scenario,
                             *map(str, (TILE, RADIUS, HEIGHT, STEP, RECAST_CELL))).splitlines()
    peer = json.loads(first)
    for label, key, most in (("loaded", "resident_bytes", 1.25), ("on disk", "bytes", 1.5)):
        compare(report, f"{name}, {label} MB", info[key] / MB, peer[key] / MB, most)
    compare(report, f"{name}, bake s", bake.seconds, peer["seconds"], 1 / 3)
    compare(report, f"{name}, rebake ms", 1000 * bake.tile_seconds, 1000 * peer["tile_seconds"], 1)
    compare_paths(report, name, rows)
    command = [setup.program("wend"), "run", blob, scenario, "--radius", str(RADIUS)]
    times = Spread.of(model("wend_walk_find_path", [str(part) for part in command]).microseconds())
    limit(report, f"{name}, modelled path ms", times.mean / 1000, 1)
    for label, function in (("first slice", "wend_world_load_tile"),
                            ("later slice", "wend_level_resume"),
                            ("drop", "wend_world_next_tile")):
        streamed = [*command, "--rows", 4, "--resident", info["resident_bytes"] // 4]
        times = Spread.of(model(function, [str(part) for part in streamed]).microseconds())
        limit(report, f"{name}, worst modelled {label} ms", times.max / 1000, 0.5)
    overlay = json.loads(setup.run("wend_overlay_updates", blob, DEFAULT_OBSTACLES, 1, 0))
    limit(report, f"{name}, default overlay MB", overlay["default_bytes"] / MB, 1)
    report.row(f"{name}, overlay for {DEFAULT_OBSTACLES} MB",
               Figure("Wend", overlay["bytes"] / MB, 3))


def peers(setup: Setup, report: Report) -> None:
    """CPU time on one thread. Paths cross the world; their means are of rows that both solve."""
    for size in sizes(setup):
        race(setup, report, size)


SECTIONS: dict[str, Section] = {"world-peers": peers}
