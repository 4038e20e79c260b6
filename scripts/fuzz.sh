#!/usr/bin/env bash
# Fuzzes the parsers under the sanitizers: scripts/fuzz.sh [RUNS [SEED [TARGET...]]]. It needs the presets `default` and
# `sanitize` built. What it finds is left in build-sanitize/fuzz.
set -euo pipefail
root=$(dirname "$(dirname "$(readlink -f "$0")")")
fuzzer=$root/build-sanitize/tests/fuzzer
runs=${1:-1500}
seed=${2:-1}
targets=("${@:3}")
rm -rf "$root/build-sanitize/fuzz"
mkdir -p "$root/build-sanitize/fuzz/samples"
cd "$root/build-sanitize/fuzz"
((${#targets[@]} > 0)) || mapfile -t targets < <("$fuzzer" 2>/dev/null)
((${#targets[@]} > 0))

(
    cd samples
    PATH=$root/build:$PATH "$root/scripts/sample_files.sh"
    cp ct-folder/5.dcm "$root"/src/scene/builtin/*.{toml,glsl} "$root"/tests/engine/version-*.scree .
    cp "$root"/tests/cli/inputs/{heightmaps,meshes,shaders,vox}/* .
    mv dem.tif dem.tiff
    "$root/build/scree" render castle.vox --view depth --resolution 16x16 -o depth.exr
    printf 'size = [8, 8, 8]\n' | cat - "$root/src/formats/toml/grass.toml" >grass.toml
    for save in world version-1 version-2; do
        sqlite3 "$save.scree" "SELECT writefile('$save-' || name || '.json.zst', content) FROM sections WHERE name IN ('world', 'notes');
                               SELECT writefile('$save.chunk.zst', content) FROM chunks WHERE x = 0 AND y = 0 AND z = 0" >/dev/null
    done
    # The fuzzer's packets are not compressed. docs/save-format.md has the layout of a replay.
    "$root/build/examples/siege" idle siege.replay >/dev/null
    for ((block = 0, at = 24; block < 4; ++block, at += 16 + bytes)); do
        bytes=$(od --address-radix=n --format=u4 --skip-bytes="$at" --read-bytes=4 siege.replay)
        dd if=siege.replay of="$block.commands.zst" iflag=skip_bytes,count_bytes skip=$((at + 16)) count=$((bytes)) status=none
    done
    zstd --quiet --decompress ./*.zst
    printf 'add.0.noise.height=12' >a.override
    printf 'camera.position=[1,2,3]' >b.override
    for value in 1920x1080 0,-1,2,3,4,5 1.5GiB top=0.3 3:9; do printf '%s' "$value" >"$value.option"; done
) 2>samples.log

fuzz() {
    mkdir "$1"
    cp samples/*."$1" "$1"
    # A file may ask for as much as the stated limits allow, and a refusal for want of memory is no fault.
    SCREE_FUZZ=$1 ASAN_OPTIONS=detect_leaks=0:allocator_may_return_null=1 "$fuzzer" "$1" -runs="$runs" -seed="$seed" -max_len=40000 \
        -timeout=30 -rss_limit_mb=6000 -malloc_limit_mb=20000 -artifact_prefix="$1-" 2>"$1.log" && return
    echo "The parser of '$1' failed. To repeat it: scripts/fuzz.sh $runs $seed $1"
    grep -a -m1 -A12 -E 'ERROR|runtime error|ssert' "$1.log"
    return 1
}
export -f fuzz
export fuzzer runs seed
# shellcheck disable=SC2016
printf '%s\n' "${targets[@]}" | xargs -P "$(nproc)" -I{} bash -c 'fuzz "$0"' {}
echo "Fuzzed ${#targets[@]} parsers, $runs times each, with seed $seed."
