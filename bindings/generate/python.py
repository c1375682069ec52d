"""Python's raw layer: ctypes declarations, public types, and a checked function for each C function.

A checked function converts its arguments, claims the objects that it uses, works out the lengths of arrays,
raises for a failure, and returns the out parameters.
"""

from __future__ import annotations

import re
import textwrap
from dataclasses import dataclass, field

from .model import Api, Binding, Enum, Function, Struct, Value

FOLDER = "bindings/python/src/wend"
HEAD = "# Generated from the C headers by bindings/generate/python.py. Do not edit.\n"

LEFT_OUT = {
    "wend_status_name": "A status is already a string.",
    "wend_direction_name": "A direction is already a string.",
    "wend_path_copy": "Every Path is already a copy, in Python's memory.",
    "wend_path_destroy": "Every Path is already a copy, in Python's memory.",
}

#: Functions whose status tells more than success. For the others only a failure matters, or a path holds it.
OUTCOMES = re.compile(
    r"wend_(map_from_world|mover_(snap|bake|region_info)|find_(costs|matches|random)|path_check|would_block"
    r"|baker_step|field_(range|flow|flee|update|next|direction)|navmesh_(raycast|slide|nearest_wall))$"
)
#: A failure that still gives an answer.
TOLERATED = {"wend_map_from_world": "WEND_ERROR_OFF_MAP"}
#: Their capacity is part of the question. The others are called once to measure, and once to fill.
NEAREST = {"wend_find_matches", "wend_crowd_find_units"}

#: Options for which C's 0 is zero. For any other number it is "the default", so an explicit 0 is refused.
PLAIN_ZERO = re.compile(
    r".*\.(cost_limit|data_mask|within|priority|tag|kind|team|layer|terrain|data|arrival_radius|angle|margin|except)$"
    r"|wend_rules\.(climb_cost|descent_cost|jump_length|jump_height)$|wend_(object|viewer|named_cost)\.(cost|radius)$"
)
#: What stands for zero where C has a way to say it.
ZERO_IS = {
    "wend_rules.step": "-1",
    "wend_rules.drop": "-1",
    "wend_rules.max_climb": "-1",
    "wend_rules.max_descent": "-1",
    "wend_rules.radius": "0",
    "wend_frame.hex_side": "-1",
    "wend_unit_filter.radius": "5e-324",
    "wend_level_options.jump_length": "-1",
    "wend_level_options.jump_height": "-1",
}
#: Members that only the hand-written layer sets, mostly from positional arguments.
HIDDEN = re.compile(
    r"wend_(grid_options\.height|order\.kind|object\.shape|viewer\.place|level_options\.costs|picture\.(pins|trail_count)"
    r"|mesh\..*|polygons\..*|save_options\..*)$"
)
#: Vectors that are not world positions, and so may always have two numbers.
LOCAL = {"wend_object.size", "wend_object.points"}
SWITCHES = {"cost_limit": "has_cost_limit", "corners": "has_box"}
RENAMED = {"from": "source", "to": "target", "except": "exclude", "no_direction": "none"}
#: Structs that are read into named tuples, and into dictionaries of options.
RECORDS = re.compile(r"wend_(step|pose|event|plan|ink|trace_step|navmesh_hit|crowd_stats|\w+_info)$")
READ_OPTIONS = {"wend_rules", "wend_unit_options", "wend_grid_options"}
#: Structs that have conversions of their own.
SPECIAL = re.compile(r"wend_(error|allocator|place|box|vec|path|threads|neighbor|navmesh_polygon|tile_key)$")
TYPE_NAMES = {
    "wend_events": "EventType",
    "wend_marks": "Mark",
    "wend_details": "Detail",
    "wend_canvas": "CanvasOptions",
    "wend_object": "ObjectOptions",
    "wend_picture": "PictureOptions",
    "wend_match": "MatchOptions",
}

NUMBERS = {"double": "float64", "float": "float32", "size_t": "uintp", "bool": "bool_"}


def bare(name: str) -> str:
    return name.removeprefix("wend_")


def type_name(name: str) -> str:
    return TYPE_NAMES.get(name) or bare(name).title().replace("_", "")


