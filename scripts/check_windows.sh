#!/usr/bin/env bash
# Builds the Windows zip, unpacks it outside the checkout, and uses it under Wine: check_windows.sh [STEP...]. With no
# step, it runs all. WINDOWS_TESTS narrows the step `tests` with a GoogleTest filter. Pictures are left in
# build-windows/pictures. It compares with the Linux program, so it needs build/ built.
set -euo pipefail
root=$(dirname "$(dirname "$(readlink -f "$0")")")
(($# > 0)) || set -- imports worlds formats library window interrupt tests
build=$root/build-windows/scree
pictures=$root/build-windows/pictures

"$root/scripts/build_windows.sh" -DSCREE_BUILD_TESTS=ON -DSCREE_WERROR=ON
scratch=$(mktemp -d)
export WINEPREFIX=$root/build-windows/wine WINEDEBUG=-all LC_ALL=C.UTF-8 PATH=$root/build:$PATH
# A crash should end the program, and not open Wine's debugger.
export WINEDLLOVERRIDES='winedbg.exe=d;mscoree=d;mshtml=d;winemenubuilder.exe=d'

# Wine's Vulkan needs an X server even with no window.
Xvfb -displayfd 3 -screen 0 1280x800x24 -nolisten tcp 3>"$scratch/display" 2>/dev/null &
server=$!
trap 'wineserver --kill || true; kill "$server"; rm -rf "$scratch"' EXIT

fail() {
    echo "$*" >&2
    exit 1
}

# Waits for up to five minutes until a command succeeds. The first argument says what for.
wait_for() {
    local deadline=$((SECONDS + 300))
    until "${@:2}" &>/dev/null; do
        ((SECONDS < deadline)) || fail "Gave up waiting for $1."
        sleep 0.5
    done
}

wait_for Xvfb test -s "$scratch/display"
DISPLAY=:$(<"$scratch/display")
export DISPLAY
wineserver --persistent
wineboot --init

folder="$scratch/déjà vu 世界"
mkdir -p "$folder" "$pictures"
unzip -q "$root/build-windows/scree-$(scree --version | grep -oE '[0-9]+\.[0-9]+\.[0-9]+' | head -n 1)-windows-x64.zip" -d "$folder"
cd "$folder"/scree-*
unpacked=$PWD

windows() { wine "$unpacked/scree.exe" "$@"; }

# Runs a command with both programs, and compares what they print.
same_output() {
    scree "$@" >linux.out
    windows "$@" >windows.out
    diff linux.out windows.out || fail "Windows differs from Linux in: scree $*"
}

# Both files need only DLLs that Windows or the graphics driver has, and the library exports just its header's names.
check_imports() {
    local others
    others=$(x86_64-w64-mingw32-objdump -p scree.exe scree_c.dll | sed -n 's/.*DLL Name: //p' |
        grep -viE '^(advapi32|gdi32|iphlpapi|kernel32|msvcrt|netapi32|shell32|user32|vulkan-1|ws2_32)\.dll$' || true)
    [[ -z $others ]] || fail "The zip needs more DLLs: $others"
    diff <(x86_64-w64-mingw32-objdump -p scree_c.dll | sed -n '/Name Pointer\] Table/,/^$/s/^\s*\[ *[0-9]*\] //p' | sort) \
        <(grep '^SCREE_API' include/scree/scree_c.h | grep -oE 'scree_\w+\(' | tr -d '(' | sort) ||
        fail "scree_c.dll does not export exactly the names of its header."
}

# Liquids, fire, bodies, characters and endless land give the same hashes and the same saves, and each system resumes the
# other's. Every save but the first replaces a file.
check_worlds() {
    local scene save='château 城堡.scree'
    for scene in dam bonfire demolition hills siege valley; do
        scree simulate "$scene" --ticks 40 -o linux.scree --json >linux.out
        windows simulate "$scene" --ticks 40 -o "$save" --json >windows.out
        diff linux.out windows.out || fail "Windows differs from Linux in the scene $scene."
        cmp linux.scree "$save"
        same_output simulate "$save" --ticks 10 --json
        echo "$scene: $(grep -o '"state_hash": *"[0-9a-f]*"' windows.out)"
    done
    # A save can replace the file that it was opened from.
    windows simulate "$save" --ticks 1 -o "$save" >/dev/null
    for scene in town blobs; do
        windows render "$scene" -o "$scene.png" --resolution 480x270 --antialias 1
        scree render "$scene" -o linux.png --resolution 480x270 --antialias 1
        cp "$scene.png" "$pictures"
        # The host's sines and powers differ in their last bits, so a few pixels may too.
        (($(compare -metric AE -fuzz 2% linux.png "$scene.png" null: 2>&1 || true) < 100)) || fail "The picture of $scene differs."
    done
    [[ -n $(find "$WINEPREFIX/drive_c/users" -ipath '*/AppData/Local/scree/*.pipelines') ]] || fail "No kernels were cached."
    [[ -z $(find . -name '.scree-*') ]] || fail "Temporary files are left."
}

# One file for each library that reads scans, pictures or meshes.
check_formats() {
    local file
    mkdir samples
    cd samples
    "$root/scripts/sample_files.sh"
    zip --quiet nrrd.zip ball.nrrd
    convert stack.tif -compress jpeg jpeg.tif
    for file in ct-folder ct.zip jpeg.dcm jpeg-ls.dcm jpeg-2000.dcm rle.dcm head.nii.gz ball.{nrrd,mha,npy} nrrd.zip \
        stack.tif jpeg.tif alps.{png,jpg,bmp} castle.vox spot.obj teapot.stl boat.{ply,glb} pile.toml; do
        cp -r "$file" "é 世 $file"
        same_output info "é 世 $file" --json
    done
    scree mesh ct-folder --iso 0 -o linux.stl >/dev/null
    windows mesh ct-folder --iso 0 -o windows.stl >/dev/null
    cmp linux.stl windows.stl
}

# The C example, built with only what the zip holds.
check_library() {
    x86_64-w64-mingw32-gcc-posix -std=c99 "$root/examples/first_program.c" -I include -L lib -lscree_c -o first_program.exe
    wine first_program.exe | tr -d '\r' | diff - <(printf '2176 cells of sand, 6400 of water\nWrote pond.png\n')
    cp pond.png "$pictures"
}

find_window() { xdotool search --onlyvisible --name "$1"; }
has_ended() { ! kill -0 "$1"; }
sand_in() { scree info "$1" --json | python3 -c 'import json, sys; print(json.load(sys.stdin)["materials"].get("sand", 0))'; }

check_window() {
    local program window
    # As a double click does: with no arguments, and a console of its own.
    wine start /wait scree.exe &
    program=$!
    wait_for "the start screen" find_window 'Start - Scree'
    window=$(find_window 'Start - Scree')
    sleep 5
    import -window root "$pictures/double-click.png"
    xdotool windowfocus "$window" key alt+F4
    wait_for "the sandbox to close" has_ended "$program"
    wait "$program"

    # Pours sand on a floor, and saves it.
    printf '%s\n' 'size = [48, 48, 48]' '[[add]]' 'box = { min = [0, 0, 0], max = [48, 4, 48] }' >floor.toml
    windows play floor.toml -o 'versé 倒.scree' --resolution 960x600 --render-percent 40 2>play.log &
    program=$!
    wait_for "the window" find_window 'floor.toml - '
    window=$(find_window 'floor.toml - ')
    xdotool windowfocus "$window" mousemove --window "$window" 480 330 sleep 5 mousedown 1 sleep 10 mouseup 1 sleep 5 key ctrl+s
    wait_for "the save" grep -q Saved play.log
    import -window root "$pictures/poured.png"
    windows simulate floor.toml --ticks 1 -o 'VERSÉ 倒.scree' 2>refused.log && fail "The open save was not locked."
    grep -q 'another process' refused.log
    xdotool key alt+F4
    wait_for "the window to close" has_ended "$program"
    wait "$program"
    (($(sand_in 'versé 倒.scree') > 0)) || fail "No sand was poured."
}

# Wine turns SIGINT into Ctrl-C.
check_interrupt() {
    echo old >kept.scree
    timeout --preserve-status --signal INT 10 wine scree.exe simulate volcano --ticks 1000000 -o kept.scree 2>stopped.log &&
        fail "Ctrl-C did not give a failure."
    grep -q interrupted stopped.log || fail "Ctrl-C was not reported: $(cat stopped.log)"
    [[ $(<kept.scree) == old ]] || fail "Ctrl-C damaged the output."
}

# The test programs. Those of the C API load the zip's DLL.
check_tests() {
    local program failed=()
    cmake --build "$build"
    for program in "$build"/tests/test_*.exe; do
        echo "-- $(basename "$program")"
        WINEPATH=$(winepath --windows "$unpacked") wine "$program" --gtest_brief=1 "--gtest_filter=${WINDOWS_TESTS:-*}" 2>&1 |
            tee -a tests.log || failed+=("$(basename "$program")")
    done
    ((${#failed[@]} == 0)) || fail "Failed: ${failed[*]}"
    grep -qE 'PASSED +\] [1-9]' tests.log || fail "No test matches WINDOWS_TESTS."
}

for step; do
    echo "== Windows: $step, after $SECONDS s"
    cd "$unpacked"
    "check_$step"
done
echo "Windows passed, in $SECONDS s: $*"
