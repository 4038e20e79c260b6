// Each invocation intersects one pixel's primary ray with the layer, and writes any hit to that pixel of the
// G-buffer.
void main() {
    ivec2 pixel = ivec2(gl_GlobalInvocationID.xy);
    if (!in_picture(pixel)) return;
    ViewRay view = pixel_ray(pixel);
    vec3 whole = floor(view.origin);
    Ray ray = Ray(FRAME.eye_cell + ivec3(whole), view.origin - whole, normalize(view.direction),
                  min(distance_at(pixel), kRayReach), kSightRay);
    LayerHit hit;
    if (meet(ray, hit)) write_layer(pixel, hit);
}
