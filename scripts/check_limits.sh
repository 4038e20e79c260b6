#!/usr/bin/env bash
# Input past a stated limit must be refused with a reason, in at most 1.5 GB and 20 seconds of the processor.
# With `scale`, it prints the time and memory for each kind of input at two sizes, ten times apart.
set -euo pipefail
root=$(dirname "$(dirname "$(readlink -f "$0")")")
scree=${SCREE:-$root/build/scree}
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cd "$work"

# Makes one input of each kind, with about N thousand parts.
make_inputs() {
    local n=$1
    { echo 'size = [256, 64, 256]' && seq $((n * 1000)) | awk '{ printf "[[add]]\nsphere = { center = [%d, 9, %d], radius = 2 }\n", $1 % 250, $1 / 250 % 250 }'; } >entries.toml
    "$scree" convert valley "land.vox" --region=0,0,0,$((n * 256)),200,256
    "$scree" convert valley "land.scree" --region=0,0,0,$((n * 256)),200,256
    "$scree" mesh land.scree -o land.obj >/dev/null
    "$scree" convert land.scree land.npy
}

if [[ ${1:-} == scale ]]; then
    for n in 1 10; do
        make_inputs $n 2>/dev/null
        for job in "info entries.toml" "info land.vox" "info land.scree" "info land.obj --cells 256" "mesh land.npy --iso 0.5 -o land.stl" \
            "map valley --region=0,0,0,$((n * 1024)),1,512 -o map.npy"; do
            read -ra words <<<"$job"
            /usr/bin/time -f "x$n ${words[*]:0:2}: %e s, %M KB" "$scree" "${words[@]}" >/dev/null
        done
    done
    exit
fi

failed=0
refuses() {
    local reason=$1 status=0
    shift
    prlimit --data=1500000000 --cpu=20 "$scree" "$@" >/dev/null 2>err || status=$?
    if ((status == 1 || status == 2)) && grep -q -- "$reason" err; then return; fi
    echo "scree $* ended with $status, and should have named '$reason': $(cat err)"
    failed=1
}

truncate -s 33M huge.toml
printf 'VOX \x96\0\0\0' >huge.vox
truncate -s 5G huge.vox huge.obj
truncate -s 2M huge.glsl
printf 'a = %s1%s' "$(printf '[%.0s' {1..100000})" "$(printf ']%.0s' {1..100000})" >deep.toml
printf 'size = [8, 8, 8]\n[[add]]\nfile = "cycle.toml"' >cycle.toml
printf '\x93NUMPY\x01\x00\x46\x00%-69s\n' "{'descr':'|u1','fortran_order':False,'shape':(99999,99999,99999)}" >huge.npy
printf 'NRRD0004\ntype: uchar\ndimension: 3\nsizes: 16384 16384 16384\nencoding: gzip\n\nx' >huge.nrrd
printf 'NDims = 3\nDimSize = 16384 16384 16384\nElementType = MET_UCHAR\nElementDataFile = LOCAL\nx' >huge.mha
truncate -s 5G huge.r16 huge.gltf
truncate -s 2049M zeros.raw
zip --quiet -1 --move huge.zip zeros.raw

refuses 32 info huge.toml
refuses GiB info huge.vox
refuses GiB info huge.obj
refuses MiB info huge.glsl
refuses nest info deep.toml
refuses cycle info cycle.toml
refuses 16384 info huge.npy
refuses limit info huge.nrrd
refuses limit info huge.mha
refuses limit info huge.zip
refuses 16384 info huge.r16
refuses GiB info huge.gltf
refuses 16384 info town --set 'size=[16385,8,8]'
refuses limit info town --set 'size=[16384,16384,16384]'
refuses budget info hills --set 'size=[1024,512,1024]' --memory 20MB
refuses 16384 render town -o a.png --resolution 16385x8
refuses 16384 convert valley a.npy --region=0,0,0,99999,9,9
refuses step map valley -o a.npy --region=0,0,0,999999,1,999999
refuses 2048 info valley --set 'window=[4096,256,256]'
refuses 65536 info valley --set view_distance=1e9
refuses 64 info maze --set maze.corridors=65
refuses 256 info valley --set wildlife=1000000
((failed == 0))
echo "Every refusal was quick."
