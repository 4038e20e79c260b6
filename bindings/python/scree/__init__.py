"""Scree, a GPU voxel engine, with NumPy arrays in and out.

    world = scree.load("dam")
    world.pour(scree.Sphere((140, 90, 150), 8), "sand")
    world.step(30)
    world.render(640, 360).save("dam.png")
"""

from ._library import lib as _lib
from .device import Device
from .errors import (
    DeviceError,
    FileError,
    InvalidIdError,
    InvalidInputError,
    LockedError,
    OutOfMemoryError,
    ScreeError,
    UnsupportedError,
)
from .events import ContactEvent, Events, PieceEvent, ReactionEvent, SplashEvent, TouchEvent
from .geometry import Box, Sphere
from .materials import Materials
from .meshes import Mesh, marching_cubes
from .movers import PLAYER_ID, Body, Character, Emitter
from .pictures import Camera, Picture
from .world import EditReport, RayHit, World, create, load

__version__: str = _lib.scree_version().decode()

__all__ = [
    "PLAYER_ID", "Body", "Box", "Camera", "Character", "ContactEvent", "Device", "DeviceError", "EditReport", "Emitter",
    "Events", "FileError", "InvalidIdError", "InvalidInputError", "LockedError", "Materials", "Mesh",
    "OutOfMemoryError", "Picture", "PieceEvent", "RayHit", "ReactionEvent", "ScreeError", "Sphere", "SplashEvent",
    "TouchEvent", "UnsupportedError", "World", "create", "load", "marching_cubes",
]
