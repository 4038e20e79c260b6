"""Worlds. Every call waits for its work, so its result is there when it returns."""

import contextlib
import ctypes
import math
import os
import threading
import warnings
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import Any, Literal

import numpy
from numpy.typing import NDArray

from . import _convert as convert
from . import _structs as c
from ._convert import PathLike
from ._library import Function, Resource, array_output, lib, output, result_of, temporary, ticket
from .device import Device, default_device
from .errors import InvalidInputError
from .events import Events, _events_of
from .geometry import Box, IntVector, Shape, Sphere, Vector
from .materials import Material, MaterialFilter, Materials
from .meshes import MESH_METHODS, Mesh
from .movers import Body, Character, Emitter
from .pictures import DRAW_MODES, QUALITIES, Camera, Picture, _drawn, _read_color, _read_depth

# Material ids indexed by z, y and x, or the path of a MagicaVoxel file.
Model = NDArray[Any] | PathLike

SHAPES = ("sphere", "box")
EDIT_MODES = ("place", "erase", "paint")
# Python sees Ctrl-C only between calls into the library, so a long run is made of short ones.
_TICKS_PER_CALL = 60


@dataclass(frozen=True)
class EditReport:
    """The cells that an edit changed, by material. Air is not counted."""

    removed: dict[str, int]
    placed: dict[str, int]
    painted: int


@dataclass(frozen=True)
class RayHit:
    """`normal` is that of the face that the ray entered by. `body` and `character` are ids.

    A character has no material, so its `material` is "air".
    """

    cell: tuple[int, int, int]
    normal: tuple[int, int, int]
    distance: float
    material: str
    body: int | None
    character: int | None


