#!/usr/bin/env python3
"""Prints Wend's measured figures, each with its target in brackets.

See docs/internals/testing.md.
"""
import argparse
import sys
import tempfile
from pathlib import Path

from benchmark import (areas, batches, blockers, crossing, crowd, field, floors, fly, graphs,
                       layers, links, load, mesh, overlay, rooms, seams, skies, soak, space, squad,
                       walk, world, worst)
from benchmark.report import Report
from benchmark.setup import BenchError, Setup
from console_model import ModelError

CHECKOUT = Path(__file__).resolve().parent.parent
SECTIONS = {**fly.SECTIONS, **field.SECTIONS,
            **mesh.SECTIONS, **floors.SECTIONS, **layers.SECTIONS,
            **walk.SECTIONS, **links.SECTIONS, **areas.SECTIONS,
            **blockers.SECTIONS, **skies.SECTIONS, **squad.SECTIONS, **crowd.SECTIONS,
            **overlay.SECTIONS, **graphs.SECTIONS, **rooms.SECTIONS, **load.SECTIONS,
            **world.SECTIONS, **seams.SECTIONS, **crossing.SECTIONS, **space.SECTIONS,
            **worst.SECTIONS, **batches.SECTIONS, **soak.SECTIONS}


def names(text: str) -> tuple[str, ...]:
    return tuple(name.strip() for name in text.split(",") if name.strip())


def parse_arguments() -> argparse.Namespace:
    listing = "\n".join(f"  {name:14} {section.__doc__}" for name, section in SECTIONS.items())
    parser = argparse.ArgumentParser(description=__doc__, epilog=f"sections:\n{listing}",
                                     formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--sections", type=names, default=tuple(SECTIONS), metavar="A,B",
                        help="default: all")
    parser.add_argument("--maps", type=names, default=(), metavar="A,B",
                        help="maps of the data folder, debris-SIZE for a generated field, "
                             "space-SIZE for the space sections, or levels of fly-worst")
    parser.add_argument("--meshes", type=names, default=(), metavar="A,B",
                        help="meshes of the data folder, rooms-COUNT for a generated block, "
                             "terrain-SIZE for the world sections, or levels of walk-worst")
    parser.add_argument("--rows", type=int, metavar="N", help="use at most N rows of a scenario")
    parser.add_argument("--data", type=Path, metavar="FOLDER",
                        help="holds fly/, games/, levels/ and walk/ (default: ../shared/data)")
    parser.add_argument("--build", type=Path, default=CHECKOUT / "build", metavar="FOLDER")
    parser.add_argument("--keep", type=Path, metavar="FOLDER",
                        help="leave the generated levels, blobs and rows there")
    parser.add_argument("--check", action="store_true", help="exit 1 if a target is missed")
    arguments = parser.parse_args()
    for name in arguments.sections:
        if name not in SECTIONS:
            parser.error(f"no section is called {name}; there are {', '.join(SECTIONS)}")
    if arguments.rows is not None and arguments.rows < 1:
        parser.error("--rows must be at least 1")
    if arguments.data and not any(arguments.data.glob("*/*")):
        parser.error(f"{arguments.data} has no folder of levels, such as fly/")
    return arguments


def main() -> None:
    arguments = parse_arguments()
    data = arguments.data or CHECKOUT.parent / "shared" / "data"
    print(f"Data: {data}" if data.is_dir() else f"There is no {data}, so levels are generated.")
    if arguments.rows:
        print(f"Every scenario is cut to at most {arguments.rows:,} rows.")
    report = Report()
    with tempfile.TemporaryDirectory() as temporary:
        scratch = arguments.keep or Path(temporary)
        scratch.mkdir(parents=True, exist_ok=True)
        setup = Setup(arguments.build / "bin", data, scratch, arguments.maps, arguments.meshes,
                      arguments.rows)
        try:
            for name in arguments.sections:
                report.begin(name, SECTIONS[name].__doc__ or "")
                SECTIONS[name](setup, report)
        except (BenchError, ModelError) as error:
            sys.exit(f"bench: {error}")
    report.end()
    sys.exit(1 if arguments.check and report.misses else 0)


if __name__ == "__main__":
    main()
