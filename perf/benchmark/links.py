"""The section on many off-mesh links, and its target."""
import json
from itertools import product

from benchmark.report import Figure, Report
from benchmark.setup import Section, Setup
from benchmark.spread import Spread
from console_model import model

PROGRAM = "wend_walk_links"
FLOORS = ("field", "town", "building", "islands")
KINDS = ("teleporters", "ladders", "mixed")
LINKS = 1000
JUDGED_ROWS = 500
TIMED_ROWS = 50
MOST_RATIO = 1.05


def modelled(setup: Setup, *arguments: str | int) -> Spread:
    command = [str(part) for part in (setup.program(PROGRAM), *arguments)]
    return Spread.of(model("wend_walk_find_path", command).microseconds())


def many_links(setup: Setup, report: Report) -> None:
    """Random pairs among 1,000 links, beside an oracle; and walks of 1 m, with and without them."""
    rows = setup.rows(TIMED_ROWS)
    bare = {floor: modelled(setup, floor, KINDS[0], 0, rows, "short") for floor in FLOORS}
    for floor, kind in product(FLOORS, KINDS):
        world = (floor, kind, LINKS)
        judged = json.loads(setup.run(PROGRAM, *world, setup.rows(JUDGED_ROWS), "judged"))
        work = json.loads(setup.run(PROGRAM, *world, rows, "timed"))["mean_work"]
        pairs = modelled(setup, *world, rows, "timed")
        report.row(f"{floor}, {kind}", Figure("Wrong", judged["wrong"], at_most=0),
                   Figure("Mean / best", judged["mean_ratio"], 4),
                   Figure("Worst / best", judged["worst_ratio"], 4, at_most=MOST_RATIO),
                   Figure("Modelled mean µs", pairs.mean), Figure("Modelled max µs", pairs.max),
                   Figure("Work / modelled µs", work / pairs.mean, 2),
                   Figure("1 m, µs", modelled(setup, *world, rows, "short").mean, 1),
                   Figure("With no links", bare[floor].mean, 1))


SECTIONS: dict[str, Section] = {"walk-links": many_links}
