#!/usr/bin/env bash
# Cross-builds the libraries of libraries.txt from Debian's source packages into
# build-windows/libraries/prefix. A library is built again only when its recipe changes. Delete build-windows/libraries
# to take newer sources.
set -euo pipefail
here=$(dirname "$(readlink -f "$0")")
work=$(readlink -m "$here/../../build-windows/libraries")
prefix=$work/prefix
mkdir -p "$work/apt/lists/partial" "$prefix"/{include,lib/cmake,licences}
# DCMTK's configuration runs small Windows programs.
export WINEPREFIX=$work/../wine WINEDEBUG=-all

# apt-get, with this system's Debian mirrors as its only sources and with lists of its own.
private_apt() {
    apt-get -qq -o "Dir::Etc::SourceList=$work/apt/sources.list" -o Dir::Etc::SourceParts=/dev/null \
        -o "Dir::State::Lists=$work/apt/lists" -o "Dir::Cache=$work/apt" -o "APT::Sandbox::User=$(id -un)" "$@"
}

update_source_lists() {
    local keyring=/usr/share/keyrings/debian-archive-keyring.gpg
    apt-get indextargets --format "deb-src [signed-by=$keyring] \$(REPO_URI) \$(RELEASE) \$(COMPONENT)" \
        'Origin: Debian' 'Identifier: Packages' | sort -u >"$work/apt/sources.list"
    if [[ ! -s $work/apt/sources.list ]]; then
        echo "apt knows no Debian mirror. The Windows build needs Debian, after apt-get update." >&2
        exit 1
    fi
    private_apt update
}

# Unpacks a source package, with Debian's patches, as $work/PACKAGE/source.
fetch() (
    local package=$1 release
    rm -rf "${work:?}/$package"
    mkdir "$work/$package"
    cd "$work/$package"
    if ! private_apt source --only-source --download-only "$package"; then
        release=$(sed -n 's/^VERSION_CODENAME=//p' /etc/os-release)
        echo "warning: the mirror lacks the newest source of $package. Taking $release's, which may lack security fixes." >&2
        rm -f ./*.dsc
        private_apt source --only-source --download-only "$package/$release"
    fi
    dpkg-source --extract ./*.dsc unpacked &>unpack.log
    mv unpacked source
)

# Builds and installs a package. Further arguments are its options in libraries.txt.
build_library() {
    local package=$1 source=$work/$1/source build=$work/$1/build
    shift
    set -- "${@//@SOURCE@/$source}"
    set -- "${@//@WINEPREFIX@/$WINEPREFIX}"
    if [[ ${1:-} == plain ]]; then set -- -S "$here/plain" "-DPACKAGE=$package" "-DSOURCE=$source"; else set -- -S "$source" "$@"; fi
    cmake -B "$build" -G Ninja --toolchain "$here/toolchain.cmake" --install-prefix "$prefix" -DCMAKE_BUILD_TYPE=Release \
        -DCMAKE_{C,CXX}_FLAGS_RELEASE=-O2 -DCMAKE_{C,CXX}_FLAGS=-DNDEBUG -DBUILD_SHARED_LIBS=OFF -DBUILD_TESTING=OFF "$@" &&
        cmake --build "$build" --target install &&
        cp "$source/debian/copyright" "$prefix/licences/$package.txt"
}

# Libraries that are only headers are the same on every system, so Debian's installed ones serve.
cp -rp /usr/include/{CLI,nlohmann,fast_float,toml++,vulkan,vk_video,tiny_obj_loader.h} "$prefix/include"
cp -rp /usr/share/cmake/{CLI11,nlohmann_json} "$prefix/lib/cmake"
cp -p "$here/tomlplusplusConfig.cmake" "$prefix"

# The import library of vulkan-1.dll, which every graphics driver installs.
if [[ ! -f $prefix/lib/libvulkan-1.a ]]; then
    { echo EXPORTS && sed -n 's/.* VKAPI_CALL \(vk[A-Za-z0-9]*\)(.*/\1/p' /usr/include/vulkan/vulkan_core.h; } >"$work/vulkan-1.def"
    x86_64-w64-mingw32-dlltool --input-def "$work/vulkan-1.def" --dllname vulkan-1.dll --output-lib "$prefix/lib/libvulkan-1.a"
fi

updated=false
mapfile -t rows < <(sed -z 's/\n  */ /g' "$here/libraries.txt" | grep '^[a-z]')
for row in "${rows[@]}"; do
    read -ra words <<<"$row"
    package=${words[0]}
    recipe="$row $(cat "$here/toolchain.cmake" "$here/plain/CMakeLists.txt" | sha256sum)"
    [[ $(cat "$work/$package/recipe" 2>/dev/null) != "$recipe" ]] || continue
    if [[ ! -d $work/$package/source ]]; then
        $updated || update_source_lists
        updated=true
        fetch "$package"
    fi
    echo "Building $package for Windows, after $SECONDS s"
    if ! build_library "${words[@]}" &>"$work/$package/build.log"; then
        tail -n 40 "$work/$package/build.log"
        echo "Could not build $package. The whole log is $work/$package/build.log" >&2
        exit 1
    fi
    echo "$recipe" >"$work/$package/recipe"
done

# The headers of DCMTK's decoders include those of a module that Scree does not link, and which is slow to build.
cp -rp "$work/dcmtk/source/dcmimgle/include/dcmtk" "$prefix/include"
