#!/usr/bin/env bash
# Builds and runs the C example against the Scree that is installed under the given prefix, with no C++ compiler enabled.
set -euo pipefail
root=$(dirname "$(dirname "$(readlink -f "$0")")")
prefix=$(readlink -f "${1:?give the prefix of an installed Scree}")
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cd "$work"

cp "$root/examples/first_program.c" .
cat >CMakeLists.txt <<'CMAKE'
cmake_minimum_required(VERSION 3.22)
project(game LANGUAGES C)
find_package(scree REQUIRED COMPONENTS c)
add_executable(game first_program.c)
target_link_libraries(game PRIVATE scree::c)
CMAKE
cmake -S . -B built -G Ninja -DCMAKE_PREFIX_PATH="$prefix" >/dev/null
cmake --build built >log || { tail -n 20 log && exit 1; }
[[ $(built/game) == "2176 cells of sand, 6400 of water"* && -s pond.png ]] || { echo "The C library does not pour." && exit 1; }
