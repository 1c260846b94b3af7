"""The section on flight among moving blockers, and its targets."""
from benchmark.fly_levels import GENERATED, prepare
from benchmark.report import Figure, Report
from benchmark.setup import Section, Setup
from benchmark.spread import Spread
from console_model import model

PROGRAM = "wend_fly_blockers"
ROWS, MOVE_ROWS = 2000, 10


def maps_of(setup: Setup) -> list[str]:
    usual = "A1" if (setup.data / "fly" / "A1.3dmap").exists() else GENERATED[0]
    return list(setup.maps or (usual,))


def blockers(setup: Setup, report: Report) -> None:
    """Paths among 64 blockers, of 3 to 12 voxels in reach, that all move before each row."""
    for name in maps_of(setup):
        level = prepare(setup, name)
        lines = setup.run(PROGRAM, level.blob, level.scenario, setup.rows(ROWS), "judge")
        verdicts = lines.split()[::4]
        command = [str(part) for part in (setup.program(PROGRAM), level.blob, level.scenario)]
        paths, moves = (
            Spread.of(model(function, [*command, str(setup.rows(rows))]).microseconds())
            for function, rows in (("wend_fly_find_path", ROWS),
                                   ("wend_overlay_move_volume", MOVE_ROWS)))
        report.row(name, Figure("Solved", verdicts.count("ok")),
                   Figure("End covered", verdicts.count("bad_start") + verdicts.count("bad_goal")),
                   Figure("Sealed", verdicts.count("unreachable")),
                   Figure("Gave up", sum(verdict.startswith("out_of") for verdict in verdicts)),
                   Figure("Touch", verdicts.count("touches"), at_most=0),
                   Figure("Modelled mean µs", paths.mean),
                   Figure("Modelled p99 µs", paths.p99, at_most=1000),
                   Figure("Modelled max µs", paths.max),
                   Figure("Modelled move, max µs", moves.max, 1, at_most=20))


def sliced(setup: Setup, report: Report) -> None:
    """The same in slices of 50 units. Each blocker moves half a voxel between two slices."""
    for name in maps_of(setup):
        level = prepare(setup, name)
        still, moving = ([line.split() for line in setup.run(
            PROGRAM, level.blob, level.scenario, setup.rows(ROWS), mode).splitlines()]
            for mode in ("judge", "sliced"))
        verdicts = [row[0] for row in moving]
        slices, longest = (Spread.of([float(row[i]) for row in moving]) for i in (1, 2))
        ratios = [float(after[3]) / float(before[3]) for before, after in zip(still, moving)
                  if before[0] == after[0] == "ok"]
        report.row(name, Figure("Solved", verdicts.count("ok")),
                   Figure("End covered", verdicts.count("bad_start") + verdicts.count("bad_goal")),
                   Figure("Gave up", sum(verdict.startswith(("out_of", "blocked"))
                                         for verdict in verdicts)),
                   Figure("Touch", verdicts.count("touches"), at_most=0),
                   Figure("Slices, mean", slices.mean, 1), Figure("Slices, p99", slices.p99),
                   Figure("Longest slice, p99 units", longest.p99),
                   Figure("Length over unsliced", Spread.of(ratios).mean, 3))


SECTIONS: dict[str, Section] = {"fly-blockers": blockers, "fly-sliced": sliced}
