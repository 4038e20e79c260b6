#version 460
// A workgroup sums the cells of one tile's brick, and an invocation those of one texel. Each quantity is a
// mean over the texel's *open* cells, which are air or gas. Colors are weighted by their density.
#define LAYER_GROUP 64
#include "render/gas/gas_grid.glsl"

// Even a gas with no transparency lets this much through one cell.
const float kLeastTransparency = 0.05;

void main() {
    ivec3 brick;
    Address tile = own_tile(brick);
    if (tile == 0) return;
    uint texel = gl_LocalInvocationID.x, open = 0;
    ivec3 first = brick * 8 + 2 * ivec3(texel & 3, texel >> 2 & 3, texel >> 4);
    vec4 density = vec4(0);  // As in GasDensity.
    vec3 albedo = vec3(0), glow = vec3(0), flame = vec3(0);
    for (uint i = 0; i < 8; ++i) {
        ivec3 cell = GAS.first_cell + first + corner(i);
        if (!in_world(cell)) continue;
        uint value = cell_at(cell);
        if (value == 0 || is_gas_cell(value)) open |= 1u << i;
        if (value == 0 || !is_gas_cell(value)) continue;
        PackedLook look = look_of(value);
        float extinction = -log(max(transparency_of(look), kLeastTransparency));
        vec3 color = albedo_of(look);
        if (look.emission > 0 && decays(value)) {
            density += vec4(0, max(extinction, 0.01), 1, 0);
            flame += color * look.emission;
        } else {
            density += vec4(1, 0, 0, value >> 24 != 0) * extinction;
            albedo += color / (1 + look.emission) * extinction;
            glow += color * look.emission * extinction;
        }
    }
    float share = 1.0 / max(bitCount(open), 1);
    density *= share;
    albedo *= share;
    glow = min(glow * share, 6e4);
    flame *= share;
    for (uint i = 0; i < GAS.puff_count && open != 0; ++i) {
        PackedPuff puff = Puffs(GAS.puffs).at[i];
        vec3 away = (vec3(first + 1) - puff.center) / puff.radius;
        float inside = max(1 - dot(away, away), 0), extinction = puff.extinction * inside * inside;
        density += vec4(1, 0, 0, 1) * extinction;
        albedo += puff.albedo * extinction;
    }
    // Four words for smoke, three for flames, and the mask of the open cells.
    Quads raw = Quads(tile + kTileRawOffset);
    raw.at[2 * texel] = uvec4(packHalf2x16(density.xw), packHalf2x16(albedo.rg),
                              packHalf2x16(vec2(albedo.b, glow.r)), packHalf2x16(glow.gb));
    raw.at[2 * texel + 1] =
        uvec4(packHalf2x16(density.yz), packHalf2x16(flame.rg), packHalf2x16(vec2(flame.b, 0)), open);
}
