"""Converts between Python's values and the C API's. ctypes would wrap an integer around, or cut a string short."""

import ctypes
import math
import operator
import os
from collections.abc import Sequence
from typing import Any

import numpy
from numpy.typing import DTypeLike, NDArray

from . import _structs as c
from .errors import InvalidInputError
from .geometry import Box, Floats, IntVector, Vector

PathLike = str | os.PathLike[str]


def integer(value: int, name: str, low: int = -(2**31), high: int = 2**31 - 1) -> int:
    try:
        number = operator.index(value)
    except TypeError:
        raise TypeError(f"`{name}` must be an integer, not {value!r}") from None
    if not low <= number <= high:
        raise InvalidInputError(f"`{name}` must be from {low} to {high}, not {number}")
    return number


def unsigned(value: int, name: str) -> int:
    return integer(value, name, 0, 2**64 - 1)


def choice(value: str, names: Sequence[str], name: str) -> int:
    """The value of a C enum, whose `names` are in order."""
    if value not in names:
        raise InvalidInputError(f"`{name}` must be one of {', '.join(names)}, not {value!r}")
    return names.index(value)


def text(value: PathLike, name: str) -> bytes:
    encoded = os.fsencode(value)
    if b"\0" in encoded:
        raise InvalidInputError(f"`{name}` must not contain a null character")
    return encoded


def components(value: Vector, count: int, name: str) -> list[Any]:
    if numpy.shape(value) != (count,):
        raise InvalidInputError(f"`{name}` must be {count} numbers, not {value!r}")
    return list(value)


def vec3(value: Vector, name: str) -> Any:
    return c.Vec3(*components(value, 3, name))


def quat(value: Vector, name: str) -> Any:
    return c.Quat(*components(value, 4, name))


def int3(value: IntVector, name: str) -> Any:
    return c.Int3(*(integer(part, name) for part in components(value, 3, name)))


def color(value: IntVector) -> Any:
    return c.Color(*(integer(part, "color", 0, 255) for part in components(value, 3, "color")))


def box(value: Box) -> Any:
    low, high = value
    return c.Box(int3(low, "min"), int3(high, "max"))


def size_of(array: NDArray[Any]) -> Any:
    """The size of an array that is indexed by z, y and x."""
    return int3(array.shape[::-1], "shape")


def floats_of(vector: Any) -> Floats:
    """The components of a Vec3 or a Quat."""
    return numpy.frombuffer(vector, numpy.float64).copy()


def ints_of(vector: Any) -> tuple[int, int, int]:
    return (vector.x, vector.y, vector.z)


def view_of(address: int | None, dtype: DTypeLike, *shape: int) -> NDArray[Any]:
    """An array over the library's memory. Copy it before its owner is destroyed."""
    if not address:
        return numpy.zeros(shape, dtype)
    memory = (ctypes.c_char * (numpy.dtype(dtype).itemsize * math.prod(shape))).from_address(address)
    return numpy.frombuffer(memoryview(memory), dtype).reshape(shape)
