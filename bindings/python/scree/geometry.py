"""Shapes, in cells. Space is right-handed with y up, and a point is (x, y, z)."""

from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy
from numpy.typing import NDArray

Vector = Sequence[float] | NDArray[Any]
IntVector = Sequence[int] | NDArray[Any]


class Box(NamedTuple):
    """The cells from `min`, included, to `max`, excluded."""

    min: IntVector
    max: IntVector


class Sphere(NamedTuple):
    """The cells whose centers are at most `radius` from `center`."""

    center: Vector
    radius: float


Shape = Box | Sphere
Floats = NDArray[numpy.float64]
