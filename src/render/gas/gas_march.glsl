// Ray marching through the tiles, with the detail and the colors that a filtered density lacks.
#ifndef SCREE_RENDER_GAS_MARCH_GLSL
#define SCREE_RENDER_GAS_MARCH_GLSL

#include "render/gas/gas_grid.glsl"
#include "render/gas/flame.glsl"

// In cells: the longest step of a ray that is seen, and of one that only carries light or is in thin smoke.
const float kFineStep = 1.25, kCoarseStep = 3;
// A march ends where less than this share of the light gets through.
const float kFaintest = 0.004;

// Each tile's stretch of the ray is cut into equal steps, so that an even gas follows Beer's law exactly.
struct GasMarch {
    vec3 origin;  // Where it enters the box of the tiles, from the center of the first texel.
    vec3 direction;
    float skipped;  // From the ray's own origin to there.
    float t;        // The start of the present step.
    float end;
    float step;
    int steps_left;  // In this tile.
    Address tile;
    vec3 corner;
};

GasMarch begin_march(Ray ray) {
    vec3 origin = vec3(ray.cell - GAS.first_cell) + ray.offset - 1, inverse = inverse_of(ray.direction);
    ivec3 low = max(GAS.low * 8 - 1, args.world.min - GAS.first_cell - 1),
          high = min(GAS.high * 8, args.world.max - GAS.first_cell - 1);
    bvec3 rises = greaterThan(inverse, vec3(0));
    vec3 enters = (vec3(mix(high, low, rises)) - origin) * inverse,
         leaves = (vec3(mix(low, high, rises)) - origin) * inverse;
    float from = max(max(enters.x, enters.y), max(enters.z, 0)),
          to = min(min(leaves.x, leaves.y), min(leaves.z, ray.reach));
    if (any(greaterThanEqual(low, high)) || !(from < to)) from = to = 0;
    return GasMarch(origin + ray.direction * from, ray.direction, from, 0, to - from, 0, 0, 0, vec3(0));
}

// Goes on to the next step that lies in a tile, over empty chunks and bricks.
bool advance(inout GasMarch march, float longest_step) {
    const float kNudge = 0.01;
    march.t += march.step;
    while (march.steps_left == 0 && march.t < march.end - kNudge) {
        ivec3 place = ivec3(floor((march.origin + march.direction * (march.t + kNudge)) / 8));
        ivec3 brick = clamp(place, ivec3(0), GAS.chunk_counts * 4 - 1);
        Address chunk = gas_chunk(brick);
        uvec4 masks = Quads(chunk).at[0];
        int size = (masks.z | masks.w) == 0 ? 4 : 1;
        vec3 inverse = inverse_of(march.direction);
        vec3 exits =
            (vec3((place & -size) + ivec3(greaterThan(inverse, vec3(0))) * size) * 8 - march.origin) *
            inverse;
        float exit = min(max(min(exits.x, min(exits.y, exits.z)), march.t + 2 * kNudge), march.end);
        if ((packUint2x32(masks.zw) >> bit_in_chunk(brick) & 1) != 0) {
            march.tile = tile_address(tile_number(chunk, masks.xy, bit_in_chunk(brick)));
            bool is_thin = Words(march.tile + kTileBrickOffset).at[3] == 0;
            march.steps_left = int((exit - march.t) / (is_thin ? kCoarseStep : longest_step)) + 1;
            march.step = (exit - march.t) / march.steps_left;
            march.corner = vec3(brick * 8);
        } else {
            march.t = exit;
        }
    }
    return march.steps_left-- > 0;
}

// Turbulence from -1 to 1 that rises with the gas: three octaves of gyroids, each of which warps the next.
// Its speeds are whole turns in kRipplePeriod, so that time can wrap.
float gas_detail(vec3 point) {
    const float kTurn = 6.2831853 / kRipplePeriod;
    vec3 p = (point + vec3(GAS.first_cell & 4095)) * vec3(0.52, 0.25, 0.52),
         rise = vec3(5, -61, -7) * kTurn * LIGHTING.seconds;
    float sum = 0, share = 0.5;
    UNROLL(octave, 3) {
        vec3 phase = p + rise * (1 + octave), sines = sin(phase), cosines = cos(phase.yzx);
        sum += dot(sines, cosines) * share;
        p = vec3(p.z + 0.4 * p.x, p.y * 0.95, p.x * -1 + 0.4 * p.z) * 1.9 + 1.1 * sines.yzx;
        share *= 0.62;
    }
    return clamp(sum, -1, 1);
}

// How thick and how hot a sample's gas is, with its detail. A gas at rest has none.
struct GasSample {
    float smoke;
    float flame;
    float heat;  // From 0 at a flame's tip to 1 in its core.
    uint texel;
};

// `jitter` places the sample within its step.
GasSample sample_step(GasMarch march, float jitter, bool is_detailed) {
    vec3 point = march.origin + march.direction * (march.t + march.step * jitter);
    GasDensity density = sample_tile(march.tile, point - march.corner, fract(jitter * 61.8 + march.t * 0.37));
    float detail = is_detailed && density.fill + density.stirred > 1e-3 ? gas_detail(point) : 0;
    // Where flames are few, only the crests of the detail burn, which makes tongues.
    float fill = density.fill * (1 + 1.5 * detail);
    float flame =
        density.flame / max(density.fill, 1e-4) * smoothstep(0.075, 0.11, fill) * (0.2 + 0.2 * fill);
    return GasSample(max(density.smoke - density.stirred * 1.3 * detail, 0), flame,
                     clamp((fill - 0.075) * 1.7, 0, 1), density.texel);
}

// The optical depth along a shadow ray. Flames cast no shadow.
float gas_depth(Ray ray, float jitter) {
    float depth = 0;
    for (GasMarch march = begin_march(ray); depth < -log(kFaintest) && advance(march, kCoarseStep);) {
        depth += sample_step(march, jitter, false).smoke * march.step;
    }
    return depth;
}

// The light that gases send back along a ray, by their tiles' own lighting, and then their transmittance.
// `distance` is the mean of that light's.
vec4 gas_light(Ray ray, float jitter, out float distance) {
    vec4 sum = vec4(0, 0, 0, 1);
    distance = 0;
    for (GasMarch march = begin_march(ray); sum.a > kFaintest && advance(march, kFineStep);) {
        GasSample gas = sample_step(march, jitter, true);
        float extinction = gas.smoke + gas.flame;
        if (extinction < 1e-5) continue;
        GasColors colors = colors_of(march.tile, gas.texel);
        vec3 light = colors.lit * gas.smoke;
        if (gas.flame > 0) light += flame_light(colors.flame, gas.heat) * gas.flame;
        float stopped = sum.a * (1 - exp(-extinction * march.step));
        sum += vec4(light / extinction, -1) * stopped;
        distance += (march.skipped + march.t) * stopped;
    }
    distance /= max(1 - sum.a, 1e-6);
    return sum.a > kFaintest ? sum : vec4(sum.rgb, 0);
}

#endif
