"""How well the work that calls report (runtime/work/cycles.h) fits the console model."""
import json
from pathlib import Path

from benchmark.report import Figure
from benchmark.setup import Setup


def work_ratio(setup: Setup, run_arguments: list[str | Path], modelled_mean_us: float) -> Figure:
    """The mean work of a `wend run` over the modelled mean of the same rows; ideally 1."""
    mean_work = json.loads(setup.run("wend", *run_arguments, "--json"))["mean_work"]
    return Figure("Work / modelled µs", mean_work / modelled_mean_us, 2)
