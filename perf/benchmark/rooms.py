"""How well and how fast NaviGator's rooms cover a floor, judged from the exported files."""
import json
import math
from collections import defaultdict
from collections.abc import Iterator
from itertools import combinations, product
from pathlib import Path

from benchmark.report import Figure, Report
from benchmark.setup import Section, Setup
from benchmark.walk_levels import walk_levels

Point = tuple[float, float]  # z and x, so that rooms are counter-clockwise
Polygon = list[Point]

WITH_TARGETS = ("City", "University")
TOUCH = 1e-5
SQUARES_ALONG = 64


def turn(a: Point, b: Point, c: Point) -> float:
    return (b[0] - a[0]) * (c[1] - a[1]) - (b[1] - a[1]) * (c[0] - a[0])


def area(polygon: Polygon) -> float:
    return sum(turn(polygon[0], b, c) for b, c in zip(polygon[1:], polygon[2:])) / 2


def sides(polygon: Polygon) -> Iterator[tuple[Point, Point]]:
    return zip(polygon, polygon[1:] + polygon[:1])


def is_convex(polygon: Polygon) -> bool:
    return area(polygon) > 0 and all(turn(a, b, c) >= -1e-9 * math.dist(a, b)
                                     for a, b in sides(polygon) for c in polygon)


def has_side_between(first: Polygon, second: Polygon) -> bool:
    return any(all(turn(a, b, c) <= TOUCH * math.dist(a, b) for c in second)
               for a, b in sides(first))


def count_overlaps(rooms: list[Polygon], layers: list[int]) -> int:
    axes = list(zip(*(corner for room in rooms for corner in room)))
    side = max(max(axis) - min(axis) for axis in axes) / SQUARES_ALONG
    squares: dict[tuple[int, ...], list[int]] = defaultdict(list)
    for index, room in enumerate(rooms):
        spans = (range(int(min(axis) // side), int(max(axis) // side) + 1) for axis in zip(*room))
        for square in product([layers[index]], *spans):
            squares[square].append(index)
    pairs = {pair for near in squares.values() for pair in combinations(near, 2)}
    return sum(not has_side_between(rooms[a], rooms[b]) and not has_side_between(rooms[b], rooms[a])
               for a, b in pairs)


def floor_area(mesh: Path) -> float:
    lines = [line.split() for line in mesh.read_text(encoding="ascii").splitlines()]
    points = [(float(words[3]), float(words[1])) for words in lines if words[0] == "v"]
    return sum(area([points[int(word) - 1] for word in words[1:]])
               for words in lines if words[0] == "f")


def measure(setup: Setup, report: Report, surface: Path, degrees: int) -> None:
    level, blob, mesh, exported = (setup.scratch / name for name in
                                   ("turned.json", "rooms.wend", "rooms.obj", "rooms.json"))
    placed = {"file": str(surface.resolve()), "rotation": [0, degrees, 0]}
    level.write_text(json.dumps({"meshes": [placed]}), encoding="ascii")
    baked = json.loads(setup.run("wend", "bake", level, "--surface", "--keep-seams", "--graph",
                                 "navigator", "--threads", 1, "-o", blob, "--json"))
    setup.run("wend", "export", blob, "--layers", mesh, "--rooms", exported)
    found = json.loads(exported.read_text(encoding="ascii"))
    rooms = [[(z, x) for x, _, z in room["corners"]] for room in found["rooms"]]
    has_targets = surface.stem in WITH_TARGETS
    report.row(f"{surface.stem}, turned {degrees}°" if degrees else surface.stem,
               Figure("Rooms", len(rooms)), Figure("Crossings", len(found["crossings"])),
               Figure("Not convex", sum(not is_convex(room) for room in rooms), at_most=0),
               Figure("Overlaps", count_overlaps(rooms, [room["layer"] for room in found["rooms"]]),
                      at_most=0),
               Figure("Covered, %", 100 * sum(map(area, rooms)) / floor_area(mesh), 4,
                      at_least=99 if has_targets else None),
               Figure("Bake s", baked["seconds"], 2, at_most=2 if has_targets else None))


def coverage(setup: Setup, report: Report) -> None:
    """NaviGator with no seeds given. The time is the whole bake's, on one thread."""
    for level in walk_levels(setup):
        for degrees in (0, 30) if level.name in WITH_TARGETS else (0,):
            measure(setup, report, level.surface, degrees)


SECTIONS: dict[str, Section] = {"rooms": coverage}
