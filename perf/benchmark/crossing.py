"""Walkers that cross an open world of any size while its tiles stream, and their targets."""
import json
import math
import os
import subprocess
import tempfile
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from benchmark.fly import MB
from benchmark.report import Figure, Report
from benchmark.setup import BenchError, Section, Setup
from benchmark.world import HEIGHT, RADIUS, STEP, TILE, sizes

WALKERS = 32
NODES = 8192  # The default is too few for some ways of 16 km.
RESIDENT_BYTES = 64 * MB  # The level, its scratch and the crowd together.
SCRATCH_BYTES = MB // 4
WALKER_ROOM = MB // 4
SPEED, STEP_SECONDS = 1.4, 0.1
# Over the time that the world's diagonal takes.
PATIENCE = 1.5
STALL_SECONDS = 30
# Walls and positions are rounded to this much, 16 km from the origin.
SLACK = 0.002


@dataclass(frozen=True)
class Run:
    printed: dict[str, Any]
    seconds: float  # Of CPU time.
    peak_bytes: int


def measure(setup: Setup, *arguments: str | float | Path) -> Run:
    command = [str(part) for part in (setup.program("wend"), *arguments, "--json")]
    with tempfile.TemporaryFile("w+") as output:
        with subprocess.Popen(command, stdout=output, stderr=output) as process:
            _, status, usage = os.wait4(process.pid, 0)
            process.returncode = os.waitstatus_to_exitcode(status)
        output.seek(0)
        if process.returncode != 0:
            raise BenchError(f"{' '.join(command)} failed: {output.read().strip()}")
        return Run(json.load(output), usage.ru_utime + usage.ru_stime, usage.ru_maxrss * 1024)


def blob_of(setup: Setup, size: int) -> Path:
    return setup.scratch / f"crossing-{size}.wend"


def bake(setup: Setup, report: Report, size: int) -> None:
    blob = blob_of(setup, size)
    level = blob.with_suffix(".json")
    made = measure(setup, "generate", "terrain", "--size", size, "-o", level).printed
    run = measure(setup, "bake", level, "--walk", "--height", HEIGHT, "--step", STEP,
                  "--tile", TILE, "-o", blob)
    area = (size / 1000) ** 2
    report.row(f"terrain-{size}", Figure("Triangles", made["triangles"]),
               Figure("Tiles", run.printed["tiles"]), Figure("CPU s", run.seconds, 1),
               Figure("CPU s a km²", run.seconds / area, 2),
               Figure("Peak MB", run.peak_bytes / MB),
               Figure("Blob MB", run.printed["bytes"] / MB, 1),
               Figure("Blob MB a km²", run.printed["bytes"] / MB / area, 2))


def cross(setup: Setup, size: int) -> tuple[list[Figure], list[Figure]]:
    """Returns what the walk cost, and what the judge saw."""
    blob, count = blob_of(setup, size), setup.rows(WALKERS)
    scenario, trace = blob.with_suffix(".walkscen"), blob.with_suffix(".csv")
    text = setup.run("wend_world_rows", size, count, "roads")
    scenario.write_text(text, encoding="ascii")
    rows = [[float(word) for word in line.split()] for line in text.splitlines()[2:]]
    command = ("simulate", blob, "--crowd", count, "--scenario", scenario, "--radius", RADIUS,
               "--nodes", NODES)
    needs = measure(setup, *command, "--steps", 1, "--resident", RESIDENT_BYTES).printed
    # Room for a few tiles a walker, so that tiles are dropped in a small world too.
    budget = min(RESIDENT_BYTES - needs["crowd_bytes"] - SCRATCH_BYTES,
                 needs["index_bytes"] + count * WALKER_ROOM)
    steps = round(PATIENCE * math.sqrt(2) * size / SPEED / STEP_SECONDS)
    run = measure(setup, *command, "--steps", steps, "--resident", budget, "--trace", trace)
    seen = json.loads(setup.run("wend_world_judge", size, 0, trace, count, str(RADIUS)))
    trace.unlink()
    walkers = seen["walkers"]
    arrived = sum(math.dist(walker["end"], row[3:6]) < 1 for walker, row in zip(walkers, rows))
    walked = sum(walker["length"] for walker in walkers)
    costs = [Figure("Index MB", needs["index_bytes"] / MB, 2),
             Figure("Crowd MB", needs["crowd_bytes"] / MB, 2),
             Figure("Resident MB", (budget + needs["crowd_bytes"] + SCRATCH_BYTES) / MB, 1,
                    at_most=RESIDENT_BYTES / MB),
             Figure("The process's peak", run.peak_bytes / MB, 1),
             Figure("Tile loads", run.printed["tile_loads"]),
             Figure("Plans", run.printed["replans"]), Figure("CPU s", run.seconds, 1),
             Figure("Mean km", walked / count / 1000, 2),
             Figure("Over straight", walked / sum(math.dist(row[:3], row[3:6]) for row in rows), 3),
             Figure("Mean speed", walked / sum(walker["seconds"] for walker in walkers), 3)]
    return costs, [Figure("Arrived", arrived, at_least=count), Figure("Steps", seen["steps"]),
                   Figure("Off the floor", seen["off_floor"], at_most=0),
                   Figure("Over a ledge", seen["over_ledge"], at_most=0),
                   Figure("Gap to a wall", seen["wall_gap"], 4, at_least=-SLACK),
                   Figure("To a walker", seen["walker_gap"], 4, at_least=-SLACK),
                   Figure("Top speed", seen["speed"], 3, at_most=SPEED + 2 * SLACK / STEP_SECONDS),
                   Figure("Longest stall s", seen["stall"], 1, at_most=STALL_SECONDS)]


def walk(setup: Setup, report: Report) -> None:
    crossings = {size: cross(setup, size) for size in sizes(setup)}
    for part, heading in enumerate(("Walkers go from a road at one edge to any at the other.",
                                    "Each of their steps, judged by the source triangles.")):
        report.begin("world-crossing", heading)
        for size, figures in crossings.items():
            report.row(f"terrain-{size}", *figures[part])


def crossing(setup: Setup, report: Report) -> None:
    """The whole bake command, on every core. `--meshes terrain-16384` is the full size."""
    for size in sizes(setup):
        bake(setup, report, size)
    walk(setup, report)


SECTIONS: dict[str, Section] = {"world-crossing": crossing}
