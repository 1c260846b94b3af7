"""The surfaces that the walk sections measure, baked once for them all."""
import json
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from benchmark.setup import Setup

GENERATED_ROWS = 1000
GENERATED_STOREYS = (3, 8)


@dataclass(frozen=True)
class WalkLevel:
    name: str
    surface: Path
    scenario: Path
    blob: Path
    bake_seconds: float


def write_scenario(setup: Setup, blob: Path, scenario: Path) -> None:
    """The ends of random paths for radius 0.3, with no optima."""
    paths = setup.scratch / "ends.txt"
    setup.run("wend", "run", blob, "--random", setup.rows(GENERATED_ROWS), "--radius", "0.3",
              "--paths", paths)
    lines = (line.split() for line in paths.read_text(encoding="ascii").splitlines())
    rows = "".join(f"{' '.join(line[:3] + line[-3:])} 0 0\n" for line in lines if len(line) > 1)
    scenario.write_text(f"version 1\nsurface\n{rows}", encoding="ascii")


@cache
def prepare(setup: Setup, surface: Path) -> WalkLevel:
    blob = setup.scratch / f"{surface.stem}.walk.wend"
    baked = json.loads(setup.run("wend", "bake", surface, "--surface", "--keep-seams", "-o", blob,
                                 "--json"))
    scenario = surface.with_name(f"{surface.name}.walkscen")
    if not scenario.exists():
        scenario = blob.with_suffix(".walkscen")
        write_scenario(setup, blob, scenario)
    return WalkLevel(surface.stem, surface, scenario, blob, baked["seconds"])


@cache
def generate_floors(setup: Setup, storeys: int) -> Path:
    building, blob = setup.scratch / "building.obj", setup.scratch / "building.wend"
    floors = setup.scratch / f"building-{storeys}.obj"
    setup.run("wend", "generate", "building", "--storeys", storeys, "-o", building)
    setup.run("wend", "bake", building, "--walk", "-o", blob)
    setup.run("wend", "export", blob, "--layers", floors)
    return floors


def walk_levels(setup: Setup) -> Iterator[WalkLevel]:
    """The chosen surfaces of the data folder, or else the floors of generated buildings."""
    present = [path for path in sorted((setup.data / "walk").glob("*.obj"))
               if not setup.meshes or path.stem in setup.meshes]
    for surface in present or [generate_floors(setup, count) for count in GENERATED_STOREYS]:
        yield prepare(setup, surface)
