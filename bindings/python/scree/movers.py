"""Rigid bodies and characters. Each object names one in a world, and reads its present state."""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any

from . import _convert as convert
from . import _structs as c
from ._library import Function, lib, output
from .errors import InvalidInputError
from .geometry import Floats, Vector

if TYPE_CHECKING:
    from .world import World

# The id of a scene's player, in events and for Character.chase.
PLAYER_ID = 2**64 - 1
PATH_STATUSES = ("idle", "searching", "walking", "arrived", "no_way")


@dataclass(frozen=True)
class Emitter:
    """An edit that repeats as the world ticks."""

    world: World = field(repr=False)
    id: int

    def remove(self) -> None:
        lib.scree_emitter_destroy(self.world._id, self.id)


@dataclass(frozen=True)
class Body:
    """A rigid body. Velocities are in cells, or radians, a second."""

    world: World = field(repr=False)
    id: int

    def _state(self) -> Any:
        return output(lib.scree_body_get_state, self.world._id, self.id)

    @property
    def position(self) -> Floats:
        """The center of its tight box."""
        return convert.floats_of(self._state().position)

    @property
    def rotation(self) -> Floats:
        """A quaternion, as (x, y, z, w)."""
        return convert.floats_of(self._state().rotation)

    @property
    def velocity(self) -> Floats:
        return convert.floats_of(self._state().linear_velocity)

    @property
    def angular_velocity(self) -> Floats:
        return convert.floats_of(self._state().angular_velocity)

    @property
    def mass(self) -> float:
        """In kg."""
        return float(self._state().mass)

    @property
    def asleep(self) -> bool:
        return bool(self._state().asleep)

    def teleport(self, position: Vector, rotation: Vector | None = None) -> None:
        turn = self._state().rotation if rotation is None else convert.quat(rotation, "rotation")
        lib.scree_body_set_transform(self.world._id, self.id, convert.vec3(position, "position"), turn)

    def set_velocity(self, linear: Vector, angular: Vector | None = None) -> None:
        spin = self._state().angular_velocity if angular is None else convert.vec3(angular, "angular")
        lib.scree_body_set_velocity(self.world._id, self.id, convert.vec3(linear, "linear"), spin)

    def apply_force(self, force: Vector, point: Vector | None = None) -> None:
        """Pushes through the next tick, at a point or else the center of mass. 1 kg weighs 78.48."""
        self._push(lib.scree_body_apply_force, convert.vec3(force, "force"), point)

    def apply_impulse(self, impulse: Vector, point: Vector | None = None) -> None:
        """Changes the velocity at once. The impulse is in kg cells/s."""
        self._push(lib.scree_body_apply_impulse, convert.vec3(impulse, "impulse"), point)

    def _push(self, apply: Function, push: Any, point: Vector | None) -> None:
        apply(self.world._id, self.id, push, None if point is None else convert.vec3(point, "point"))

    def remove(self) -> None:
        lib.scree_body_destroy(self.world._id, self.id)


@dataclass(frozen=True)
class Character:
    """An upright cylinder that walks. Each of its orders, `walk_to`, `chase` and `steer`, holds until the next."""

    world: World = field(repr=False)
    id: int

    def _state(self) -> Any:
        return output(lib.scree_character_get_state, self.world._id, self.id)

    @property
    def position(self) -> Floats:
        """The point between its feet."""
        return convert.floats_of(self._state().position)

    @property
    def velocity(self) -> Floats:
        return convert.floats_of(self._state().velocity)

    @property
    def on_ground(self) -> bool:
        return bool(self._state().on_ground)

    @property
    def path_status(self) -> str:
        """One of "idle", "searching", "walking", "arrived" and "no_way"."""
        return PATH_STATUSES[int(self._state().path_status)]

    def teleport(self, position: Vector) -> None:
        lib.scree_character_set_position(self.world._id, self.id, convert.vec3(position, "position"))

    def walk_to(self, goal: Vector) -> None:
        """It finds its own way, and waits if there is none."""
        lib.scree_character_walk_to(self.world._id, self.id, convert.vec3(goal, "goal"))

    def chase(self, target: Character | int) -> None:
        """Follows another character, given as itself or its id, or PLAYER_ID."""
        if isinstance(target, Character):
            if target.world is not self.world:
                raise InvalidInputError("the character to chase is in another world")
            target = target.id
        lib.scree_character_chase(self.world._id, self.id, convert.unsigned(target, "target"))

    def steer(self, yaw: float, forward: float = 1, right: float = 0, *, run: bool = False, jump: bool = False) -> None:
        """`yaw` is in radians: 0 is toward -z, and a quarter turn toward +x. `forward` and `right` are from -1 to 1."""
        lib.scree_character_steer(self.world._id, self.id, c.Steering(yaw, forward, right, run, jump))

    def remove(self) -> None:
        lib.scree_character_destroy(self.world._id, self.id)