class World(Resource):
    """Cells, bodies and characters on a device. `load` and `create` make one."""

    def __init__(self, device: Device, handle: int) -> None:
        super().__init__(handle, lib.scree_world_destroy)
        self.device = device
        self.materials = Materials(handle)
        # Held while a list is copied that the library would reuse for another thread's call.
        self._list_lock = threading.Lock()

    def __repr__(self) -> str:
        return f"<scree.World {self.bounds}, tick {self.tick}>" if self._finalizer.alive else "<scree.World, closed>"

    @property
    def bounds(self) -> Box:
        """For an endless world, those of its window of live cells."""
        box = output(lib.scree_world_get_info, self._id).bounds
        return Box(convert.ints_of(box.min), convert.ints_of(box.max))

    @property
    def tick(self) -> int:
        return int(output(lib.scree_world_get_info, self._id).tick)

    @property
    def seed(self) -> int:
        return int(output(lib.scree_world_get_info, self._id).seed)

    def save(self, path: PathLike) -> None:
        """Writes a .scree file, from which `load` resumes exactly."""
        if not os.fspath(path).lower().endswith(".scree"):
            raise InvalidInputError(f"{path}: the name of a save must end in .scree")
        self._wait(lib.scree_world_save, convert.text(path, "path"))
        self._pass_on_warnings()

    def _wait(self, queue: Function, *arguments: object) -> None:
        with ticket(queue, self._id, *arguments) as work:
            lib.scree_ticket_wait(work)

    def _pass_on_warnings(self) -> None:
        while True:
            with self._list_lock:
                line = output(lib.scree_world_take_warning, self._id)
            if line is None:
                return
            warnings.warn(line.decode(errors="replace"), RuntimeWarning, stacklevel=3)

    # Time

    def step(self, ticks: int = 1) -> None:
        """Runs ticks of everything. 60 are a second."""
        for part in _parts_of(convert.unsigned(ticks, "ticks")):
            self._wait(lib.scree_world_step, part)
        self._pass_on_warnings()

    def run_until_rest(self, limit: int) -> bool:
        """Runs ticks until all is at rest, but at most `limit`, and tells whether it is."""
        parts = _parts_of(convert.unsigned(limit, "limit"))
        at_rest = any(output(lib.scree_world_run_until_rest, self._id, part) for part in parts)
        self._pass_on_warnings()
        return at_rest

    def set_wind(self, wind: Vector) -> None:
        """The wind carries gases. It is in cells a second."""
        lib.scree_world_set_wind(self._id, convert.vec3(wind, "wind"))

    def set_collapse(self, collapse: bool) -> None:
        """Whether a solid that is cut off from its support falls."""
        lib.scree_world_set_collapse(self._id, collapse)

    # Edits. `only` names the materials whose cells may change.

    def place(
        self, shape: Shape, material: Material, *, color: IntVector | None = None, only: MaterialFilter = None
    ) -> EditReport:
        """Fills a shape with a material, in its own color or an sRGB one."""
        return self._change(lib.scree_world_edit, self._edit_desc("place", shape, only, material, color))

    def pour(self, shape: Shape, material: Material) -> EditReport:
        """Fills only the air in a shape."""
        return self.place(shape, material, only="air")

    def erase(self, shape: Shape, *, only: MaterialFilter = None) -> EditReport:
        return self._change(lib.scree_world_edit, self._edit_desc("erase", shape, only))

    def paint(self, shape: Shape, color: IntVector, *, only: MaterialFilter = None) -> EditReport:
        return self._change(lib.scree_world_edit, self._edit_desc("paint", shape, only, color=color))

    def explode(self, center: Vector, radius: float = 12, *, only: MaterialFilter = None) -> EditReport:
        desc = lib.scree_default_explosion_desc()
        desc.center, desc.radius, desc.filter = convert.vec3(center, "center"), radius, self.materials._to_set(only)
        return self._change(lib.scree_world_explode, desc)

    def stamp(
        self, model: Model, at: IntVector = (0, 0, 0), *, quarter_turns: int = 0, only: MaterialFilter = None
    ) -> EditReport:
        """Copies a model's cells, but for its air, with its low corner at `at`. It is turned about y first."""
        desc = lib.scree_default_stamp_desc()
        desc.at, desc.filter = convert.int3(at, "at"), self.materials._to_set(only)
        desc.quarter_turns = convert.integer(quarter_turns, "quarter_turns")
        with self._model(model) as desc.model:
            return self._change(lib.scree_world_stamp, desc)

    def add_emitter(
        self,
        shape: Shape,
        material: Material,
        *,
        every: int = 4,
        start: int = 0,
        stop: int | None = None,
        only: MaterialFilter = "air",
    ) -> Emitter:
        """Pours every few ticks, from the world's tick `start` up to `stop`. A drain places air over `only`."""
        desc = lib.scree_default_emitter_desc()
        desc.edit = self._edit_desc("place", shape, only, material)
        desc.every, desc.start = convert.unsigned(every, "every"), convert.unsigned(start, "start")
        if stop is not None:
            desc.stop = convert.unsigned(stop, "stop")
        return Emitter(self, output(lib.scree_emitter_create, self._id, desc))

    def _edit_desc(
        self, mode: str, shape: Shape, only: MaterialFilter, material: Material = 0, color: IntVector | None = None
    ) -> Any:
        desc = lib.scree_default_edit_desc()
        if isinstance(shape, Box):
            desc.shape, desc.box = SHAPES.index("box"), convert.box(shape)
        elif isinstance(shape, Sphere):
            desc.center, desc.radius = convert.vec3(shape.center, "center"), shape.radius
        else:
            raise TypeError(f"`shape` must be a scree.Box or a scree.Sphere, not {shape!r}")
        desc.mode = EDIT_MODES.index(mode)
        desc.material, desc.filter = self.materials._to_id(material), self.materials._to_set(only)
        if color is not None:
            desc.has_color, desc.color = True, convert.color(color)
        return desc

    def _change(self, queue: Function, desc: Any) -> EditReport:
        report = result_of(lib.scree_ticket_get_edit_report, queue, self._id, desc)
        by_name = self.materials._by_name
        return EditReport(by_name(report.removed), by_name(report.placed), report.painted)

    def _model(self, model: Model) -> contextlib.AbstractContextManager[int]:
        desc = lib.scree_default_model_desc()
        if isinstance(model, str | os.PathLike):
            desc.vox_path = convert.text(model, "model")
        else:
            ids = numpy.asarray(model)
            if ids.ndim != 3 or ids.size == 0 or ids.dtype.kind not in "iu" or ids.min() < 0 or ids.max() > 255:
                raise InvalidInputError("a model must be a .vox file, or a 3D array of integers from 0 to 255")
            # The description holds the array, which keeps it alive.
            desc.array = numpy.ascontiguousarray(ids, numpy.uint8)
            desc.cells, desc.size = desc.array.ctypes.data, convert.size_of(ids)
        return temporary(lib.scree_model_destroy, lib.scree_model_create, self._id, desc)

    # Queries

    def cells(self, box: Box | None = None) -> NDArray[numpy.uint8]:
        """Material ids, indexed by z, y and x.

        With no box they are the whole world's, as in a .npy export: bodies, flying cells and smooth terrain are in
        them. A box reads only the grid, which is quicker.
        """
        if box is None:
            reading = ticket(lib.scree_world_export_cells, self._id)
        else:
            reading = ticket(lib.scree_world_read_cells, self._id, convert.box(box))
        with reading as work:
            read = output(lib.scree_ticket_get_cells, work)
            x, y, z = (high - low for low, high in zip(convert.ints_of(read.box.min), convert.ints_of(read.box.max)))
            return convert.view_of(read.materials, numpy.uint8, z, y, x).copy()

    def count(self, box: Box | None = None) -> dict[str, int]:
        """The number of cells of each material but air, in the grid or in flight. Bodies are not counted."""
        part = None if box is None else convert.box(box)
        counts = result_of(lib.scree_ticket_get_counts, lib.scree_world_count_cells, self._id, part)
        return self.materials._by_name(counts.materials)

    def cast_ray(
        self, origin: Vector, direction: Vector, max_distance: float = math.inf, *, only: MaterialFilter = None
    ) -> RayHit | None:
        """The first cell, body or character on a ray. It passes through smooth terrain."""
        ray = c.Ray(convert.vec3(origin, "origin"), convert.vec3(direction, "direction"), max_distance)
        with ticket(lib.scree_world_cast_rays, self._id, ray, 1, self.materials._to_set(only)) as work:
            (hit,) = array_output(lib.scree_ticket_get_ray_hits, work)
            if not hit.hit:
                return None
            cell, normal = convert.ints_of(hit.cell), convert.ints_of(hit.normal)
            name = self.materials.name(hit.material)
            return RayHit(cell, normal, hit.distance, name, hit.body or None, hit.character or None)

    def state_hash(self) -> int:
        """A hash of all that a tick reads. Two worlds with equal hashes stay equal under equal calls."""
        return int(result_of(lib.scree_ticket_get_hash, lib.scree_world_hash_state, self._id))

    # Bodies, characters and events

    def add_body(
        self,
        model: Model,
        position: Vector,
        *,
        rotation: Vector = (0, 0, 0, 1),
        velocity: Vector = (0, 0, 0),
        angular_velocity: Vector = (0, 0, 0),
        density: float = 0,
        kinematic: bool = False,
    ) -> Body:
        """Adds a rigid body with its center at `position`. A density of 0 takes it from the materials."""
        desc = lib.scree_default_body_desc()
        desc.position, desc.rotation = convert.vec3(position, "position"), convert.quat(rotation, "rotation")
        desc.linear_velocity = convert.vec3(velocity, "velocity")
        desc.angular_velocity = convert.vec3(angular_velocity, "angular_velocity")
        desc.density, desc.kinematic = density, kinematic
        with self._model(model) as desc.model:
            return Body(self, output(lib.scree_body_create, self._id, desc))

    def bodies(self) -> list[Body]:
        """All bodies, pieces that broke off included, oldest first."""
        with self._list_lock:
            return [Body(self, id) for id in array_output(lib.scree_world_get_bodies, self._id)]

    def add_character(
        self,
        position: Vector,
        *,
        height: float = 14,
        radius: float = 2,
        speed: float = 32,
        step_height: float = 3,
        jump_height: float = 8,
        figure: PathLike | None = None,
    ) -> Character:
        """Adds a character with its feet at `position`. `figure` is a .vox file."""
        desc = lib.scree_default_character_desc()
        desc.position = convert.vec3(position, "position")
        desc.height, desc.radius, desc.speed = height, radius, speed
        desc.step_height, desc.jump_height = step_height, jump_height
        desc.vox_path = None if figure is None else convert.text(figure, "figure")
        return Character(self, output(lib.scree_character_create, self._id, desc))

    def characters(self) -> list[Character]:
        with self._list_lock:
            return [Character(self, id) for id in array_output(lib.scree_world_get_characters, self._id)]

    def enable_events(
        self,
        *,
        reactions: bool = False,
        contacts: bool = False,
        pieces: bool = False,
        splashes: bool = False,
        touches: bool = False,
        sensors: Iterable[Box] = (),
    ) -> None:
        """Chooses what later ticks report, in place of any earlier choice."""
        desc = lib.scree_default_event_desc()
        desc.reactions, desc.contacts, desc.pieces = reactions, contacts, pieces
        desc.splashes, desc.touches = splashes, touches
        boxes = [convert.box(sensor) for sensor in sensors]
        desc.sensors, desc.sensor_count = (c.Box * len(boxes))(*boxes), len(boxes)
        lib.scree_world_enable_events(self._id, desc)

    def take_events(self) -> Events:
        """The events since the last call. Only the last 600 ticks that had any are kept."""
        with self._list_lock:
            return _events_of(output(lib.scree_world_take_events, self._id), self.materials)

    # Pictures and meshes

    def camera(self, aspect: float = 16 / 9) -> Camera:
        """The player's or the scene's camera, or else one that frames the cells in a picture of this aspect."""
        own = output(lib.scree_world_get_camera, self._id, float(aspect))
        position, look_at, up = map(convert.floats_of, (own.position, own.look_at, own.up))
        return Camera(position, look_at, up, own.fov_degrees, own.orthographic_height)

    def render(
        self,
        width: int = 640,
        height: int = 360,
        *,
        camera: Camera | None = None,
        samples: int = 4,
        quality: Literal["low", "medium", "high"] = "medium",
        path_traced: bool = False,
        hour: float | None = None,
        exposure: float = 0,
        transparent: bool = False,
    ) -> Picture:
        """Draws a picture of uint8, height x width x 3. A transparent one has no sky, and adds alpha.

        `hour` wraps around at 24.
        """
        draw = lib.scree_default_draw_desc()
        draw.mode = DRAW_MODES.index("path_traced" if path_traced else "still")
        draw.samples, draw.quality = convert.integer(samples, "samples"), convert.choice(quality, QUALITIES, "quality")
        draw.exposure, draw.transparent = exposure, transparent
        if hour is not None:
            draw.hour = hour % 24
        with _drawn(self.device._id, self._id, width, height, camera, draw) as renderer:
            return _read_color(renderer, 4 if transparent else 3)

    def render_depth(
        self, width: int = 640, height: int = 360, *, camera: Camera | None = None
    ) -> NDArray[numpy.float32]:
        """Each pixel's distance along the camera's axis, in cells, as height x width. It is infinite for sky."""
        draw = lib.scree_default_draw_desc()
        draw.mode, draw.samples, draw.quality = DRAW_MODES.index("still"), 1, QUALITIES.index("low")
        with _drawn(self.device._id, self._id, width, height, camera, draw) as renderer:
            return _read_depth(renderer)

    def mesh(
        self, method: Literal["greedy", "cubes", "smooth"] = "greedy", *, colors: bool = True, inner_faces: bool = True
    ) -> Mesh:
        """Meshes the cells, bodies, characters and smooth terrain. `inner_faces` are those behind glass and liquids."""
        desc = lib.scree_default_mesh_desc()
        desc.method, desc.colors, desc.inner_faces = convert.choice(method, MESH_METHODS, "method"), colors, inner_faces
        return Mesh(self.device, output(lib.scree_world_mesh, self._id, desc))


