"""The section on priced floor, and its targets."""
import json
from itertools import product

from benchmark.report import Figure, Report
from benchmark.setup import Section, Setup
from benchmark.spread import Spread
from console_model import model

PROGRAM = "wend_area_trial"
KINDS = ("mud", "tiles", "town")
PLACES = ("baked", "in play")
REGIONS = 2000
JUDGED_ROWS = 50
TIMED_ROWS = 20
ORACLE_CELLS = 400
SLICE = 100


def many_regions(setup: Setup, report: Report) -> None:
    """Random pairs among 2,000 regions, beside an oracle."""
    for kind, place in product(range(len(KINDS)), range(len(PLACES))):
        world = (kind, REGIONS, place)
        compared = (*world, setup.rows(JUDGED_ROWS), ORACLE_CELLS, SLICE)
        judged = json.loads(setup.run(PROGRAM, *compared))
        timed = (*world, setup.rows(TIMED_ROWS), 0, 0)
        work = json.loads(setup.run(PROGRAM, *timed))["mean_work"]
        command = [str(part) for part in (setup.program(PROGRAM), *timed)]
        times = Spread.of(model("wend_walk_find_path", command).microseconds())
        report.row(f"{KINDS[kind]}, {PLACES[place]}",
                   Figure("Missed", judged["missed"], at_most=0),
                   Figure("Mispriced", judged["faults"], at_most=0),
                   Figure("Mean / best", judged["mean_ratio"], 4, at_most=1.03),
                   Figure("Worst / best", judged["max_ratio"], 4, at_most=1.15),
                   Figure(f"Longest slice of {SLICE}", judged["most_slice"], at_most=1.25 * SLICE),
                   Figure("Modelled mean µs", times.mean, at_most=1000),
                   Figure("Modelled max µs", times.max),
                   Figure("Work / modelled µs", work / times.mean, 2))


SECTIONS: dict[str, Section] = {"walk-areas": many_regions}
