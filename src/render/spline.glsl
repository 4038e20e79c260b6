// The quadratic B-spline, which smooths samples on a grid so that their slope is continuous too.
#ifndef SCREE_RENDER_SPLINE_GLSL
#define SCREE_RENDER_SPLINE_GLSL

// The weights of three samples, and their derivatives.
struct Spline {
    vec3 weights;
    vec3 slopes;
};

// For each component: the point lies `offset` from the nearest sample, and the sample that is weighed lies
// `step` from that one, which is -1, 0 or 1.
Spline spline_at(vec3 offset, ivec3 step) {
    bvec3 middle = equal(step, ivec3(0));
    vec3 edge = 0.5 + offset * vec3(step);
    return Spline(mix(0.5 * edge * edge, 0.75 - offset * offset, middle),
                  mix(edge * vec3(step), -2 * offset, middle));
}

// Three samples in a row. `place` runs from 0 to 1 across the middle one's cell.
Spline spline_along(float place) { return spline_at(vec3(place - 0.5), ivec3(-1, 0, 1)); }

#endif
