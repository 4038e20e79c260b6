"""Cameras and pictures."""

import contextlib
import ctypes
import tempfile
from collections.abc import Iterator
from pathlib import Path
from typing import Any, NamedTuple

import numpy
from numpy.typing import NDArray

from . import _convert as convert
from . import _structs as c
from ._library import lib, output, temporary, ticket
from .errors import InvalidInputError
from .geometry import Vector

DRAW_MODES = ("real_time", "still", "path_traced")
QUALITIES = ("auto", "low", "medium", "high")


class Camera(NamedTuple):
    """`fov` is vertical, in degrees. With `orthographic` above 0, the picture is that many cells high instead."""

    position: Vector
    look_at: Vector
    up: Vector = (0, 1, 0)
    fov: float = 60
    orthographic: float = 0


class Picture(numpy.ndarray[Any, numpy.dtype[numpy.uint8]]):
    """An array of sRGB bytes, height x width x channels, that shows as an image in a notebook."""

    def save(self, path: convert.PathLike) -> None:
        """Writes a PNG file."""
        encoded = convert.text(path, "path")
        if not encoded.lower().endswith(b".png"):
            raise InvalidInputError(f"{path}: the name of a picture must end in .png")
        if not self._is_image():
            raise InvalidInputError(f"an array of {self.dtype} with the shape {self.shape} is no picture")
        pixels = numpy.ascontiguousarray(numpy.atleast_3d(self))
        height, width, channels = pixels.shape
        lib.scree_write_png(encoded, pixels.ctypes.data, width, height, channels)

    def _is_image(self) -> bool:
        """A slice of a picture has this class too, whatever its shape."""
        has_pixels = self.ndim == 2 or (self.ndim == 3 and self.shape[2] in (1, 3, 4))
        return has_pixels and self.size > 0 and self.dtype == numpy.uint8

    def _repr_png_(self) -> bytes | None:
        if not self._is_image():
            return None
        with tempfile.TemporaryDirectory() as folder:
            path = Path(folder, "picture.png")
            self.save(path)
            return path.read_bytes()

    def __array_wrap__(self, array: Any, context: Any = None, return_scalar: bool = False) -> Any:
        """Arithmetic gives plain arrays, and sums give plain numbers."""
        return array[()] if array.ndim == 0 else array


@contextlib.contextmanager
def _drawn(device: int, world: int, width: int, height: int, camera: Camera | None, draw: Any) -> Iterator[int]:
    """Draws a world as a ScreeDrawDesc says, and gives the renderer that holds the picture."""
    if camera is not None:
        vectors = (convert.vec3(getattr(camera, name), name) for name in ("position", "look_at", "up"))
        draw.camera = ctypes.pointer(c.Camera(*vectors, camera.fov, camera.orthographic))
    size = lib.scree_default_renderer_desc()
    size.width, size.height = convert.integer(width, "width"), convert.integer(height, "height")
    with temporary(lib.scree_renderer_destroy, lib.scree_renderer_create, device, size) as renderer:
        lib.scree_renderer_draw(renderer, world, draw)
        yield renderer


def _read_color(renderer: int, channels: int) -> Picture:
    with ticket(lib.scree_renderer_read, renderer, False) as work:
        read = output(lib.scree_ticket_get_picture, work)
        return convert.view_of(read.rgba, numpy.uint8, read.height, read.width, 4)[..., :channels].copy().view(Picture)


def _read_depth(renderer: int) -> NDArray[numpy.float32]:
    with ticket(lib.scree_renderer_read, renderer, True) as work:
        read = output(lib.scree_ticket_get_picture, work)
        return convert.view_of(read.depth, numpy.float32, read.depth_height, read.depth_width).copy()
