"""Fills C's structs from keywords, by the generated tables of their members."""

from __future__ import annotations

import ctypes
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from typing import Any, NamedTuple, TypeAlias

import numpy as np

from . import _convert as convert
from ._claims import Claim, handle_of
from ._spaces import Space
from .errors import ArgumentError

Options: TypeAlias = Mapping[str, Any]


class Checked(NamedTuple):
    """A value for a hidden member, whose type and length the package has seen to."""

    value: Any


@dataclass(frozen=True, slots=True)
class Member:
    convert: Callable[[Any, Claim], Any]
    #: The member that holds this one, such as `rules`.
    inner: str = ""
    #: It takes only a Checked value.
    hidden: bool = False
    pointer: bool = False
    #: The members that get the length of this one, and that turn it on.
    count: str = ""
    switch: str = ""
    #: What C needs for an explicit zero, or None if it would take that for the default.
    zero: float | None = 0
    read: Callable[[Any, Space], Any] | None = None


class Table(NamedTuple):
    struct: Any
    members: dict[str, Member]


def address_of(value: Any) -> int | None:
    """Where the contents of an array, bytes or a struct lie, or the code of a callback."""
    if value is None or isinstance(value, int):
        return value
    if isinstance(value, np.ndarray):
        return int(value.ctypes.data)
    if isinstance(value, ctypes.Structure | ctypes.Array):
        return ctypes.addressof(value)
    if isinstance(value, bytes):
        value = ctypes.c_char_p(value)
    # ctypes.cast would tie the value into a reference cycle.
    return ctypes.c_void_p.from_buffer_copy(value).value


def handle(value: object, kind: str, claim: Claim, is_changed: bool) -> int:
    """Adds one of the user's objects to a claim, and gives its address."""
    found = handle_of(value, kind)
    if is_changed:
        claim.writes += (found,)
    elif found not in claim.reads:
        claim.reads += (found,)
    return found.address


def handles(values: Iterable[object], kind: str, claim: Claim) -> Any:
    return np.array([handle(each, kind, claim, False) for each in values], np.uintp)


def pack(table: Table, options: Options, claim: Claim, struct: Any = None) -> Any:
    """The struct for some options. The claim gets the objects that they name, and keeps what it points to."""
    struct = table.struct() if struct is None else struct
    for name, value in options.items():
        member = table.members.get(name)
        if member is None or member.hidden != isinstance(value, Checked):
            known = [key for key, each in table.members.items() if not each.hidden]
            raise TypeError(f"unknown option {name!r}: {convert.hint(name, known)}")
        value = value.value if member.hidden else value
        if value is None:
            continue
        value = member.convert(value, claim)
        target = getattr(struct, member.inner) if member.inner else struct
        if member.count:
            setattr(target, member.count, convert.length(value))
        if member.switch:
            setattr(target, member.switch, True)
        if member.pointer:
            claim.kept += (value,)
            value = address_of(value)
        elif member.zero != 0 and value == 0:
            if member.zero is None:
                raise ArgumentError(f"{name} cannot be 0; leave it out, or give None, for the default")
            value = member.zero
        setattr(target, name, value)
    return struct


def pack_all(table: Table, items: Iterable[Options], claim: Claim) -> Any:
    listed = list(items)
    structs = (table.struct * len(listed))()
    for options, struct in zip(listed, structs, strict=True):
        pack(table, options, claim, struct)
    return structs


def unpack(table: Table, struct: Any, space: Space) -> dict[str, Any]:
    """The options that would make this struct. Objects are given as their addresses."""
    result = {}
    for name, member in table.members.items():
        value = getattr(getattr(struct, member.inner) if member.inner else struct, name)
        if member.hidden or (member.zero != 0 and value == 0):
            continue
        if member.zero and value == member.zero:
            value = 0
        result[name] = member.read(value, space) if member.read else value
    return result


def refuse_zero_radius(rules: Options) -> None:
    """Among floors C takes a radius of 0 for the default."""
    if rules.get("radius") == 0:
        raise ArgumentError("radius cannot be 0 on a mesh with floors; leave it out, or give None, for the default")


def required(value: object, name: str) -> Checked:
    """A hidden member that has no default."""
    if value is None:
        raise TypeError(f"{name} cannot be None")
    return Checked(value)
