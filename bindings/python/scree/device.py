"""Vulkan devices."""

import functools

from . import _convert as convert
from ._library import Resource, lib, output


class Device(Resource):
    """One Vulkan device. Closing it closes its worlds too.

    `name` is part of a device's name, or its index; by default the best is picked. `budget_bytes` is the most device
    memory to allocate; 0 is three quarters of it.
    """

    def __init__(self, name: str | int = "", budget_bytes: int = 0) -> None:
        desc = lib.scree_default_device_desc()
        desc.name = convert.text(str(name) if isinstance(name, int) else name, "name")
        desc.budget_bytes = convert.unsigned(budget_bytes, "budget_bytes")
        super().__init__(output(lib.scree_device_create, desc), lib.scree_device_destroy)
        info = output(lib.scree_device_get_info, self._id)
        self.name: str = info.name.decode()
        self.software: bool = info.software

    def __repr__(self) -> str:
        return f"<scree.Device {self.name}>"


@functools.cache
def default_device() -> Device:
    """The device of all calls that are given none. It is opened at the first such call."""
    return Device()
