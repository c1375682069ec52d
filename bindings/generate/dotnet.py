"""The raw layer of the C# package.

`Native` declares the C API as it is. `Raw` wraps each function: it takes objects and spans, checks
them, and throws on failure. The public enums, results and options are generated too, and the tables
below hold what C# needs to know beyond the description.
"""

from __future__ import annotations

import re
import textwrap
from dataclasses import dataclass, field
from xml.sax.saxutils import escape

from .model import Api, Binding, Enum, Function, Struct, Value

FOLDER = "bindings/dotnet"
# fmt: off
SCALARS = {
    "void": "void", "bool": "byte", "char": "byte", "int8_t": "sbyte", "uint8_t": "byte", "int32_t": "int",
    "uint32_t": "uint", "int64_t": "long", "uint64_t": "ulong", "size_t": "UIntPtr", "float": "float",
    "double": "double", "wend_terrain": "byte", "wend_kind": "byte",
}
#: Most of these would otherwise collide with a type of .NET, Unity or Godot.
NAMES = {
    "activity": "UnitActivity", "canvas": "DebugCanvas", "details": "DrawDetails", "event": "UnitEvent",
    "events": "UnitEvents", "fov": "FieldOfView", "match": "PlaceMatch", "mesh": "Triangles",
    "method": "SearchMethod", "navmesh_hit": "WallHit", "object": "MapObject",
    "path": "PathResult", "plan": "UnitPlan", "pose": "UnitPose", "queue": "RequestQueue", "role": "InkRole",
    "shape": "ObjectShape", "side": "CellSide", "step": "PathStep", "threads": "ThreadOptions", "up": "UpAxis",
}
#: What a wend_id names, by the header that it appears in. A member called `link` is always a link.
IDS = {
    "crowd": "UnitId", "order": "UnitId", "link": "LinkId", "graph": "LinkId", "path": "LinkId",
    "object": "ObjectId", "navmesh": "ObjectId", "floors": "ObjectId", "overlay": "ObjectId", "requests": "RequestId",
}
#: Public structs with C's layout. The first kind has plain fields, and the second has properties.
TUPLES = {"place", "vec", "box", "tile_key"}
RESULTS = {
    "step", "index_info", "neighbor", "pose", "event", "crowd_stats", "ink", "trace_step", "navmesh_hit",
    "link_info", "plan", "region_info", "door_info",
}
#: Public structs that are converted to C's, each with the members that its `Complete` fills in by hand.
OPTIONS = {
    "bake_options": "progress context", "callback_options": "neighbors terrain heuristic has_failed context",
    "create_options": "", "crowd_options": "", "field_query": "", "frame": "projection", "graph_options": "",
    "grid_options": "terrains", "level_options": "files", "link_options": "", "match": "test context", "move": "",
    "named_cost": "", "navmesh_options": "progress context", "object": "",
    "order": "kind place position unit offsets", "picture": "trails trail_count", "picture_pin": "", "query": "",
    "request": "", "rules": "", "unit_filter": "corners has_box", "unit_options": "", "viewer": "",
    "volume_options": "",
}
#: Members for which C takes 0 as "the default". In C# null is the default, and an explicit 0 becomes
#: the given value, or is refused if C has no way to say zero.
ZEROS = {
    "rules.step": "-1", "rules.drop": "-1", "rules.max_climb": "-1", "rules.max_descent": "-1",
    "rules.radius": "0", "rules.jump_length": "0", "rules.jump_height": "0", "frame.hex_side": "-1",
    "unit_filter.radius": "double.Epsilon", "viewer.cone": "double.Epsilon",
} | dict.fromkeys([
    "bake_options.max_bytes", "callback_options.max_nodes", "crowd_options.patience", "crowd_options.search_budget",
    "field_query.daring", "field_query.max_nodes", "level_options.detail", "level_options.scale",
    "level_options.tile_size", "link_options.width", "move.cost", "navmesh_options.detail",
    "navmesh_options.precision", "navmesh_options.tile_size", "order.abreast", "order.spacing", "query.max_nodes",
    "query.weight", "rules.body_height", "rules.diagonal", "rules.height", "rules.moves", "rules.size", "rules.slope",
    "unit_filter.layers", "unit_filter.teams", "unit_options.acceleration", "unit_options.radius",
    "unit_options.speed", "unit_options.turn_rate",
], "")
#: Failures that are ordinary answers in C#, such as the false of a `Try` method.
ANSWERS = {
    "map_from_world": "ErrorOffMap", "goal_set_remove": "ErrorNotFound", "graph_find_node": "ErrorNotFound",
    "queue_cancel": "ErrorNotFound", "unit_pose": "ErrorNotFound",
}
#: Handles that are not taken in the usual way, with the method of `Call` that takes them.
ACCESS = {"navmesh_add_grid.grid": "ReadOtherMap", "draw_search.search": "Draw"}
#: Calls that change an object, but leave no message in it.
SILENT = {"draw_search"}
#: Calls that also read the fields and overlays which their object was given earlier.
LOCKS_PARTS = {"crowd_update", "queue_update"}
#: The names in C's comments and messages that C# does not spell by rule.
MENTIONS = {
    "WEND_IMPASSABLE": "infinity", "WEND_NEVER": "0", "wend_direction_name": "Library.Name",
    "wend_find": "Search.Find", "wend_find_any": "Search.FindAny", "wend_line_cost": "Mover.GetLineCost",
    "wend_map_distance": "Map.Distance", "wend_map_end_edit": "EditScope.Dispose",
    "wend_mover_region_id": "Mover.GetRegionId", "wend_mover_set_kind_cost": "Mover.SetKindCost",
    "wend_search_begin": "Search.Begin", "wend_unit_flow": "Crowd.Flow", "wend_unit_route": "Crowd.GetRoute",
}
# fmt: on
DOCS = {
    "query.cost_limit": "End in Status.GaveUp rather than give a path that costs more than this, before any "
    "smoothing. Zero allows only a path that costs nothing. The default is no limit.",
    "field_query.cost_limit": "For a flow: leave out the places that cost more than this. The default is no limit.",
    "frame.hex_side": "The world length of a hex's two sides that are perpendicular to its row (or to its column, "
    "if columns are shifted), from 0 to the cell size in that direction. The default is half the cell size.",
    "level_options.scale": "Multiplies the coordinates of a 3D file, by 1e-9 to 1e9. The default is 1, but refuses "
    "an OBJ file that is plainly not in metres.",
    "viewer.radius": "It sees the cells whose middles are at most this far. Infinity is any distance.",
    "request.goals": "If there are any, these replace `goal`, as in wend_find_any().",
    "order.points": "Pass these places in turn, by the shortest way between them. They are copied.",
    "rules.jump_height": "On a navigation mesh with floors, it gets links that jump up onto ledges this high.",
}
LEFT_OUT = dict.fromkeys(["wend_path_copy", "wend_path_destroy"], "A PathResult is already a copy, in managed memory.")
KEYWORDS = {"base", "event", "fixed", "in", "object", "out", "params", "string"}
HAS_NO_IO = "(UNITY_IOS || UNITY_TVOS || UNITY_WEBGL) && !UNITY_EDITOR"


