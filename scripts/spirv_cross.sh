#!/usr/bin/env bash
# Runs Debian 13's spirv-cross, because Debian 12's cannot translate an atomic operation through a buffer reference. The
# first call unpacks it, with its own C and C++ libraries, from this system's Debian mirror into build-spirv-cross.
set -euo pipefail
work=$(dirname "$(dirname "$(readlink -f "$0")")")/build-spirv-cross

unpack() (
    mkdir -p "$work/lists/partial"
    cd "$work"
    # shellcheck disable=SC2016
    mirror=$(apt-get indextargets --format '$(REPO_URI)' 'Label: Debian' | sed -n 1p)
    echo "deb [signed-by=/usr/share/keyrings/debian-archive-keyring.gpg] $mirror trixie main" >sources.list
    apt=(apt-get -qq -o "Dir::Etc::SourceList=$work/sources.list" -o Dir::Etc::SourceParts=/dev/null
        -o "Dir::State::Lists=$work/lists" -o Dir::State::status=/dev/null -o "Dir::Cache=$work" -o "APT::Sandbox::User=$(id -un)")
    "${apt[@]}" update
    "${apt[@]}" download spirv-cross libc6 libstdc++6 libgcc-s1
    for package in ./*.deb; do dpkg-deb --extract "$package" unpacked; done
    mv unpacked system
)

[[ -d $work/system ]] || unpack >&2
libraries=$work/system/usr/lib/$(uname -m)-linux-gnu
exec "$libraries"/ld-linux*.so.* --library-path "$libraries" "$work/system/usr/bin/spirv-cross" "$@"
