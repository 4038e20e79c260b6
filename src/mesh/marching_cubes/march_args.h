// Marching cubes on rows of bits, after the flying edges of Schroeder, Maynard and Geveci (2015).
//
// A *point* of the grid owns the three edges and the cube that start at it. A *strip* is kStripPoints points
// along x, so that their signs and the next point's fill a word. Vertices and triangles are numbered by z, y
// and x, which makes the order the same on every run, and lets a triangle find its vertices by counting bits.
#ifndef SCREE_MESH_MARCH_ARGS_H
#define SCREE_MESH_MARCH_ARGS_H

#include "mesh/marching_cubes/volume_ref.h"

SCREE_SHARED_BEGIN

SCREE_CONSTANT uint kCaseWords = 8;
/// A triangle of the case table is three edges of this many bits.
SCREE_CONSTANT uint kEdgeBits = 5;

/// Corners are numbered x + 2y + 4z, and an edge is named by its lower one.
SCREE_FUNCTION uint cube_edge(uint low_corner, uint axis) { return low_corner | axis << 3; }
SCREE_FUNCTION uint edge_corner(uint edge) { return edge & 7; }
SCREE_FUNCTION uint edge_axis(uint edge) { return edge >> 3 & 3; }

SCREE_CONSTANT uint kStripPoints = 31;
/// Strips in a workgroup. Few enough that 16 bits count their vertices, and their triangles.
SCREE_CONSTANT uint kMarchGroup = 256;

/// Some layers of a grid. Kernels run a row of workgroups for each layer.
struct MarchGrid {
    /// Four words for each strip: the signs, the edges along y and along z that are crossed, and the vertices
    /// and triangles before it in its workgroup.
    Address strips;
    Address offsets;  ///< For each workgroup and one more, the vertices and triangles before it.
    ivec3 size;       ///< In points, from the first of these layers to the whole grid's end.
    int first_layer;  ///< That the dispatch covers.
};
SCREE_CHECK_SIZE(MarchGrid, 32)

struct SignArgs {
    VolumeRef volume;
    Address signs;  ///< A bit for each sample, set if it is inside.
    uint last_quad;
    float threshold;
};

struct CountArgs {
    MarchGrid grid;
    Address signs;
    Address cases;
    Address totals;  ///< The vertices and triangles of each layer.
    ivec3 origin;    ///< The sample at the grid's first point, counted from the first that has a sign.
    ivec3 low;       ///< Samples that are not from `low` up to `high` are outside.
    ivec3 high;
    int width;  ///< Of a slice.
    int height;
    uint padding;
};

struct OffsetArgs {
    Address offsets;
    Address totals;
    uint groups_in_layer;
    uint padding;
};

/// The parameters of the surface to mesh. They are in a buffer because they do not fit the push constants.
struct MarchCut {
    ivec3 origin;  ///< The sample at the grid's first point.
    ivec3 low;
    ivec3 high;
    float threshold;
    float missing;
    float hair;  ///< The least part of an edge between a vertex and either end.
};

struct VertexArgs {
    MarchGrid grid;
    VolumeRef volume;
    Address cut;
    Address vertices;  ///< MeshVertex.
};

struct TriangleArgs {
    MarchGrid grid;
    Address cases;
    Address indices;
    uint first_vertex;  ///< The number of the grid's first vertex.
    uint mirrored;      ///< Whether to wind the other way.
};

/// A world's cells are blurred over this many on each axis, from three before an edge's start.
SCREE_CONSTANT int kBlurWidth = 8;

/// The blur of a row of kBlurWidth cells, and its slope. march_chunks.comp finds, after the case table, one
/// for each row at its fourth cell, and then one for each row halfway to its fifth.
struct BlurredRow {
    float value;
    float slope;
};

SCREE_SHARED_END

#endif