def renamed(name: str) -> str:
    return RENAMED.get(name, name)


def comment(text: str, indent: str = "") -> list[str]:
    return textwrap.wrap(text, 120, initial_indent=f"{indent}#: ", subsequent_indent=f"{indent}#: ")


def as_tuple(items: list[str]) -> str:
    return f"({', '.join(items)}{',' if len(items) == 1 else ''})"


class Types:
    """What each of C's types is in ctypes and in Python, and how a value gets from one to the other."""

    def __init__(self, api: Api) -> None:
        self.aliases = {each.name: each.type for each in api.enums}
        self.enums = {each.name: each for each in api.enums if each.members}
        self.structs = {each.name: each for each in api.structs}
        self.handles = {each.name: each for each in api.handles}
        self.callbacks = {each.name for each in api.callbacks}

    def ctype(self, name: str) -> str:
        name = self.aliases.get(name, name)
        if name in self.structs or name == "void":
            return "None" if name == "void" else name
        return f"ctypes.c_{name if name == 'size_t' else name.removesuffix('_t')}"

    def declared(self, value: Value) -> str:
        """The type in a prototype. Arrays and handles are plain addresses."""
        if not value.pointers:
            return self.ctype(value.type)
        if value.type == "char":
            return "ctypes.c_char_p"
        if value.length or value.type == "void" or value.type in self.handles or value.type in self.callbacks:
            return "ctypes.c_void_p"
        return f"ctypes.POINTER({self.ctype(value.type)})"

    def dtype(self, name: str) -> str:
        name = self.aliases.get(name, name)
        return f"np.{NUMBERS.get(name, name.removesuffix('_t'))}"

    def annotation(self, name: str, given: bool) -> str:
        """The Python type of one value, as it is given to Wend or as it comes back."""
        if enum := self.enums.get(name):
            one = type_name(name)
            return one if not enum.flags else f"{one} | Iterable[{one}]" if given else f"frozenset[{one}]"
        if name in ("wend_place", "wend_vec", "wend_box"):
            return type_name(name) + ("Like" if given else "")
        if name in self.structs or name in self.handles:
            special = {"wend_tile_key": "tuple[int, int]", "wend_threads": "int", "wend_path": "PathCopy"}
            return special.get(name, "dict[str, Any]" if name in READ_OPTIONS else type_name(name))
        return {"double": "float", "float": "float", "bool": "bool", "char": "str"}.get(name, "int")

    def to_c(self, name: str, value: str, label: str, space: str = "space") -> str:
        if name in self.enums:
            return f"{bare(name).upper()}.number({value})"
        if name in ("wend_place", "wend_vec", "wend_box"):
            return f"{space}.{bare(name)}({value})"
        if name in ("wend_tile_key", "wend_threads"):
            return f"convert.{bare(name)}({value})"
        if simple := {"double": "real", "float": "real", "bool": "boolean", "char": "text"}.get(name):
            return f'convert.{simple}({value}, "{label}")'
        bits = int(re.sub(r"\D", "", self.aliases.get(name, name)) or 64)
        signed = self.aliases.get(name, name).startswith("int")
        low, high = (-(2 ** (bits - 1)), 2 ** (bits - 1) - 1) if signed else (0, 2**bits - 1)
        return f'convert.integer({value}, "{label}", {low}, {high})'

    def from_c(self, name: str, value: str) -> str:
        if enum := self.enums.get(name):
            return f"{bare(name).upper()}.{'members' if enum.flags else 'names'}" + (
                f"({value})" if enum.flags else f"[{value}]"
            )
        if name in ("wend_place", "wend_vec", "wend_box"):
            return f"space.read_{bare(name)}({value})"
        if name in READ_OPTIONS:
            return f"unpack({bare(name).upper()}, {value}, space)"
        if RECORDS.match(name):
            return f"read_{bare(name)}({value}, space)"
        forms = {"wend_tile_key": "({0}.x, {0}.y)", "double": "convert.read_real({0})"}
        return forms.get(name, "{0}").format(value)


# The ctypes declarations ----------------------------------------------------------------------------------------


