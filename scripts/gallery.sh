#!/usr/bin/env bash
# Draws the pictures of the gallery, of liquids and fire, and the README's moving one, as PNG files in the working folder.
# `scree` must be on the PATH. With `jpeg`, it turns those into the files of docs/images, with ImageMagick and ffmpeg.
set -euo pipefail
images=$(dirname "$(dirname "$(readlink -f "$0")")")/docs/images

if [[ ${1:-} == jpeg ]]; then
    sheet() { montage "$1"-*.png -tile "$2" -geometry "$3+2+2" -quality 82 "$images/$1.jpg"; }
    convert valley.png -resize 1600x -quality 84 "$images/valley.jpg"
    sheet stills 2x 800x
    sheet seeds 2x 720x
    sheet meadow 2x 800x
    sheet trail 2x 640x
    sheet maze 2x 720x
    sheet maps 2x 700x
    for scene in dam mill barn bonfire volcano; do sheet $scene 3x 640x; done
    ffmpeg -v error -y -framerate 15 -i falls-%04d.png -framerate 15 -i floods-%04d.png -filter_complex hstack \
        -loop 0 -quality 60 "$images/moving.webp"
    exit
fi

view() { echo "--set camera.position=[$1] --set camera.look_at=[$2] --set camera.fov=${3:-50}"; }
draw() {
    local words
    read -ra words <<<"$*"
    scree render --resolution 1280x720 "${words[@]:1}" -o "$1.png"
}
# draw_ticks NAME OPTIONS TICK...
draw_ticks() {
    for ticks in "${@:3}"; do draw "$1-$(printf %04d "$ticks")" "$2" --ticks "$ticks" --resolution 640x360; done
}

draw valley valley --samples 512 --resolution 1920x1080
draw stills-1 island --ticks 240 --samples 1024
draw stills-2 town --set sky.hour=18.15 --samples 1024
draw stills-3 volcano --ticks 1500 --set sky.hour=18.5 --samples 1024
draw stills-4 valley --set seed=4 --set sky.hour=16.9 --set sky.haze=1.4 --set camera.aperture=0.2 --samples 512
for seed in 2 3 5; do
    draw "seeds-$seed-a" valley --set seed=$seed
    draw "seeds-$seed-b" valley --set seed=$seed "$(view 0,1100,0 4000,300,-3000 60)"
done
draw meadow-1 meadow
draw meadow-2 meadow --set sky.hour=23 "$(view 84,30,160 106,14,104)" --exposure 1
draw meadow-3 meadow "$(view 30,23,96 60,13,50 55)"
draw meadow-4 meadow "$(view 20,23,184 60,11,140 55)"
for ticks in 020 080 160 330; do
    draw "trail-$ticks" meadow --ticks $((10#$ticks)) --set 'player.route=[[150,40]]' "$(view 104,62,132 124,10,76 45)"
done
draw maze-1 maze
draw maze-2 maze --set maze.roof=true --set player.view=first --set 'player.spawn=[14,4,14]' --set player.yaw=125 --set player.pitch=-18
draw_ticks dam dam 70 120 240 600 960 3100
draw_ticks mill mill 60 180 300 480 900 1800
for light in a b; do
    night=$([[ $light == a ]] || echo --set sky.hour=23)
    draw_ticks barn-$light "barn $night" 300 600 900
    draw_ticks bonfire-$light "bonfire $night" 200 330 900
    draw_ticks volcano-$light "volcano $night" 500 1000 1500
done
draw falls demolition --resolution 512x288 --seconds 7 --fps 15 --ticks 30
draw floods dam --resolution 512x288 --seconds 7 --fps 15 --ticks 30
scree map valley -o maps-1.png --step 160
scree map valley -o maps-2.png --layer grass-health --region=-4000,0,-4000,4000,1,4000 --step 10
