// Module: core
#pragma once

#include <scree/cell.h>
#include <scree/geometry.h>

#include <array>
#include <cstdint>
#include <vector>

namespace scree {

using Float3 = std::array<float, 3>;

enum class MeshSpace : uint8_t {
    kCells,        ///< One unit is one cell, and y is up.
    kPatient,      ///< Millimeters in a scan's LPS frame, where z is toward the head.
    kMillimeters,  ///< Along a world's axes, so y is up.
};

struct MeshLook {
    Look look;
    bool liquid = false;
};

/// Triangles in host memory.
struct Mesh {
    MeshSpace space = MeshSpace::kCells;
    std::vector<Float3> positions;
    std::vector<Float3> normals;    ///< One of length 1 for each position. Empty where faces are flat.
    std::vector<uint32_t> indices;  ///< Three for each triangle, counterclockwise seen from outside.
    std::vector<uint32_t> looks;    ///< For each triangle, an index into `palette`. Empty for a plain mesh.
    std::vector<MeshLook> palette;
    /// The point that `positions` are relative to. It is 0 unless the mesh lies so far out that floats would
    /// lose precision.
    Vec3 origin;
    /// The boundary planes of a scan, with outward normals. Smoothing (RefineDesc::relax) keeps the faces in
    /// them flat.
    std::vector<Plane> borders;
};

}  // namespace scree
