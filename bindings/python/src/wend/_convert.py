"""Values on their way to C and back. What does not fit is refused, and never truncated."""

from __future__ import annotations

import ctypes
import difflib
import math
import numbers
import operator
import os
import reprlib
from collections.abc import Hashable, Iterable, Mapping, Set, Sized
from typing import Any, Generic, TypeAlias, TypeVar

import numpy as np
from numpy.typing import NDArray

from . import _c as c
from . import _native
from .errors import ArgumentError, LimitError
from .types import MAX_THREADS

Bytes: TypeAlias = bytes | bytearray | memoryview
FileName: TypeAlias = str | os.PathLike[str]
#: A result, with the bytes of its points and of its steps.
PathCopy: TypeAlias = tuple[c.wend_path, bytes, bytes]
Name = TypeVar("Name", bound=str)

#: What C has for infinity.
FLT_MAX = float(np.finfo(np.float32).max)
INT32 = (-(2**31), 2**31 - 1)


def _layout(struct: Any) -> np.dtype[Any]:
    """A struct as a NumPy record, in which a place or a vector is a row of three."""
    rows = {c.wend_place: (np.int32, 3), c.wend_vec: (np.float64, 3)}
    members = {name: rows.get(kind, kind) for name, kind in struct._fields_ if not name.startswith("reserved")}
    offsets = [getattr(struct, name).offset for name in members]
    return np.dtype(
        {
            "names": list(members),
            "formats": list(members.values()),
            "offsets": offsets,
            "itemsize": ctypes.sizeof(struct),
        }
    )


POSE = _layout(c.wend_pose)


def hint(word: object, known: Iterable[str]) -> str:
    """The end of a message about an unknown name."""
    names = list(known)
    near = difflib.get_close_matches(str(word), names, 1)
    return f"did you mean {near[0]!r}?" if near else f"the choices are {', '.join(names)}"


class Choices(Generic[Name]):
    """The names of an enum, or of bits that combine."""

    def __init__(self, label: str, numbers: dict[Name, int], are_flags: bool) -> None:
        self.label, self.numbers, self.are_flags = label, numbers, are_flags
        self.names = {number: name for name, number in numbers.items()}

    def number(self, value: Any) -> int:
        result = 0
        are_several = self.are_flags and isinstance(value, Iterable) and not isinstance(value, str)
        names: Iterable[Any] = value if are_several else (value,)
        for name in names:
            if not isinstance(name, Hashable):
                raise TypeError(f"{self.label} must be a string, not {name!r}: {hint('', self.numbers)}")
            if name not in self.numbers:
                raise ArgumentError(f"unknown {self.label} {name!r}: {hint(name, self.numbers)}")
            result |= self.numbers[name]
        return result

    def members(self, bits: int) -> frozenset[Name]:
        return frozenset(name for bit, name in self.names.items() if bits & bit and bit.bit_count() == 1)


def integer(value: Any, name: str, low: int, high: int) -> int:
    try:
        number = operator.index(value)
    except TypeError:
        raise TypeError(f"{name} must be a whole number, not {value!r}") from None
    if not low <= number <= high:
        raise ArgumentError(f"{name} must be from {low} to {high}, not {number}")
    return number


def real(value: Any, name: str) -> float:
    if not isinstance(value, (float, int, numbers.Real)):
        raise TypeError(f"{name} must be a number, not {value!r}")
    try:
        return float(value)
    except OverflowError:
        raise ArgumentError(f"{name} is too large for a float") from None


def read_real(value: float) -> float:
    return math.inf if value >= FLT_MAX else value


def read_reals(values: NDArray[np.float64]) -> NDArray[np.float64]:
    _native.mark_infinite(values.ctypes.data, values.size)
    return values


def boolean(value: Any, name: str) -> bool:
    if getattr(value, "ndim", 0) or value not in (False, True):
        raise TypeError(f"{name} must be True or False, not {value!r}")
    return bool(value)


def text(value: Any, name: str) -> bytes:
    if not isinstance(value, str):
        raise TypeError(f"{name} must be a string, not {value!r}")
    if "\0" in value:
        raise ArgumentError(f"{name} must not hold a NUL character")
    return value.encode(errors="surrogateescape")


def read_text(value: bytes) -> str:
    return value.decode(errors="surrogateescape")


def file_name(value: FileName) -> bytes:
    encoded = os.fsencode(value)
    if b"\0" in encoded:
        raise ArgumentError("the name of a file must not hold a NUL character")
    return encoded


def as_bytes(value: Bytes) -> bytes:
    try:
        return value if type(value) is bytes else memoryview(value).tobytes()
    except TypeError:
        advice = "; wend.Level(name) reads a file" if isinstance(value, str | os.PathLike) else ""
        raise TypeError(f"expected bytes, not {reprlib.repr(value)}{advice}") from None


