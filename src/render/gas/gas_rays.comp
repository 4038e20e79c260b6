#version 460
// Each invocation takes one queued ray through the gases. A shadow ray is dimmed. A specular ray is dimmed
// too, and gathers their light. Any other is stopped at a random optical depth, where it scatters or finds a
// flame.
#include "render/gas/gas_march.glsl"
#include "render/gas/gas_event.glsl"

uint rng_state;
float roll() {
    rng_state = mix32(rng_state + 0x9e3779b9u);
    return (float(rng_state >> 8) + 0.5) / 16777216;
}

// The distance to the cell that ends a specular ray. The last one passes through clear cells.
float reach_among_cells(Ray ray, float limit) {
    const int kMaxClearCells = 24;
    float gone = 0;
    TraceHit hit;
    for (int i = 0; i < kMaxClearCells; ++i) {
        if (!trace_kept(ray.cell, ray.offset + ray.direction * gone, ray.direction, limit - gone, hit))
            return limit;
        if (ray.kind == kSpecularRay || is_opaque(cell_in(hit.entry, hit.cell))) return gone + hit.t;
        gone += hit.t + 0.5;
    }
    return gone;
}

void gather_light(uint index, Ray ray, float limit) {
    ray.reach = reach_among_cells(ray, limit);
    float distance;
    vec4 gas = gas_light(ray, roll(), distance);
    if (gas.a == 1) return;
    Words sum = Words(LIGHTING.inscatters + uint64_t(index) * 8);
    sum.at[1] = pack_rgb(unpack_rgb(sum.at[1]) + gas.rgb * passed_by(args.rays, index));
    tint_ray(args.rays, index, vec3(gas.a), roll());
}

void collide(uint index, GasMarch march, bool is_seen) {
    float depth = -log(roll()), jitter = roll();
    GasSample gas;
    bool stops = false;
    while (!stops && advance(march, is_seen ? kFineStep : kCoarseStep)) {
        gas = sample_step(march, jitter, is_seen);
        depth -= (gas.smoke + gas.flame) * march.step;
        stops = depth < 0;
    }
    if (!stops) return;
    GasColors colors = colors_of(march.tile, gas.texel);
    float extinction = gas.smoke + gas.flame;
    bool emits = roll() * extinction < gas.flame;
    vec3 color = emits ? flame_light(colors.flame, gas.heat) : colors.albedo;
    if (!emits && colors.glow != vec3(0)) {
        emits = roll() < 0.5;
        color = 2 * (emits ? colors.glow : colors.albedo);
    }
    float distance = march.skipped + march.t + march.step + depth / extinction;
    shorten_ray(
        args.rays, index,
        LayerHit(max(distance, 0), -march.direction, pack_gas_event(color, emits, roll()), 0, kMoving),
        kInMedium);
}

void main() {
    uint index;
    if (!take_ray(args.list, index) || !is_open(args.rays, index)) return;
    Ray ray = read_ray(args.rays, index);
    GasMarch march = begin_march(ray);
    if (march.end == 0) return;
    rng_state = hash_cell(floatBitsToInt(ray.direction + ray.offset), index + args.number * 0x3779b1u + 1);
    if (ray.kind == kShadowRay) {
        float depth = gas_depth(ray, roll());
        if (depth > 0) tint_ray(args.rays, index, vec3(exp(-depth)), roll());
    } else if (ray.kind >= kSpecularRay) {
        gather_light(index, ray, march.skipped + march.end);
    } else {
        collide(index, march, ray.kind == kSightRay);
    }
}
