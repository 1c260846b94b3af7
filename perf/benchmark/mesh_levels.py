"""The mesh levels to fly through: those of the data folder, or else generated blocks of rooms."""
import json
import math
import random
import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from itertools import product
from pathlib import Path

from benchmark.setup import BenchError, Setup

GENERATED = ("rooms-4", "rooms-8")
MESH_SUFFIXES = (".obj", ".gltf", ".glb", ".fbx", ".dae", ".ply", ".stl")
COPIES = ("tower-big-meshopt",)  # Of another level, in another format.
AGENT_RADII = {"dungeon": 0.6, "nav_test": 0.6, "undulating": 0.6, "dutility": 4, "institute": 4,
               "alphacorp": 4, "tower-big": 0.05, "dm6": 0.2, "floor_is_lava": 0.1}
USUAL_RADIUS = 0.25
ROOM_SIDE = 4

Point = tuple[float, ...]


@dataclass(frozen=True)
class SizedLevel:
    """A baked level, and one of its flier sizes."""

    source: Path
    blob: Path
    voxel_size: float
    radius: float

    def __str__(self) -> str:
        return f"{self.source.name} r={self.radius:g}"


def room_walls(count: int) -> Iterator[list[Point]]:
    """The quads of count³ unit rooms. Half of the walls have a square door of some width."""
    dice = random.Random(1)
    square = ((-1, -1), (1, -1), (1, 1), (-1, 1))
    for axis, at, u, v in product(range(3), range(count + 1), range(count), range(count)):
        door = dice.uniform(0.03, 0.3) * dice.randrange(2)
        for a, b in zip(square, square[1:] + square[:1]):
            quad = [(at, u + 0.5 + corner[0] * half, v + 0.5 + corner[1] * half)
                    for corner, half in ((a, 0.5), (b, 0.5), (b, door), (a, door))]
            yield [point[axis:] + point[:axis] for point in quad]


def write_rooms(path: Path, count: int) -> None:
    """The rooms are turned off the voxel lattice, as few real ones lie on it."""
    cos, sin = ROOM_SIDE * math.cos(0.4), ROOM_SIDE * math.sin(0.4)
    with path.open("w", encoding="ascii") as file:
        for quad in room_walls(count):
            for x, y, z in quad:
                print(f"v {x * cos - z * sin:.5f} {y * ROOM_SIDE:.5f} {x * sin + z * cos:.5f}",
                      file=file)
            print("f -4 -3 -2\nf -4 -2 -1", file=file)


@cache
def bake_sizes(setup: Setup, source: Path, radii: tuple[float, ...]) -> list[SizedLevel]:
    blob = setup.scratch / f"{source.name}.wend"
    flags = [part for radius in radii if radius for part in ("--radius", str(radius))]
    setup.run("wend", "bake", source, "-o", blob, "--fly", *flags)
    voxel_size = json.loads(setup.run("wend", "info", blob, "--json"))["voxel_size"]
    return [SizedLevel(source, blob, voxel_size, radius) for radius in radii]


def present_meshes(setup: Setup) -> dict[str, Path]:
    return {path.stem: path for path in sorted((setup.data / "levels").glob("*"))
            if path.suffix.lower() in MESH_SUFFIXES and path.stem not in COPIES}


def source_of(setup: Setup, name: str) -> Path:
    if found := present_meshes(setup).get(name):
        return found
    count = re.fullmatch(r"rooms-(\d+)", name)
    if not count:
        raise BenchError(f"{setup.data / 'levels'} has no mesh {name}, and it is not rooms-COUNT")
    path = setup.scratch / f"{name}.obj"
    write_rooms(path, int(count[1]))
    return path


def mesh_sources(setup: Setup) -> Iterator[Path]:
    for name in setup.meshes or present_meshes(setup) or GENERATED:
        yield source_of(setup, name)


def mesh_levels(setup: Setup) -> Iterator[SizedLevel]:
    """Each level at radius 0, at its agent's radius and at twice that."""
    for source in mesh_sources(setup):
        radius = AGENT_RADII.get(source.stem, USUAL_RADIUS)
        yield from bake_sizes(setup, source, (0, radius, 2 * radius))


def voxel_interiors(setup: Setup) -> Iterator[SizedLevel]:
    for name in ("alphacorp", "dutility"):
        source = setup.data / "fly" / f"{name}.3dmap"
        if source.exists() and (not setup.meshes or name in setup.meshes):
            yield from bake_sizes(setup, source, (1,))