def short(name: str) -> str:
    return name.lower().removeprefix("wend_")


def pascal(name: str) -> str:
    spellings = {"astar": "AStar", "navmesh": "NavMesh"}
    return "".join(spellings.get(word, word.capitalize()) for word in short(name).split("_"))


def camel(name: str) -> str:
    word = pascal(name)
    word = word[0].lower() + word[1:]
    return "@" + word if word in KEYWORDS else word


def public(name: str) -> str:
    return NAMES.get(short(name), pascal(name))


def block(head: str, body: list[str]) -> list[str]:
    inside = [line if not line or line.startswith("#") else "    " + line for line in body]
    while inside and not inside[-1]:
        inside.pop()
    return [*head.split("\n"), "{", *inside, "}", ""]


def source(body: list[str], namespace: str = "Wend") -> str:
    head = [
        "// <auto-generated> Generated from the C headers by bindings/generate/dotnet.py. </auto-generated>",
        "#nullable enable",
        "#pragma warning disable CS0169, CS0649, CS1591 // Only C uses some fields, and not all have a comment.",
        "using System;",
        "using System.Runtime.InteropServices;",
        "",
    ]
    return "\n".join(head + block(f"namespace {namespace}", body))


def refuse_null(name: str) -> str:
    return f"if ({name} is null) throw new ArgumentNullException(nameof({name}));"


