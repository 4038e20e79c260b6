"""What ticks report. `body` and `character` are ids, of which one is None."""

from dataclasses import dataclass
from typing import Any

from ._convert import floats_of
from .geometry import Floats
from .materials import Materials


@dataclass(frozen=True)
class ReactionEvent:
    """The cells of one region, 64 cells a side, that a reaction or a decay has changed in one way."""

    tick: int
    before: str
    after: str
    count: int
    center: Floats


@dataclass(frozen=True)
class ContactEvent:
    """The hardest blow that a body or a character has taken in a tick. `normal` is the way that it was pushed."""

    tick: int
    body: int | None
    character: int | None
    point: Floats
    normal: Floats
    impulse: float
    speed: float


@dataclass(frozen=True)
class PieceEvent:
    """A body has broken off the world, or off another body."""

    tick: int
    body: int
    position: Floats
    mass: float


@dataclass(frozen=True)
class SplashEvent:
    """A body or a character has fallen into a liquid."""

    tick: int
    body: int | None
    character: int | None
    position: Floats
    speed: float


@dataclass(frozen=True)
class TouchEvent:
    """The materials within a cell of a character, or inside the sensor with this index."""

    tick: int
    character: int | None
    sensor: int | None
    materials: frozenset[str]


@dataclass(frozen=True)
class Events:
    """Each list has the oldest first. If `overflowed`, a tick had over 2,048 of one kind, and some are missing."""

    reactions: list[ReactionEvent]
    contacts: list[ContactEvent]
    pieces: list[PieceEvent]
    splashes: list[SplashEvent]
    touches: list[TouchEvent]
    overflowed: bool


def _events_of(lists: Any, materials: Materials) -> Events:
    """Copies a ScreeEvents."""
    return Events(
        reactions=[
            ReactionEvent(e.tick, materials.name(e.before), materials.name(e.after), e.count, floats_of(e.center))
            for e in lists.reactions[: lists.reaction_count]
        ],
        contacts=[
            ContactEvent(
                e.tick, e.body or None, e.character or None, floats_of(e.point), floats_of(e.normal), e.impulse, e.speed
            )
            for e in lists.contacts[: lists.contact_count]
        ],
        pieces=[PieceEvent(e.tick, e.body, floats_of(e.position), e.mass) for e in lists.pieces[: lists.piece_count]],
        splashes=[
            SplashEvent(e.tick, e.body or None, e.character or None, floats_of(e.position), e.speed)
            for e in lists.splashes[: lists.splash_count]
        ],
        touches=[
            TouchEvent(e.tick, e.character or None, None if e.character else e.sensor, materials._names_in(e.materials))
            for e in lists.touches[: lists.touch_count]
        ],
        overflowed=lists.overflowed,
    )
