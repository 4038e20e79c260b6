// How the flow field shades moving liquid: with a smooth normal, and foam. For its shape, see
// render/visibility/free_surface/free_surface.glsl.
#ifndef SCREE_RENDER_LIQUID_SURFACE_GLSL
#define SCREE_RENDER_LIQUID_SURFACE_GLSL

#include "render/lighting/materials/mottle.glsl"
#include "render/spline.glsl"
#include "voxel/flow/flow.glsl"

struct LiquidSurface {
    bool moves;  // The rest is set only if so.
    vec3 normal;
    float foam;
};

// A block's share of liquid and its velocity, times how much of the block is open, and that.
void read_block(ivec3 first, out vec4 flow, out float open) {
    uint id = node_id(first, 0);
    flow = vec4(0);
    open = 0;
    if (id == kNoNode) {
        // Beside the field, a cell stands for its block.
        uint phase = in_world(first + 1) ? phase_in_look(cell_at(first + 1)) : kSolidPhase;
        open = phase >= kLiquidPhase ? 0.25 : 0;
        flow.w = phase == kLiquidPhase ? 0.25 : 0;
        return;
    }
    Node node = node_of(id);
    open = float(count_of(mask_in(node, kCellsRow))) / 64;
    float mass = clamp(float(ROW(node, kMassRow)) / (64 * kFlowOne), 0, open);
    flow = vec4(vec3(ROW(node, kSpeedRow), ROW(node, axis_row(kSpeedRow, 1)),
                     ROW(node, axis_row(kSpeedRow, 2))) /
                    kFlowOne,
                1) *
           mass;
}

// The normal is the gradient of a quadratic B-spline through the blocks' shares of liquid. Walls have no
// weight. That tilts over a shallow bank, so where the free surface is nearly level, its own `free_normal`
// counts. That is 0 on a cube.
LiquidSurface liquid_surface(ivec3 cell, vec3 within, vec3 place, vec3 free_normal) {
    if (flow_entry(cell >> 3) == 0) return LiquidSurface(false, vec3(0, 1, 0), 0);
    vec3 offset = clamp((vec3(cell & 3) + within) / 4 - 0.5, -0.5, 0.5);
    vec4 flow = vec4(0), wet = vec4(0), room = vec4(0);  // The last two are a gradient and a value.
    [[dont_unroll]] for (int i = 0; i < 27; ++i) {
        ivec3 step = ivec3(i % 3, i / 3 % 3, i / 9) - 1;
        Spline axes = spline_at(offset, step);
        vec3 weights = axes.weights;
        vec4 spline = vec4(axes.slopes * weights.yxx * weights.zzy, weights.x * weights.y * weights.z), own;
        float open;
        read_block((cell & ~3) + 4 * step, own, open);
        flow += own * spline.w;
        wet += spline * own.w;
        room += spline * open;
    }
    vec3 away = room.xyz * wet.w - wet.xyz * room.w;
    // A film on a floor has nothing under it, and so no gradient upward.
    float share = wet.w / max(room.w, 1e-3);
    away.y += 0.3 * room.w * (1 - room.w) + 1e-3;
    vec3 normal = normalize(mix(normalize(away), free_normal, smoothstep(0.8, 0.97, free_normal.y)));
    float speed = length(flow.xyz) / max(flow.w, 1e-3);
    float churn =
        smoothstep(0.25, 1.1, speed) * (0.45 + 0.9 * (1 - max(normal.y, 0)) + 0.6 * max(0.35 - share, 0));
    float turn = LIGHTING.seconds * (6.2831853 * 60 / kRipplePeriod);
    vec4 noise =
        mottle(place.xz * 0.23 + place.y * 0.11, 4) + 0.6 * mottle(place.xz * 0.71 + place.y * 0.37, 5);
    vec2 lace = noise.xy * cos(turn) + noise.zw * sin(turn);
    return LiquidSurface(true, normalize(normal + vec3(lace.x, 0, lace.y) * 0.12 * min(speed, 1)),
                         smoothstep(0.25, 1, churn * (1 + 0.8 * lace.x)));
}

#endif
