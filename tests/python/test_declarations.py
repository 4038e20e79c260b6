"""The package repeats parts of scree_c.h for ctypes. A C compiler checks that the two agree."""

import ctypes
import os
import subprocess
import unittest
from pathlib import Path

from scree import _library, _structs, meshes, movers, pictures, world

INCLUDE = Path(__file__).resolve().parents[2] / "include"
SCALARS = {
    ctypes.c_bool: "bool",
    ctypes.c_uint8: "uint8_t",
    ctypes.c_int32: "int32_t",
    ctypes.c_uint32: "uint32_t",
    ctypes.c_uint64: "uint64_t",
    ctypes.c_double: "double",
    ctypes.c_char_p: "const char*",
    ctypes.c_void_p: "void*",
}


def c_type(kind):
    if kind in SCALARS:
        return SCALARS[kind]
    return f"Scree{kind.__name__}" if issubclass(kind, ctypes.Structure) else f"{c_type(kind._type_)}*"


def layout_claims():
    for struct in vars(_structs).values():
        if isinstance(struct, type) and hasattr(struct, "_fields_"):
            name = c_type(struct)
            yield f"sizeof({name}) == {ctypes.sizeof(struct)}"
            for field, kind in struct._fields_:
                yield f"offsetof({name}, {field}) == {getattr(struct, field).offset}"
                yield f"sizeof((({name}*)0)->{field}) == {ctypes.sizeof(kind)}"


def enum_claims():
    for prefix, names in (
        ("SHAPE", world.SHAPES),
        ("EDIT", world.EDIT_MODES),
        ("PATH", movers.PATH_STATUSES),
        ("DRAW", pictures.DRAW_MODES),
        ("QUALITY", pictures.QUALITIES),
        ("MESH", meshes.MESH_METHODS),
        ("SAMPLE", meshes.SAMPLE_TYPES),
    ):
        yield from (f"SCREE_{prefix}_{name.upper()} == {value}" for value, name in enumerate(names))
    for value, error in _library.ERRORS.items():
        name = "".join(f"_{letter}" if letter.isupper() else letter for letter in error.__name__.removesuffix("Error"))
        yield f"SCREE_ERROR{name.upper()} == {value}"


def calls():
    """A function for each of the library's, which passes it arguments of the declared types."""
    for name, kinds in _library.PARAMETERS.items():
        parameters = ", ".join(f"{c_type(kind)} p{i}" for i, kind in enumerate(kinds))
        # ctypes knows no const, so a pointer to a pointer is passed without its type.
        casts = ["(void*)" if c_type(kind).endswith("**") else "" for kind in kinds]
        arguments = ", ".join(f"{cast}p{i}" for i, cast in enumerate(casts))
        yield f"int call_{name}({parameters}) {{ return scree_{name}({arguments}); }}"
    for name, kind in _library.RESULTS.items():
        yield f"{c_type(kind)} call_{name}(void) {{ return scree_{name}(); }}"


class Declarations(unittest.TestCase):
    def test_agree_with_the_header(self):
        claims = [f'_Static_assert({claim}, "{claim}");' for claim in (*layout_claims(), *enum_claims())]
        source = "\n".join(["#include <scree/scree_c.h>", *claims, *calls()])
        command = [os.environ.get("CC", "cc"), "-fsyntax-only", "-Wconversion", "-Werror", "-I", INCLUDE, "-xc", "-"]
        compiled = subprocess.run(command, input=source, capture_output=True, text=True, check=False)
        self.assertEqual(compiled.returncode, 0, compiled.stderr)
