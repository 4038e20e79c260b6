#!/usr/bin/env bash
# Checks the shaders for GPUs that are not here: Mesa's RADV compiles every compute pipeline for an AMD card, and
# spirv-cross translates every shader to Metal, as MoltenVK would. Neither runs them. It needs build/ built.
set -euo pipefail
root=$(dirname "$(dirname "$(readlink -f "$0")")")
folder=$(mktemp -d)
trap 'rm -rf "$folder"' EXIT

# With a family forced, RADV stands in for that card. Its disk cache would skip the compiler. The last line printed is
# the summary, or else the shader that failed.
drivers=(/usr/share/vulkan/icd.d/radeon_icd*.json)
RADV_FORCE_FAMILY=navi21 MESA_SHADER_CACHE_DISABLE=true VK_ICD_FILENAMES=${drivers[0]} VK_DRIVER_FILES=${drivers[0]} \
    "$root/build/tests/compile_shaders" "$folder" | tail -n 1

# Debian 12's spirv-cross cannot translate an atomic operation through a buffer reference.
"$root/scripts/unpack_program.sh" spirv-cross trixie "$root/.cache/spirv-cross"
shaders=("$folder"/*.spv)
for shader in "${shaders[@]}"; do
    if ! "$root/.cache/spirv-cross/spirv-cross" --msl --msl-version 30000 "$shader" --output /dev/null; then
        echo "The shader $(basename "$shader" .spv) does not translate to Metal." >&2
        exit 1
    fi
done
echo "${#shaders[@]} shaders translate to Metal"
