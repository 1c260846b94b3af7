"""The sections on margins and altitude bands, and on levels that mislead a search."""
import itertools
import json
import math
import random
from collections.abc import Iterable
from pathlib import Path

from benchmark.blockers import maps_of
from benchmark.fly_levels import FlyLevel, prepare
from benchmark.hard_levels import Voxel, Voxels, hills, write_voxels
from benchmark.report import Figure, Report
from benchmark.setup import Section, Setup
from benchmark.spread import Spread
from console_model import model

Point = tuple[float, ...]
NEAR = 0.25


def make_level(setup: Setup, name: str, voxels: Voxels, rows: Iterable[Voxel]) -> FlyLevel:
    """Each row is a start and then a goal."""
    files = (setup.scratch / f"{name}.{end}" for end in ("3dmap", "wend", "3dscen"))
    level = FlyLevel(name, *files)
    write_voxels(level.voxels, voxels)
    lines = "".join(" ".join(map(str, row)) + " 1 1\n" for row in rows)
    level.scenario.write_text(f"version 1\n{name}.3dmap\n{lines}", encoding="utf-8")
    setup.run("wend", "bake", level.voxels, "-o", level.blob)
    return level


def over_hills(setup: Setup) -> FlyLevel:
    """Every end is above the ground."""
    draw = random.Random(1)
    rows = [tuple(60 if i % 3 == 1 else draw.randrange(512) for i in range(6)) for _ in range(100)]
    return make_level(setup, "hills", hills(512), rows)


def hull(setup: Setup) -> FlyLevel:
    """A hull with a breach in each end. Each row goes from outside the near one to just inside."""
    draw = random.Random(1)
    walls = (voxel for voxel in itertools.product(range(40, 360), range(40, 160), range(40, 160))
             if (voxel[0] in (40, 359) and not (96 <= voxel[1] < 104 and 96 <= voxel[2] < 104))
             or voxel[1] in (40, 159) or voxel[2] in (40, 159))
    rows = [tuple(draw.randrange(*span) for span in ((5, 28), (60, 140), (60, 140),
                                                     (52, 80), (60, 140), (60, 140)))
            for _ in range(100)]
    return make_level(setup, "hull", ((400, 200, 200), walls), rows)


def measure(setup: Setup, level: FlyLevel, rows: int,
            flags: str) -> tuple[list[Figure], list[list[Point]], Spread]:
    """The figures that every row has, the paths and the modelled times."""
    arguments = ["run", str(level.blob), str(level.scenario), "--rows", str(setup.rows(rows)),
                 *flags.split()]
    file = setup.scratch / "sky.paths"
    result = json.loads(setup.run("wend", *arguments, "--json", "--paths", file))
    times = Spread.of(model("wend_fly_find_path",
                            [str(setup.program("wend")), *arguments]).microseconds())
    numbers = [list(map(float, line.split()))
               for line in file.read_text(encoding="utf-8").splitlines() if line != "none"]
    paths: list[list[Point]] = [list(zip(row[::3], row[1::3], row[2::3]))
                                for row in numbers]
    return ([Figure("Rows", result["rows"]), Figure("Solved", result["solved"])], paths, times)


def count_near(voxels: Path, paths: list[list[Point]]) -> int:
    """The paths with a point, of those an eighth of a voxel apart, that is near a blocked voxel."""
    kind, *lines = voxels.read_text(encoding="utf-8").splitlines()
    listed = {tuple(map(int, line.split())) for line in lines}
    lists_free = kind.startswith("rev")

    def is_near(point: list[float]) -> bool:
        return any((voxel in listed) != lists_free and math.hypot(*(
            max(low - at, at - low - 1, 0) for low, at in zip(voxel, point))) < NEAR
            for voxel in itertools.product(*({int(at - NEAR), int(at + NEAR)} for at in point)))

    return sum(any(is_near([a + (b - a) * i / steps for a, b in zip(start, end)])
                   for start, end in zip(path, path[1:])
                   for steps in [1 + int(8 * math.dist(start, end))] for i in range(steps))
               for path in paths)


def time_figures(times: Spread) -> list[Figure]:
    return [Figure("Modelled mean µs", times.mean), Figure("Modelled p99 µs", times.p99),
            Figure("Modelled max µs", times.max)]


def margins(setup: Setup, report: Report) -> None:
    """Paths with a margin, in voxels, and how many of them pass within 0.25 of a wall."""
    for name, margin in itertools.product(maps_of(setup), (0, 1, 3)):
        level = prepare(setup, name)
        counts, paths, times = measure(setup, level, 500, f"--margin {margin}")
        lengths = Spread.of(sum(map(math.dist, path, path[1:])) for path in paths)
        report.row(f"{name}, {margin}", *counts, Figure("Near", count_near(level.voxels, paths)),
                   Figure("Mean length", lengths.mean, 1), *time_figures(times))


def bands(setup: Setup, report: Report) -> None:
    """Paths in an altitude band. Ends that are outside it snap in."""
    cases = [(over_hills(setup), flags)
             for flags in ("38,45", "5,15 --above-ground", "25,inf --above-ground")]
    if "A1" in maps_of(setup):
        cases += [(prepare(setup, "A1"), flags) for flags in ("100,300", "180,210")]
    for level, flags in cases:
        counts, _, times = measure(setup, level, 300, f"--snap 1000 --altitude {flags}")
        report.row(f"{level.name}, {flags}", *counts, *time_figures(times))


def detours(setup: Setup, report: Report) -> None:
    """With the default context: a hull whose near breach a blocker plugs."""
    level = hull(setup)
    (rows, solved), _, times = measure(setup, level, 200, "--radius 1 --blocker 40.5,100,100,8")
    report.row(level.name, rows, Figure("Solved", solved.value, at_least=rows.value),
               *time_figures(times))


SECTIONS: dict[str, Section] = {"fly-margins": margins, "fly-bands": bands, "fly-detours": detours}
