"""The crowd sections and their targets."""
import json
import math
from collections.abc import Iterator
from pathlib import Path

from benchmark import crowd_scenes as scenes
from benchmark.report import Figure, Report
from benchmark.setup import Section, Setup
from benchmark.spread import Spread
from benchmark.walk import RECAST_CELLS
from benchmark.walk_levels import WalkLevel, generate_floors, prepare
from console_model import model

LEVELS = ("City", "Tower", "BigCity")
WALKERS, STEPS = 3000, 1000
RADIUS = 0.25
FLOOR_PER_WALKER = 69  # City's, in square metres.
GOAL_RANGE = 250  # On generated floors, so that trips are as long on each.
DOOR_WIDTH = 2
SEEDS = (1, 2, 3)
AVOIDANCE = ("anticipate", "helbing")

Result = dict[str, float]


def streets(setup: Setup, walkers: int) -> Path:
    path = setup.scratch / f"streets-{walkers}.obj"
    return scenes.write_streets(path, walkers * FLOOR_PER_WALKER)


def levels(setup: Setup) -> Iterator[WalkLevel]:
    """The chosen surfaces of the data folder, or else generated streets."""
    surfaces = [setup.data / "walk" / f"{name}.obj" for name in setup.meshes or LEVELS]
    for surface in [path for path in surfaces if path.exists()] or [streets(setup, WALKERS)]:
        yield prepare(setup, surface)


def bake(setup: Setup, surface: Path) -> Path:
    blob = surface.with_suffix(".wend")
    setup.run("wend", "bake", surface, "--surface", "--keep-seams", "-o", blob)
    return blob


def walk(setup: Setup, surface: Path, blob: Path, count: int, steps: int,
         *flags: str | Path) -> Result:
    """What the tool reports, and what the judge finds in the trace that it leaves."""
    trace = setup.scratch / "crowd.csv"
    result: Result = json.loads(setup.run("wend", "simulate", blob, "--crowd", count, "--steps",
                                          steps, "--trace", trace, "--json", *flags))
    result.update(json.loads(setup.run("wend_crowd_judge", surface, trace, count, str(RADIUS))))
    result.setdefault("emptied_seconds", math.inf)
    return result


def walk_trips(setup: Setup, surface: Path, blob: Path, trips: list[scenes.Trip], steps: int,
               *flags: str) -> Result:
    scenario = scenes.write_trips(setup.scratch / "crowd.walkscen", trips)
    return walk(setup, surface, blob, len(trips), steps, "--scenario", scenario, *flags)


def safety(results: list[Result]) -> list[Figure]:
    return [Figure("Off the floor", sum(r["off_floor"] for r in results), at_most=0),
            Figure("To a wall", min(r["wall_distance"] for r in results), 4, at_least=RADIUS),
            Figure("To another", min(r["walker_distance"] for r in results), 4,
                   at_least=1.8 * RADIUS),
            Figure("Acceleration", max(r["acceleration"] for r in results), 2, at_most=5)]


def walks(setup: Setup, report: Report) -> None:
    """3,000 walkers for 1,000 steps, judged from the trace and the surface alone."""
    for level in levels(setup):
        result = walk(setup, level.surface, level.blob, WALKERS, setup.rows(STEPS))
        report.row(level.name, *safety([result]), Figure("Mean speed", result["mean_speed"], 2))


def console(setup: Setup, report: Report) -> None:
    """Modelled time of each update of 3,000 walkers: 1,000 steps, or 300 on Tower and BigCity."""
    for level in levels(setup):
        is_reported = level.name in LEVELS[1:]
        mean, most, soon = (None, None, None) if is_reported else (5, 10, 15)
        command = ["simulate", str(level.blob), "--crowd", str(WALKERS), "--steps",
                   str(setup.rows(300 if is_reported else STEPS)), "--json"]
        routed = json.loads(setup.run("wend", *command)).get("routed_seconds", math.inf)
        profile = model("wend_crowd_update", [str(setup.program("wend")), *command])
        times = Spread.of(profile.microseconds())
        report.row(level.name,
                   Figure("Modelled mean ms", times.mean / 1000, 2, at_most=mean),
                   Figure("Modelled max ms", times.max / 1000, 2, at_most=most),
                   Figure("Routed s", routed, 1, at_most=soon))


