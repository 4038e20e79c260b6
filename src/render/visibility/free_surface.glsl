// The *free surface* of moving liquid: one smooth sheet, at the fractional heights that the flow field has.
// It is carved out of the liquid's cells, so it never shows liquid where there is none. This is its shape;
// free_surface_rays.glsl meets it. The includer has included media.glsl.
#ifndef SCREE_RENDER_FREE_SURFACE_GLSL
#define SCREE_RENDER_FREE_SURFACE_GLSL

#include "render/spline.glsl"
#include "voxel/flow/flow.glsl"
#include "voxel/flow/masks.glsl"

// The cells round the field's height to a whole one, and lag a little. The surface lies this much lower, and
// so within them.
const float kSurfaceDrop = 0.7;
// The least depth that a cell of liquid on a floor keeps.
const float kLeastDepth = 0.25;
// A point is in the liquid only where this share of its surroundings is filled. That rounds off the corners.
const float kRoundingShare = 0.5;

bool is_liquid_at(ivec3 cell) { return phase_in_look(value_at(cell)) == kLiquidPhase; }

// The height of the liquid in a block, and from 0 to 1 how surely it stands at that height: little or falling
// liquid says nothing about a surface.
vec2 level_in_block(ivec3 first) {
    vec2 level = vec2(0);
    uint entry = flow_entry(first >> 3);
    if (entry == 0) {
        // Beside the field, a column of cells stands for its block. It has half the weight at the border, so
        // twice the drop lifts the surface to meet it there.
        [[dont_unroll]] for (ivec3 cell = first + ivec3(1, 0, 1); cell.y < first.y + 4; ++cell.y) {
            if (is_liquid_at(cell)) level = vec2(cell.y - first.y + 1 + 2 * kSurfaceDrop, 1);
        }
        return level;
    }
    [[dont_unroll]] for (int number = 0; number < 2; ++number) {
        Node node = node_of(node_id(first, number));
        uint64_t cells = mask_in(node, kCellsRow);
        if (cells == 0) continue;
        int mass = ROW(node, kSealedRow) != 0 ? count_of(cells) * kFlowOne : ROW(node, kMassRow);
        vec3 own = vec3(level_of(cells, mass), ROW(node, kSupportRow), mass) / kFlowOne;
        own.y = max(own.y * clamp(own.z, 0, 1), smoothstep(8, 32, own.z));
        if (own.x * own.y > level.x * level.y) level = own.xy;
    }
    return level;
}

// The top of the liquid in the 3x3 columns of blocks around one block, from that block's bottom, and each
// one's weight. A dry column, or a wall, has none.
vec2 column_tops[9];

void read_column_tops(ivec3 first) {
    [[dont_unroll]] for (int i = 0; i < 9; ++i) {
        vec2 top = vec2(0);
        [[dont_unroll]] for (int y = -4; y <= 4; y += 4) {
            vec2 level = level_in_block(first + ivec3(i % 3 * 4 - 4, y, i / 3 * 4 - 4));
            top = mix(top, vec2(y + level.x, 1), level.y);
        }
        column_tops[i] = vec2(top.x / max(top.y, 1e-6), top.y);
    }
}

// The functions below give a *depth*: a gradient, and last a value that is positive in the liquid.

// The depth under a quadratic B-spline through the column tops. `point` is relative to their block.
vec4 depth_under_tops(vec3 point) {
    Spline x = spline_along(point.x / 4), z = spline_along(point.z / 4);
    // Each is a value and its slopes along x and z. Where no column has any weight, they give a depth of 1.
    vec3 sum = vec3(1e-3, 0, 0), total = vec3(1e-3, 0, 0);
    UNROLL(i, 9) {
        // Liquid far below belongs to another surface. Nothing further than a block counts, so that the next
        // block's columns give the same depth.
        float depth = min(column_tops[i].x - point.y, 4);
        vec3 spline = vec3(x.weights[i % 3] * z.weights[i / 3], x.slopes[i % 3] * z.weights[i / 3] / 4,
                           x.weights[i % 3] * z.slopes[i / 3] / 4) *
                      column_tops[i].y * smoothstep(-4, -2, depth);
        sum += spline * depth;
        total += spline;
    }
    float depth = sum.x / total.x;
    vec2 slope = (sum.yz - depth * total.yz) / total.x;
    return vec4(slope.x, -1, slope.y, depth - kSurfaceDrop);
}

// What decides the surface within one cell.
struct CellShape {
    ivec3 in_block;
    uint filled;   // The 3x3x3 cells around it, with bit x + 3z + 9y for each.
    vec4 kept;     // The depth at the cell's center of the liquid that it keeps, whatever the field says.
    float afloat;  // How far the field's heights do not apply, since the liquid falls.
};

const uint kCellAbove = 1u << 22;

CellShape shape_of(ivec3 cell) {
    CellShape shape = CellShape(cell & 3, 0, vec4(0, -1, 0, -kFar), 0);
    [[dont_unroll]] for (int i = 0; i < 27; ++i) {
        ivec3 other = cell + ivec3(i % 3, i / 9, i / 3 % 3) - 1;
        if (!in_world(other) || is_filled(other)) shape.filled |= 1u << i;
    }
    ivec3 below = cell - ivec3(0, 1, 0);
    uint under = in_world(below) ? phase_in_look(cell_at(below)) : kSolidPhase;
    if (under < kLiquidPhase) {
        shape.kept.w = kLeastDepth - 0.5;
        // The floor must not square off a puddle's outline.
        shape.filled &= shape.filled >> 9 | ~511u;
    }
    // Liquid that comes down a step covers it, as a ramp.
    [[dont_unroll]] for (int i = 0; i < 4 && (shape.filled & kCellAbove) == 0; ++i) {
        ivec3 side = toward(i + (i & 2));
        if (!is_liquid_at(cell + side + ivec3(0, 1, 0)) || is_liquid_at(cell + side)) continue;
        shape.kept = vec4(shape.kept.xyz + side, kLeastDepth);
    }
    Node node = node_holding(cell);
    shape.afloat = node == 0 || under == kGasPhase ? 1 : 1 - float(ROW(node, kSupportRow)) / kFlowOne;
    return shape;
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
    vec4 depth = depth_under_tops(shape.in_block + point), rounded = depth_in_cells(shape.filled, point);
    depth.w += 4 * shape.afloat * shape.afloat;
    float kept = shape.kept.w + dot(shape.kept.xyz, point - 0.5);
    if (kept > depth.w) depth = vec4(shape.kept.xyz, kept);
    return rounded.w < depth.w ? rounded : depth;
}

#endif
