"""Paths on levels that were baked in tiles, beside those on the same levels baked whole."""
import json
import math
from dataclasses import dataclass
from pathlib import Path

from benchmark.fly_levels import fly_levels
from benchmark.report import Figure, Report
from benchmark.setup import Section, Setup
from benchmark.spread import Spread
from benchmark.walk_levels import walk_levels

ROWS = 200
TILES_A_SIDE = (4, 8)
WALKER_RADII, FLIER_RADII = (0, 0.25), (0, 1)


@dataclass(frozen=True)
class Paths:
    lengths: list[float | None]
    mean_work: float


def length_of(line: str, axes: tuple[int, ...]) -> float | None:
    words = line.split()
    points = [[float(words[i + axis]) for axis in axes] for i in range(0, len(words) - 2, 3)]
    return sum(map(math.dist, points, points[1:])) if points else None


def find_paths(setup: Setup, blob: Path, scenario: Path, radius: float) -> Paths:
    points = setup.scratch / "seams.txt"
    result = json.loads(setup.run("wend", "run", blob, scenario, "--radius", str(radius),
                                  "--rows", setup.rows(ROWS), "--paths", points, "--json"))
    axes = (0, 2) if scenario.suffix == ".walkscen" else (0, 1, 2)
    lines = points.read_text(encoding="ascii").splitlines()
    return Paths([length_of(line, axes) for line in lines], result["mean_work"])


def compare(report: Report, name: str, whole: Paths, tiled: Paths) -> None:
    pairs = list(zip(whole.lengths, tiled.lengths))
    ratios = Spread.of([own / other for other, own in pairs if own and other] or [1])
    differing = sum((own is None) != (other is None) for other, own in pairs)
    report.row(name, Figure("Other verdicts", differing, at_most=0),
               Figure("Mean length", ratios.mean, 4, at_most=1.005),
               Figure("Worst", ratios.max, 3), Figure("Work, whole", whole.mean_work),
               Figure("Work, tiled", tiled.mean_work))


def cut_up(setup: Setup, report: Report, bake: list[str | Path], whole: Path, scenario: Path,
           radii: tuple[float, ...]) -> None:
    tiled = setup.scratch / "seams.wend"
    info = json.loads(setup.run("wend", "info", whole, "--json"))
    side = max(high - low for low, high in zip(info["bounds_min"], info["bounds_max"]))
    for count in TILES_A_SIDE:
        tile = max(math.ceil(side / count), 16 if "voxel_size" in info else 8)
        setup.run("wend", "bake", *bake, "--tile", tile, "-o", tiled)
        for radius in radii:
            compare(report, f"{Path(bake[0]).stem}, tile {tile}, radius {radius}",
                    *(find_paths(setup, blob, scenario, radius) for blob in (whole, tiled)))


def seams(setup: Setup, report: Report) -> None:
    """Each level in 4 and 8 tiles along its longest side. Lengths are over the whole level's."""
    for floors in walk_levels(setup):
        cut_up(setup, report, [floors.surface, "--surface", "--keep-seams"], floors.blob,
               floors.scenario, WALKER_RADII)
    for sky in fly_levels(setup):
        cut_up(setup, report, [sky.voxels], sky.blob, sky.scenario, FLIER_RADII)


SECTIONS: dict[str, Section] = {"world-seams": seams}
