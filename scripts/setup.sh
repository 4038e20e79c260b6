# shellcheck shell=bash
# What ./run, ./test and .ci/run share. All that it prints goes to standard error, and it reads nothing
# from standard input, so that both are left to the program.
root=$(dirname "$(dirname "$(readlink -f "${BASH_SOURCE[0]}")")")

# Prints the packages of the given groups.
packages_for() {
    local group name second
    while read -r group name second; do
        if [[ -n $name && $group != '#' && (" $* " == *" $group "* || " $* " == *" ${second:-$group} "*) ]]; then echo "$name"; fi
    done <"$root/packages.txt"
}

# Installs the packages of the given groups that are missing.
install_packages() {
    local wanted missing=() installed name
    mapfile -t wanted < <(packages_for "$@")
    if ! command -v apt-get >/dev/null || ! command -v dpkg-query >/dev/null; then
        if [[ ! -x $root/build/scree || $* != build ]]; then
            echo "This system has no apt, so nothing is installed for you. Scree needs this system's"
            echo "equivalents of: ${wanted[*]}"
        fi
        return
    fi
    installed=$'\n'$(dpkg-query --show --showformat '${db:Status-Status} ${Package}\n')$'\n'
    for name in "${wanted[@]}"; do
        [[ $installed == *$'\n'"installed $name"$'\n'* ]] || missing+=("$name")
    done
    ((${#missing[@]} > 0)) || return 0

    local apt=(env DEBIAN_FRONTEND=noninteractive NEEDRESTART_MODE=l apt-get -qq -o DPkg::Lock::Timeout=300)
    if ((EUID == 0)); then
        echo "Installing the missing packages: ${missing[*]}"
    elif command -v sudo >/dev/null; then
        echo "Installing the missing packages, with sudo: ${missing[*]}"
        apt=(sudo "${apt[@]}")
    else
        echo "Packages are missing, and there is no sudo. As root, run: apt-get install ${missing[*]}"
        exit 1
    fi
    # One broken source fails the update, though the packages may well come from the others.
    "${apt[@]}" update || true
    if ! "${apt[@]}" install --yes --no-install-recommends "${missing[@]}"; then
        echo "Could not install the packages. Scree is tested on Debian 12 and 13."
        exit 1
    fi
} >&2 </dev/null

# Builds a target. Further arguments are CMake options. A rebuild of the program is silent unless it fails.
build() (
    local target=$1 log
    shift
    mkdir -p "$root/build"
    # Several commands may start at once; the later ones wait for the first one's build.
    exec 9>"$root/build/.lock"
    flock 9
    if [[ ! -f $root/build/build.ninja ]]; then
        # ./run needs none of the tests' packages. Options given here come later, and so win.
        set -- -DSCREE_BUILD_TESTS=OFF "$@"
    fi
    if (($# > 0)); then cmake -S "$root" --preset default --log-level=WARNING "$@" >/dev/null; fi
    if [[ -t 2 && ! -x $root/build/scree ]] || [[ $target == all ]]; then
        cmake --build "$root/build" --target "$target"
        return
    fi
    [[ -x $root/build/scree ]] || echo "Building Scree. This takes a few minutes, once."
    if ! log=$(cmake --build "$root/build" --target "$target" 2>&1); then
        echo "$log"
        exit 1
    fi
) >&2 </dev/null
