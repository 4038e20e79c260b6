"""Loads the C library, declares the functions that the package calls, and owns ids."""

import contextlib
import ctypes
import sys
import weakref
from collections.abc import Callable, Iterator
from ctypes import POINTER, c_bool, c_char_p, c_double, c_int32, c_size_t, c_uint8, c_uint64, c_void_p
from pathlib import Path
from typing import Any, Self

from . import _structs as c
from . import errors

_FILE_NAME = {"win32": "scree_c.dll", "darwin": "libscree_c.dylib"}.get(sys.platform, "libscree_c.so")
try:
    lib = ctypes.CDLL(str(Path(__file__).with_name(_FILE_NAME)))
except OSError as error:
    raise ImportError(f"{error}. Use the package in build/python after ./run, or `pip install .`") from error

ERRORS: dict[int, type[errors.ScreeError]] = {
    2: errors.InvalidInputError,
    3: errors.InvalidIdError,
    4: errors.UnsupportedError,
    5: errors.FileError,
    6: errors.LockedError,
    7: errors.OutOfMemoryError,
    8: errors.DeviceError,
}

_ID = c_uint64
_ID_OUT = POINTER(c_uint64)

# The parameters of the functions that return a status, by their names less "scree_".
PARAMETERS: dict[str, list[Any]] = {
    "ticket_wait": [_ID],
    "ticket_destroy": [_ID],
    "ticket_get_edit_report": [_ID, POINTER(c.EditReport)],
    "ticket_get_cells": [_ID, POINTER(c.Cells)],
    "ticket_get_counts": [_ID, POINTER(c.Counts)],
    "ticket_get_ray_hits": [_ID, POINTER(POINTER(c.RayHit)), POINTER(c_size_t)],
    "ticket_get_hash": [_ID, POINTER(c_uint64)],
    "ticket_get_picture": [_ID, POINTER(c.Picture)],
    "device_create": [POINTER(c.DeviceDesc), _ID_OUT],
    "device_destroy": [_ID],
    "device_get_info": [_ID, POINTER(c.DeviceInfo)],
    "world_create": [_ID, POINTER(c.WorldDesc), _ID_OUT],
    "world_load": [_ID, POINTER(c.LoadDesc), _ID_OUT],
    "world_save": [_ID, c_char_p, _ID_OUT],
    "world_destroy": [_ID],
    "world_get_info": [_ID, POINTER(c.WorldInfo)],
    "world_take_warning": [_ID, POINTER(c_char_p)],
    "world_set_collapse": [_ID, c_bool],
    "world_set_wind": [_ID, c.Vec3],
    "world_step": [_ID, c_uint64, _ID_OUT],
    "world_run_until_rest": [_ID, c_uint64, POINTER(c_bool)],
    "world_find_material": [_ID, c_char_p, POINTER(c_uint8)],
    "world_get_material_name": [_ID, c_uint8, POINTER(c_char_p)],
    "world_edit": [_ID, POINTER(c.EditDesc), _ID_OUT],
    "world_explode": [_ID, POINTER(c.ExplosionDesc), _ID_OUT],
    "world_stamp": [_ID, POINTER(c.StampDesc), _ID_OUT],
    "world_read_cells": [_ID, c.Box, _ID_OUT],
    "world_export_cells": [_ID, _ID_OUT],
    "world_count_cells": [_ID, POINTER(c.Box), _ID_OUT],
    "world_cast_rays": [_ID, POINTER(c.Ray), c_size_t, POINTER(c.MaterialSet), _ID_OUT],
    "world_hash_state": [_ID, _ID_OUT],
    "world_get_bodies": [_ID, POINTER(POINTER(_ID)), POINTER(c_size_t)],
    "world_get_characters": [_ID, POINTER(POINTER(_ID)), POINTER(c_size_t)],
    "world_enable_events": [_ID, POINTER(c.EventDesc)],
    "world_take_events": [_ID, POINTER(c.Events)],
    "world_get_camera": [_ID, c_double, POINTER(c.Camera)],
    "world_mesh": [_ID, POINTER(c.MeshDesc), _ID_OUT],
    "model_create": [_ID, POINTER(c.ModelDesc), _ID_OUT],
    "model_destroy": [_ID],
    "emitter_create": [_ID, POINTER(c.EmitterDesc), _ID_OUT],
    "emitter_destroy": [_ID, _ID],
    "body_create": [_ID, POINTER(c.BodyDesc), _ID_OUT],
    "body_destroy": [_ID, _ID],
    "body_get_state": [_ID, _ID, POINTER(c.BodyState)],
    "body_set_transform": [_ID, _ID, c.Vec3, c.Quat],
    "body_set_velocity": [_ID, _ID, c.Vec3, c.Vec3],
    "body_apply_force": [_ID, _ID, c.Vec3, POINTER(c.Vec3)],
    "body_apply_impulse": [_ID, _ID, c.Vec3, POINTER(c.Vec3)],
    "character_create": [_ID, POINTER(c.CharacterDesc), _ID_OUT],
    "character_destroy": [_ID, _ID],
    "character_get_state": [_ID, _ID, POINTER(c.CharacterState)],
    "character_set_position": [_ID, _ID, c.Vec3],
    "character_walk_to": [_ID, _ID, c.Vec3],
    "character_chase": [_ID, _ID, _ID],
    "character_steer": [_ID, _ID, c.Steering],
    "renderer_create": [_ID, POINTER(c.RendererDesc), _ID_OUT],
    "renderer_destroy": [_ID],
    "renderer_draw": [_ID, _ID, POINTER(c.DrawDesc)],
    "renderer_read": [_ID, c_bool, _ID_OUT],
    "write_png": [c_char_p, c_void_p, c_int32, c_int32, c_int32],
    "marching_cubes": [_ID, POINTER(c.MarchingCubesDesc), _ID_OUT],
    "mesh_get_data": [_ID, POINTER(c.MeshData)],
    "mesh_write": [_ID, c_char_p],
    "mesh_destroy": [_ID],
}

