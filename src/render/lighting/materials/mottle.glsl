// Cheap noise for colors. Nothing in a world depends on it, so it may use floats.
#ifndef SCREE_RENDER_MOTTLE_GLSL
#define SCREE_RENDER_MOTTLE_GLSL

#include "core/hash.h"

// Four numbers from -1 to 1.
vec4 random(ivec3 cell, uint salt) { return unpackUnorm4x8(hash_cell(cell, salt)) * 2 - 1; }

// Four smooth fields from -1 to 1, with features about 1 apart.
vec4 mottle(vec2 point, uint salt) {
    ivec3 node = ivec3(floor(point), 0);
    vec2 part = smoothstep(0, 1, fract(point));
    return mix(mix(random(node, salt), random(node + corner(1), salt), part.x),
               mix(random(node + corner(2), salt), random(node + corner(3), salt), part.x), part.y);
}

#endif
