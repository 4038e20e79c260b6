// Each invocation ends one waiting ray at what `meet` finds on it.
void main() {
    uint index = group_index() * kRaysInGroup + gl_LocalInvocationIndex;
    if (index >= args.count || !is_open(args.rays, index)) return;
    LayerHit hit;
    if (meet(read_ray(args.rays, index), hit)) shorten_ray(args.rays, index, hit, kOnLayer);
}
