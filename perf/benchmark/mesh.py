"""The mesh and flier size sections and their targets."""
import json
import math
from itertools import chain
from pathlib import Path

from benchmark.fly import MB
from benchmark.mesh_levels import SizedLevel, mesh_levels, voxel_interiors
from benchmark.report import Figure, Report
from benchmark.setup import Section, Setup
from benchmark.spread import Spread
from console_model import model

PAIRS = 1000
SNAP_VOXELS = 2
MODELLED_MAX_US = 1000
SLACKS = [quarters / 4 for quarters in range(3, 17)]  # Voxels of radius; the first is the target.
# Rocks, rings to a rock and voxels to a side. The others are compared with the first.
ROCK_FIELDS = {"base": (125, 10, 512),
               "10× finer": (125, 32, 512), "100× finer": (125, 100, 512),
               "10× larger": (1250, 10, 1103), "100× larger": (12500, 10, 2376)}
BASE_SECONDS = 1


def paths(setup: Setup, report: Report) -> None:
    """Paths for 1,000 pairs that the source triangles show to be reachable, judged by them too."""
    for level in mesh_levels(setup):
        scenario, points = setup.scratch / "pairs.3dscen", setup.scratch / "paths.txt"
        scenario.write_text(setup.run("wend_mesh_pairs", level.source, level.blob,
                                      str(level.radius), setup.rows(PAIRS)), encoding="utf-8")
        run: list[str | Path] = ["run", level.blob, scenario, "--fly", "--json",
                                 "--radius", str(level.radius)]
        unsnapped = json.loads(setup.run("wend", *run))
        snapped = json.loads(setup.run("wend", *run, "--paths", points,
                                       "--snap", str(SNAP_VOXELS * level.voxel_size)))
        found = json.loads(setup.run("wend_mesh_clearance", level.source, points,
                                     str(level.radius)))
        spare = (found["least_gap"] - level.radius) / level.voxel_size
        report.row(str(level), Figure("Triangles", found["triangles"]),
                   Figure("Voxel", level.voxel_size, 3),
                   Figure("Found", found["paths"], at_least=setup.rows(PAIRS)),
                   Figure("End refused", sum(snapped["unsolved"].get(status, 0)
                                             for status in ("bad_start", "bad_goal"))),
                   Figure("Kept apart", snapped["unsolved"].get("unreachable", 0)),
                   Figure("Found with no snap", unsnapped["solved"]),
                   Figure("Within radius", found["too_near"], at_most=0),
                   Figure("Least spare, voxels", spare, 3))


def console(setup: Setup, report: Report) -> None:
    """Modelled console time of the default method, on 1,000 pairs from `wend run --random`."""
    for level in mesh_levels(setup):
        command: list[str | Path] = [
            setup.program("wend"), "run", level.blob, "--fly", "--random", str(setup.rows(PAIRS)),
            "--radius", str(level.radius)]
        spread = Spread.of(model("wend_fly_find_path", command).microseconds())
        report.row(str(level), Figure("Modelled mean µs", spread.mean),
                   Figure("Modelled p99 µs", spread.p99),
                   Figure("Modelled max µs", spread.max, at_most=MODELLED_MAX_US))


def probe(setup: Setup, level: SizedLevel, slack: float) -> dict[str, int]:
    counts: dict[str, int] = json.loads(setup.run(
        "wend_mesh_passages", level.source, level.blob, str(level.radius), str(slack)))
    return counts


def passages(setup: Setup, report: Report) -> None:
    """Pairs that a ball 1.5 voxels wider connects, and those that Wend keeps apart."""
    for level in chain(mesh_levels(setup), voxel_interiors(setup)):
        counts = probe(setup, level, SLACKS[0])
        enough = SLACKS[0] if not counts["missed"] else next(
            (slack for slack in SLACKS[1:] if not probe(setup, level, slack)["missed"]), math.inf)
        report.row(str(level), Figure("Pieces", counts["pieces"]),
                   Figure("Pairs", counts["pairs"], at_least=1),
                   Figure("Missed", counts["missed"], at_most=0),
                   Figure("Slack with no miss, voxels", enough, 2))


def bake(setup: Setup, report: Report) -> None:
    """One bake from memory on all cores, with its growth over the base field's."""
    base: dict[str, float] = {}
    for name, field in ROCK_FIELDS.items():
        cost = json.loads(setup.run("wend_mesh_rocks", *field))
        base = base or cost
        growth = {key: value / base[key] for key, value in cost.items()}
        limit = round(max(growth["triangles"], growth["leaves"]), 1)
        report.row(name, Figure("Triangles", cost["triangles"]), Figure("Leaves", cost["leaves"]),
                   Figure("Bake s", cost["seconds"], 2,
                          at_most=BASE_SECONDS if cost is base else None),
                   Figure("CPU s", cost["cpu_seconds"], 2),
                   Figure("Peak heap MB", cost["peak_bytes"] / MB),
                   Figure("Time growth", growth["seconds"], 1, at_most=limit),
                   Figure("CPU growth", growth["cpu_seconds"], 1),
                   Figure("Memory growth", growth["peak_bytes"], 1, at_most=limit))


SECTIONS: dict[str, Section] = {
    "mesh-paths": paths,
    "mesh-console": console,
    "mesh-passages": passages,
    "mesh-bake": bake,
}