def declare_struct(types: Types, struct: Struct) -> list[str]:
    lines = ["", "", f"class {struct.name}(ctypes.Structure):", "    _fields_ = ("]
    for member in struct.members:
        kind = "ctypes.c_void_p" if member.pointers else types.ctype(member.type)
        if member.count:
            wide, narrow = member.count["64"], member.count["i386"]
            kind += f" * {wide}" if wide == narrow else f" * ({wide} if WIDE else {narrow})"
        lines.append(f'        ("{renamed(member.name)}", {kind}),')
    return [*lines, "    )"]


def declarations(api: Api, types: Types) -> str:
    lines = ['"""The structs, callbacks and functions of the C library."""', "", "import ctypes", ""]
    lines += ["from ._library import declare", "", "WIDE = ctypes.sizeof(ctypes.c_void_p) == 8"]
    lines += [f"{each.name} = {each.value}" for each in types.enums["wend_status"].members]
    for struct in api.structs:
        lines += declare_struct(types, struct)
    lines += ["", "", "#: What C's compiler makes of each struct, where pointers have 64 bits.", "SIZES = {"]
    lines += [f"    {each.name}: {each.size['64']}," for each in api.structs] + ["}", ""]
    for each in api.callbacks:
        listed = ", ".join(types.declared(value) for value in [each.result, *each.parameters])
        lines.append(f"{each.name} = ctypes.CFUNCTYPE({listed})")
    lines.append("")
    messages = {each.error for each in api.handles}
    for each in api.functions:
        listed = ", ".join(types.declared(value) for value in [each.result, *each.parameters])
        listed = listed.replace("c_char_p", "c_void_p") if each.name in messages else listed
        lines.append(f'{each.name} = declare("{each.name}", {listed})')
    return "\n".join(lines)


# Options --------------------------------------------------------------------------------------------------------


@dataclass
class Option:
    """A keyword that sets a member of a struct, or of one that lies inside it."""

    name: str
    doc: str
    annotation: str
    #: The arguments of its _options.Member.
    arguments: list[str]
    hidden: bool


def pointer_option(types: Types, key: str, member: Value) -> tuple[str, str] | None:
    """The annotation and conversion of a pointer, or None if its length has to be checked by hand."""
    counted = member.length.endswith("_count") and member.length.isidentifier() and "wend_mesh" not in key
    one = types.annotation(member.type, True)
    if member.type in types.handles:
        call = f'{"handles" if counted else "handle"}(value, "{bare(member.type)}", claim'
        return (f"Sequence[{one}]", f"{call})") if counted else (one, f"{call}, {not member.const})")
    if member.type == "char":
        return "str", f'convert.text(value, "{member.name}")'
    if counted and member.type in ("wend_place", "wend_vec"):
        return "ArrayLike", f"{'NOWHERE' if key in LOCAL else 'claim.space'}.{bare(member.type)}s(value)"
    if member.type in types.structs and not SPECIAL.match(member.type) and member.type != "wend_attachment":
        table = bare(member.type).upper()
        return (
            (f"Sequence[{one}]", f"pack_all({table}, value, claim)")
            if counted
            else (one, f"pack({table}, value, claim)")
        )
    return None


def value_option(types: Types, key: str, member: Value) -> tuple[str, str]:
    one = types.annotation(member.type, True)
    if member.name == "cell_size":
        return "float | VecLike", "convert.cell_size(value)"
    conversion = types.to_c(member.type, "value", renamed(member.name), "NOWHERE" if key in LOCAL else "claim.space")
    if member.count:
        items = f'convert.exactly(value, {member.count["64"]}, "{member.name}")'
        return f"Sequence[{one}]", f"tuple({conversion} for value in {items})"
    return one, conversion


