#!/usr/bin/env python3
"""Prints the deepest stack that each public call of the runtime can reach, on x86-64.

It links the runtime with zstd, and reads frames and calls from the machine code. So the figure is a
bound for every input. The host's own callbacks and the C library's leaves are not counted.
"""
import argparse
import bisect
import os
import re
import subprocess
import sys
import tempfile
from collections.abc import Iterable
from dataclasses import dataclass, field
from pathlib import Path

RETURN_ADDRESS, RED_ZONE = 8, 128
# Who calls through a pointer, and which of the functions whose address is taken that may reach.
# Both are patterns of FILE:FUNCTION, and a caller takes the first row that it matches. A caller or
# a function that the table misses is an error.
POINTERS = {
    # Jobs. The host's profiler and job system are called from the same places.
    "batch:.*": "batch:.*",
    "crowd:.*": "",
    "steering:.*": "steering:.*",
    "planning:.*": "planning:.*",
    "schedule:.*": "schedule:.*",
    "motion:.*": "motion:.*",
    "(squad|painter):.*": "",
    "draw:.*": ".*:wendi_draw_.*",
    "engage:.*": ".*:is_(apart|allowed)",
    "nearest:.*": "(facets|sides):.*|stand_in:may_reach",
    "tiles:(wendi_draw|paint)_.*": "tiles:paint_(gates|bounds|links)",
    "tiles:.*": "tiles:(has_changed|list_tile)",
    "split_cells:.*": "expand_part:.*",
    "clearance:.*": "search:.*",
    "(join|sight):.*": "search:.*|clearance:sift",
    "search:(wendi_route_cost|join_start|join_goal)": "rooms:influence_cost",
    "search:.*": "(methods|clearance):.*|rooms:(influence_cost|join_room)",
    "axis_arc:.*": "axis:walk_to|corridor:.*|medial:.*",
    "axis_slab:.*": "axis_retraction:.*",
    "follow_floor:.*": ".*:(put|wendi_pen_line_to|line_to)",
    "scout:.*": "alone:put",
    "smooth:.*": "(smooth|path_checks):is_clear",
    "medial:.*": "output:turn_at",
    "huf_decompress:.*": "huf_decompress.*",
    "zstd_common:.*": "",  # Its allocator, which a context in a given block never calls.
}
# The loader lets only frames of zstd's present format through, so its older decoders never run.
UNREACHED = r"zstd_v0\d:.*"
# It calls itself once, on a padded copy of a short header.
REPEATED = r"entropy_common:FSE_readNCount.*"
# A jump through a table of offsets stays within its function.
SWITCH = re.compile(r"movslq .*,4\).*\n(?:.*\n){0,6}?.*\tjmp +\*%.*")


class StackError(Exception):
    """No bound can be given."""


@dataclass(eq=False)
class Function:
    name: str
    file: str
    frame: int = RETURN_ADDRESS
    calls: set[int] = field(default_factory=set)
    mentions: set[int] = field(default_factory=set)
    calls_pointer: bool = False
    has_fixed_frame: bool = True

    def matches(self, pattern: str) -> bool:
        return bool(re.fullmatch(pattern, f"{self.file}:{self.name.partition('.')[0]}"))


def run(*command: str | Path) -> str:
    result = subprocess.run(command, capture_output=True, text=True, check=False)
    if result.returncode != 0:
        raise StackError(f"{command[0]} failed: {result.stderr.strip()}")
    return result.stdout


def read_instruction(function: Function, text: str) -> None:
    """Adds up every way that a function grows its frame, whichever branch each is in."""
    if text.startswith("push"):
        function.frame += 8
    elif match := re.match(r"(sub|add|and) +\$(0x\w+),%rsp", text):
        value = int(match[2], 16)
        value -= 1 << 64 if value >> 63 else 0
        function.frame += max(value if match[1] == "sub" else -value, 0)
    elif match := re.match(r"lea +-(0x\w+)\(%rsp\),%r11", text):  # A loop that probes each page.
        function.frame += int(match[1], 16)
    elif re.match(r"sub +%\w+,%rsp", text):
        function.has_fixed_frame = False
    elif match := re.match(r"(?:call|j\w+) +(\w+) <", text):
        function.calls.add(int(match[1], 16))
    elif re.match(r"(call|jmp) +\*", text):
        function.calls_pointer = True
    elif match := re.search(r"# (\w+) <", text):
        function.mentions.add(int(match[1], 16))


