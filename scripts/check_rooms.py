#!/usr/bin/env python3
"""Checks that each room includes only those before it, and that libraries stay in their rooms.

Usage: check_rooms.py [ROOT]
"""

import os
import re
import sys
from collections.abc import Iterator
from pathlib import Path

ROOMS = ["core", "io", "gpu", "world", "volume", "sdf", "sim", "terrain", "mesh", "stream", "physics", "grass",
         "render", "engine", "scene", "app"]
SUFFIXES = {".h", ".cpp", ".comp", ".glsl", ".vert", ".frag"}
INCLUDE = re.compile(r'\s*#\s*include\s*[<"]([^>"]+)[>"]')
COMMENT = re.compile(r"//.*")
VULKAN_CALL = re.compile(r"\bvk[A-Z]\w*\s*\(")
WINDOW_USE = re.compile(r"\bglfw[A-Z]\w*\s*\(|\bImGui(::|_Impl)|#\s*include.*(GLFW|imgui)")


def room_of(path: Path) -> str | None:
    """The room of a file given relative to the root, or None if it has none."""
    if path.parts[0] == "src":
        room = path.parts[1]
    elif path.parts[0] == "include":
        named = re.match(r"// Room: (\w+)", path.read_text(encoding="utf-8"))
        room = named[1] if named else ""
    else:
        return None
    return room if room in ROOMS else None


def resolve(path: Path, name: str) -> Path | None:
    """The project's file that an include names, or None for another library's."""
    for folder in (path.parent, Path("include"), Path("src")):
        if (folder / name).is_file():
            return Path(os.path.relpath(folder / name))
    generated = name.split("/")[0] in ROOMS
    return Path("src", name) if generated else None


def check_include(path: Path, room: str | None, included: Path) -> Iterator[str]:
    private = included.parts[0] == "src"
    if room is None:
        if private and not any(part.startswith("bench") for part in path.parts):
            yield f"{included} is private; programs use only public headers"
        return
    if private and path.parts[0] == "include":
        yield f"a public header includes the private {included}"
    other = room_of(included)
    if other is None or ROOMS.index(other) > ROOMS.index(room):
        yield f"room {room} may not include {included}, which is not in it or in a room before it"


def check_line(path: Path, room: str | None, line: str) -> Iterator[str]:
    include = INCLUDE.match(line)
    included = include and resolve(path, include[1])
    if included:
        yield from check_include(path, room, included)
    code = COMMENT.sub("", line)
    if "own_vulkan" in path.parts:
        return
    if room != "gpu" and VULKAN_CALL.search(code):
        yield "only src/gpu calls Vulkan"
    if path.parts[:2] != ("src", "app") and WINDOW_USE.search(code):
        yield "only src/app uses GLFW and ImGui"


def check_file(path: Path) -> Iterator[str]:
    room = room_of(path)
    if room is None and path.parts[0] in ("src", "include"):
        yield f"{path}:1: belongs to no room; a public header starts with '// Room: NAME'"
        return
    for number, line in enumerate(path.read_text(encoding="utf-8").splitlines(), 1):
        for problem in check_line(path, room, line):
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