def peers(setup: Setup, report: Report) -> None:
    """Thread CPU time of a step of 3,000 walkers beside DetourCrowd's, over 1,000 steps."""
    level = next(levels(setup))
    result = json.loads(setup.run("wend_crowd_trial", level.blob, WALKERS, setup.rows(STEPS), "inf",
                                  level.surface, str(RECAST_CELLS.get(level.name, RADIUS))))
    report.row(level.name, Figure("Wend ms", result["mean_us"] / 1000, 2),
               Figure("Detour ms", result["detour_mean_us"] / 1000, 2),
               Figure("Detour / Wend", result["detour_mean_us"] / result["mean_us"], 1,
                      at_least=10),
               Figure("Wend: all routed s", result["routed_step"] / 10 or math.inf, 1),
               Figure("Detour: routed at the end", result["detour_routed"]))


def scaling(setup: Setup, report: Report) -> None:
    """Thread CPU time for 300 steps on generated streets at City's density, planning included."""
    least = math.inf
    for walkers in (1000, 10000, 100000):
        result = json.loads(setup.run("wend_crowd_trial", bake(setup, streets(setup, walkers)),
                                      walkers, setup.rows(300), GOAL_RANGE))
        each = result["mean_us"] / walkers
        least = min(least, each)
        report.row(f"{walkers:,}", Figure("µs a walker", each, 3),
                   Figure("Over the least", each / least, 2, at_most=2),
                   Figure("Bytes a walker", result["bytes"] / walkers, at_most=1024),
                   Figure("All routed s", result["routed_step"] / 10 or math.inf, 1))


def door_flow(trace: Path) -> float:
    """Walkers per metre and second, between the tenth and the ninetieth of a hundred."""
    passed: dict[str, int] = {}
    for line in trace.read_text(encoding="ascii").splitlines()[1:]:
        step, agent, x = line.split(",")[:3]
        if float(x) < 0:
            passed.setdefault(agent, int(step))
    steps = sorted(passed.values())
    return 80 / ((steps[89] - steps[9]) / 10) / DOOR_WIDTH if len(steps) >= 90 else 0


def doors(setup: Setup, report: Report) -> None:
    """Each avoidance model at a 2 m door and in the open: the worst of three seeds, and means."""
    surface = scenes.write_door(setup.scratch / "door.obj", DOOR_WIDTH)
    blob = bake(setup, surface)
    for name in AVOIDANCE:
        flags = ("--avoidance", name)
        both = [walk_trips(setup, surface, blob, scenes.door_trips((1, -1), seed), 2400, *flags)
                for seed in SEEDS]
        one, flows = [], []
        for seed in SEEDS:
            one.append(walk_trips(setup, surface, blob, scenes.door_trips((1,), seed), 900, *flags))
            flows.append(door_flow(setup.scratch / "crowd.csv"))
        circles = [walk_trips(setup, surface, blob, scenes.circle_trips(count), 900, *flags)
                   for count in (8, 16, 32)]
        report.row(name,
                   Figure("Both ways s", max(r["emptied_seconds"] for r in both), 1, at_most=180),
                   Figure("One-way flow", sum(flows) / len(flows), 2),
                   Figure("Circle s", sum(r["emptied_seconds"] for r in circles) / 3, 1),
                   Figure("Circle mean acceleration",
                          sum(r["mean_acceleration"] for r in circles) / 3, 2),
                   *safety(both + one + circles))


def evacuation(setup: Setup, report: Report) -> None:
    """1,000 walkers from a tower's upper floors to its ground floor."""
    tower = setup.data / "walk" / "Tower.obj"
    level = prepare(setup, tower if tower.exists() else generate_floors(setup, 8))
    trips = scenes.evacuation_trips(level.scenario)
    paths = setup.scratch / "crowd.paths"
    setup.run("wend", "run", level.blob, scenes.write_trips(setup.scratch / "all.walkscen", trips),
              "--radius", str(RADIUS + 0.003), "--paths", paths)
    lines = paths.read_text(encoding="ascii").splitlines()
    trips = [trip for trip, line in zip(trips, lines) if line != "none"][:setup.rows(1000)]
    result = walk_trips(setup, level.surface, level.blob, trips, 20000)
    report.row(level.name, Figure("Arrived", result["arrived"], at_least=len(trips)),
               Figure("Emptied s", result["emptied_seconds"]), *safety([result]))


SECTIONS: dict[str, Section] = {
    "crowd-walks": walks, "crowd-console": console, "crowd-peers": peers, "crowd-scaling": scaling,
    "crowd-doors": doors, "crowd-tower": evacuation}
