#!/usr/bin/env python3
"""Checks that each module includes only those before it, and that libraries stay in their modules.

Usage: check_modules.py [ROOT]
"""

import os
import re
import sys
from collections.abc import Iterator
from pathlib import Path

MODULES = ["core", "platform", "material", "formats", "gpu", "voxel", "sim", "worldgen", "mesh", "scan", "smooth",
           "sdf", "persist", "stream", "physics", "render", "engine", "scene", "c_api", "app"]
SUFFIXES = {".h", ".c", ".cpp", ".comp", ".glsl", ".vert", ".frag"}
INCLUDE = re.compile(r'\s*#\s*include\s*[<"]([^>"]+)[>"]')
COMMENT = re.compile(r"//.*")
VULKAN_CALL = re.compile(r"\bvk[A-Z]\w*\s*\(")
WINDOW_USE = re.compile(r"\bglfw[A-Z]\w*\s*\(|\bImGui(::|_Impl)|#\s*include.*(GLFW|imgui)")


def module_of(path: Path) -> str | None:
    """The module of a file given relative to the root, or None if it has none."""
    if path.parts[0] == "src":
        module = path.parts[1]
    elif path.parts[0] == "include":
        named = re.match(r"// Module: (\w+)", path.read_text(encoding="utf-8"))
        module = named[1] if named else ""
    else:
        return None
    return module if module in MODULES else None


def resolve(path: Path, name: str) -> Path | None:
    """The project's file that an include names, or None for another library's."""
    for folder in (path.parent, Path("include"), Path("src")):
        if (folder / name).is_file():
            return Path(os.path.relpath(folder / name))
    generated = name.split("/")[0] in MODULES
    return Path("src", name) if generated else None


def check_include(path: Path, module: str | None, included: Path) -> Iterator[str]:
    private = included.parts[0] == "src"
    if module is None:
        if private and "bench" not in path.parts:
            yield f"{included} is private; programs use only public headers"
        return
    if private and path.parts[0] == "include":
        yield f"a public header includes the private {included}"
    if private and module == "c_api" and included.parts[1] != module:
        yield f"{included} is private; the C API uses only public headers"
    other = module_of(included)
    if other is None or MODULES.index(other) > MODULES.index(module):
        yield f"module {module} may not include {included}, which is not in it or in a module before it"


def check_line(path: Path, module: str | None, line: str) -> Iterator[str]:
    include = INCLUDE.match(line)
    included = include and resolve(path, include[1])
    if included:
        yield from check_include(path, module, included)
    code = COMMENT.sub("", line)
    if "own_vulkan" in path.parts:
        return
    if module != "gpu" and VULKAN_CALL.search(code):
        yield "only src/gpu calls Vulkan"
    if path.parts[:2] != ("src", "app") and WINDOW_USE.search(code):
        yield "only src/app uses GLFW and ImGui"


def check_file(path: Path) -> Iterator[str]:
    module = module_of(path)
    if module is None and path.parts[0] in ("src", "include"):
        yield f"{path}:1: belongs to no module; a public header starts with '// Module: NAME'"
        return
    for number, line in enumerate(path.read_text(encoding="utf-8").splitlines(), 1):
        for problem in check_line(path, module, line):
            yield f"{path}:{number}: {problem}"


def main() -> int:
    os.chdir(sys.argv[1] if len(sys.argv) > 1 else Path(__file__).resolve().parent.parent)
    files = [path for folder in ("include", "src", "apps", "examples") for path in Path(folder).rglob("*")]
    problems = [problem for path in sorted(files) if path.suffix in SUFFIXES for problem in check_file(path)]
    for problem in problems:
        print(problem, file=sys.stderr)
    return 1 if problems else 0


if __name__ == "__main__":
    sys.exit(main())
