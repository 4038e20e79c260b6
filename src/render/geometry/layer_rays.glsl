// Each invocation intersects one queued ray with the layer, and shortens the ray if `meet` finds a hit.
// With LAYER_TINTS defined, `meet` also sets `tint` to the transmittance up to there, and `roll()` gives a
// dither.
void main() {
    uint index;
    if (!take_ray(args.list, index) || !is_open(args.rays, index)) return;
    LayerHit hit;
    bool found = meet(read_ray(args.rays, index), hit);
#ifdef LAYER_TINTS
    if (tint != vec3(1)) tint_ray(args.rays, index, tint, roll());
#endif
    if (!found) return;
    shorten_ray(args.rays, index, hit,
                (hit.marks & kClear) != 0      ? kOnBorder
                : (hit.marks & kInstance) != 0 ? kOnModel
                                               : kOnLayer);
}