def is_cost(value: Value) -> bool:
    return value.type == "double" and value.name in ("cost", "costs", "value")


def tail_of(struct: Struct) -> list[Value]:
    """The last members, if padding among them depends on the target, which C# cannot declare.

    They are declared as one array that has the same size on every target, and reached by their offsets.
    """
    members = struct.members
    for index, member in enumerate(members):
        if len(set(member.count.values())) > 1:
            while len({size - members[index].offset[target] for target, size in struct.size.items()}) > 1:
                index -= 1
            return members[index:]
    return []


@dataclass
class Wrapper:
    """The parts of one method of `Raw`."""

    parameters: list[str] = field(default_factory=list)
    handles: list[str] = field(default_factory=list)
    before: list[str] = field(default_factory=list)
    pins: list[str] = field(default_factory=list)
    arguments: list[str] = field(default_factory=list)
    after: list[str] = field(default_factory=list)


class Generator:
    def __init__(self, api: Api) -> None:
        self.api = api
        self.handles = {each.name: each for each in api.handles}
        self.callbacks = {each.name for each in api.callbacks}
        self.enums = {each.name: each for each in api.enums if each.members and each.name not in SCALARS}
        self.converted = {each.name for each in api.structs if short(each.name) not in TUPLES | RESULTS}
        self.words = MENTIONS | {"NULL": "null", "AUTO": "Auto", "NONE": "None"}
        self.words |= {name: public(name) for name in self.enums}
        self.words |= {each.name: public(each.name) for each in api.structs}
        self.words |= {each.name: public(each.name) for each in api.handles}
        for enum in self.enums.values():
            self.words |= {each.name: f"{public(enum.name)}.{pascal(each.short)}" for each in enum.members}
        self.words |= {name: f"{group}.{member}" for name, (group, member) in self.constant_names().items()}

    # Names and types ---------------------------------------------------------------------------------

    def constant_names(self) -> dict[str, tuple[str, str]]:
        """The class and the name of each constant that is public."""
        names = {}
        loose = [member for enum in self.api.enums if enum.name in SCALARS for member in enum.members]
        for each in loose + self.api.constants:
            if each.name.startswith("WEND_KIND_"):
                names[each.name] = ("Kinds", pascal(each.name).removeprefix("Kind"))
            elif each.name.count("_") == 1 and isinstance(each.value, int) and each.value >= 0:
                names[each.name] = ("Terrains", pascal(each.name))
            elif re.search("_(MAX|MIN|RANGE)", each.name):
                names[each.name] = ("Limits", pascal(each.name))
        return names

    def doc(self, text: str) -> list[str]:
        text = re.sub(r" \(see <wend/\w+\.h>\)|(: see|, as in) <wend/\w+\.h>", "", " ".join(text.split()))
        text = re.sub(r"\w+", lambda word: self.words.get(word[0], word[0]), escape(text))
        text = re.sub(r"`([^`]+)`", lambda code: f"<c>{pascal(code[1])}</c>", text)
        lines = textwrap.wrap(f"<summary>{text}</summary>", 104, break_long_words=False, break_on_hyphens=False)
        return [f"/// {line}" for line in lines] if text else []

    def item(self, value: Value, header: str) -> str:
        """The type with the layout of what a value is, or points to."""
        if value.type == "wend_id":
            return "LinkId" if value.name == "link" else IDS[header.removesuffix(".h").split("/")[-1]]
        return SCALARS.get(value.type) or (value.type if value.type in self.converted else public(value.type))

    def native(self, value: Value, header: str) -> str:
        is_opaque = value.type in self.handles or value.type in self.callbacks
        if is_opaque or (value.type == "void" and value.pointers and not value.length):
            return "IntPtr" + "*" * (value.pointers - 1)
        return (self.item(value, header) + "*" * value.pointers).replace("void*", "byte*")

    def managed(self, value: Value, header: str) -> str:
        special = {"bool": "bool", "void": "byte", "size_t": "long"}
        return public(value.type) if value.type in self.converted else special.get(value.type, self.item(value, header))

    @staticmethod
    def from_native(value: Value, text: str) -> str:
        forms = {"bool": f"{text} != 0", "size_t": f"(long){text}", "char": f"Utf8.Read({text})"}
        return f"Costs.FromNative({text})" if is_cost(value) else forms.get(value.type, text)

    # Enums, ids and constants ------------------------------------------------------------------------

    def enum(self, enum: Enum) -> list[str]:
        body = ["None = 0,"] if enum.flags else []
        for each in enum.members:
            body += [*self.doc(each.doc), f"{pascal(each.short)} = {each.value},"]
        head = "[Flags]\n" * enum.flags + f"public enum {public(enum.name)} : {SCALARS[enum.type]}"
        return self.doc(enum.doc) + block(head, body)

    def constants(self) -> list[str]:
        names = self.constant_names()
        groups: dict[str, list[str]] = {"Terrains": [], "Kinds": [], "Limits": []}
        for each in [member for enum in self.api.enums for member in enum.members] + self.api.constants:
            if each.name in names:
                group, name = names[each.name]
                kind = "byte" if group != "Limits" else "double" if isinstance(each.value, float) else "int"
                groups[group] += [*self.doc(each.doc), f"public const {kind} {name} = {each.value};"]
        return [line for group, body in groups.items() for line in block(f"public static class {group}", body)]

    def spellings(self) -> list[str]:
        names = {name: word for name, word in self.words.items() if name.startswith("WEND_")} | MENTIONS
        cases = [*(f'"{name}" => "{word}",' for name, word in names.items()), "_ => name,"]
        body = [*block("internal static string Of(string name) => name switch", cases)[:-2], "};"]
        return self.doc("How C# spells the names in C's messages.") + block("internal static class Spellings", body)

    @staticmethod
    def equality(name: str, fields: list[str]) -> list[str]:
        same = " && ".join(f"{each}.Equals(other.{each})" for each in fields)
        return [
            f"public readonly bool Equals({name} other) => {same};",
            f"public override readonly bool Equals(object? obj) => obj is {name} other && Equals(other);",
            f"public override readonly int GetHashCode() => HashCode.Combine({', '.join(fields)});",
            f"public static bool operator ==({name} a, {name} b) => a.Equals(b);",
            f"public static bool operator !=({name} a, {name} b) => !a.Equals(b);",
        ]

    def id(self, name: str) -> list[str]:
        body = [
            *self.doc("The number that C uses, which stays the same after saving and loading."),
            "public readonly ulong Value;",
            f"public {name}(ulong value) => Value = value;",
            *self.equality(name, ["Value"]),
            f'public override string ToString() => "{name} " + Value;',
        ]
        owner = {"UnitId": "crowd", "RequestId": "queue"}.get(name, "map")
        about = (
            f"Names one {name.removesuffix('Id').lower()} of a {owner}, which never reuses it. Another {owner} may "
            "give the same id to one of its own. The default value names none."
        )
        return self.doc(about) + block(f"public readonly struct {name} : IEquatable<{name}>", body)

    # Structs with C's layout -------------------------------------------------------------------------

    def fields(self, struct: Struct, member: Value) -> list[str]:
        kind, count = self.native(member, struct.header), member.count.get("64")
        if short(struct.name) in TUPLES:
            return [*self.doc(member.doc), f"public {kind} {pascal(member.name)};"]
        if count and member.type not in SCALARS:
            return [f"internal {kind} {member.name}{index or ''};" for index in range(count)]
        return [f"internal fixed {kind} {member.name}[{count}];" if count else f"internal {kind} {member.name};"]

    def tail(self, struct: Struct, members: list[Value]) -> list[str]:
        start = members[0].offset
        lines = [f"internal fixed uint tail[{(struct.size['64'] - start['64']) // 4}];"]
        for member in (each for each in members if not each.reserved):
            offsets = {target: offset - start[target] for target, offset in member.offset.items()}
            wide = offsets.pop("64")
            (narrow,) = set(offsets.values())
            kind = self.native(member, struct.header)
            at = f"*({kind}*)((byte*)at + (IntPtr.Size == 8 ? {wide} : {narrow}))"
            setter = f"set {{ fixed (uint* at = tail) {at} = value; }}"
            lines += [f"[TailOffset({wide}, {narrow})]", f"internal {kind} {member.name} {{ {setter} }}"]
        return lines

    def struct(self, struct: Struct) -> list[str]:
        tail, name = tail_of(struct), public(struct.name)
        body = [line for member in struct.members if member not in tail for line in self.fields(struct, member)]
        if struct.name in self.converted:
            head, body = f"internal unsafe struct {struct.name}", body + (self.tail(struct, tail) if tail else [])
        elif short(struct.name) in TUPLES:
            head = f"[Serializable]\npublic partial struct {name} : IEquatable<{name}>"
            body += self.equality(name, [pascal(each.name) for each in struct.members])
        else:
            head = f"public unsafe partial struct {name}"
            shown = [member for member in struct.members if not member.reserved]
            for each in shown:
                kind, value = self.managed(each, struct.header), self.from_native(each, each.name)
                body += [*self.doc(each.doc), f"public readonly {kind} {pascal(each.name)} => {value};"]
            members = ", ".join(f"{pascal(each.name)} = {{{pascal(each.name)}}}" for each in shown)
            body += ["public override readonly string ToString() =>", f'    FormattableString.Invariant($"{members}");']
        return self.doc(struct.doc) + block(f"[StructLayout(LayoutKind.Sequential)]\n{head}", body)

    # Options -----------------------------------------------------------------------------------------

    def option_pointer(self, struct: Struct, member: Value) -> tuple[str, list[str]]:
        """As `option`, for a pointer."""
        name, kind, to = pascal(member.name), self.managed(member, struct.header), f"native.{member.name} ="
        if member.type in self.handles:
            access = "Read" if member.const else "Draw"
            return f"{kind}?", [f"{to} {name} is null ? IntPtr.Zero : call.{access}({name});"]
        if member.type == "char":
            return "string?", [f"{to} {name} is null ? null : call.Text({name});"]
        if member.type == "wend_path":
            return f"{kind}?", [f"{to} {name} is null ? null : call.Store({name}.ToNative(call));"]
        if not member.length:
            return kind, [f"{to} call.Store({name}.ToNative(call));"]
        lines = [f"native.{member.length} = {name}.Length;"]
        if member.type not in self.converted:
            return f"ReadOnlyMemory<{kind}>", [*lines, f"{to} call.Pin({name});"]
        return f"ReadOnlyMemory<{kind}>", [
            *lines,
            f"{to} call.Allocate<{member.type}>({name}.Length);",
            f"for (int i = 0; i < {name}.Length; i++) native.{member.name}[i] = {name}.Span.At(i).ToNative(call);",
        ]

    def option(self, struct: Struct, member: Value) -> tuple[str, list[str]]:
        """The type of a member's property, and the lines that copy it to C's struct."""
        name, kind, to = pascal(member.name), self.managed(member, struct.header), f"native.{member.name} ="
        zero = ZEROS.get(f"{short(struct.name)}.{member.name}")
        if member.pointers:
            return self.option_pointer(struct, member)
        if member.type == "wend_threads":
            return "Threads?", [f"{to} new ThreadOptions({name}).ToNative(call);"]
        if member.type in self.converted:
            return kind, [f"{to} {name}.ToNative(call);"]
        if any(each.name == f"has_{member.name}" for each in struct.members):
            return f"{kind}?", [f"{to} {name} ?? 0;", f"native.has_{member.name} = Bools.ToNative({name}.HasValue);"]
        if zero is not None:
            label = f'"{public(struct.name)}.{name}"'
            guard = [f"if ({name} < 0) throw WendException.ForNegative({label});"] * (zero == "-1")
            zero = zero or f"throw WendException.ForZero({label})"
            return f"{kind}?", [*guard, f"{to} {name} == 0 ? {zero} : {name} ?? 0;"]
        return kind, [f"{to} Bools.ToNative({name});" if kind == "bool" else f"{to} {name};"]

    def option_from_native(self, struct: Struct, member: Value) -> str:
        value, zero = f"native.{member.name}", ZEROS.get(f"{short(struct.name)}.{member.name}")
        if member.type == "wend_mover":
            return f"call.Map.MoverAt({value})"
        if member.type in self.converted:
            return f"{public(member.type)}.FromNative(call, {value})"
        if zero is not None:
            kind = self.managed(member, struct.header)
            return f"{value} == 0 ? ({kind}?)null : " + (f"{value} == -1 ? 0 : " if zero == "-1" else "") + value
        return self.from_native(member, value)

    def options(self, struct: Struct) -> list[str]:
        name, by_hand = public(struct.name), OPTIONS[short(struct.name)].split()
        implied = {each.length for each in struct.members} | {f"has_{each.name}" for each in struct.members}
        body, writes, reads = [], [f"{struct.name} native = default;"], []
        for member in struct.members:
            if member.type == "wend_error":
                writes.append(f"native.{member.name} = call.Error;")
            elif not (member.reserved or member.type == "wend_allocator" or member.name in {*by_hand, *implied}):
                kind, lines = self.option(struct, member)
                body += self.doc(DOCS.get(f"{short(struct.name)}.{member.name}", member.doc))
                body.append(f"public {kind} {pascal(member.name)} {{ get; set; }}")
                writes += lines
                reads.append(f"{pascal(member.name)} = {self.option_from_native(struct, member)},")
        writes += ["Complete(call, ref native);"] * bool(by_hand) + ["return native;"]
        body += ["", *block(f"internal readonly {struct.name} ToNative(Call call)", writes)]
        if short(struct.name) in ("frame", "rules", "grid_options", "unit_options"):
            made = [*block(f"var options = new {name}", reads)[:-2], "};"]
            made += ["options.Complete(native);"] * (short(struct.name) == "frame") + ["return options;"]
            body += block(f"internal static {name} FromNative(Call call, in {struct.name} native)", made)
        access = "internal" if short(struct.name) == "create_options" else "public"
        return self.doc(struct.doc) + block(
            f"[StructLayout(LayoutKind.Auto)]\n{access} unsafe partial struct {name}", body
        )

    # Functions ---------------------------------------------------------------------------------------

    def signature(self, function: Function) -> str:
        parameters = ", ".join(
            f"{self.native(each, function.header)} {camel(each.name)}" for each in function.parameters
        )
        return f"{self.native(function.result, function.header)} {function.name}({parameters})"

    def natives(self) -> list[str]:
        body = [f"#if {HAS_NO_IO}", 'const string Core = "__Internal";', "#else", 'const string Core = "wend";']
        body += ["#endif", ""]
        imports: dict[str, list[str]] = {"wend": [], "wend-io": []}
        for each in self.api.functions:
            library = "Core" if each.library == "wend" else f'"{each.library}"'
            imports[each.library] += [
                f"[DllImport({library}, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]",
                f"internal static extern {self.signature(each)};",
            ]
        refusals = [
            f"internal static {self.signature(each)} => throw IoLibrary.Missing(null);"
            for each in self.api.functions
            if each.library != "wend"
        ]
        body += [*imports["wend"], "", f"#if {HAS_NO_IO}", *refusals, "#else", *imports["wend-io"], "#endif"]
        lines = block("internal static unsafe class Native", body)
        for each in self.api.callbacks:
            lines += ["[UnmanagedFunctionPointer(CallingConvention.Cdecl)]"]
            lines += [f"internal unsafe delegate {self.signature(each)};", ""]
        return lines

    def pass_array(self, function: Function, value: Value, to: Wrapper) -> None:
        name, kind, local = camel(value.name), self.managed(value, function.header), f"{pascal(value.name)}Native"
        to.parameters.append(f"{'ReadOnly' * (value.const or value.type == 'wend_path')}Span<{kind}> {name}")
        to.arguments.append(local)
        require = "Lengths.Exactly" if value.const else "Lengths.AtLeast"
        sharers = [each for each in function.parameters if each.length == value.length]
        if not value.length.isidentifier():
            needed = re.sub(r"\w+", lambda word: camel(word[0]), value.length).replace(" * ", " * (long)")
            needed = needed.replace("cells(box)", "box.CellCount").replace("cells(map)", "call.Map.Bounds.CellCount")
            to.before.append(f"{require}({name}.Length, {needed}, nameof({name}));")
        elif value is not sharers[0] and not sharers[0].optional:
            check = f"{require}({name}.Length, {camel(value.length)}, nameof({name}));"
            to.before.append(f"if (!{name}.IsEmpty) {check}" if value.optional else check)
        if value.type in self.converted:
            each = f"for (int i = 0; i < {camel(value.length)}; i++)"
            to.before.append(f"{value.type}* {local} = call.Allocate<{value.type}>({camel(value.length)});")
            if value.const:
                to.before.append(f"{each} {local}[i] = {name}.At(i).ToNative(call);")
            else:
                to.after.append(f"{each} {name}.At(i).CopyFrom(call, {local} + i);")
            return
        to.pins.append(f"fixed ({kind}* {local} = {f'&{name}.Start()' if value.const else name})")
        if value.const and value.optional:
            to.arguments[-1] = f"{name}.IsEmpty ? null : {local}"
        if is_cost(value) and not value.const:
            written = "result" if function.result.type == "int32_t" else "count" if value.optional else ""
            written = f"Math.Min({written}, {name}.Length)" if written else f"(int)({needed})"
            to.after.append(f"Costs.FromNative({local}, {written});")

    def pass_pointer(self, function: Function, value: Value, to: Wrapper) -> None:
        name, kind, local = camel(value.name), self.managed(value, function.header), f"{pascal(value.name)}Native"
        native = self.item(value, function.header)
        to.arguments.append(f"&{local}")
        if value.direction == "out":
            to.before.append(f"{native} {local} = default;")
            if value.type == "wend_path":
                to.parameters.append(f"{kind} {name}")
                to.after.append(
                    "if (result != 0) " * (function.result.type == "bool") + f"{name}.CopyFrom(call, &{local});"
                )
                return
            is_options = value.type in self.converted
            to.parameters.append(f"out {kind} {name}")
            read = f"{kind}.FromNative(call, {local})" if is_options else self.from_native(value, local)
            to.after.insert(0, f"{name} = {read};")
        elif value.type in self.converted:
            to.parameters.append(f"in {kind} {name}")
            to.before += [refuse_null(name)] * (value.type == "wend_path")
            to.before.append(f"{native} {local} = {name}.ToNative(call);")
        else:
            to.parameters.append(f"{kind}? {name}")
            to.before.append(f"{kind} {local} = {name}.GetValueOrDefault();")
            to.arguments[-1] = f"{name}.HasValue ? &{local} : null"

    def pass_value(self, function: Function, value: Value, to: Wrapper) -> None:
        name, kind, local = camel(value.name), self.managed(value, function.header), f"{pascal(value.name)}Native"
        arrays = [each for each in function.parameters if each.length == value.name]
        if value.type in self.handles:
            access = ACCESS.get(f"{short(function.name)}.{value.name}", "Read" if value.const else "Write")
            to.parameters.append(f"{kind}{'?' * value.optional} {name}")
            to.handles += [refuse_null(name)] * (not value.optional)
            to.handles.append(
                f"IntPtr {local} = {f'{name} is null ? IntPtr.Zero : ' * value.optional}call.{access}({name});"
            )
            to.before += [f"{name}.LockParts(call);"] * (short(function.name) in LOCKS_PARTS)
            to.arguments.append(local)
        elif value.type == "wend_error":
            to.arguments.append("call.Error")
        elif value.type == "char":
            to.parameters.append(f"string{'?' * value.optional} {name}")
            to.before += [refuse_null(name)] * (not value.optional)
            to.arguments.append(f"{name} is null ? null : " * value.optional + f"call.Text({name})")
        elif arrays:
            lengths = [f"{camel(each.name)}.Length" for each in arrays]
            count = f"Lengths.Shared({', '.join(lengths)})" if arrays[0].optional and lengths[1:] else lengths[0]
            to.handles.append(f"int {name} = {count};")
            to.arguments.append(f"(UIntPtr){name}" if value.type == "size_t" else name)
        elif value.pointers:
            (self.pass_array if value.length else self.pass_pointer)(function, value, to)
        else:
            to.parameters.append(f"{kind} {name}")
            to.arguments.append(f"Bools.ToNative({name})" if kind == "bool" else name)

    def explainer(self, function: Function) -> str:
        """The object whose message explains a failure. A const one never has a fresh message."""
        changed = [each for each in function.parameters if each.type in self.handles and not each.const]
        names = [camel(each.name) for each in changed if self.handles[each.type].error or each.type == "wend_mover"]
        return names[0] if names and short(function.name) not in SILENT else "null"

    def check(self, function: Function) -> str:
        about = f'{self.explainer(function)}, "{function.name}"'
        if function.fails == "null":
            return f"call.CheckCreated(result, Native.{self.handles[function.result.type].destroy}, {about});"
        if short(function.name) in ANSWERS:
            return f"call.Check(result == Status.{ANSWERS[short(function.name)]} ? 0 : (long)result, {about});"
        return f"call.Check((long)result, {about});" if function.fails == "negative" else "call.Check();"

    def wrapper(self, function: Function) -> list[str]:
        parts, result = Wrapper(), function.result
        for value in function.parameters:
            self.pass_value(function, value, parts)
        kind = "IntPtr" if result.type in self.handles else self.managed(result, function.header)
        kind = {"void": "void", "char": "string?"}.get(result.type, kind)
        returned = self.from_native(result, "result")
        if function.name.endswith("_cost") and kind == "double":
            returned = "Costs.FromNative(result)"
        call = [
            "var result = " * (kind != "void") + f"Native.{function.name}({', '.join(parts.arguments)});",
            self.check(function),
            *parts.after,
            *[f"return {returned};"] * (kind != "void"),
        ]
        body = ["IoLibrary.Require();"] * (function.library != "wend") + ["using Call call = Call.Begin();"]
        body += parts.handles + parts.before + (block("\n".join(parts.pins), call) if parts.pins else call)
        return block(f"internal static {kind} {pascal(function.name)}({', '.join(parts.parameters)})", body)

    def has_wrapper(self, function: Function) -> bool:
        """The others are called directly, because they free memory, lend it, or take a callback."""
        direct = {name for each in self.api.handles for name in (each.destroy, each.error)} | set(LEFT_OUT)
        takes_callback = any(each.type in self.callbacks for each in function.parameters)
        return not (function.name in direct or takes_callback or function.result.length)

    # The table that the tests compare the structs with -----------------------------------------------

    def layouts(self) -> list[str]:
        rows = []
        for struct in self.api.structs:
            name = struct.name if struct.name in self.converted else public(struct.name)
            rows.append(f'("{name}", "", new[] {{ {", ".join(map(str, struct.size.values()))} }}),')
            for member in struct.members:
                if not (member.reserved and member in tail_of(struct)):
                    offsets = ", ".join(map(str, member.offset.values()))
                    named = pascal(member.name) if short(struct.name) in TUPLES else member.name
                    rows.append(f'("{name}", "{named}", new[] {{ {offsets} }}),')
        targets = ", ".join(f'"{each}"' for each in self.api.structs[0].size)
        table = block("internal static readonly (string Type, string Member, int[] Bytes)[] Rows =", rows)[:-2]
        body = [f"internal static readonly string[] Targets = {{ {targets} }};", "", *table, "};"]
        about = self.doc("Each member's offset in C on each target. A row with no member has the struct's size.")
        return about + block("internal static class Layouts", body)


def generate(api: Api) -> Binding:
    generator = Generator(api)
    wrappers = [line for each in api.functions if generator.has_wrapper(each) for line in generator.wrapper(each)]
    parts = {
        "Enums": [line for each in generator.enums.values() for line in generator.enum(each)] + generator.constants(),
        "Ids": [line for name in sorted(set(IDS.values())) for line in generator.id(name)],
        "Structs": [line for each in api.structs for line in generator.struct(each)],
        "Options": [line for each in api.structs if short(each.name) in OPTIONS for line in generator.options(each)],
        "Spellings": generator.spellings(),
        "Native": generator.natives(),
        "Raw": block("internal static unsafe class Raw", wrappers),
    }
    files = {f"{FOLDER}/src/Generated/{name}.g.cs": source(lines) for name, lines in parts.items()}
    files[f"{FOLDER}/tests/Layouts.g.cs"] = source(generator.layouts(), "Wend.Tests")
    uses = {each.name: rf"\b(Raw\.{pascal(each.name)}|Native\.{each.name})\b" for each in api.functions}
    return Binding(files, [f"{FOLDER}/src/**/*.cs"], uses, LEFT_OUT)
