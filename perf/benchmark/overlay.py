"""The overlay section and its target."""
import json
from pathlib import Path

from benchmark.fly import MB
from benchmark.layers import write_ramp
from benchmark.report import Figure, Report
from benchmark.setup import Section, Setup
from benchmark.spread import Spread
from console_model import model

OBSTACLES = 64
MOVES = 300
UPDATE_US = 150


def sources(setup: Setup) -> list[Path]:
    """The two cities, or else a generated ramp."""
    known = [setup.data / "walk" / f"{name}.obj" for name in ("City", "BigCity")]
    if all(path.exists() for path in known):
        return known
    write_ramp(setup.scratch / "ramp.obj")
    return [setup.scratch / "ramp.obj"]


def updates(setup: Setup, report: Report) -> None:
    """Modelled console time to move one of 64 boxes and barrels to a random place."""
    blob, program = setup.scratch / "overlay.wend", "wend_overlay_updates"
    for source in sources(setup):
        setup.run("wend", "bake", source, "-o", blob, "--surface", "--keep-seams")
        size = json.loads(setup.run(program, blob, OBSTACLES, 1, 0))["bytes"]
        for name, movers in (("the same one", 1), ("any one", OBSTACLES)):
            command = [setup.program(program), blob, OBSTACLES, movers, setup.rows(MOVES)]
            profile = model("wend_overlay_move_obstacle", [str(part) for part in command])
            spread = Spread.of(profile.microseconds())
            report.row(f"{source.stem}, {name}", Figure("Overlay MB", size / MB, 1),
                       Figure("Modelled mean µs", spread.mean, at_most=UPDATE_US),
                       Figure("Modelled p99 µs", spread.p99),
                       Figure("Modelled max µs", spread.max, at_most=UPDATE_US))


SECTIONS: dict[str, Section] = {"overlay-updates": updates}
