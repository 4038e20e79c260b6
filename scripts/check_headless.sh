#!/usr/bin/env bash
# Uses the Scree that is installed under the given prefix as a plug-in would, on a system without GLFW and Dear ImGui.
set -euo pipefail
root=$(dirname "$(dirname "$(readlink -f "$0")")")
prefix=$(readlink -f "${1:?give the prefix of an installed Scree}")
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cd "$work"

mkdir source pkgconfig
cp "$root/examples/first_program.cpp" source
touch source/empty.cpp
cat >source/CMakeLists.txt <<'CMAKE'
cmake_minimum_required(VERSION 3.24)
project(plugin LANGUAGES C CXX)
find_package(scree REQUIRED ${COMPONENTS})
if(TARGET scree::app)
    message(FATAL_ERROR "GLFW and Dear ImGui are not hidden")
endif()
# With the whole archive, every object must be position-independent. The library holds main() too.
add_library(plugin SHARED first_program.cpp)
target_link_libraries(plugin PRIVATE $<LINK_LIBRARY:WHOLE_ARCHIVE,scree::scree>)
target_link_options(plugin PRIVATE LINKER:--no-undefined)
add_executable(host empty.cpp)
target_link_libraries(host PRIVATE plugin)
CMAKE

IFS=: read -ra folders < <(pkg-config --variable pc_path pkg-config)
for folder in "${folders[@]}"; do
    [[ ! -d $folder ]] || find "$folder" -name '*.pc' ! -name imgui.pc ! -name glfw3.pc -exec cp --no-clobber -t pkgconfig {} + || true
done
configure() {
    PKG_CONFIG_PATH='' PKG_CONFIG_LIBDIR=$work/pkgconfig cmake -S source -G Ninja -DCMAKE_PREFIX_PATH="$prefix" "$@" >/dev/null
}

configure -B built -DCMAKE_DISABLE_FIND_PACKAGE_glfw3=ON
cmake --build built >log || { tail -n 20 log && exit 1; }
[[ $(built/host) == "2176 cells of sand, 6400 of water" ]] || { echo "The shared library does not pour." && exit 1; }

# Only Dear ImGui is hidden here.
if configure -B refused -DCOMPONENTS=app 2>log || ! grep -q libimgui-dev log; then
    echo "Asking for the component app should fail and name the remedy: $(cat log)"
    exit 1
fi
