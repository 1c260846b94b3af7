"""The section for batches of queries, and its target."""
from pathlib import Path

from benchmark.fly_levels import fly_levels
from benchmark.report import Figure, Report
from benchmark.setup import Section, Setup
from benchmark.walk_levels import walk_levels

PATHS = 1000
WORKERS, TIMES_ONE_WORKER = 2, 1.8


def measure(setup: Setup, report: Report, name: str, blob: Path, agent: str, rows: Path) -> None:
    output = setup.run("wend_batch_scaling", blob, agent, rows, setup.rows(PATHS), WORKERS)
    for kind, *numbers in map(str.split, output.splitlines()):
        queries, alone, together, differences = map(float, numbers)
        report.row(f"{name}, {agent} {kind}", Figure("Queries", queries),
                   Figure("One worker, ms", 1000 * alone, 2),
                   Figure("Two workers, ms", 1000 * together, 2),
                   Figure("Times faster", alone / together, 2, at_least=TIMES_ONE_WORKER),
                   Figure("Changed answers", differences, at_most=0))


def scaling(setup: Setup, report: Report) -> None:
    """The least wall time of 15 batches, on one worker and on two. It needs two idle cores."""
    for sky in fly_levels(setup):
        measure(setup, report, sky.name, sky.blob, "fly", sky.scenario)
    for land in walk_levels(setup):
        measure(setup, report, land.name, land.blob, "walk", land.scenario)


SECTIONS: dict[str, Section] = {"batches": scaling}
