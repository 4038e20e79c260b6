"""A world's materials."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Any

from . import _convert as convert
from . import _structs as c
from ._library import lib, output

# A material's name, in any letter case, or its id.
Material = str | int
# One material, several, or None for all.
MaterialFilter = Material | Iterable[Material] | None


class Materials(Mapping[str, int]):
    """The ids of a world's materials, by name."""

    def __init__(self, world: int) -> None:
        self._world = world
        names = {id: output(lib.scree_world_get_material_name, world, id) for id in range(c.MATERIAL_COUNT)}
        self._names: dict[int, str] = {id: name.decode() for id, name in names.items() if name is not None}
        self._ids = {name: id for id, name in self._names.items()}

    def __getitem__(self, name: str) -> int:
        return self._ids[name]

    def __iter__(self) -> Iterator[str]:
        return iter(self._ids)

    def __len__(self) -> int:
        return len(self._ids)

    def __repr__(self) -> str:
        return repr(self._ids)

    def name(self, id: int) -> str:
        """The name of the material with this id."""
        return self._names[id]

    def _to_id(self, material: Material) -> int:
        if isinstance(material, str):
            return int(output(lib.scree_world_find_material, self._world, convert.text(material, "material")))
        return convert.integer(material, "material", 0, c.MATERIAL_COUNT - 1)

    def _to_set(self, materials: MaterialFilter) -> Any:
        if materials is None:
            materials = range(c.MATERIAL_COUNT)
        elif isinstance(materials, str) or not isinstance(materials, Iterable):
            materials = [materials]
        members = c.MaterialSet()
        for id in map(self._to_id, materials):
            members.words[id // 64] |= 1 << id % 64
        return members

    def _names_in(self, members: Any) -> frozenset[str]:
        return frozenset(name for id, name in self._names.items() if members.words[id // 64] >> id % 64 & 1)

    def _by_name(self, counts: Sequence[int]) -> dict[str, int]:
        return {name: counts[id] for id, name in self._names.items() if counts[id] > 0}
