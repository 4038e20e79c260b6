#!/usr/bin/env bash
# Makes a small file of each kind that Scree reads, in the working folder, under the names that the docs use.
# `scree` must be on the PATH.
set -euo pipefail
root=$(dirname "$(dirname "$(readlink -f "$0")")")

cp "$root/examples/tank.toml" pile.toml
cp pile.toml my-scene.toml
echo 'float scene(vec3 p, float time) { return p.y - 8 * sin(p.x / 20); }' >land.glsl
scree convert parts/boat castle.vox
scree convert castle.vox house.png
scree convert castle.vox world.scree
for name in spot.obj teapot.stl boat.ply boat.glb; do scree mesh castle.vox -o "$name" >/dev/null; done

/usr/bin/python3 - <<'PYTHON'
import gzip, struct
import numpy

z, y, x = numpy.mgrid[-6:6, -6:6, -6:6]
ball = (1500 - 60 * (x * x + y * y + z * z)).clip(-1000).astype("<i2")
numpy.save("ball.npy", ball)
header = bytearray(352)
struct.pack_into("<i36x8h14x2h2x9f", header, 0, 348, 3, 12, 12, 12, 1, 1, 1, 1, 4, 16, *[1] * 8, 352)
header[344:347] = b"n+1"
open("head.nii", "wb").write(header + ball.tobytes())
gzip.open("head.nii.gz", "wb").write(header + ball.tobytes())
open("ball.nrrd", "wb").write(b"NRRD0004\ntype: short\ndimension: 3\nsizes: 12 12 12\nendian: little\nencoding: raw\n\n" + ball.tobytes())
open("ball.mha", "wb").write(b"NDims = 3\nDimSize = 12 12 12\nElementType = MET_SHORT\nElementDataFile = LOCAL\n" + ball.tobytes())
ball.tofile("ball.raw")
for name, count, kind in ("tooth.raw", 103 * 94 * 161, ">u2"), ("foot_256x256x256_uint8.raw", 256**3, "u1"):
    (numpy.arange(count) % 200).astype(kind).tofile(name)
PYTHON

mkdir ct-folder
for slice in {0..11}; do
    dd if=ball.raw of=pixels.raw bs=288 skip="$slice" count=1 status=none
    cat >slice.txt <<DUMP
(0008,0016) UI =CTImageStorage
(0008,0018) UI [1.2.3.4.$((slice + 1))]
(0008,0060) CS [CT]
(0020,000e) UI [1.2.3.4]
(0020,0032) DS [0\\0\\$slice]
(0020,0037) DS [1\\0\\0\\0\\1\\0]
(0028,0002) US 1
(0028,0004) CS [MONOCHROME2]
(0028,0010) US 12
(0028,0011) US 12
(0028,0030) DS [1\\1]
(0028,0100) US 16
(0028,0101) US 16
(0028,0102) US 15
(0028,0103) US 1
(7fe0,0010) OW =pixels.raw
DUMP
    dump2dcm --quiet +te slice.txt "ct-folder/$slice.dcm"
done
dcmcjpeg ct-folder/5.dcm jpeg.dcm
dcmcjpls ct-folder/5.dcm jpeg-ls.dcm
dcmcrle ct-folder/5.dcm rle.dcm
gdcmconv --j2k ct-folder/5.dcm jpeg-2000.dcm
convert -size 48x48 radial-gradient: alps.png
convert alps.png alps.jpg
convert alps.png alps.bmp
zip --quiet --recurse-paths ct.zip ct-folder
convert -size 8x8 gradient: radial-gradient: -depth 8 stack.tif
