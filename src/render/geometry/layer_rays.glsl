// Each invocation intersects one queued ray with the layer, and shortens the ray if `meet` finds a hit.
void main() {
    uint index;
    if (!take_ray(args.list, index) || !is_open(args.rays, index)) return;
    LayerHit hit;
    if (meet(read_ray(args.rays, index), hit)) shorten_ray(args.rays, index, hit, kOnLayer);
}