def option(types: Types, outer: Struct, struct: Struct, inner: str, member: Value) -> Option:
    key, outer_key = f"{struct.name}.{member.name}", f"{outer.name}.{member.name}"
    found = pointer_option(types, key, member) if member.pointers else value_option(types, key, member)
    annotation, conversion = found or ("", "value")
    hidden = not found or bool(HIDDEN.match(outer_key))
    arguments = [f"lambda value, claim: {conversion}"]
    arguments += (
        [f'inner="{inner}"'] * bool(inner) + ["hidden=True"] * hidden + ["pointer=True"] * bool(member.pointers)
    )
    if found and member.length:
        arguments.append(f'count="{member.length}"')
    if any(each.name == SWITCHES.get(member.name) for each in struct.members):
        arguments.append(f'switch="{SWITCHES[member.name]}"')
    if zero := ZERO_IS.get(outer_key, ZERO_IS.get(key)):
        arguments.append(f"zero={zero}")
    elif annotation in ("int", "float") and not hidden and not PLAIN_ZERO.match(key):
        arguments.append("zero=None")
    if outer.name in READ_OPTIONS and not member.pointers:
        reading = "tuple(value)" if member.count else types.from_c(member.type, "value")
        reading = "(value.x, value.y, value.z)" if member.name == "cell_size" else reading
        arguments.append(f"read=lambda value, space: {reading}")
    return Option(renamed(member.name), member.doc, annotation, arguments, hidden)


def options(types: Types, outer: Struct, struct: Struct | None = None, inner: str = "") -> list[Option]:
    """The keywords of a struct. Those of a frame or of rules are listed with the rest."""
    struct = struct or outer
    counts = {each.length for each in struct.members if each.pointers and pointer_option(types, struct.name, each)}
    result = []
    for member in struct.members:
        if member.reserved or member.name in ("allocator", "context", "error", *SWITCHES.values(), *counts):
            continue
        if member.type in types.structs and not member.pointers and not SPECIAL.match(member.type):
            result += options(types, outer, types.structs[member.type], member.name)
        else:
            result.append(option(types, outer, struct, inner, member))
    if len({each.name for each in result}) != len(result):
        raise ValueError(f"two options of {outer.name} have the same name")
    return result


def option_structs(api: Api) -> list[Struct]:
    inside = ("wend_frame", "wend_files", "wend_attachment")
    return [
        each
        for each in api.structs
        if not (SPECIAL.match(each.name) or RECORDS.match(each.name) or each.name in inside)
    ]


# The public types -----------------------------------------------------------------------------------------------

TYPES_HEAD = '''"""The names of choices, the keywords of options, and the records that calls return.

An option that is None or left out has its default. The comments are those of the C headers.
"""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING, Any, Final, Literal, NamedTuple, TypeAlias, TypedDict

from numpy.typing import ArrayLike, NDArray

if TYPE_CHECKING:
    from . import Crowd, Field, GoalSet, Mover, Overlay, Search

#: Whole numbers for a cell or a node, and a world position on a navigation mesh.
Place: TypeAlias = tuple[Any, ...]
#: A graph also takes the name of a node.
PlaceLike: TypeAlias = Sequence[Any] | NDArray[Any]
#: A world position or direction.
Vec: TypeAlias = tuple[float, ...]
VecLike: TypeAlias = Sequence[float] | NDArray[Any]
#: The lowest and the highest place, both included.
Box: TypeAlias = tuple[Place, Place]
BoxLike: TypeAlias = Sequence[PlaceLike] | NDArray[Any]
'''


def short_names(enum: Enum) -> dict[str, int | float | str]:
    return {renamed(each.short): each.value for each in enum.members if not each.short.startswith("error_")}


def record_members(types: Types, struct: Struct) -> list[tuple[Value, str, str]]:
    """Each member with its annotation, and the expression that reads it from `raw`."""
    result = []
    for member in (each for each in struct.members if not each.reserved):
        value = f"raw.{renamed(member.name)}"
        if struct.name == "wend_event" and member.type == "wend_events":
            result.append((member, "EventType", f"EVENTS.names[{value}]"))
        else:
            result.append((member, types.annotation(member.type, False), types.from_c(member.type, value)))
    return result


