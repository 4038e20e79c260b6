"""The exceptions, one for each status of the C API."""


class ScreeError(Exception):
    """The base of all errors that the engine reports."""


class InvalidInputError(ScreeError, ValueError):
    """An argument or a file's content is wrong, damaged or past a limit."""


class InvalidIdError(ScreeError, LookupError):
    """The world, body or other object has been closed or removed."""


class UnsupportedError(ScreeError):
    """This build, or this machine, lacks something."""


class FileError(ScreeError, OSError):
    """The system cannot read or write a file."""


class LockedError(FileError):
    """Another process is writing the file."""


class OutOfMemoryError(ScreeError, MemoryError):
    """The memory budget, the device or the host has too little. Smaller work may still succeed."""


class DeviceError(ScreeError):
    """The device has failed, and all that is on it is lost."""
