"""The C API as data: what api.json holds, and what each language's generator is given.

Sizes and offsets have a value for each of headers.TARGETS. `doc` is the declaration's comment.
"""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import Literal


@dataclass
class Value:
    """A parameter, a function's result, or a member of a struct."""

    name: str
    #: With no `const`, `*` or `[]`: a C type such as int32_t, or a name that the Api defines.
    type: str
    #: How many `*` it has. A callback has one.
    pointers: int = 0
    const: bool = False
    #: For a pointer parameter to anything but a handle or a callback: who writes what it points to.
    direction: Literal["in", "out", "inout"] = "in"
    #: For a pointer to an array: how many items it has, or bytes for `void`. It is a C expression
    #: over the other parameters or members, in which cells(B) counts the cells of a box or a map,
    #: and sum(A) adds up an array. A `char` pointer has none: it is UTF-8 that ends in a NUL.
    length: str = ""
    #: The pointer may be NULL, even where `length` is not 0.
    optional: bool = False
    #: Wend keeps the pointer after the call, so a callback and its context have to outlive the
    #: object that got them. For a handle, see Handle.
    kept: bool = False
    #: For a result that is a pointer, and for arrays that a result points to: "caller" frees it with
    #: its type's `destroy`, "static" lasts for ever, and anything else names the parameter that owns it.
    owner: str = ""
    #: For a member that is an array in place: its count of items on each target.
    count: dict[str, int] = field(default_factory=dict)
    #: For a member.
    offset: dict[str, int] = field(default_factory=dict)
    doc: str = ""

    @property
    def reserved(self) -> bool:
        """A member that has to stay zero."""
        return self.name.startswith("reserved")


@dataclass
class Function:
    """A function that a library exports, or the type of a callback."""

    name: str
    header: str
    doc: str
    result: Value
    parameters: list[Value]
    #: "wend" or "wend-io".
    library: str = "wend"
    #: How it fails: with a "negative" result, which is a wend_status; with "null"; or "never".
    fails: Literal["negative", "null", "never"] = "never"
    #: For a result that the caller owns: the parameter whose map it cannot be used without.
    needs: str = ""


@dataclass
class Handle:
    """An opaque type.

    Apart from a mover, which its map frees, an object may be destroyed before or after any other.
    It must not be used once its map is gone. One that a `kept` pointer names may be destroyed early,
    as its `destroy` says, except for the overlay of a request in a queue.
    """

    name: str
    header: str
    doc: str
    destroy: str
    #: The function that gives the message of its last failure, if it has one.
    error: str = ""


@dataclass
class Struct:
    name: str
    header: str
    doc: str
    size: dict[str, int]
    members: list[Value]
    #: For one that a function can give to the caller to own.
    destroy: str = ""


@dataclass
class Constant:
    name: str
    header: str
    doc: str
    value: int | float | str
    #: For a member of an Enum: its name in lower case, with no prefix, such as "blocked_start".
    short: str = ""


@dataclass
class Enum:
    """A typedef of an integer. One with no members, such as wend_id, is only a name."""

    name: str
    header: str
    doc: str
    type: str
    members: list[Constant]
    #: Its members are bits, which combine.
    flags: bool = False


@dataclass
class Api:
    """Each list is in an order in which C could declare it."""

    version: str
    #: What each header's opening comment says.
    headers: dict[str, str]
    #: Macros, and the members of enums that have no type.
    constants: list[Constant]
    enums: list[Enum]
    handles: list[Handle]
    #: One that is declared in a struct is named for it, such as wend_canvas_line.
    callbacks: list[Function]
    structs: list[Struct]
    functions: list[Function]


@dataclass
class Binding:
    """What a language's generator returns from `generate(api)`. Paths start at the project's root."""

    #: The raw layer: each file's text.
    files: dict[str, str]
    #: Globs of the layer that is written by hand.
    sources: list[str]
    #: For each function, a regular expression that matches where those sources use it.
    uses: dict[str, str]
    #: The functions that they do not use, each with the reason.
    left_out: dict[str, str]
