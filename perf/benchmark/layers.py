"""The layer sections and their targets."""
import json
import math
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

from benchmark.report import Figure, Report
from benchmark.setup import Section, Setup

ILP_SECONDS = 60
TILT_DEGREES = (10, 20, 40)

Point = tuple[float, float, float]


@dataclass(frozen=True)
class Target:
    height: int | None = None
    local: int | None = None
    is_proved: bool = False
    height_seconds: float | None = None
    local_seconds: float | None = None


TARGETS = {"ParkingLot": Target(8, 8, is_proved=True), "Library": Target(8, 8, is_proved=True),
           "as_oilrig": Target(14, 13, is_proved=True), "Jardin": Target(10, 8),
           "Tower": Target(32, 28),
           "BigCity": Target(205, 185, height_seconds=2, local_seconds=30)}


@dataclass(frozen=True)
class Outcome:
    connections: int
    seconds: float
    lower_bound: float


def bake(setup: Setup, source: Path, method: str, *flags: str) -> Outcome:
    found = json.loads(setup.run("wend", "bake", source, "-o", setup.scratch / "layers.wend",
                                 "--surface", "--keep-seams", "--layers", method, "--json", *flags))
    return Outcome(found["connections"], found["seconds"], found.get("lower_bound", 0))


def write_ramp(path: Path) -> None:
    """A spiral of ten turns that narrows three times in every two."""
    lanes, steps_per_turn = 6, 48
    with path.open("w", encoding="ascii") as file:
        for step in range(10 * steps_per_turn + 1):
            angle = 2 * math.pi * step / steps_per_turn
            for lane in range(lanes + 1):
                radius = 6 + lane
                print(f"v {radius * math.cos(angle):.5f} {3 * step / steps_per_turn:.5f} "
                      f"{radius * math.sin(angle):.5f}", file=file)
                if step and lane and (step % 32 or lane <= 2):
                    print(f"f -1 -2 {-3 - lanes} {-2 - lanes}", file=file)


def sources(setup: Setup) -> list[Path]:
    """The known buildings that the data folder has, or else a generated ramp."""
    paths = [setup.data / "walk" / f"{name}.obj" for name in TARGETS]
    present = [path for path in paths
               if path.exists() and (not setup.meshes or path.stem in setup.meshes)]
    if not present:
        present = [setup.scratch / "ramp.obj"]
        write_ramp(present[0])
    return present


def solvers(setup: Setup, report: Report) -> None:
    """Connections and seconds of a whole --surface bake, with and without the reduction."""
    for source in sources(setup):
        for flags in ((), ("--no-reduction",)):
            target = Target() if flags else TARGETS.get(source.stem, Target())
            height, local = (bake(setup, source, method, *flags) for method in ("height", "local"))
            ilp = bake(setup, source, "ilp", "--time-limit", str(ILP_SECONDS), *flags)
            report.row(source.stem + (", unreduced" if flags else ""),
                       Figure("height", height.connections, at_most=target.height),
                       Figure("height s", height.seconds, 2, at_most=target.height_seconds),
                       Figure("local", local.connections, at_most=target.local),
                       Figure("local s", local.seconds, 2, at_most=target.local_seconds),
                       Figure("ilp", ilp.connections),
                       Figure("ilp bound", ilp.lower_bound,
                              at_least=ilp.connections if target.is_proved else None),
                       Figure("ilp s", ilp.seconds, 2))


def turned(point: Point, angle: float) -> Point:
    x, y, z = point
    return x * math.cos(angle) - y * math.sin(angle), x * math.sin(angle) + y * math.cos(angle), z


def sheared(point: Point, angle: float) -> Point:
    """Changes only the height, so the graph keeps its edges and marks."""
    x, y, z = point
    return x, y + x * math.tan(angle), z


def write_tilted(source: Path, path: Path, move: Callable[[Point, float], Point],
                 degrees: float) -> None:
    with path.open("w", encoding="ascii") as file:
        for line in source.read_text(encoding="utf-8").splitlines():
            if line.startswith("v "):
                x, y, z = map(float, line.split()[1:4])
                print("v", *move((x, y, z), math.radians(degrees)), file=file)
            elif line.startswith("f "):
                print("f", *(corner.split("/")[0] for corner in line.split()[1:]), file=file)


def tilts(setup: Setup, report: Report) -> None:
    """Tower turned about z, which changes what overlaps, and sheared in height, which does not."""
    present = sources(setup)
    source = next((path for path in present if path.stem == "Tower"), present[0])
    upright = bake(setup, source, "local").connections
    tilted = setup.scratch / "tilted.obj"
    for move in (turned, sheared):
        for degrees in TILT_DEGREES:
            write_tilted(source, tilted, move, degrees)
            for flags in ((), ("--no-reduction",)):
                height, local = (bake(setup, tilted, way, *flags) for way in ("height", "local"))
                name = f"{source.stem} {move.__name__} {degrees}°"
                report.row(name + (", unreduced" if flags else ""),
                           Figure("height", height.connections),
                           Figure("height s", height.seconds, 2),
                           Figure("local", local.connections,
                                  at_most=upright if move is sheared else None),
                           Figure("local s", local.seconds, 2))


SECTIONS: dict[str, Section] = {"layers": solvers, "layers-tilted": tilts}
