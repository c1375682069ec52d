"""Reads the public headers into an Api. pointers.py has the tags that their comments may hold."""

from __future__ import annotations

import os
import re
import struct
from pathlib import Path

from . import headers
from .model import Api, Constant, Enum, Function, Handle, Struct, Value
from .pointers import HeaderError, describe_function, describe_struct
from .statements import Statement, comment_text, statements

FLT_MAX: float = struct.unpack("f", b"\xff\xff\x7f\x7f")[0]
IO_HEADERS = ("io.h", "picture.h")
FLAGS = ("wend_marks", "wend_events", "wend_details")


def in_include_order() -> list[Path]:
    ordered: list[Path] = []

    def add(path: Path) -> None:
        if path not in ordered:
            for name in re.findall(r'#include "wend/(\w+\.h)"', path.read_text()):
                add(path.with_name(name))
            ordered.append(path)

    for path in sorted(headers.HEADERS, key=lambda each: each.name in IO_HEADERS):
        add(path)
    return ordered


def parse_value(code: str) -> Value:
    found = re.fullmatch(r"(const )?(\w+) ?((?:\*(?:const )?)*)(\w+)(\[.*\])?", code.strip())
    if not found:
        raise HeaderError(f"'{code}' is not a type and a name")
    value = Value(found[4], found[2], found[3].count("*"), bool(found[1]))
    value.count = dict.fromkeys(headers.TARGETS, 0) if found[5] else {}
    return value


def macro_value(text: str) -> int | float | str:
    if text.startswith('"'):
        return text[1:-1].encode().decode("unicode_escape")
    if re.search(r"FLT_MAX|WEND_IMPASSABLE", text):
        return -FLT_MAX if "-" in text else FLT_MAX
    return int(text) if text.isdigit() else float(text)


class Reader:
    def __init__(self) -> None:
        self.api = Api("", {}, [], [], [], [], [], [])
        self.header = ""

    def read(self, path: Path) -> None:
        self.header = path.name
        opening, _, rest = path.read_text().partition("#ifndef")
        self.api.headers[path.name] = comment_text(opening.splitlines())
        last = ""
        for statement in statements(rest.splitlines()[1:]):
            self.declare(statement, last)
            last = statement.code

    def declare(self, statement: Statement, previous: str) -> None:
        code, doc, api = statement.code, statement.doc, self.api
        if found := re.fullmatch(r"#define (\w+) (.*)", code):
            api.constants.append(Constant(found[1], self.header, doc, macro_value(found[2])))
        elif found := re.fullmatch(r"typedef struct (\w+) \w+;", code):
            api.handles.append(Handle(found[1], self.header, doc, f"{found[1]}_destroy"))
        elif found := re.match(r"typedef struct (\w+) \{", code):
            self.add_struct(found[1], statement)
        elif found := re.fullmatch(r"typedef (\w+) (\w+);", code):
            api.enums.append(Enum(found[2], self.header, doc, found[1], [], found[2] in FLAGS))
        elif code.startswith("enum {"):
            self.add_constants(statement, previous.startswith("typedef"))
        elif found := re.fullmatch(r"(typedef|WEND_API) (.*?) ?(\w+)\((.*)\);", code):
            function = self.function(found[3], found[2], found[4], statement)
            (api.callbacks if found[1] == "typedef" else api.functions).append(function)
        elif not code.startswith("static inline"):
            raise HeaderError(f"{self.header}: '{code}' is not a kind of declaration that can be described")

    def opaque(self) -> set[str]:
        return {each.name for each in self.api.handles} | {each.name for each in self.api.callbacks}

    def function(self, name: str, result: str, parameters: str, statement: Statement) -> Function:
        values = [parse_value(each) for each in parameters.split(",") if each != "void"]
        returned = parse_value(f"{result}{'' if result.endswith('*') else ' '}result")
        library = "wend-io" if self.header in IO_HEADERS else "wend"
        function = Function(name, self.header, statement.doc, returned, values, library)
        describe_function(function, statement.tags, self.opaque(), {each.name for each in self.api.handles})
        return function

    def add_constants(self, statement: Statement, typed: bool) -> None:
        lines = statement.body or [f"{each.strip()}," for each in statement.code[6:-2].split(",")]
        members = [
            Constant(each.code.split()[0], self.header, each.doc or ("" if typed else statement.doc), 0)
            for each in statements(lines, ",")
        ]
        # The game has terrains of its own, so these are not all that the type holds.
        if not typed or self.api.enums[-1].name == "wend_terrain":
            self.api.constants += members
            return
        prefix = os.path.commonprefix([member.name for member in members]).rpartition("_")[0]
        for member in members:
            member.short = member.name[len(prefix) + 1 :].lower()
        self.api.enums[-1].members = members

    def add_struct(self, name: str, statement: Statement) -> None:
        members = []
        for each in statements(statement.body):
            if found := re.fullmatch(r"(.*?) ?\(\*(\w+)\)\((.*)\);", each.code):
                callback = f"{name.removesuffix('_options')}_{found[2]}_callback"
                self.api.callbacks.append(self.function(callback, found[1], found[3], each))
                members.append(Value(found[2], callback, 1, doc=each.doc))
                continue
            first, *others = each.code.rstrip(";").split(", ")
            base = re.sub(r" \**\w+$", "", first)
            for code in [first, *(f"{base} {other}" for other in others)]:
                members.append(parse_value(code))
                members[-1].doc = each.doc
        self.api.structs.append(Struct(name, self.header, statement.doc, {}, members))
        describe_struct(self.api.structs[-1], statement.tags, self.opaque())


