#!/bin/sh
# Makes the start screen's thumbnails. Most are cut from the manual's pictures; the rest are rendered.
# Usage: scripts/thumbnails.sh [PROGRAM]. It needs ImageMagick.
set -eu
cd "$(dirname "$0")/.."
program=${1:-build/scree}
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT

# thumbnail SCENE PICTURE COLUMNSxROWS INDEX: takes one tile of a picture.
thumbnail() {
    convert "$2" -crop "$3@" +repage "$scratch/tile-%d.png"
    convert "$scratch/tile-$4.png" -shave 4x4 -resize '192x108^' -gravity center -extent 192x108 +repage \
        -alpha off -colors 256 -type Palette -compress none "BMP3:apps/scree/sandbox/thumbnails/$1.bmp"
}

while read -r scene picture tiles index; do
    thumbnail "$scene" "docs/images/$picture.jpg" "$tiles" "$index"
done <<LIST
barn barn 3x2 1
blobs functions 2x2 0
bonfire bonfire 3x2 4
dam dam 3x2 1
demolition demolition 2x1 0
fractal functions 2x2 2
island stills 2x2 0
maze maze 2x1 0
meadow meadow 2x2 3
mill mill 1x1 0
siege siege 3x1 1
town stills 2x2 1
valley valley 1x1 0
volcano volcano 3x2 0
LIST

"$program" render phantom -o "$scratch/phantom.png" --resolution 200x116 --preset low --iso bone
thumbnail phantom "$scratch/phantom.png" 1x1 0

for scene in hills storm; do
    "$program" render "$scene" -o "$scratch/$scene.png" --resolution 200x116 --preset low --set 'size=[128,64,128]' \
        --set 'camera.position=[170,110,200]' --set 'camera.look_at=[64,24,64]' --set camera.fov=35
    thumbnail "$scene" "$scratch/$scene.png" 1x1 0
done
