#!/usr/bin/env bash
# Proves each way of getting Scree, from outside the checkout, by pouring sand and drawing it. It needs build/ built.
# FetchContent takes what is committed.
set -euo pipefail
root=$(dirname "$(dirname "$(readlink -f "$0")")")
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cd "$work"

pours() { [[ $("$1") == "2176 cells of sand, 6400 of water" && -s pond.png ]] && rm pond.png; }

# Uses the program and the library under a prefix.
prove() {
    "$1/bin/scree" simulate dam --ticks 5 -o dam.scree >/dev/null
    "$1/bin/scree" render dam.scree -o dam.png --resolution 64x36 --antialias 1 --preset low
    if grep -rl "$root" "$1/include" "$1"/lib*/cmake; then return 1; fi
    rm -rf game
    cmake -S "$1/share/doc/scree/examples" -B game -G Ninja -DCMAKE_PREFIX_PATH="$1" >/dev/null
    cmake --build game --target "${@:2}" >/dev/null
    pours game/first_program
}

echo "cmake --install, and find_package"
cmake --install "$root/build" --prefix "$work/prefix" >/dev/null
prove "$work/prefix" all
# The examples leave out those with a window if the package defines no scree::app.
[[ -x game/maze && -x game/own_vulkan ]] || { echo "find_package(scree) gave no scree::app." && exit 1; }

echo "The C library, from a project without C++"
"$root/scripts/check_c_project.sh" "$work/prefix"

echo "A shared library, without GLFW and Dear ImGui"
"$root/scripts/check_headless.sh" "$work/prefix"

echo "The .deb"
cpack --config "$root/build/CPackConfig.cmake" -B deb >/dev/null
apt-get --simulate install ./deb/scree_*.deb >/dev/null
dpkg --extract deb/scree_*.deb unpacked
prove "$work/unpacked/usr" first_program

echo "FetchContent"
mkdir fetching
cp "$root/examples/first_program.cpp" fetching
cat >fetching/CMakeLists.txt <<CMAKE
cmake_minimum_required(VERSION 3.22)
project(game LANGUAGES CXX)
include(FetchContent)
FetchContent_Declare(scree GIT_REPOSITORY file://$root GIT_TAG $(git -C "$root" rev-parse HEAD))
FetchContent_MakeAvailable(scree)
add_executable(game first_program.cpp)
target_link_libraries(game PRIVATE scree::scree)
CMAKE
cmake -S fetching -B fetched -G Ninja -DSCREE_HEAVY_FORMATS=OFF >/dev/null
cmake --build fetched --target game >/dev/null
pours fetched/game
