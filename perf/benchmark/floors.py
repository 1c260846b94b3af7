"""The floors of whole levels beside Recast's, and their targets."""
import json
from collections.abc import Iterator
from functools import cache
from pathlib import Path

from benchmark.mesh_levels import AGENT_RADII, USUAL_RADIUS, mesh_sources
from benchmark.report import Figure, Report
from benchmark.setup import Section, Setup

HEIGHTS_AND_STEPS = {"dungeon": (2, 0.9), "nav_test": (2, 0.9), "undulating": (2, 0.9),
                     "dutility": (15, 4.5), "institute": (15, 4.5), "alphacorp": (15, 4.5),
                     "tower-big": (0.4, 0.15), "dm6": (1.2, 0.4), "floor_is_lava": (0.4, 0.1)}
USUAL_HEIGHT_AND_STEP = (1.8, 0.4)
Z_UP = ("parking_garage", "floor_is_lava", "multi_level_u_stair")


@cache
def trial(setup: Setup, source: Path) -> dict[str, float]:
    """The cell is half the agent's radius, as in Recast's demo."""
    radius = AGENT_RADII.get(source.stem, USUAL_RADIUS)
    height, step = HEIGHTS_AND_STEPS.get(source.stem, USUAL_HEIGHT_AND_STEP)
    found = json.loads(setup.run("wend_floor_trial", source, "z" if source.stem in Z_UP else "y",
                                 *map(str, (radius, height, step, radius / 2))))
    return {**found, "cell": radius / 2, "step": step}


def trials(setup: Setup) -> Iterator[tuple[str, dict[str, float]]]:
    return ((source.name, trial(setup, source)) for source in mesh_sources(setup))


def beside_recast(setup: Setup, report: Report) -> None:
    """CPU time of the whole bake on one thread, and 5,000 random points on Recast's mesh."""
    for name, found in trials(setup):
        covered = found["covered"] / (found["covered"] + found["missed"])
        report.row(name, Figure("Cell", found["cell"], 3),
                   Figure("Wend ms", 1000 * found["seconds"]),
                   Figure("Recast ms", 1000 * found["recast_seconds"]),
                   Figure("Time over Recast's", found["seconds"] / found["recast_seconds"], 2,
                          at_most=0.5),
                   Figure("In solids", found["buried"]),
                   Figure("Others on Wend's, %", 100 * covered, 2, at_least=99),
                   Figure("Pairs parted", found["parted_pairs"], at_most=0))


def heights(setup: Setup, report: Report) -> None:
    """From 5,000 random points on Wend's floors to the level's nearest triangle, in steps."""
    for name, found in trials(setup):
        report.row(name, Figure("Triangles", found["triangles"]), Figure("Walls", found["walls"]),
                   Figure("Recast's walls", found["recast_walls"]),
                   Figure("Mean", found["mean_error"] / found["step"], 3),
                   Figure("p99", found["p99_error"] / found["step"], 2),
                   Figure("Most", found["most_error"] / found["step"], 2, at_most=1))


SECTIONS: dict[str, Section] = {"floors": beside_recast, "floor-heights": heights}
