#!/usr/bin/env bash
# Unpacks Debian sid's Godot 4 into a folder, installing nothing, and leaves FOLDER/godot to start it. Debian 12 and 13
# have only Godot 3. The packages come from $DEBIAN_MIRROR, or else from this system's mirror, and apt checks their signatures.
set -euo pipefail
if (($# != 1)); then
    echo "Usage: scripts/unpack_godot.sh FOLDER" >&2
    exit 2
fi
mkdir -p "$1"
folder=$(readlink -f "$1")
[[ ! -x $folder/godot ]] || exit 0

# shellcheck disable=SC2016
mirror=${DEBIAN_MIRROR:-$(apt-get indextargets --format '$(REPO_URI)' 'Label: Debian' | sed -n 1p)}
if [[ -z $mirror ]]; then
    echo "This system's apt sources name no Debian mirror. Put Godot 4 on the PATH, or set DEBIAN_MIRROR." >&2
    exit 1
fi

# An apt of its own, to which nothing is installed, so that it fetches every dependency down to the C library.
state=$(mktemp -d -p "$folder")
trap 'rm -rf "$state"' EXIT
mkdir -p "$state"/{lists,archives}/partial "$state/empty"
touch "$state/status"
echo "deb [signed-by=/usr/share/keyrings/debian-archive-keyring.gpg] $mirror sid main" >"$state/sources.list"
cat >"$state/apt.conf" <<CONF
Dir::Etc::Parts "$state/empty";
Dir::Etc::SourceList "$state/sources.list";
Dir::Etc::SourceParts "$state/empty";
Dir::Etc::PreferencesParts "$state/empty";
Dir::State "$state";
Dir::State::status "$state/status";
Dir::Cache "$state";
Acquire::Languages "none";
APT::Sandbox::User "$(id -un)";
$(apt-config dump Acquire::http Acquire::https Acquire::Check-Valid-Until Acquire::Check-Date)
CONF
APT_CONFIG=$state/apt.conf apt-get -qq update --error-on=any
APT_CONFIG=$state/apt.conf apt-get -qq install --download-only --no-install-recommends godot
for package in "$state"/archives/*.deb; do dpkg-deb --extract "$package" "$folder/root"; done

# Godot needs sid's C library, and so sid's dynamic loader. Libraries that sid's folder lacks, such as the Vulkan
# driver and those that Scree links, still come from this system.
libraries=usr/lib/$(gcc -print-multiarch)
loader=$(cd "$folder/root" && echo "$libraries"/ld-linux*.so.*)
cat >"$state/godot" <<LAUNCHER
#!/bin/sh
root=\$(dirname "\$(readlink -f "\$0")")/root
exec "\$root/$loader" --library-path "\$root/$libraries:\$root/$libraries/pulseaudio" "\$root/usr/bin/godot" "\$@"
LAUNCHER
install "$state/godot" "$folder/godot"
