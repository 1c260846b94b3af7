"""Generators of the levels that are hardest on a search. Each takes its size."""
import itertools
import json
import math
import random
from collections.abc import Iterable, Iterator
from pathlib import Path

Voxel = tuple[int, ...]
Voxels = tuple[Voxel, Iterable[Voxel]]  # The size, and those that are blocked.
Rectangle = tuple[float, float, float, float]  # The least x and z, and then the greatest.
Plan = tuple[Rectangle, Iterable[Rectangle]]  # The outline, and the obstacles.


def write_voxels(path: Path, voxels: Voxels) -> Path:
    size, blocked = voxels
    with path.open("w", encoding="ascii") as file:
        file.write("voxel ")
        file.writelines(f"{x} {y} {z}\n" for x, y, z in itertools.chain([size], blocked))
    return path


def write_plan(path: Path, plan: Plan) -> Path:
    outline, *obstacles = ({"min": box[:2], "max": box[2:]} for box in (plan[0], *plan[1]))
    path.write_text(json.dumps({"footprint": {"outline": outline, "obstacles": obstacles}}),
                    encoding="ascii")
    return path


def write_grid(path: Path, grid: Path) -> Path:
    """A Moving AI map as a tile-based game would export it: one quad a cell."""
    rows = grid.read_text(encoding="ascii").splitlines()[4:]
    path.write_text("".join(
        f"v {x} 0 {z}\nv {x} 0 {z + 1}\nv {x + 1} 0 {z + 1}\nv {x + 1} 0 {z}\nf -4 -3 -2 -1\n"
        for z, row in enumerate(rows) for x, cell in enumerate(row) if cell == "."),
        encoding="ascii")
    return path


def doorways(counts: Voxel, draw: random.Random, loops: float) -> Iterator[tuple[Voxel, int]]:
    """A cell, and the axis along which the next is joined to it: a depth-first tree, and loops."""
    cells = set(itertools.product(*map(range, counts)))
    yield from ((cell, axis) for cell in sorted(cells) for axis in range(3)
                if cell[axis] + 1 < counts[axis] and draw.random() < loops)
    trail = [min(cells)]
    while trail:
        cell = trail[-1]
        cells.discard(cell)
        steps = [(step, axis) for axis in range(3) for way in (-1, 1)
                 if (step := (*cell[:axis], cell[axis] + way, *cell[axis + 1:])) in cells]
        if not steps:
            trail.pop()
            continue
        step, axis = draw.choice(steps)
        trail.append(step)
        yield min(cell, step), axis


def rooms(counts: Voxel, pitch: int, loops: float) -> Voxels:
    """Cubic rooms, with doors 3 voxels wide anywhere in their walls."""
    draw, size = random.Random(1), tuple(count * pitch + 1 for count in counts)
    doors: set[Voxel] = set()
    for cell, axis in doorways(counts, draw, loops):
        spans = [range(low, low + 3)
                 for low in (at * pitch + draw.randint(1, pitch - 3) for at in cell)]
        spans[axis] = range((cell[axis] + 1) * pitch, (cell[axis] + 1) * pitch + 1)
        doors.update(itertools.product(*spans))
    return size, ((x, y, z) for x in range(size[0]) for y in range(size[1])
                  for z in range(0, size[2], pitch if x % pitch and y % pitch else 1)
                  if (x, y, z) not in doors)


def maze(cells: int) -> Voxels:
    """That many cells along each side, each 3 voxels wide."""
    return rooms((cells,) * 3, 4, 0)


def ship(room_count: int) -> Voxels:
    """Five decks, five rooms wide, where a tenth of the walls have a door that makes a loop."""
    return rooms((math.ceil(room_count / 25), 5, 5), 13, 0.1)


def hills(side: int) -> Voxels:
    """Ground that rises and falls by 44 voxels."""
    return (side, 96, side), (
        (x, y, z) for x in range(side) for z in range(side)
        for top in [int(30 + 14 * math.sin(x / 31) * math.cos(z / 43) + 8 * math.sin((x + z) / 19))]
        for y in (top, top - 1, top - 2))


def serpentine(rows: int) -> Plan:
    """One corridor, 3 wide, that fills a square."""
    side = 4 * rows - 1
    return (0, 0, side, side), ((3 * (row % 2), 4 * row - 1, side - 3 + 3 * (row % 2), 4 * row)
                                for row in range(1, rows))


def pillars(count: int, pitch: int = 3, scatter: int = 1) -> Plan:
    """Unit squares in a grid, where very many ways are equally short."""
    draw, along = random.Random(1), math.ceil(math.sqrt(count))
    corners = ([pitch * at + 1 + draw.randrange(scatter) for at in place]
               for place in itertools.product(range(along), repeat=2))
    return (0, 0, pitch * along, pitch * along), ((x, z, x + 1, z + 1) for x, z in corners)


def forest(count: int) -> Plan:
    """Pillars out of line, so that no view is long."""
    return pillars(count, 5, 3)


def extruded(plan: Plan, height: int) -> Voxels:
    outline, obstacles = plan
    return (int(outline[2]), height, int(outline[3])), (
        voxel for low_x, low_z, high_x, high_z in obstacles for voxel in itertools.product(
            range(int(low_x), int(high_x)), range(height), range(int(low_z), int(high_z))))
