#version 460
// Temporal antialiasing and upscaling. Each invocation owns one output pixel; the output may be larger than
// the frame. It weights the frame's jittered samples by their distance from that pixel, and adds them to the
// reprojected history. The history is first clamped to the colors of the current neighborhood (Karis 2014).
#include "gpu/kernel.glsl"
#include "render/post/picture.glsl"

layout(local_size_x = kTileEdge, local_size_y = kTileEdge) in;
layout(push_constant, scalar) uniform Push { FrameArgs args; };
#include "render/post/reproject.glsl"

// Stands for the sky's distance.
const float kSkyDistance = 1e7;
// A sample at a distance d weighs 2^(-falloff * d * d): in finished pixels for the sharp filter, and in the
// frame's for the wide one. A steeper falloff aliases in motion, and a flatter one blurs and flickers at
// rest.
const float kSharpFalloff = 4.5, kWideFalloff = 3.5;
// The wide filter counts for a little, so that a pixel far from every sample still follows a change.
const float kBlurredWeight = 0.02;

// Packs the fourth word of a history pixel: the float distance, with its lowest byte replaced by the weight
// in units of 1/32.
float pack_history(float distance, float weight) {
    return uintBitsToFloat(floatBitsToUint(distance) & ~255u | uint(min(weight * 32 + 0.5, 255)));
}
float weight_in(float word) { return float(floatBitsToUint(word) & 255u) / 32; }

// Statistics of the 3 x 3 samples around a point of the frame.
struct Neighborhood {
    vec4 sharp;    // The colors weighted over one output pixel, then the sum of the weights.
    vec3 blurred;  // Used without history: the wide mean, or at full resolution the nearest sample.
    vec3 low, high;
    float own_distance;  // The distance of the sample nearest to the point.
    float distance;      // The distance of the sample closest to the camera.
    ivec2 closest;       // That sample's pixel.
    bool falling;
};

Neighborhood neighborhood_of(vec2 point) {
    point -= vec2(FRAME.jitter_x, FRAME.jitter_y);
    ivec2 nearest = ivec2(floor(point + 0.5));
    // Both filters are Gaussians, so each is a product of weights along x and y.
    vec3 dx = vec3(-1, 0, 1) + (nearest.x - point.x), dy = vec3(-1, 0, 1) + (nearest.y - point.y);
    dx *= dx;
    dy *= dy;
    float sharpness = kSharpFalloff / (FRAME.detail * FRAME.detail);
    vec3 sharp_x = exp2(-sharpness * dx), sharp_y = exp2(-sharpness * dy);
    vec3 wide_x = exp2(-kWideFalloff * dx), wide_y = exp2(-kWideFalloff * dy);

    Picture fresh = Picture(TEMPORAL.fresh, FRAME.width, FRAME.height);
    Neighborhood around =
        Neighborhood(vec4(0), vec3(0), vec3(1e30), vec3(0), 0, kSkyDistance, nearest, false);
    vec3 own;
    UNROLL(i, 9) {
        ivec2 at = nearest + ivec2(i % 3, i / 3) - 1;
        vec4 light = load(fresh, at);
        around.sharp += vec4(light.rgb, 1) * (sharp_x[i % 3] * sharp_y[i / 3]);
        around.blurred += light.rgb * (wide_x[i % 3] * wide_y[i / 3]);
        around.low = min(around.low, light.rgb);
        around.high = max(around.high, light.rgb);
        float distance = is_infinite(light.w) ? kSkyDistance : min(abs(light.w), kSkyDistance);
        if (distance < around.distance) around.closest = at;
        around.distance = min(around.distance, distance);
        if (i == 4) {
            own = light.rgb;
            around.own_distance = distance;
            around.falling = light.w < 0;
        }
    }
    around.blurred = FRAME.detail < 1 ? around.blurred / (dot(wide_x, vec3(1)) * dot(wide_y, vec3(1))) : own;
    around.closest = clamp(around.closest, ivec2(0), size_of(fresh) - 1);
    return around;
}

