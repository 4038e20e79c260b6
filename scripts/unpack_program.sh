#!/usr/bin/env bash
# Unpacks a program of another Debian release into a folder, installing nothing, and leaves FOLDER/PROGRAM to start it. Its
# package must have the same name. The packages come from $DEBIAN_MIRROR, or else from this system's mirror, and apt checks their signatures.
set -euo pipefail
if (($# != 3)); then
    echo "Usage: scripts/unpack_program.sh PROGRAM RELEASE FOLDER" >&2
    exit 2
fi
program=$1 release=$2
mkdir -p "$3"
folder=$(readlink -f "$3")
[[ ! -x $folder/$program ]] || exit 0

# shellcheck disable=SC2016
mirror=${DEBIAN_MIRROR:-$(apt-get indextargets --format '$(REPO_URI)' 'Label: Debian' | sed -n 1p)}
if [[ -z $mirror ]]; then
    echo "This system's apt sources name no Debian mirror. Set DEBIAN_MIRROR." >&2
    exit 1
fi

# An apt of its own, to which nothing is installed, so that it fetches every dependency down to the C library.
state=$(mktemp -d -p "$folder")
trap 'rm -rf "$state"' EXIT
mkdir -p "$state"/{lists,archives}/partial "$state/empty"
touch "$state/status"
echo "deb [signed-by=/usr/share/keyrings/debian-archive-keyring.gpg] $mirror $release main" >"$state/sources.list"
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
APT_CONFIG=$state/apt.conf apt-get -qq install --download-only --no-install-recommends "$program"
for package in "$state"/archives/*.deb; do dpkg-deb --extract "$package" "$folder/root"; done

# It needs that release's C library, and so its dynamic loader. Libraries that the folder lacks, such as the Vulkan
# driver and those that Scree links, still come from this system.
libraries=usr/lib/$(gcc -print-multiarch)
loader=$(cd "$folder/root" && echo "$libraries"/ld-linux*.so.*)
cat >"$state/launcher" <<LAUNCHER
#!/bin/sh
root=\$(dirname "\$(readlink -f "\$0")")/root
exec "\$root/$loader" --library-path "\$root/$libraries:\$root/$libraries/pulseaudio" "\$root/usr/bin/$program" "\$@"
LAUNCHER
install "$state/launcher" "$folder/$program"