def _parts_of(ticks: int) -> Iterator[int]:
    """There is at least one part, so that even no ticks reach the library and its checks."""
    return (min(ticks - done, _TICKS_PER_CALL) for done in range(0, max(ticks, 1), _TICKS_PER_CALL))


def load(
    input: PathLike,
    *,
    overrides: Sequence[str] = (),
    region: Box | None = None,
    room_to_play: bool = False,
    device: Device | None = None,
) -> World:
    """Loads a built-in scene by name, or a scene file, a save, a model, a mesh, a scan or a distance function.

    Each of `overrides` is "KEY=VALUE", as given to --set. `room_to_play` gives a bare model a margin and a floor.
    """
    desc = lib.scree_default_load_desc()
    desc.input, desc.room_to_play = convert.text(input, "input"), room_to_play
    texts = [convert.text(one, "overrides") for one in ([overrides] if isinstance(overrides, str) else overrides)]
    desc.overrides, desc.override_count = (ctypes.c_char_p * len(texts))(*texts), len(texts)
    if region is not None:
        desc.region = ctypes.pointer(convert.box(region))
    device = device or default_device()
    world = World(device, output(lib.scree_world_load, device._id, desc))
    world._pass_on_warnings()
    return world


def create(
    size: IntVector, *, seed: int = 0, collapse: bool = True, materials: str = "", device: Device | None = None
) -> World:
    """Creates a world of air, (x, y, z) cells large. `materials` has [[material]] and [[reaction]] tables in TOML."""
    desc = lib.scree_default_world_desc()
    desc.bounds.max, desc.seed, desc.collapse = convert.int3(size, "size"), convert.unsigned(seed, "seed"), collapse
    desc.materials_toml = convert.text(materials, "materials") or None
    device = device or default_device()
    return World(device, output(lib.scree_world_create, device._id, desc))
