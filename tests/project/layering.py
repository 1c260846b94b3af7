"""Checks that each folder uses only those before it, and defines what its own headers declare."""
import graphlib
import re
import sys
from pathlib import Path

BAKER = [f"bake/{name}" for name in (
    "core", "pack", "voxels", "solids", "prefabs", "octree", "clusters", "surface", "floors",
    "layers", "navmesh", "medial", "graphs", "gates", "baker", "world")]
TOOL = [f"bake/{name}" for name in (
    "layers/ilp", "import/common", "import/mesh", "import", "generate", "viewer", "cli/common",
    "cli")]
# A folder may include those in the groups that its own group names, and those before it in its own.
GROUPS: dict[str, tuple[list[str], list[str]]] = {
    "platform": ([], ["platform"]),
    "os": (["platform"], ["platform/os"]),
    "core": (["platform"], [f"runtime/{name}" for name in (
        "work", "format/blob", "format/flight", "format/ground", "format/world", "format",
        "search")]),
    "flight": (["platform", "core"], [f"runtime/{name}" for name in (
        "fly/volumes", "fly/solids", "fly/trace", "fly/locate", "fly/smooth", "fly/search",
        "fly/clusters", "fly/reference", "fly")]),
    "ground": (["platform", "core"], [f"runtime/{name}" for name in (
        "walk/locate", "walk/edit", "walk/areas", "walk/query", "walk/funnel", "walk/medial",
        "walk/search", "walk/costs", "walk/graphs", "walk")]),
    "play": (["platform", "core", "flight", "ground"], [f"runtime/{name}" for name in (
        "load", "world", "gates", "journey", "pieces", "batch", "overlay", "squad", "crowd",
        "draw")]),
    "baker": (["platform", "core", "flight", "ground", "play"], BAKER),
    "tool": (["platform", "os", "core", "flight", "ground", "play", "baker"], TOOL),
    "bindings": ([], ["plugin_api/host", "plugin_api/any_cpu", "plugin_api/godot/src"]),
}
TOOL_LIBRARIES = re.compile(r"^#include <(draco|libxml|meshopt|unicode|zlib|jansson|Cbc)",
                            re.MULTILINE)


def allowed_folders() -> dict[str, set[str]]:
    allowed = {}
    for uses, folders in GROUPS.values():
        below = {folder for group in uses for folder in GROUPS[group][1]}
        for index, folder in enumerate(folders):
            allowed[folder] = below | set(folders[:index + 1])
    return allowed


def faults(root: Path) -> list[str]:
    allowed = allowed_folders()
    texts = {path.relative_to(root): path.read_text(encoding="utf-8")
             for top in ("platform", "runtime", "bake", *GROUPS["bindings"][1])
             for path in (root / top).rglob("*.[ch]") if "node_modules" not in path.parts}
    found = []
    modules: dict[Path, set[Path]] = {}
    declared = {name: path.parent for path, text in texts.items() if path.suffix == ".h"
                for name in re.findall(r"^(?!typedef)\w[\w *]*\b(wendi_\w+)\([^{;]*;", text, re.M)}
    for path, text in texts.items():
        folder = str(path.parent)
        if folder not in allowed:
            found.append(f"{folder} has no place in the order of {Path(__file__).name}")
            continue
        for name in re.findall(r'^#include "(.*)"', text, re.MULTILINE):
            header = Path(name) if "/" in name else path.parent / name
            if header in texts and str(header.parent) not in allowed[folder] or ".." in name:
                found.append(f"{path} includes {name}")
            if header.stem != re.sub(r"_(sse|neon|scalar)$", "", path.stem):
                modules.setdefault(path.with_suffix(""), set()).add(header.with_suffix(""))
        if TOOL_LIBRARIES.search(text) and folder not in TOOL + ["platform/os"]:
            found.append(f"{path} uses a library that only the tool may")
        found += [f"{path} defines {name}, which {declared[name]} declares"
                  for name in re.findall(r"^(?!static)\w[\w *]*\b(wendi_\w+)\([^{;]*{", text, re.M)
                  if declared.get(name, path.parent) != path.parent]
    try:
        graphlib.TopologicalSorter(modules).prepare()
    except graphlib.CycleError as error:
        found.append("these include each other: " + ", ".join(map(str, error.args[1])))
    return found


if __name__ == "__main__":
    sys.exit("\n".join(sorted(set(faults(Path(sys.argv[1]))))) or None)