def read_functions(listing: str, link_map: str) -> dict[int, Function]:
    files = sorted((int(start, 16), name) for start, size, name in re.findall(
        r"^ \.text\S*\s+(0x\w+) +(0x\w+) \S*\((\w+)\S*\)$", link_map, re.M) if int(size, 16))
    functions = {}
    for start, name, body in re.findall(r"^(\w+) <(\S+)>:\n((?:.+\n)*)", listing, re.M):
        address = int(start, 16)
        place = bisect.bisect(files, (address + 1,)) - 1
        function = functions[address] = Function(name, files[place][1] if place >= 0 else "")
        for text in re.findall(r"\t(.*(?:,%rsp|push|<|\*).*)", SWITCH.sub("", body)):
            read_instruction(function, text)
        if address in function.calls and function.matches(REPEATED):
            function.calls.remove(address)
            function.frame *= 2
    return functions


class CallGraph:
    def __init__(self, functions: dict[int, Function], in_tables: Iterable[int]) -> None:
        self.functions, self.starts = functions, sorted(functions)
        taken = set(in_tables).union(*(function.mentions for function in functions.values()))
        self.pointed_at = [functions[address] for address in sorted(taken & functions.keys())]
        self.chains: dict[Function, list[Function] | None] = {}

    def callees(self, function: Function) -> list[Function]:
        """A tail call counts as a call. A jump into another's middle is a cold part's return."""
        found = []
        for address in sorted(function.calls):
            start = self.starts[max(bisect.bisect(self.starts, address) - 1, 0)]
            other = self.functions[start]
            if address == start or (other is not function and ".cold" in other.name):
                found.append(other)
        if function.calls_pointer:
            rows = [targets for caller, targets in POINTERS.items() if function.matches(caller)]
            if not rows:
                raise StackError(f"POINTERS lacks the caller {function.file}:{function.name}")
            found += [other for other in self.pointed_at if other.matches(rows[0])]
        return [other for other in found if not other.matches(UNREACHED)]

    def deepest(self, function: Function, callers: tuple[str, ...] = ()) -> list[Function]:
        if function not in self.chains:
            if not function.has_fixed_frame:
                raise StackError(f"{function.name} has a frame of no fixed size")
            self.chains[function] = None
            below = (self.deepest(other, (*callers, function.name))
                     for other in self.callees(function))
            self.chains[function] = [function, *max(below, key=depth, default=[])]
        chain = self.chains[function]
        if chain is None:
            raise StackError(f"there may be recursion: {' > '.join((*callers, function.name))}")
        return chain


def depth(chain: list[Function]) -> int:
    return RED_ZONE + sum(function.frame for function in chain)


def deepest_chains(library: Path, zstd: str = "-l:libzstd.a") -> list[list[Function]]:
    """One for each public call, deepest first."""
    with tempfile.TemporaryDirectory() as scratch:
        linked, link_map = Path(scratch, "linked.so"), Path(scratch, "linked.map")
        run(os.environ.get("CC", "cc"), "-shared", "-nostartfiles", "-o", linked,
            f"-Wl,-Bsymbolic,-Map={link_map},--whole-archive", library, "-Wl,--no-whole-archive",
            zstd)
        listing = run("objdump", "-d", "-j", ".text", "--no-show-raw-insn", linked)
        if "elf64-x86-64" not in listing[:500]:
            raise StackError(f"{library} is not for x86-64")
        tables = re.findall(r"RELATIVE +\*ABS\*\+(0x\w+)", run("objdump", "-R", linked))
        graph = CallGraph(read_functions(listing, link_map.read_text()),
                          (int(address, 16) for address in tables))
    chains = [graph.deepest(function) for function in graph.functions.values()
              if re.fullmatch(r"wend_\w+", function.name)]
    for function in graph.pointed_at:
        if function not in graph.chains and not function.matches(UNREACHED):
            raise StackError(f"POINTERS lacks the target {function.file}:{function.name}")
    return sorted(chains, key=depth, reverse=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("library", type=Path, help="libwend.a")
    parser.add_argument("--zstd", default="-l:libzstd.a", metavar="FILE", help="libzstd.a")
    arguments = parser.parse_args()
    try:
        for chain in deepest_chains(arguments.library, arguments.zstd):
            print(depth(chain), " > ".join(f"{link.name} {link.frame}" for link in chain))
    except StackError as error:
        sys.exit(f"stack_depth: {error}")


if __name__ == "__main__":
    main()
