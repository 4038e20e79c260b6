"""Meshes of worlds, and marching cubes on arrays."""

import math
from typing import Any

import numpy
from numpy.typing import ArrayLike, NDArray

from . import _convert as convert
from . import _structs as c
from ._library import Resource, lib, output, temporary
from .device import Device, default_device
from .errors import InvalidInputError
from .geometry import Floats, Vector

MESH_METHODS = ("greedy", "cubes", "smooth")
SAMPLE_TYPES = ("float32", "uint8", "int16", "uint16")


class Mesh(Resource):
    """Triangles, in cells. The arrays are copies: changing them does not change what `save` writes."""

    vertices: NDArray[numpy.float32]  # V x 3, relative to `origin`.
    faces: NDArray[numpy.uint32]  # F x 3, counterclockwise seen from outside.
    normals: NDArray[numpy.float32] | None  # V x 3, or None if the faces are flat.
    colors: NDArray[numpy.uint8] | None  # F x 3, in sRGB.
    origin: Floats  # 0, unless the mesh lies so far out that floats would lose precision.

    def __init__(self, device: Device, handle: int) -> None:
        super().__init__(handle, lib.scree_mesh_destroy)
        self._device = device
        data = output(lib.scree_mesh_get_data, handle)
        self.vertices = _rows(data.positions, numpy.float32, data.vertex_count).copy()
        self.faces = _rows(data.indices, numpy.uint32, data.triangle_count).copy()
        self.normals = _rows(data.normals, numpy.float32, data.vertex_count).copy() if data.normals else None
        self.colors = _rows(data.colors, numpy.uint8, data.triangle_count).copy() if data.colors else None
        self.origin = convert.floats_of(data.origin)

    def save(self, path: convert.PathLike) -> None:
        """Writes a .glb, .obj, .ply or .stl file, as the extension says. That of a scan has the scan's real size."""
        lib.scree_mesh_write(self._id, convert.text(path, "path"))

    def __repr__(self) -> str:
        return f"<scree.Mesh of {len(self.vertices)} vertices and {len(self.faces)} triangles>"


def _rows(address: int | None, dtype: type[numpy.generic], count: int) -> NDArray[Any]:
    return convert.view_of(address, dtype, count, 3)


def _checked_volume(volume: ArrayLike) -> NDArray[Any]:
    samples = numpy.asarray(volume)
    if samples.ndim != 3 or min(samples.shape) < 2:
        raise InvalidInputError(f"the array must have three axes of 2 or more samples, not the shape {samples.shape}")
    if samples.dtype.kind not in "biuf":
        raise InvalidInputError(f"the array must hold real numbers, not {samples.dtype}")
    return samples


def _for_library(samples: NDArray[Any], level: float) -> tuple[NDArray[Any], float]:
    """The array in C order, in a type that the library takes, and the level in it. It is copied only if it must be."""
    name = "uint8" if samples.dtype == bool else samples.dtype.name
    if name in SAMPLE_TYPES:
        return numpy.require(samples, name, ["C_CONTIGUOUS", "ALIGNED"]), level
    # A float32 is most precise near 0, so the level goes there.
    offset = level if math.isfinite(level) else 0
    shifted = numpy.empty(samples.shape, numpy.float32)
    numpy.subtract(samples, offset, out=shifted, dtype=numpy.float64, casting="unsafe")
    return shifted, level - offset


def _finite_range(samples: NDArray[Any]) -> tuple[float, float]:
    values = samples[numpy.isfinite(samples)] if samples.dtype.kind == "f" else samples
    if values.size == 0:
        raise InvalidInputError("the array has no finite sample")
    return float(values.min()), float(values.max())


def marching_cubes(
    volume: ArrayLike, level: float | None = None, *, spacing: Vector = (1, 1, 1), device: Device | None = None
) -> tuple[NDArray[numpy.float32], NDArray[numpy.int32], NDArray[numpy.float32]]:
    """Finds the surface of a 3D array at `level`, by default midway between its extremes, as scikit-image does.

    Returns vertices (V x 3), faces (F x 3) and unit normals (V x 3), with axes in the array's order. The normals point
    toward lower values, and the faces are clockwise seen from there. The surface is open at the array's border.
    """
    given = _checked_volume(volume)
    level = sum(_finite_range(given)) / 2 if level is None else float(level)
    steps = numpy.array(convert.components(spacing, 3, "spacing"), float)
    if not numpy.isfinite(steps).all() or (steps <= 0).any():
        raise InvalidInputError(f"`spacing` must be three finite numbers above 0, not {spacing!r}")
    desc = lib.scree_default_marching_cubes_desc()
    samples, desc.level = _for_library(given, level)
    desc.samples = samples.ctypes.data
    desc.type = SAMPLE_TYPES.index(samples.dtype.name)
    desc.size = convert.size_of(samples)
    # The library's x, which runs fastest, is the array's last axis.
    desc.steps[:] = [c.Vec3(*step) for step in numpy.diag(steps)[::-1]]

    with temporary(lib.scree_mesh_destroy, lib.scree_marching_cubes, (device or default_device())._id, desc) as mesh:
        data = output(lib.scree_mesh_get_data, mesh)
        if data.triangle_count == 0:
            low, high = _finite_range(given)
            raise InvalidInputError(f"there is no surface at {level:g}; the samples are from {low:g} to {high:g}")
        # scikit-image winds its faces the other way.
        faces = _rows(data.indices, numpy.int32, data.triangle_count)[:, ::-1].copy()
        vertices = _rows(data.positions, numpy.float32, data.vertex_count).copy()
        return vertices, faces, _rows(data.normals, numpy.float32, data.vertex_count).copy()
