"""The sections that look for the slowest path query of each level, and their target."""
from collections.abc import Callable, Iterator
from pathlib import Path

from benchmark import field, floors, hard_levels as hard
from benchmark.fly_levels import prepare
from benchmark.mesh_levels import AGENT_RADII, mesh_levels, present_meshes, source_of
from benchmark.report import Figure, Report
from benchmark.setup import Section, Setup
from benchmark.walk import RADIUS
from console_model import model

PROGRAM = "wend_worst_rows"
TARGET_US = 1000
ROWS, WORK_PER_ROW = 10_000, 1000  # The effort of one climb.

VOXELS: dict[str, Callable[[int], hard.Voxels]] = {
    "maze": hard.maze, "ship": hard.ship, "hills": hard.hills,
    "serpentine": lambda rows: hard.extruded(hard.serpentine(rows), 8),
    "forest": lambda count: hard.extruded(hard.forest(count), 32)}
VOLUMES = ("blockers", "costs")
AMONG_VOLUMES = "debris-256"
FOR_FLIERS = ("maze-16", "serpentine-100", "hills-1000", "ship-1000", "forest-10000",
              "blockers-1000", "costs-1000", "field-2048")
PLANS: dict[str, Callable[[int], hard.Plan]] = {
    "serpentine": hard.serpentine, "pillars": hard.pillars, "forest": hard.forest}
FOR_WALKERS = ("building-10", "pillars-25000", "forest-25000", "serpentine-100")


def kind_and_size(name: str) -> tuple[str, int]:
    kind, _, size = name.rpartition("-")
    return (kind, int(size)) if size.isdigit() else (name, 0)


def measure(setup: Setup, report: Report, name: str, blob: Path, agent: str, radius: float = 0,
            volumes: int = 0) -> None:
    function, suffix = (("wend_walk_find_path", "walkscen") if agent == "walk"
                        else ("wend_fly_find_path", "3dscen"))
    arguments: list[str | Path] = [blob, agent, str(radius), str(volumes),
                                   setup.scratch / f"{name}.r{radius:g}.{suffix}"]
    tries, gave_up = map(int, setup.run(PROGRAM, *arguments,
                                        setup.rows(ROWS) * WORK_PER_ROW).split())
    answers = [line.split() for line in setup.run(PROGRAM, *arguments).splitlines()]
    times = model(function, [setup.program(PROGRAM), *arguments]).microseconds()
    # The even rows only set the caches as a run of random rows would.
    row = max(range(1, len(times), 2), key=lambda i: times[i] / (TARGET_US + int(answers[i][2])))
    work, allowance = map(int, answers[row][1:])
    report.row(f"{name}, radius {radius:g}",
               Figure("Modelled µs of the worst row", times[row], at_most=TARGET_US + allowance),
               Figure("Its work", work), Figure("Its row", row + 1), Figure("Tries", tries),
               Figure("Gave up", gave_up, at_most=0))


def bake(setup: Setup, source: Path, agent: str, *flags: str) -> Path:
    blob = setup.scratch / f"{source.stem}.{agent}.wend"
    setup.run("wend", "bake", source, "-o", blob, *flags)
    return blob


def flight_blob(setup: Setup, name: str) -> Path:
    kind, size = kind_and_size(name)
    if kind in VOXELS:
        source = hard.write_voxels(setup.scratch / f"{name}.3dmap", VOXELS[kind](size))
    elif kind == "field":
        source = field.generated(setup, size).source
    elif name == "field-interiors":
        source = field.of_interiors(setup)[0].source
    else:
        return prepare(setup, AMONG_VOLUMES if kind in VOLUMES else name).blob
    return bake(setup, source, "fly")


def flight_names(setup: Setup) -> Iterator[str]:
    present = sorted(path.stem for path in (setup.data / "fly").glob("*.3dmap"))
    yield from FOR_FLIERS
    if set(field.INTERIORS) <= set(present):
        yield "field-interiors"
    yield from present


def flight(setup: Setup, report: Report) -> None:
    """The slowest flight path that a climb finds. Each point beyond 1,000 adds 1 µs."""
    for name in setup.maps or (() if setup.meshes else flight_names(setup)):
        kind, size = kind_and_size(name)
        agent, volumes = (kind, size) if kind in VOLUMES else ("fly", 0)
        measure(setup, report, name, flight_blob(setup, name), agent, volumes=volumes)
    for level in mesh_levels(setup) if setup.meshes or not setup.maps else ():
        measure(setup, report, level.source.name, level.blob, "fly", level.radius)


def surfaces(setup: Setup) -> dict[str, Path]:
    return {path.stem: path for pattern in ("games/*.map", "games/*.obj", "walk/*.obj")
            for path in sorted(setup.data.glob(pattern))}


def ground_blob(setup: Setup, name: str) -> Path:
    (kind, size), mesh = kind_and_size(name), setup.scratch / f"{name}.obj"
    if source := surfaces(setup).get(name):
        surface = hard.write_grid(mesh, source) if source.suffix == ".map" else source
        return bake(setup, surface, "walk", "--surface", "--keep-seams")
    if kind == "building":
        setup.run("wend", "generate", "building", "--storeys", size, "--rooms", 4 * size,
                  "-o", mesh)
        return bake(setup, mesh, "walk", "--walk")
    if kind in PLANS:
        return bake(setup, hard.write_plan(mesh.with_suffix(".json"), PLANS[kind](size)), "walk")
    height, step = floors.HEIGHTS_AND_STEPS.get(name, floors.USUAL_HEIGHT_AND_STEP)
    return bake(setup, source_of(setup, name), "walk", "--walk", "--height", str(height),
                "--step", str(step), "--up", "z" if name in floors.Z_UP else "y")


def ground(setup: Setup, report: Report) -> None:
    """The slowest ground path that a climb finds. Each point beyond 1,000 adds 1 µs."""
    for name in setup.meshes or (*FOR_WALKERS, *surfaces(setup), *present_meshes(setup)):
        blob = ground_blob(setup, name)
        for radius in (0, AGENT_RADII.get(name, RADIUS)):
            measure(setup, report, name, blob, "walk", radius)


SECTIONS: dict[str, Section] = {"fly-worst": flight, "walk-worst": ground}
