"""Fliers that cross 16 km cubed of sparse debris while its tiles stream, and the targets."""
import json
from functools import cache

from benchmark.fly import MB
from benchmark.report import Figure, Report
from benchmark.setup import Section, Setup

PLOT = 2048  # Each has a cloud of debris.
USUAL_SIDES = (4096, 8192, 16384)
TILE = 256
FLIERS = 128
BUDGET = 64 * MB
SPEED = ACCELERATION = 100


def sides(setup: Setup) -> list[int]:
    named = (name.removeprefix("space-") for name in setup.maps if name.startswith("space-"))
    return [int(side) for side in named if side.isdigit()] or list(USUAL_SIDES)


@cache
def trial(setup: Setup, side: int) -> dict[str, float]:
    figures: dict[str, float] = json.loads(
        setup.run("wend_world_space", side, max(side // PLOT, 1), TILE, FLIERS, BUDGET))
    return figures


def bakes(setup: Setup, report: Report) -> None:
    """CPU time on one thread. Growth is the cost of a piece, over that in the first row."""
    first = trial(setup, sides(setup)[0])
    for side in sides(setup):
        own = trial(setup, side)
        growths = (Figure(f"Growth of {label}",
                          own[key] / own["pieces"] / (first[key] / first["pieces"]), 2,
                          at_most=1.25)
                   for label, key in (("time", "bake_seconds"), ("disk", "bytes"),
                                      ("loaded", "whole_bytes")))
        report.row(f"space-{side}", Figure("Pieces", own["pieces"]), Figure("Tiles", own["tiles"]),
                   Figure("Bake s", own["bake_seconds"], 1),
                   Figure("Disk MB", own["bytes"] / MB, 1),
                   Figure("All loaded MB", own["whole_bytes"] / MB, 1), *growths)


def crossings(setup: Setup, report: Report) -> None:
    """128 fliers, and one tile loaded a frame. Every step is judged against the triangles."""
    for side in sides(setup):
        own = trial(setup, side)
        report.row(f"space-{side}", Figure("Arrived", own["arrived"], at_least=FLIERS),
                   Figure("Flown km", own["flown"] / 1000), Figure("Steps", own["steps"]),
                   Figure("By walls", own["close_steps"]),
                   Figure("Waiting %", 100 * own["idle_steps"] / own["steps"], 2, at_most=1),
                   Figure("Wall gap", own["wall_gap"], 3, at_least=0),
                   Figure("Flier gap", own["flier_gap"], 3, at_least=0),
                   Figure("Speed", own["speed"], 1, at_most=SPEED),
                   Figure("Acceleration", own["acceleration"], 1, at_most=ACCELERATION),
                   Figure("Peak MB", own["peak_bytes"] / MB, 1, at_most=BUDGET / MB),
                   Figure("Loads", own["loads"]), Figure("Drops", own["drops"]),
                   Figure("Update µs", 1e6 * own["update_seconds"] / own["frames"]),
                   Figure("Streaming µs", 1e6 * own["stream_seconds"] / own["frames"]))


SECTIONS: dict[str, Section] = {"space-bakes": bakes, "space-crossings": crossings}
