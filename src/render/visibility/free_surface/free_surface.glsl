// The *free surface* of moving liquid: one smooth sheet, at the fractional heights that the flow field has.
// It is carved out of the liquid's cells, so it never shows liquid where there is none. This is its shape;
// free_surface_rays.glsl meets it. The includer has included media.glsl.
#ifndef SCREE_RENDER_FREE_SURFACE_GLSL
#define SCREE_RENDER_FREE_SURFACE_GLSL

#include "render/spline.glsl"
#include "render/visibility/free_surface/surface_bricks.glsl"
#include "voxel/flow/masks.glsl"

// The least depth that a cell of liquid on a floor keeps.
const float kLeastDepth = 0.25;
// A point is in the liquid only where this share of its surroundings is filled. That rounds off the corners.
const float kRoundingShare = 0.5;

// What decides the surface within one cell.
struct CellShape {
    ivec3 in_block;
    uint tops[9];  // SurfaceBrick::tops for the 3x3 columns of blocks around the cell's.
    uint filled;   // The 3x3x3 cells around it, with bit x + 3z + 9y for each.
    vec4 kept;     // The depth at the cell's center of the liquid that it keeps, whatever the field says.
    float afloat;  // How far the field's heights do not apply, since the liquid falls.
};

uint bit_around(ivec3 offset) { return 1u << 13 + offset.x + 3 * offset.z + 9 * offset.y; }

// `number` is the SURFACE_NUMBER of its brick.
CellShape shape_of(ivec3 cell, uint number) {
    CellShape shape;
    shape.in_block = cell & 3;
    shape.filled = 0;
    shape.kept = vec4(0, -1, 0, -kFar);
    ivec3 at = cell & 7;
    uint liquid = 0;
    UNROLL(i, 9) {
        shape.tops[i] =
            SURFACE_BRICKS.at[number - 1].tops[at.x / 4 + i % 3 + 4 * (at.z / 4 + i / 3) + 16 * (at.y / 4)];
        uint row = SURFACE_BRICKS.at[number - 1].rows[at.z + i % 3 + 10 * (at.y + i / 3)] >> at.x;
        shape.filled |= (row & 7) << 3 * i;
        liquid |= (row >> 16 & 7) << 3 * i;
    }
    ivec3 below = cell - ivec3(0, 1, 0);
    uint under = in_world(below) ? phase_in_look(cell_at(below)) : kSolidPhase;
    if (under < kLiquidPhase) {
        shape.kept.w = kLeastDepth - 0.5;
        // The floor must not square off a puddle's outline.
        shape.filled &= shape.filled >> 9 | ~511u;
    }
    // Liquid that comes down a step covers it, as a ramp.
    UNROLL(i, 4) {
        ivec3 side = toward(i + (i & 2)), up = ivec3(0, 1, 0);
        if ((shape.filled & bit_around(up) | liquid & bit_around(side) | ~liquid & bit_around(side + up)) ==
            0)
            shape.kept = vec4(shape.kept.xyz + side, kLeastDepth);
    }
    Node node = node_holding(cell);
    shape.afloat = node == 0 || under == kGasPhase ? 1 : 1 - float(ROW(node, kSupportRow)) / kFlowOne;
    return shape;
}

// The functions below give a *depth*: a gradient, and last a value that is positive in the liquid.

// The depth under a quadratic B-spline through the column tops. `point` is relative to their block.
vec4 depth_under_tops(uint tops[9], vec3 point) {
    Spline x = spline_along(point.x / 4), z = spline_along(point.z / 4);
    // Each is a value and its slopes along x and z. Where no column has any weight, they give a depth of 1.
    vec3 sum = vec3(1e-3, 0, 0), total = vec3(1e-3, 0, 0);
    UNROLL(i, 9) {
        // Liquid far below belongs to another surface. Nothing further than a block counts, so that the next
        // block's columns give the same depth.
        vec2 top = unpackSnorm2x16(tops[i]);
        float depth = min(top.x * kTopRange - point.y, 4);
        vec3 spline = vec3(x.weights[i % 3] * z.weights[i / 3], x.slopes[i % 3] * z.weights[i / 3] / 4,
                           x.weights[i % 3] * z.slopes[i / 3] / 4) *
                      top.y * smoothstep(-4, -2, depth);
        sum += spline * depth;
        total += spline;
    }
    float depth = sum.x / total.x;
    vec2 slope = (sum.yz - depth * total.yz) / total.x;
    return vec4(slope.x, -1, slope.y, depth - kSurfaceDrop);
}

// The depth in a quadratic B-spline through the filled cells.
vec4 depth_in_cells(uint filled, vec3 point) {
    Spline x = spline_along(point.x), y = spline_along(point.y), z = spline_along(point.z);
    vec4 depth = vec4(0, 0, 0, -kRoundingShare);
    UNROLL(i, 9) {
        vec3 row = vec3(uvec3(filled) >> 3 * i + uvec3(0, 1, 2) & 1u);
        float share = dot(row, x.weights), across = y.weights[i / 3] * z.weights[i % 3];
        depth += vec4(dot(row, x.slopes) * across, share * y.slopes[i / 3] * z.weights[i % 3],
                      share * y.weights[i / 3] * z.slopes[i % 3], share * across);
    }
    return depth;
}

// `point` is relative to the cell.
vec4 depth_at(CellShape shape, vec3 point) {
    vec4 depth = depth_under_tops(shape.tops, shape.in_block + point),
         rounded = depth_in_cells(shape.filled, point);
    depth.w += 4 * shape.afloat * shape.afloat;
    float kept = shape.kept.w + dot(shape.kept.xyz, point - 0.5);
    if (kept > depth.w) depth = vec4(shape.kept.xyz, kept);
    return rounded.w < depth.w ? rounded : depth;
}

#endif
