#!/usr/bin/env bash
# Runs ./test on what is committed, in a Debian 13 that has only the packages which ./test installs. Arguments are a
# command to run there instead. It needs root, and takes Debian from $DEBIAN_MIRROR, or else from this system's mirror.
set -euo pipefail
root=$(dirname "$(dirname "$(readlink -f "$0")")")
if ((EUID != 0)); then
    echo "The build on Debian 13 needs root, for debootstrap and chroot." >&2
    exit 1
fi
(($# > 0)) || set -- ./test

# With no Debian mirror among the sources, debootstrap uses its own default.
# shellcheck disable=SC2016
mirror=${DEBIAN_MIRROR:-$(apt-get indextargets --format '$(REPO_URI)' 'Label: Debian' | sed -n 1p)}
# Not in /tmp, which may be small or forbid device files.
system=$(mktemp -d -p /var/tmp)
trap 'rm -rf --one-file-system "$system"' EXIT
chmod 755 "$system"

# In namespaces of its own, so that no mount or process outlives the command.
isolated() { unshare --mount --pid --fork --kill-child --mount-proc "$@"; }

isolated debootstrap --variant=minbase trixie "$system" ${mirror:+"$mirror"} | tail -n 1
cp /etc/hosts "$system/etc/hosts"
apt-config dump Acquire::http Acquire::https Acquire::Check-Valid-Until Acquire::Check-Date >"$system/etc/apt/apt.conf.d/90host"
git -C "$root" archive --prefix=scree/ HEAD | tar --extract --directory "$system"

# shellcheck disable=SC2016
isolated bash -euc 'mount -t proc proc "$0/proc"; mount --rbind /dev "$0/dev"; mount --rbind /sys "$0/sys"; exec chroot "$0" "$@"' \
    "$system" env --chdir=/scree --unset=DISPLAY --unset=TMPDIR HOME=/root LC_ALL=C.UTF-8 PATH=/usr/sbin:/usr/bin "$@"