# The results of the functions that have no parameters.
RESULTS: dict[str, Any] = {
    "last_error": c_char_p,
    "version": c_char_p,
    "default_device_desc": c.DeviceDesc,
    "default_world_desc": c.WorldDesc,
    "default_load_desc": c.LoadDesc,
    "default_model_desc": c.ModelDesc,
    "default_edit_desc": c.EditDesc,
    "default_explosion_desc": c.ExplosionDesc,
    "default_stamp_desc": c.StampDesc,
    "default_emitter_desc": c.EmitterDesc,
    "default_body_desc": c.BodyDesc,
    "default_character_desc": c.CharacterDesc,
    "default_event_desc": c.EventDesc,
    "default_renderer_desc": c.RendererDesc,
    "default_draw_desc": c.DrawDesc,
    "default_mesh_desc": c.MeshDesc,
    "default_marching_cubes_desc": c.MarchingCubesDesc,
}


def _raise_on_error(status: int, *_: object) -> None:
    if status != 0:
        raise ERRORS.get(status, errors.ScreeError)(lib.scree_last_error().decode(errors="replace"))


def _declare() -> None:
    for name, parameters in PARAMETERS.items():
        function = getattr(lib, f"scree_{name}")
        function.argtypes = parameters
        function.errcheck = _raise_on_error
    for name, result in RESULTS.items():
        getattr(lib, f"scree_{name}").restype = result


_declare()

Function = Callable[..., object]


def output(function: Function, *arguments: object) -> Any:
    """Calls a function whose last parameter is an output, and returns that: a struct, or a plain value."""
    declared: Any = function
    result = declared.argtypes[-1]._type_()
    function(*arguments, result)
    return result if isinstance(result, ctypes.Structure) else result.value


def array_output(function: Function, *arguments: object) -> list[Any]:
    """Calls a function whose last parameters are an array and its count. Structs stay in the library's memory."""
    declared: Any = function
    items, count = declared.argtypes[-2]._type_(), c_size_t()
    function(*arguments, items, count)
    return list(items[: count.value])


@contextlib.contextmanager
def temporary(destroy: Function, create: Function, *arguments: object) -> Iterator[int]:
    """Gives the id that `create` makes, for the length of a `with` block."""
    made = output(create, *arguments)
    try:
        yield made
    finally:
        destroy(made)


def ticket(queue: Function, *arguments: object) -> contextlib.AbstractContextManager[int]:
    return temporary(lib.scree_ticket_destroy, queue, *arguments)


def result_of(get: Function, queue: Function, *arguments: object) -> Any:
    """Queues work, and waits for a result that has no pointers."""
    with ticket(queue, *arguments) as work:
        return output(get, work)


def _destroy_if_alive(destroy: Function, handle: int) -> None:
    # Closing a device has destroyed all that was on it.
    with contextlib.suppress(errors.InvalidIdError):
        destroy(handle)


class Resource:
    """Owns an object of the library, until `close`, the end of a `with` block, or garbage collection."""

    def __init__(self, handle: int, destroy: Function) -> None:
        self._id = handle
        self._finalizer = weakref.finalize(self, _destroy_if_alive, destroy, handle)

    def close(self) -> None:
        """Frees the object now. Using it afterwards raises InvalidIdError."""
        self._finalizer()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def __reduce__(self) -> str:
        raise TypeError(f"a {type(self).__name__} cannot be copied or pickled; save it to a file instead")