def public_types(api: Api, types: Types) -> str:
    lines = [TYPES_HEAD]
    for constant in api.constants:
        if isinstance(constant.value, int | float) and constant.name not in ("WEND_NEVER", "WEND_VERSION_NUMBER"):
            value = 'float("inf")' if constant.name == "WEND_IMPASSABLE" else repr(constant.value)
            lines.append(f"{constant.name.removeprefix('WEND_')}: Final = {value}")
    for enum in types.enums.values():
        names = ", ".join(f'"{name}"' for name in short_names(enum))
        lines += ["", *comment(enum.doc)]
        lines += [
            line
            for each in enum.members
            if each.doc and each.short in short_names(enum)
            for line in comment(f'"{each.short}": {each.doc}')
        ]
        lines.append(f"{type_name(enum.name)}: TypeAlias = Literal[{names}]")
    for struct in option_structs(api):
        if shown := [each for each in options(types, struct) if not each.hidden]:
            lines += ["", "", f"class {type_name(struct.name)}(TypedDict, total=False):"]
            for each in shown:
                lines += [*comment(each.doc, "    "), f"    {each.name}: {each.annotation} | None"]
    for struct in (each for each in api.structs if RECORDS.match(each.name)):
        lines += ["", "", *comment(struct.doc), f"class {type_name(struct.name)}(NamedTuple):"]
        for member, annotation, _ in record_members(types, struct):
            lines += [*comment(member.doc, "    "), f"    {renamed(member.name)}: {annotation}"]
    return "\n".join(lines)


# The checked functions ------------------------------------------------------------------------------------------

API_HEAD = '''# mypy: no-warn-return-any
"""A checked function for each function of the C library."""

from __future__ import annotations

import ctypes
from collections.abc import Iterable
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _c as c
from . import _convert as convert
from ._claims import Claim, Handle, drop, handle_of
from ._convert import Choices, PathCopy
from ._options import Member, Options, Table, address_of, handle, handles, pack, pack_all, unpack
from ._spaces import NOWHERE, Space
from .errors import failure, take_message
from .types import *
'''