vec4 catmull_rom(float t) {
    return vec4(t * (t * (1 - 0.5 * t) - 0.5), 1 + t * t * (1.5 * t - 2.5), t * (0.5 + t * (2 - 1.5 * t)),
                t * t * (0.5 * t - 0.5));
}

// Bicubic, since a bilinear filter would blur the history a little more in each frame. The corners weigh
// almost nothing.
vec3 history_at(vec2 point) {
    ivec2 first = ivec2(floor(point - 0.5));
    vec4 along_x = catmull_rom(point.x - 0.5 - first.x), along_y = catmull_rom(point.y - 0.5 - first.y),
         sum = vec4(0);
    UNROLL(i, 16) {
        int x = i % 4, y = i / 4;
        if (x % 3 != 0 || y % 3 != 0)
            sum += vec4(load(TEMPORAL.history, first + ivec2(x, y) - 1).rgb, 1) * (along_x[x] * along_y[y]);
    }
    return sum.rgb / sum.w;
}

// Reprojects the history: returns its color and weight for the surface at `point` of the frame. `fringe`
// tells whether the pixel lies just beside a moving model, and so has some of its color.
vec4 recall(vec2 point, ivec2 pixel, Neighborhood around, out bool fringe) {
    fringe = false;
    // Falling matter has no motion vector, and would leave a trail.
    if (TEMPORAL.history.pixels == 0 || around.falling) return vec4(0);
    // Motion vector dilation: following the closest neighbor keeps an edge attached to the foreground.
    ViewRay ray = ray_through(point);
    Reprojection last = reproject(ray.origin + normalize(ray.direction) * around.distance, around.closest);
    vec2 size = vec2(size_of(TEMPORAL.history)), was = last.place * size.y + size * 0.5;
    if (!(last.ahead && all(greaterThanEqual(was, vec2(0))) && all(lessThan(was, size)))) return vec4(0);
    vec2 now = (vec2(pixel) + 0.5 - vec2(size_of(TEMPORAL.blended)) * 0.5) / TEMPORAL.blended.height;
    float speed = length(last.place - now) * size.y;
    // History that followed the model would drag this pixel's background along with it.
    fringe = FRAME.motions != 0 && speed > 0.5 && around.own_distance > around.distance * 1.05 + 1 &&
             (marks_at(around.closest) & kInstance) != 0;
    if (fringe) return vec4(0);
    // Disocclusion: what was falling there, or was clearly in front, has moved away.
    float word = load(TEMPORAL.history, ivec2(was)).w;
    if (word < 0 || word < last.distance * 0.9 - 1) return vec4(0);

    // Resampling blurs, so a moving picture keeps less of the past.
    float most = mix(TEMPORAL.still_weight, TEMPORAL.moving_weight, min(speed * 2, 1));
    return vec4(clamp(history_at(was), around.low, around.high), min(weight_in(word), most));
}

void main() {
    ivec2 pixel = ivec2(gl_GlobalInvocationID.xy);
    if (!holds(TEMPORAL.blended, pixel)) return;
    vec2 point = point_in_frame(vec2(pixel) + 0.5, size_of(TEMPORAL.blended));
    Neighborhood around = neighborhood_of(point);
    bool fringe;
    vec4 old = recall(point, pixel, around, fringe);

    float fresh_weight = around.sharp.w + kBlurredWeight;
    vec3 fresh =
        old.w == 0 ? around.blurred : (around.sharp.rgb + around.blurred * kBlurredWeight) / fresh_weight;
    // Inverse brightness weighting keeps one firefly from outshining the frames around it.
    vec2 shares = vec2(old.w, fresh_weight) / (1 + vec2(peak_of(old.rgb), peak_of(fresh)));
    vec3 color = (old.rgb * shares.x + fresh * shares.y) / (shares.x + shares.y);
    // A fringe counts as the model, so that the background which it uncovers starts afresh.
    float distance = max(fringe ? around.distance : around.own_distance, 1e-3);
    store(TEMPORAL.blended, pixel,
          vec4(color, pack_history(around.falling ? -distance : distance, old.w + fresh_weight)));
}
