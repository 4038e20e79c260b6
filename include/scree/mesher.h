// Module: mesh
// Meshes made on the GPU and brought to the host. Equal input gives an equal mesh, in the same order.
#pragma once

#include <scree/device.h>
#include <scree/mesh.h>
#include <scree/progress.h>
#include <scree/scan.h>
#include <scree/world.h>

#include <cstdint>

namespace scree {

enum class MeshMethod : uint8_t {
    kCubes,   ///< One quad for each exposed face.
    kGreedy,  ///< Those faces, merged where they look alike.
    kSmooth,  ///< Marching cubes, with shared vertices and normals.
};

struct WorldMeshDesc {
    MeshMethod method = MeshMethod::kGreedy;
    /// Keeps the faces behind see-through cells. Otherwise there are only those between a cell and air.
    bool inner_faces = true;
    /// Gives the mesh its looks. Without them, greedy merges faces of any color.
    bool colors = true;
    Progress progress;
};

/// Meshes the world as it is after the work queued so far. With kCubes and kGreedy, quad n has positions 4n
/// to 4n + 3, in order around it, and triangles 2n and 2n + 1. Waits for the GPU.
[[nodiscard]] Result<Mesh> mesh_world(World& world, const WorldMeshDesc& desc = {});

struct ScanMeshDesc {
    double iso = 0;     ///< Values above it are inside.
    bool open = false;  ///< Leaves the surface uncapped at the scan's border.
    Progress progress;
};

/// The smooth surface of a scan at one level. A scan too large for the device is meshed in slabs. Waits for
/// the GPU.
[[nodiscard]] Result<Mesh> mesh_scan(Device& device, const Scan& scan, const ScanMeshDesc& desc);

/// For RefineDesc::cuts: the plane that takes a share of the box around a scan off one side. `outward` points
/// to that side along an axis of a ScanView's world, whose x, y and z are the patient's left, top and front.
[[nodiscard]] Plane scan_cut(const Scan& scan, Vec3 outward, double share);

}  // namespace scree
