"""Reads the declarations of the public headers, which keep to a few plain forms."""
import functools
import re
import sys
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

FOLDER = Path(__file__).resolve().parent.parent / "include" / "wend"
COMMENT = r"((?:^ *///(?!<).*\n)*)"
SIGNATURE = r"([\w\s*]+?)\b(wend_\w+)\(([^)]*)\);"


@dataclass(frozen=True)
class Function:
    name: str
    result: str
    parameters: str
    comment: str


@dataclass(frozen=True)
class Variable:
    """A field or a parameter. `length` is empty unless it is an array."""
    name: str
    type: str
    length: str
    comment: str


@dataclass(frozen=True)
class Struct:
    name: str
    fields: list[Variable]
    comment: str


@dataclass(frozen=True)
class Constant:
    name: str
    value: int
    comment: str


@dataclass(frozen=True)
class Enum:
    members: list[Constant]
    comment: str


def one_line(text: str) -> str:
    return " ".join(re.sub(r"///<?", "", text).split())


def find(pattern: str, has_table: bool = False) -> Iterator[tuple[str, ...]]:
    """For each match in any header: the comment above it, and then the pattern's groups."""
    for path in sorted(FOLDER.glob("*.h")):
        if path.name != "by_ref.h" and (has_table or path.name != "plugin.h"):
            for comment, *groups in re.findall(COMMENT + "^" + pattern, path.read_text(), re.M):
                yield one_line(comment), *groups


def members(body: str, pattern: str) -> list[tuple[str, ...]]:
    """The same within braces, where a comment may also follow. Leaves nothing unread."""
    body = re.sub(r"(?<!/)//(?!/).*", "", body)
    member = re.compile(COMMENT + " *" + pattern + r"((?:\s*///<.*)*)", re.M)
    if unread := member.sub("", body).strip():
        sys.exit(f"cannot read this part of a header: {unread}")
    return [(one_line(before + after), *groups) for before, *groups, after in member.findall(body)]


def variables(declaration: str, comment: str = "") -> list[Variable]:
    """Of `float x, y` or `const double point[3]`."""
    match = re.fullmatch(r"(.*?[ *]) ?(\w+(?:\[\w+\])?(?:, \w+)*)", one_line(declaration))
    if not match:
        sys.exit(f"cannot read this part of a header: {declaration}")
    return [Variable(name, match[1].strip(), length, comment)
            for name, length in re.findall(r"(\w+)(?:\[(\w+)\])?", match[2])]


def parameters(function: Function) -> list[Variable]:
    return [parameter for text in function.parameters.split(",") if text != "void"
            for parameter in variables(text)]


def fields(body: str) -> list[Variable]:
    """A pointer to a function that is spelled out in place gets the type `void*`."""
    return [field for comment, text in members(body, r"(\w[^;/]*);")
            for field in variables(re.sub(r"(?s).*\(\*(\w+)\).*", r"void* \1", text), comment)]


def functions(has_entry_point: bool = False) -> list[Function]:
    return [Function(name, one_line(result), one_line(parameters), comment)
            for comment, result, name, parameters in find("WEND_API " + SIGNATURE, has_entry_point)]


def callbacks() -> list[Function]:
    return [Function(name, one_line(result), one_line(parameters), comment)
            for comment, result, name, parameters in find("typedef " + SIGNATURE)]


def opaque_types() -> list[str]:
    return [name for _, name in find(r"typedef struct (\w+) \w+;")]


@functools.cache
def structs() -> list[Struct]:
    return [Struct(name, fields(body), comment)
            for comment, name, body in find(r"typedef struct (\w+) \{([^}]*)\}")]


def enums() -> list[Enum]:
    return [Enum([Constant(name, int(value), remark)
                  for remark, name, value in members(body, r"(\w+) =\s+(\d+),?")], comment)
            for comment, body in find(r"(?:typedef uint32_t \w+;\n)?enum \{([^}]*)\}")]


def constants() -> list[Constant]:
    return [Constant(name, int(value), comment)
            for comment, name, value in find(r"#define (WEND_\w+) (\d+)$", has_table=True)]
