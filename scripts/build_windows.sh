#!/usr/bin/env bash
# Cross-builds Scree with Debian's MinGW, and writes build-windows/scree-VERSION-windows-x64.zip. It holds the program,
# the C library with its header, and the licences. Arguments are CMake options.
set -euo pipefail
root=$(dirname "$(dirname "$(readlink -f "$0")")")
# shellcheck source=scripts/setup.sh
source "$root/scripts/setup.sh"
build=$root/build-windows/scree
prefix=$root/build-windows/libraries/prefix

install_packages build windows
"$root/scripts/windows/build_libraries.sh"

# What the static libraries need in turn, which CMake does not know. These end every link.
indirect=(ijg8 ijg12 ijg16 dcmtkcharls jpeg zstd deflate z gdi32 iphlpapi netapi32 ws2_32)
cmake -S "$root" --preset default -B "$build" --toolchain "$root/scripts/windows/toolchain.cmake" --log-level=WARNING \
    -DCMAKE_CXX_STANDARD_LIBRARIES="-L\"$prefix/lib\" ${indirect[*]/#/-l}" -DSCREE_BUILD_TESTS=OFF "$@" >/dev/null
cmake --build "$build" --target scree_program scree_c

name=scree-$(sed -n 's/^CMAKE_PROJECT_VERSION:STATIC=//p' "$build/CMakeCache.txt")-windows-x64
staging=$root/build-windows/$name
rm -rf "$staging" "$staging.zip"
mkdir -p "$staging"/{include/scree,lib,licences}
cd "$staging"
x86_64-w64-mingw32-strip -o scree.exe "$build/scree.exe"
x86_64-w64-mingw32-strip -o scree_c.dll "$build/scree_c.dll"
cp "$build/libscree_c.dll.a" lib/scree_c.lib
cp "$root/include/scree/scree_c.h" include/scree
cp "$root/scripts/windows/README.txt" .
cp "$root/LICENSE" licences/scree.txt
cp "$prefix"/licences/* licences
rm licences/googletest.txt
# What is built in from installed packages: header-only libraries, zlib, the font, and the compiler's runtime.
for package in libcli11-dev libfast-float-dev nlohmann-json3-dev libtomlplusplus-dev libtinyobjloader-dev libvulkan-dev \
    libz-mingw-w64-dev fonts-dejavu-core mingw-w64-common gcc-mingw-w64-base; do
    cp "/usr/share/doc/$package/copyright" "licences/${package%-dev}.txt"
done
# Debian's files refer to these by name.
cp /usr/share/common-licenses/{Apache-2.0,BSD,GPL-3,LGPL-2.1} licences

cd ..
zip --quiet --recurse-paths "$name.zip" "$name"
rm -r "$staging"
echo "Wrote $staging.zip"
