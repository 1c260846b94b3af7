"""The sections for an hour of play and for the stack, and their targets."""
import json

from benchmark.report import Figure, Report
from benchmark.setup import BenchError, Section, Setup
from stack_depth import StackError, deepest_chains, depth

SECONDS = 3600
SEEDS = (1, 2, 3)
STACK_BYTES = 32_000
STALL_SECONDS = 120
# The work of an update in the last ten minutes, over that in the first.
WORK_GROWTH = 1.5

Period = dict[str, float]


def agent_figures(periods: list[Period]) -> list[Figure]:
    def least(key: str) -> float:
        return min(period[key] for period in periods)

    def most(key: str) -> float:
        return max(period[key] for period in periods)

    return [Figure("Gap to a wall", least("wall_gap"), 4, at_least=0),
            Figure("To an obstacle", least("obstacle_gap"), 4, at_least=0),
            Figure("Off the floor", most("off_floor"), at_most=0),
            Figure("Longest stall s", most("stall"), 1, at_most=STALL_SECONDS),
            Figure("Arrivals, first sixth", periods[0]["arrivals"]),
            Figure("Last sixth", periods[-1]["arrivals"]),
            Figure("Work, last over first", periods[-1]["work"] / max(periods[0]["work"], 1), 2,
                   at_most=WORK_GROWTH)]


def soak(setup: Setup, report: Report) -> None:
    """An hour of squads, crowds, changing obstacles, and levels and tiles that come and go."""
    games = {seed: json.loads(setup.run("wend_soak", setup.rows(SECONDS), seed)) for seed in SEEDS}
    for seed, game in games.items():
        for part in ("fliers", "walkers", "townsfolk"):
            report.row(f"{part}, seed {seed}", *agent_figures(game[part]))
    report.begin("soak", "What the same games left behind.")
    for seed, game in games.items():
        report.row(f"seed {seed}", Figure("Loads", game["loads"]),
                   *(Figure(name, sum(period[key] for period in game["townsfolk"]), at_least=1)
                     for name, key in (("Tile loads", "tile_loads"), ("Rebakes", "rebakes"))),
                   Figure("Changed answers", game["changed_answers"], at_most=0),
                   Figure("Lost blocks", game["lost_blocks"], at_most=0),
                   Figure("Lost pool items", game["lost_items"], at_most=0),
                   Figure("Stack bytes used", game["stack_bytes"], at_most=STACK_BYTES))


def stack(setup: Setup, report: Report) -> None:
    """A bound on the stack of the five deepest public calls, from their x86-64 machine code."""
    try:
        chains = deepest_chains(setup.programs.parent / "lib" / "libwend.a")
    except StackError as error:
        raise BenchError(str(error)) from error
    for chain in chains[:5]:
        report.row(chain[0].name, Figure("Stack bytes", depth(chain), at_most=STACK_BYTES))


SECTIONS: dict[str, Section] = {"soak": soak, "stack": stack}