@dataclass
class Wrapper:
    """Collects the parts of one checked function, parameter by parameter."""

    types: Types
    function: Function
    signature: list[str] = field(default_factory=list)
    before: list[str] = field(default_factory=list)
    #: Lines that run under the claim: ahead of the call, and after it.
    ahead: list[str] = field(default_factory=list)
    after: list[str] = field(default_factory=list)
    arguments: dict[str, str] = field(default_factory=dict)
    #: The arguments of the call that only measures, where they differ.
    measuring: dict[str, str] = field(default_factory=dict)
    results: list[tuple[str, str]] = field(default_factory=list)
    #: The arguments that a failure with no message of its own shows.
    shown: list[str] = field(default_factory=list)
    has_error: bool = False
    keep: str = "None"

    @property
    def handles(self) -> list[Value]:
        return [each for each in self.function.parameters if each.type in self.types.handles]

    def add(self, value: Value) -> None:
        name = renamed(value.name)
        if value.name in self.arguments:
            return
        self.arguments[value.name] = f"{name}_"
        if value.type in self.types.handles:
            self.add_handle(value, name)
        elif value.type == "wend_error":
            self.has_error = True
        elif value.name == "context":
            self.arguments[value.name] = "None"
        elif value.length:
            (self.add_array_out if value.direction == "out" else self.add_array_in)(value, name)
        elif value.direction == "out":
            self.add_out(value, name)
        else:
            self.add_in(value, name)

    def add_handle(self, value: Value, name: str) -> None:
        if value is self.handles[0]:
            self.signature.append(f"{name}: {'Space' if value.type == 'wend_map' else 'Handle'}")
            self.arguments[value.name] = f"{name}.address"
            return
        self.signature.append(f"{name}: object")
        if value.type == "wend_map" or self.handles[0].type == "wend_baker":
            self.arguments[value.name] = f"{name}_.address"
        else:
            found = f'handle({name}, "{bare(value.type)}", claim, {not value.const})'
            self.before.append(f"{name}_ = {f'None if {name} is None else ' * value.optional}{found}")

    def add_in(self, value: Value, name: str) -> None:
        annotation, maybe = self.types.annotation(value.type, True), value.optional
        if value.type == "wend_box":
            annotation += " | None"
        if value.type in self.types.callbacks or value.type == "wend_path":
            annotation, conversion, maybe = "Any", name, False
        elif value.type == "char" and name == "path":
            annotation, conversion = "convert.FileName", f"convert.file_name({name})"
        elif value.type in self.types.structs and not SPECIAL.match(value.type):
            return self.add_options(value, name)
        else:
            conversion = self.types.to_c(value.type, name, name)
            self.shown.append(name)
        self.signature.append(f"{name}: {annotation}{' | None' * maybe}")
        self.before.append(f"{name}_ = {f'None if {name} is None else ' * maybe}{conversion}")
        return None

    def add_options(self, value: Value, name: str) -> None:
        members = self.types.structs[value.type].members
        packed = f"{name}_ = pack({bare(value.type).upper()}, {name}, claim)"
        self.signature.append(f"{name}: Options")
        if any(each.type == "wend_error" for each in members):
            self.has_error = True
            self.before += [packed, f"{name}_.error = ctypes.addressof(error_)"]
        else:
            self.before.append(packed + f" if {name} else None" * value.optional)
        if any(each.kept and each.type in self.types.callbacks for each in members):
            self.keep = "claim.kept"

    def add_out(self, value: Value, name: str) -> None:
        is_struct = value.type in self.types.structs
        self.before.append(f"{name}_ = {'c.' * is_struct}{self.types.ctype(value.type)}()")
        if value.type == "wend_path":
            self.after.append(f"copied = convert.copy_path({name}_)")
            self.results.append(("copied", "PathCopy"))
        elif name not in ("size", "count") or self.function.name == "wend_level_save":
            reading = self.types.from_c(value.type, f"{name}_" + ".value" * (not is_struct))
            self.results.append((reading, self.types.annotation(value.type, False)))

    def add_array_in(self, value: Value, name: str) -> None:
        annotation, dtype = "ArrayLike", self.types.dtype(value.type)
        if value.type == "void":
            annotation, conversion = "convert.Bytes", f"convert.as_bytes({name})"
        elif value.type in ("wend_place", "wend_vec"):
            annotation, conversion = "Iterable[Any]", f"space.{bare(value.type)}s({name})"
        elif value.type in self.types.structs:
            annotation, conversion = "Iterable[Options]", f"pack_all({bare(value.type).upper()}, {name}, claim)"
        else:
            conversion = f'convert.array({name}, {dtype}, "{name}", {self.shape(value)})'
        self.signature.append(f"{name}: {annotation}{' | None' * value.optional}")
        self.before.append(f"{name}_ = {f'None if {name} is None else ' * value.optional}{conversion}")
        self.arguments[value.name] = f"address_of({name}_)"
        if value.length.isidentifier():
            self.arguments.setdefault(value.length, f"convert.length({name}_)")
        if value.direction == "inout":
            self.results.append((f"{name}_", f"NDArray[{dtype}]"))

    def shape(self, value: Value) -> str:
        """The shape that an array of numbers must have, where None stands for any length."""
        if value.length == "cells(map)":
            return "space.shape(None)"
        if cells := re.fullmatch(r"cells\((\w+)\)", value.length):
            return f"space.shape({cells[1]}_)"
        sides = [self.arguments.get(each, "None") for each in value.length.split(" * ")]
        return as_tuple(sides[::-1] if value.length == "width * height" else sides)

    def add_array_out(self, value: Value, name: str) -> None:
        is_listing = value.length == "capacity"
        is_nearest = self.function.name in NEAREST
        count = "capacity_" if is_listing else self.arguments.get(value.length, "")
        item, whole = value.type, f"{name}_"
        if is_listing and item != "void":
            whole += (
                "[: count_.value]" if any(each.name == "count" for each in self.function.parameters) else "[:result]"
            )
        if item == "void":
            made, result = f"np.empty({count}, np.uint8)", (f"{whole}.tobytes()", "bytes")
        elif item in ("wend_place", "wend_vec"):
            made = f"np.empty(({count}, 3), np.{'int32' if item == 'wend_place' else 'float64'})"
            result = f"space.read_{bare(item)}s({whole})", "NDArray[Any]"
        elif item == "wend_pose":
            made, result = f"np.empty({count}, convert.POSE)", (whole, "NDArray[Any]")
        elif item in self.types.structs:
            made, result = f"(c.{item} * {count})()", self.list_of(item, whole)
        else:
            made = f"np.empty({count or self.shape(value)}, {self.types.dtype(item)})"
            result = f"convert.read_reals({whole})" if item == "double" else whole, f"NDArray[{self.types.dtype(item)}]"
        self.arguments[value.name] = f"address_of({name}_)"
        self.results.append(result)
        if is_nearest and "capacity" not in self.arguments:
            self.arguments["capacity"] = "capacity_"
            self.signature.append("capacity: int")
            self.before.append('capacity_ = convert.integer(capacity, "count", 0, 2147483647)')
        if is_listing and not is_nearest:
            self.arguments["capacity"] = "capacity_"
            self.measuring |= {value.name: "None", "capacity": "0"}
        (self.ahead if self.measuring else self.before).append(f"{name}_ = {made}")

    def list_of(self, item: str, items: str) -> tuple[str, str]:
        annotation = f"list[{self.types.annotation(item, False)}]"
        if item == "wend_path":
            self.after.append(f"copied = [convert.copy_path(each) for each in {items}]")
            return "copied", annotation
        return f"[{self.types.from_c(item, 'each')} for each in {items}]", annotation

    def add_result(self) -> None:
        function, result = self.function, self.function.result
        if result.type in self.types.handles and result.owner == "caller":
            destroy = f"c.{self.types.handles[result.type].destroy}"
            owner = "space.life" if result.type == "wend_baker" else "space"
            if result.type in ("wend_map", "wend_level"):
                self.after.append(f"made = Space.adopt(result, {destroy}, {self.keep})")
                self.results.insert(0, ("made", "Space"))
            else:
                self.after.append(f'made = Handle("{bare(result.type)}", result, {owner}, {destroy})')
                self.results.insert(0, ("made", "Handle"))
        elif result.type in self.types.handles:
            self.results.insert(0, ("result or 0", "int"))
        elif result.type == "char":
            reading = "convert.read_text(result)"
            self.results.insert(
                0, (f"None if result is None else {reading}", "str | None") if result.optional else (reading, "str")
            )
        elif result.length:
            self.after.append(f"items = convert.copy_items(c.{result.type}, result, {result.length}_.value)")
            self.results.insert(0, self.list_of(result.type, "items"))
        elif result.type == "wend_status" and function.name in TOLERATED:
            self.results.insert(0, ("result >= 0", "bool"))
        elif result.type == "wend_status" and not OUTCOMES.match(function.name):
            return
        elif result.type != "void" and not self.measuring and function.name != "wend_crowd_find_units":
            self.results.insert(
                0, (self.types.from_c(result.type, "result"), self.types.annotation(result.type, False))
            )

    def message(self) -> str:
        """Only a call that may change an object can leave a message in it."""
        if self.has_error:
            return "error_.message"
        for each in (each for each in self.handles if not each.const):
            address = self.arguments[each.name]
            if each.type == "wend_mover":
                return f"take_message(c.wend_map_error({address.replace('.address', '.owner.address')}))"
            if error := self.types.handles[each.type].error:
                return f"take_message(c.{error}({address}))"
        return 'b""'

    def call(self, changed: dict[str, str]) -> list[str]:
        function = self.function
        listed = ", ".join((self.arguments | changed)[each.name] for each in function.parameters)
        lines = [f"{'result = ' * (function.result.type != 'void')}c.{function.name}({listed})"]
        if function.fails == "never":
            return lines
        failed, status = "result < 0", "result"
        if function.fails == "null":
            failed, status = "not result", "error_.status" if self.has_error else "None"
        if function.name in TOLERATED:
            failed += f" and result != c.{TOLERATED[function.name]}"
        shown = "".join(f", {each}={each}" for each in self.shown)
        return [*lines, f"if {failed}:", f"    raise failure({status}, {self.message()}{shown})"]

    def claims(self) -> tuple[list[str], list[str]]:
        """The lines that make the claims, and their names. Another map, or a baker's mover, has its own."""
        if not self.handles:
            return ["space = NOWHERE", "claim = Claim(space, (), ())"], ["claim"]
        first = self.handles[0]
        name = first.name
        lines = [f'if {name}.kind != "{bare(first.type)}":', f'    handle_of({name}, "{bare(first.type)}")']
        lines += [f"space = {name}{'.owner' * (first.type != 'wend_map')}", f"claim = {claim_of(first, name, 'space')}"]
        for each in self.handles[1:]:
            if each.type == "wend_map" or first.type == "wend_baker":
                space = f"{each.name}_{'.owner' * (each.type != 'wend_map')}"
                lines.append(f'{each.name}_: Any = handle_of({each.name}, "{bare(each.type)}")')
                return [*lines, f"second = {claim_of(each, f'{each.name}_', space)}"], ["claim", "second"]
        return lines, ["claim"]

    def lines(self) -> list[str]:
        for value in self.function.parameters:
            self.add(value)
        self.add_result()
        making, claims = self.claims()
        inside = [f"{each}.enter()" for each in claims]
        if self.measuring:
            measured = "size_.value" if "size" in self.arguments else "result"
            inside += [*self.call(self.measuring), f"capacity_ = {measured}", *self.ahead]
        inside += [*self.call({}), *self.after]
        body = [*making, *["error_ = c.wend_error()"] * self.has_error, *self.before, "try:"]
        body += [f"    {line}" for line in inside] + ["finally:"]
        body += [f"    drop({each}, None)" for each in claims] + [f"    {each}.left()" for each in claims]
        values, kinds = [each[0] for each in self.results], [each[1] for each in self.results]
        if values:
            body.append(f"return {', '.join(values)}")
        returns = f"tuple[{', '.join(kinds)}]" if len(kinds) > 1 else "".join(kinds) or "None"
        head = f"def {bare(self.function.name)}({', '.join(self.signature)}) -> {returns}:"
        return ["", "", head, *(f"    {line}" for line in body)]


