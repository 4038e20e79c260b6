// What a user's file can call; docs/distance-functions.md lists it. Names are spelled as on shader sites. The
// file's own names are given a prefix, so one that it defines again neither clashes with these nor changes
// them.
#ifndef SCREE_SDF_PRELUDE_GLSL
#define SCREE_SDF_PRELUDE_GLSL

const float PI = 3.14159265;
const float TAU = 6.28318531;

const uint STONE = 1, WATER = 2, LAVA = 3, SAND = 4, SOIL = 5, GRASS = 6, WOOD = 7, LEAVES = 8, LAMP = 9,
           GLASS = 10, METAL = 11, ICE = 12, GRAVEL = 13, SNOW = 14, ASH = 15, GUNPOWDER = 16, OIL = 17,
           ACID = 18, STEAM = 19, SMOKE = 20, FIRE = 21;

// Shapes, around the origin.

// The signed distance to a box's corner, from the signed distances to its three faces.
float past_faces(vec3 past) {
    float deepest = max(past.x, max(past.y, past.z));
    return deepest > 0 ? length(max(past, 0)) : deepest;
}

float sdSphere(vec3 p, float radius) { return length(p) - radius; }
float sdPlane(vec3 p, vec3 normal, float offset) { return dot(p, normalize(normal)) + offset; }
float sdBox(vec3 p, vec3 half_size) { return past_faces(abs(p) - half_size); }
float sdRoundBox(vec3 p, vec3 half_size, float radius) { return sdBox(p, half_size - radius) - radius; }
float sdTorus(vec3 p, vec2 radii) { return distance(vec2(length(p.xz), p.y), vec2(radii.x, 0)) - radii.y; }
float sdOctahedron(vec3 p, float radius) { return (dot(abs(p), vec3(1)) - radius) / sqrt(3.0); }

float sdCylinder(vec3 p, float radius, float half_height) {
    return past_faces(vec3(length(p.xz) - radius, abs(p.y) - half_height, -1e30));
}

float sdCapsule(vec3 p, vec3 from, vec3 to, float radius) {
    float share = dot(p - from, to - from) / max(dot(to - from, to - from), 1e-30);
    return distance(p, mix(from, to, clamp(share, 0, 1))) - radius;
}

float sdCone(vec3 p, float radius, float height) {
    return max(dot(vec2(length(p.xz) - radius, p.y), normalize(vec2(height, radius))), -p.y);
}

// Combining. The smooth forms blend where the two distances are within `width` of each other.

float smin(float a, float b, float width) {
    float overlap = max(width - abs(a - b), 0);
    return min(a, b) - overlap * overlap / max(4 * width, 1e-30);
}
float smax(float a, float b, float width) { return -smin(-a, -b, width); }

float opUnion(float a, float b) { return min(a, b); }
float opIntersection(float a, float b) { return max(a, b); }
float opSubtraction(float hole, float shape) { return max(-hole, shape); }
float opSmoothUnion(float a, float b, float width) { return smin(a, b, width); }
float opSmoothIntersection(float a, float b, float width) { return smax(a, b, width); }
float opSmoothSubtraction(float hole, float shape, float width) { return smax(-hole, shape, width); }
float opShell(float shape, float thickness) { return abs(shape) - thickness / 2; }

// Transforms. Each returns the point at which to evaluate a shape, so that the shape appears moved.

vec3 translate(vec3 p, vec3 by) { return p - by; }

vec3 rotate(vec3 p, vec3 axis, float angle) {
    axis = normalize(axis);
    vec3 along = axis * dot(axis, p);
    return along + (p - along) * cos(angle) - cross(axis, p) * sin(angle);
}
vec3 rotateX(vec3 p, float angle) { return rotate(p, vec3(1, 0, 0), angle); }
vec3 rotateY(vec3 p, float angle) { return rotate(p, vec3(0, 1, 0), angle); }
vec3 rotateZ(vec3 p, float angle) { return rotate(p, vec3(0, 0, 1), angle); }

vec3 opRepeatLimited(vec3 p, vec3 period, vec3 copies) {
    return p - period * clamp(floor(p / mix(period, vec3(1), equal(period, vec3(0))) + 0.5), -copies, copies);
}
vec3 opRepeat(vec3 p, vec3 period) { return opRepeatLimited(p, period, vec3(1e30)); }

vec3 opRepeatAround(vec3 p, float copies) {
    float wedge = TAU / copies;
    float angle = atan(p.z, p.x == 0 ? 1e-30 : p.x);
    angle -= wedge * floor(angle / wedge + 0.5);
    return vec3(vec2(cos(angle), sin(angle)) * length(p.xz), p.y).xzy;
}

// Noise.

float hash(vec3 p) { return float(hash_cell(ivec3(floor(p)), 0) >> 8) / 16777216; }

float noise(vec3 p) {
    vec3 node = floor(p);
    vec3 part = smoothstep(0, 1, p - node);
    vec4 column;
    UNROLL(i, 4) column[i] = mix(hash(node + corner(i)), hash(node + corner(i + 4)), part.z);
    return mix(mix(column.x, column.y, part.x), mix(column.z, column.w, part.x), part.y) * 2 - 1;
}

float noise(vec2 p) {
    vec3 node = vec3(floor(p), 0);
    vec2 part = smoothstep(0, 1, p - node.xy);
    return mix(mix(hash(node), hash(node + corner(1)), part.x),
               mix(hash(node + corner(2)), hash(node + corner(3)), part.x), part.y) *
               2 -
           1;
}

float fbm(vec3 p, int octaves) {
    float sum = 0;
    for (int i = 0; i < octaves; ++i, p = p.yzx * 2 + 17.3) sum += noise(p) * exp2(-1.0 - i);
    return sum;
}

float fbm(vec2 p, int octaves) {
    float sum = 0;
    for (int i = 0; i < octaves; ++i, p = mat2(1.6, 1.2, -1.2, 1.6) * p + 17.3)
        sum += noise(p) * exp2(-1.0 - i);
    return sum;
}

#endif
