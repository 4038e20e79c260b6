#!/usr/bin/env bash
# Builds the Godot add-on, installs it with its demo outside the checkout, and runs its tests there in Godot 4:
# scripts/check_godot.sh [SUITE...]. It needs the C library, in build/ or under $CMAKE_PREFIX_PATH. The screenshots
# are left in build-godot/screenshots.
set -euo pipefail
root=$(dirname "$(dirname "$(readlink -f "$0")")")
build=$root/build-godot
(($# > 0)) || set -- world collision picture demo

# The add-on needs Godot 4.4 or later.
godot=
for name in godot4 godot; do
    if [[ -z $godot && $("$name" --version 2>/dev/null) =~ ^4\.([4-9]|[1-9][0-9])\. ]]; then godot=$(command -v "$name"); fi
done
if [[ -z $godot ]]; then
    "$root/scripts/unpack_program.sh" godot sid "$root/.cache/godot"
    godot=$root/.cache/godot/godot
fi
echo "Godot $("$godot" --version)"

work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
project=$work/project
# Godot's settings and user:// go here too.
export XDG_CONFIG_HOME=$work/config XDG_DATA_HOME=$work/data GODOT_SILENCE_ROOT_WARNING=1

echo "The add-on builds, and passes clang-tidy"
cmake -S "$root/bindings/godot" -B "$build" -G Ninja -DGODOT="$godot" -DSCREE_WERROR=ON >/dev/null
cmake --build "$build"
clang-tidy-22 -p "$build" --quiet "$root"/bindings/godot/src/*.cpp
cmake --install "$build" --prefix "$project" >/dev/null
cmake --install "$build" --prefix "$project" --component demo >/dev/null
cp -r "$root/bindings/godot/tests" "$project"

# Godot goes on after a script's error, and exits with 0. So any error or warning fails, except Scree's own errors,
# which the tests count, and the lack of V-Sync under Xvfb.
run_godot() {
    timeout 900 xvfb-run -a "$godot" --path "$project" --audio-driver Dummy "$@" 2>&1 | tee "$work/log" || return
    if grep -E '^(SCRIPT ERROR|SHADER ERROR|ERROR|WARNING):' "$work/log" | grep -vE '^ERROR: Scree: |V-Sync'; then
        echo "Godot reported the errors above."
        return 1
    fi
}

echo "The editor imports the project"
# Without the delay, Godot 4.5 and 4.6 crash on leaving a project in which they have just found an extension.
run_godot --headless --import --quiet --frame-delay 1000

echo "The tests"
status=0
run_godot --resolution 480x270 --max-fps 30 --script tests/run.gd -- "$@" || status=$?
[[ ! -d $project/screenshots ]] || cp -r "$project/screenshots" "$build"
((status == 0)) && grep -qx '0 checks failed.' "$work/log"