def measure(api: Api) -> None:
    """Has the compiler fill in the values of enums, and the layout of structs on each target."""
    constants = [each for each in api.constants if isinstance(each.value, int)]
    constants += [member for enum in api.enums for member in enum.members]
    for constant, value in zip(constants, headers.evaluate([each.name for each in constants]), strict=True):
        constant.value = value

    wanted: list[tuple[dict[str, int], str]] = []
    for each in api.structs:
        wanted.append((each.size, f"sizeof({each.name})"))
        for member in each.members:
            wanted.append((member.offset, f"offsetof({each.name}, {member.name})"))
            if member.count:
                wanted.append((member.count, f"sizeof((({each.name} *)0)->{member.name}) / sizeof({member.type})"))
    for target in headers.TARGETS:
        for (table, _), value in zip(wanted, headers.evaluate([code for _, code in wanted], target), strict=True):
            table[target] = value


def compare_with_compiler(api: Api) -> None:
    """Fails if the compiler sees a function or a member that was not read."""
    seen = set()
    for node in headers.syntax_tree():
        name = node.get("name", "")
        if name.startswith("wend_") and node["kind"] == "FunctionDecl" and not node.get("inline"):
            seen.add(name)
        elif name.startswith("wend_") and node["kind"] == "RecordDecl":
            seen |= {f"{name}.{each['name']}" for each in node.get("inner", []) if each["kind"] == "FieldDecl"}
    read = {each.name for each in api.functions} | {f"{s.name}.{m.name}" for s in api.structs for m in s.members}
    if seen != read:
        raise HeaderError(f"the compiler disagrees about {', '.join(sorted(seen ^ read))}")


def describe() -> Api:
    reader = Reader()
    for path in in_include_order():
        reader.read(path)
    api = reader.api
    api.version = str(next(each.value for each in api.constants if each.name == "WEND_VERSION"))
    names = {each.name for each in api.functions}
    for handle in api.handles:
        handle.error = f"{handle.name}_error" if f"{handle.name}_error" in names else ""
    for each in api.structs:
        each.destroy = f"{each.name}_destroy" if f"{each.name}_destroy" in names else ""
    measure(api)
    compare_with_compiler(api)
    return api