def function(value: Any, name: str) -> None:
    """Refuses a bad callback when it is given, as it may be called much later. None is no callback."""
    if value is not None and not callable(value):
        raise TypeError(f"{name} must be a function, not {type(value).__name__}")


def is_ordered(value: Any) -> bool:
    """Whether it can stand for a tuple. A set or a dict would unpack, but into the wrong numbers."""
    return isinstance(value, Iterable) and not isinstance(value, str | bytes | bytearray | Set | Mapping)


def exactly(values: Any, count: int, name: str) -> tuple[Any, ...]:
    if not is_ordered(values):
        raise TypeError(f"{name} must be a sequence of {count} items, not {values!r}")
    items = tuple(values)
    if len(items) != count:
        raise ArgumentError(f"{name} must have {count} items, not {len(items)}")
    return items


def cell_size(value: Any) -> c.wend_vec:
    sides = [real(each, "cell_size") for each in (value if is_ordered(value) else (value,))]
    if not 1 <= len(sides) <= 3 or 0 in sides:
        raise ArgumentError(f"cell_size must be up to three numbers above 0, not {value!r}")
    return c.wend_vec(*sides)


def tile_key(value: Any) -> c.wend_tile_key:
    return c.wend_tile_key(*(integer(each, "a tile's x or y", *INT32) for each in exactly(value, 2, "a tile's key")))


def threads(value: Any) -> c.wend_threads:
    count = integer(value, "threads", 1, MAX_THREADS)
    return c.wend_threads(_native.PARALLEL_FOR, count, count) if count > 1 else c.wend_threads()


def length(items: Sized) -> int:
    if len(items) > INT32[1] and not isinstance(items, bytes):
        raise LimitError(f"{len(items)} items are too many for one call")
    return len(items)


def array(values: Any, dtype: Any, name: str, shape: tuple[int | None, ...]) -> NDArray[Any]:
    """A packed copy, which no other thread can change while C reads it. None in `shape` is any length."""
    is_sequence = hasattr(values, "__getitem__") or hasattr(values, "__array__") or not isinstance(values, Iterable)
    if isinstance(values, np.ndarray) and np.any(getattr(values, "mask", False)):
        raise ArgumentError(f"{name} has masked items; say what they stand for, as with .filled(math.inf)")
    # NumPy makes floats of a list that mixes its uint64 with Python's int, which would round large ids.
    keeps_objects = dtype is np.uint64 and not isinstance(values, np.ndarray)
    items = values if is_sequence else list(values)
    try:
        given = np.asarray(items, object if keeps_objects else None)
    except ValueError:
        raise ArgumentError(f"{name} must have rows of the same length") from None
    if given.shape == (0,) and shape[0] is None:
        given = given.reshape([side or 0 for side in shape])
    if given.ndim != len(shape) or any(side not in (None, has) for side, has in zip(shape, given.shape, strict=True)):
        raise ArgumentError(_wrong_shape(name, shape, given.shape))
    is_whole = np.issubdtype(dtype, np.integer)
    if given.dtype.kind == "O":
        limits = (int(np.iinfo(dtype).min), int(np.iinfo(dtype).max)) if is_whole else None
        items = [integer(each, name, *limits) if limits else real(each, name) for each in given.flat]
        return np.array(items, dtype).reshape(given.shape)
    if given.dtype.kind not in "biuf":
        raise TypeError(f"{name} must hold numbers, not {given.dtype}")
    with np.errstate(all="ignore"):
        result = np.array(given, dtype, order="C")
    if is_whole and not np.can_cast(given.dtype, dtype) and not np.array_equal(result, given):
        raise ArgumentError(f"{name} must hold whole numbers from {np.iinfo(dtype).min} to {np.iinfo(dtype).max}")
    return result


def _wrong_shape(name: str, wanted: tuple[int | None, ...], given: tuple[int, ...]) -> str:
    if not any(wanted):
        return f"{name} must be an array of {len(wanted)} dimension{'s' * (len(wanted) > 1)}, not of the shape {given}"
    message = f"{name} must have the shape {str(wanted).replace('None', 'n')}, not {given}"
    if given == wanted[::-1]:
        return f"{message}: arrays are indexed {'[y, x]' if len(wanted) == 2 else '[z, y, x]'}, so try its .T"
    return message


_read_memory = ctypes.pythonapi["PyBytes_FromStringAndSize"]
_read_memory.restype, _read_memory.argtypes = ctypes.py_object, (ctypes.c_void_p, ctypes.c_ssize_t)
_PLACE_SIZE, _STEP_SIZE = ctypes.sizeof(c.wend_place), ctypes.sizeof(c.wend_step)


def copy_path(path: c.wend_path) -> PathCopy:
    count = path.count
    return path, _read_memory(path.points, count * _PLACE_SIZE), _read_memory(path.steps, count * _STEP_SIZE)


def copy_items(struct: Any, address: int | None, count: int) -> Any:
    return (struct * count).from_buffer_copy(_read_memory(address, count * ctypes.sizeof(struct)))
