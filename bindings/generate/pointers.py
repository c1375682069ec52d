"""Works out what each pointer means, from the API's conventions and from tags in the comments.

The conventions:
- A pointer is written if it is not const. An array's length is the `count`, `capacity` or `size`
  that comes after it, and in a struct the count that is named for it.
- Options, queries, errors, threads and the `id` of something new may be NULL.
- What a call creates is the caller's. Any other result belongs to the first parameter if that is an
  object, and is otherwise static.

Tags state the rest, in a line of the comment on the function or the struct:

    @length NAME=EXPRESSION, ...    see Value.length; the result's name is `result`
    @optional NAME, ...
    @inout NAME, ...
    @keeps NAME, ...
    @fails negative                 for a count whose comment names no error

A pointer with a plural name and no length is refused, so that a new array cannot pass for one item.
"""

from __future__ import annotations

import re

from .model import Function, Struct, Value

Tags = dict[str, list[str]]

OPTIONAL = re.compile(r"options|query|error|threads|allocator|context|id")
CREATES = re.compile(r"_(create|load|parse|copy|from_costs|from_mesh)$")
#: Pointers that Wend or the game only hands back.
PASSED_ON = {"context", "job", "block"}
#: Plural names for one item.
SINGLE = {"options", "rules", "threads", "parts", "stats", "polygons", "events", "blocks", "warns", "canvas"}


class HeaderError(Exception):
    """A declaration that cannot be described."""


def apply_tags(owner: str, values: list[Value], tags: Tags, opaque: set[str]) -> None:
    """`opaque` has the types that a single pointer never points to an array of."""
    by_name = {value.name: value for value in values if value.pointers}
    for tag, words in tags.items():
        for word in words:
            name, _, expression = word.partition("=")
            if name not in by_name or tag not in ("length", "optional", "inout", "keeps"):
                raise HeaderError(f"{owner}: '@{tag} {word}' is not a tag on one of its pointers")
            value = by_name[name]
            value.length = expression or value.length
            value.optional |= tag == "optional"
            value.kept |= tag == "keeps"
            value.direction = "inout" if tag == "inout" else value.direction
    for value in by_name.values():
        if value.name.endswith("s") and value.name not in SINGLE and may_be_array(value, opaque) and not value.length:
            raise HeaderError(f"{owner}: give '{value.name}' a length, as bindings/generate/pointers.py explains")


def may_be_array(value: Value, opaque: set[str]) -> bool:
    if value.pointers == 2:
        return value.const and value.type != "void"
    return value.pointers == 1 and value.type != "char" and value.type not in opaque and value.name not in PASSED_ON


def counter_of(array: Value, others: list[Value]) -> str:
    """The count that is named for an array, such as `vertex_count` for `vertices`."""
    stems = (array.name, array.name.removesuffix("s"), array.name.replace("ices", "ex"))
    return next((other.name for other in others if other.name in [f"{stem}_count" for stem in stems]), "")


def describe_function(function: Function, tags: Tags, opaque: set[str], handles: set[str]) -> None:
    parameters, result = function.parameters, function.result
    for i, value in enumerate(parameters):
        value.optional = bool(value.pointers and OPTIONAL.fullmatch(value.name))
        if not may_be_array(value, opaque) and value.pointers < 2:
            continue
        is_read = (value.const and value.pointers == 1) or function.name.endswith("_destroy")
        value.direction = "in" if is_read else "out"
        value.optional &= value.name != "options" or is_read
        if value.name.endswith("s") and value.name not in SINGLE:
            counts = [p.name for p in parameters[i:] if p.name in ("count", "capacity", "size") and not p.pointers]
            value.length = counter_of(value, parameters) or next(iter(counts), "")
    apply_tags(function.name, [result, *parameters], {k: v for k, v in tags.items() if k != "fails"}, opaque)
    if function.name.endswith("_callback"):
        return

    first = parameters[0].name if parameters and parameters[0].type in handles else ""
    if result.pointers and CREATES.search(function.name):
        result.owner, function.fails, function.needs = "caller", "null", first
    elif result.pointers:
        result.owner = first or "static"
    elif (
        result.type == "wend_status"
        or "fails" in tags
        or (result.type in ("int32_t", "int64_t") and "WEND_ERROR" in function.doc)
    ):
        function.fails = "negative"


def describe_struct(struct: Struct, tags: Tags, opaque: set[str]) -> None:
    for value in struct.members:
        if may_be_array(value, opaque):
            value.length = counter_of(value, struct.members)
        # Zero is the default for each member, and NULL for an array needs a length of 0 or a tag.
        value.optional = bool(value.pointers and not value.length)
    apply_tags(struct.name, struct.members, tags, opaque)
    for word in tags.get("length", []):
        value = next(member for member in struct.members if member.name == word.partition("=")[0])
        value.optional = value.name in tags.get("optional", [])