def claim_of(value: Value, name: str, space: str) -> str:
    """Changing a mover or a level is changing its map."""
    reads = [] if value.type == "wend_map" else [name]
    if value.const:
        return f"Claim({space}, {as_tuple(reads)}, ())"
    if value.type in ("wend_map", "wend_mover", "wend_level"):
        return f"Claim({space}, {as_tuple(reads)}, ({space},))"
    return f"Claim({space}, (), ({name},))"


def checked_functions(api: Api, types: Types, functions: list[Function]) -> str:
    lines = [API_HEAD]
    for enum in types.enums.values():
        name = type_name(enum.name)
        label = bare(enum.name).replace("_", " ")
        lines.append(
            f'{bare(enum.name).upper()}: Choices[{name}] = Choices("{label}", {short_names(enum)}, {enum.flags})'
        )
    for struct in option_structs(api):
        lines += ["", f"{bare(struct.name).upper()}: Table = Table(c.{struct.name}, {{"]
        lines += [f'    "{each.name}": Member({", ".join(each.arguments)}),' for each in options(types, struct)]
        lines.append("})")
    for struct in (each for each in api.structs if RECORDS.match(each.name)):
        name = type_name(struct.name)
        lines += ["", "", f"def read_{bare(struct.name)}(raw: c.{struct.name}, space: Space) -> {name}:"]
        lines.append(f"    return {name}({', '.join(each[2] for each in record_members(types, struct))})")
    for function in functions:
        lines += Wrapper(types, function).lines()
    return "\n".join(lines)


def generate(api: Api) -> Binding:
    types = Types(api)
    # The checked functions pass these on: to the handles that they make, and to the errors that they raise.
    uses = {each.destroy: r"self\.destroy\b" for each in api.handles}
    uses |= {each.error: r"def take_message\(" for each in api.handles if each.error}
    functions = [each for each in api.functions if each.name not in uses and each.name not in LEFT_OUT]
    uses |= {each.name: rf"\b(_?api\.{bare(each.name)}|c\.{each.name})\b" for each in functions}
    texts = {
        "_c.py": declarations(api, types),
        "types.py": public_types(api, types),
        "_api.py": checked_functions(api, types, functions),
    }
    files = {f"{FOLDER}/{name}": f"{HEAD}{text}\n" for name, text in texts.items()}
    return Binding(files, [f"{FOLDER}/*.py"], uses, LEFT_OUT)
