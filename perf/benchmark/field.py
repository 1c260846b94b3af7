"""The sections for fields that are assembled from prefabs, and their targets."""
import json
import math
import os
import random
import re
import subprocess
import time
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from benchmark.report import Figure, Report
from benchmark.setup import BenchError, Section, Setup
from benchmark.spread import Spread
from console_model import model

MB = 10**6
PAIRS = 2000
SIDE = 2048
TENTH_SIDE = 512  # Gives about a tenth of the voxels.
WARFRAME = ("A1", "A3", "BA1", "BC1", "Complex", "DA1", "DB1", "EB1", "Full1")
INTERIORS = ("alphacorp", "dutility")


@dataclass(frozen=True)
class Field:
    name: str
    source: Path
    blob: Path
    is_full_size: bool


def generated(setup: Setup, side: int) -> Field:
    source = setup.scratch / f"field-{side}.json"
    setup.run("wend", "generate", "debris", "--size", side, "-o", source)
    return Field(source.stem, source, source.with_suffix(".wend"), side == SIDE)


def random_turn(draws: random.Random) -> list[list[float]]:
    parts = [draws.gauss(0, 1) for _ in range(4)]
    w, x, y, z = (part / math.hypot(*parts) for part in parts)
    return [[1 - 2 * (y * y + z * z), 2 * (x * y - w * z), 2 * (x * z + w * y)],
            [2 * (x * y + w * z), 1 - 2 * (x * x + z * z), 2 * (y * z - w * x)],
            [2 * (x * z - w * y), 2 * (y * z + w * x), 1 - 2 * (x * x + y * y)]]


def random_matrix(counts: list[int], draws: random.Random) -> list[float]:
    """Turns a map about its middle, and puts it anywhere that it fits."""
    matrix = []
    for row in random_turn(draws):
        reach = sum(abs(part) * count / 2 for part, count in zip(row, counts))
        middle = sum(part * count / 2 for part, count in zip(row, counts))
        matrix += [*row, draws.uniform(reach, SIDE - reach) - middle]
    return matrix


def of_maps(setup: Setup, name: str, map_names: tuple[str, ...], copies: int) -> list[Field]:
    """The copies are free to run through each other. Without all the maps there is no field."""
    maps = [setup.data / "fly" / f"{map_name}.3dmap" for map_name in map_names]
    if not all(path.exists() for path in maps):
        return []
    draws, prefabs = random.Random(1), []
    for voxels in maps:
        blob = setup.scratch / f"prefab-{voxels.stem}.wend"
        setup.run("wend", "bake", voxels, "-o", blob)
        counts = json.loads(setup.run("wend", "info", blob, "--json"))["voxel_counts"]
        prefabs += [{"file": blob.name, "matrix": random_matrix(counts, draws)}
                    for _ in range(copies)]
    source = setup.scratch / f"field-{name}.json"
    source.write_text(json.dumps({"bounds": {"min": [0] * 3, "max": [SIDE] * 3},
                                  "prefabs": prefabs}))
    return [Field(source.stem, source, source.with_suffix(".wend"), True)]


def of_interiors(setup: Setup) -> list[Field]:
    return of_maps(setup, "interiors", INTERIORS, 6)


@cache
def fields(setup: Setup) -> list[Field]:
    sides = [int(found[1]) for name in setup.maps if (found := re.fullmatch(r"debris-(\d+)", name))]
    if sides:
        return [generated(setup, side) for side in sides]
    return [generated(setup, TENTH_SIDE), generated(setup, SIDE),
            *of_maps(setup, "warframe", WARFRAME, 2), *of_interiors(setup)]


def assemble(setup: Setup, field: Field) -> tuple[float, float, int]:
    """The wall seconds, CPU seconds and peak resident bytes of one bake, from start to exit."""
    began = time.perf_counter()
    with subprocess.Popen([setup.program("wend"), "bake", field.source, "-o", field.blob,
                           "--threads", "2"], stdout=subprocess.DEVNULL) as process:
        _, status, usage = os.wait4(process.pid, 0)
    if status != 0:
        raise BenchError(f"baking {field.source} failed")
    return time.perf_counter() - began, usage.ru_utime + usage.ru_stime, usage.ru_maxrss * 1024


def assembly(setup: Setup, report: Report) -> None:
    """Median times and peak memory of three `wend bake` runs on two threads, from baked prefabs."""
    for field in fields(setup):
        walls, cpus, peaks = zip(*(assemble(setup, field) for _ in range(3)))
        info = json.loads(setup.run("wend", "info", field.blob, "--json"))
        millions, cpu, peak = info["blocked_voxels"] / 10**6, Spread.of(cpus).p50, max(peaks) / MB
        least = 5 if field.is_full_size else None
        report.row(field.name, Figure("Million voxels", millions, 2, at_least=least),
                   Figure("Wall s", Spread.of(walls).p50, 2, at_most=5), Figure("CPU s", cpu, 2),
                   Figure("Peak MB", peak, at_most=1000),
                   Figure("Loaded MB", info["resident_bytes"] / MB, 1, at_most=96),
                   Figure("CPU s / million", cpu / millions, 2),
                   Figure("Peak MB / million", peak / millions, 1))


def paths(setup: Setup, report: Report) -> None:
    """2,000 reachable pairs near obstacles: paths clear of the prefabs, and modelled time."""
    for field in fields(setup):
        if not field.blob.exists():
            assemble(setup, field)
        pairs, found = setup.rows(PAIRS), field.blob.with_suffix(".paths")
        times = Spread.of(model("wend_fly_find_path", [
            setup.program("wend"), "run", field.blob, "--random", str(pairs),
            "--paths", found]).microseconds())
        verdicts = map(json.loads, setup.run("wend_fly_field", field.source, found).splitlines())
        clear = [path for path in verdicts if path["verdict"] == "valid"]
        lengths = Spread.of(path["length"] / path["straight"] for path in clear if path["straight"])
        report.row(field.name, Figure("Solved and clear", len(clear), at_least=pairs),
                   Figure("Length / straight", lengths.mean, 3),
                   Figure("Modelled mean µs", times.mean),
                   Figure("Modelled p99 µs", times.p99),
                   Figure("Modelled max µs", times.max, at_most=1000))


SECTIONS: dict[str, Section] = {"field-assembly": assembly, "field-paths": paths}
