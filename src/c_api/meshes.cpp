// Meshes of worlds, and marching cubes on arrays.
#include <scree/engine_export.h>
#include <scree/export.h>
#include <scree/limits.h>
#include <scree/mesh_tools.h>

#include <algorithm>
#include <cmath>

#include "c_api/arguments.h"
#include "c_api/objects.h"

using namespace scree;
using namespace scree::c_api;

static_assert(sizeof(Float3) == 3 * sizeof(float), "positions are handed out as one array of floats");

namespace {

struct MeshObject : Object {
    static constexpr const char* kName = "mesh";
    explicit MeshObject(Mesh made, std::optional<double> mm = {}) : mesh(std::move(made)), cell_mm(mm) {
        colors = converted(mesh.looks, [&](uint32_t look) {
            const Rgb color = mesh.palette[look].look.color;
            return ScreeColor{color.r, color.g, color.b};
        });
    }

    Mesh mesh;
    std::optional<double> cell_mm;  ///< As in the Notes of its world.
    std::vector<ScreeColor> colors;
};

template <class T>
void copy_samples(const void* samples, Scan& scan) {
    const T* const first = static_cast<const T*>(samples);
    scan.samples.emplace<std::vector<T>>(first, first + Box{{0, 0, 0}, scan.dims}.volume());
}

Scan scan_of(const ScreeMarchingCubesDesc& given) {
    if (given.samples == nullptr) reject("`samples` must not be null");
    const Int3 size = to_int3(given.size);
    if (std::min({size.x, size.y, size.z}) < 1 || std::max({size.x, size.y, size.z}) > kMaxSide)
        reject("each side of the array must be from 1 to {}, not {} x {} x {}", kMaxSide, size.x, size.y,
               size.z);
    Scan scan{.dims = size,
              .x_step = to_vec3(given.steps[0], "steps"),
              .y_step = to_vec3(given.steps[1], "steps"),
              .z_step = to_vec3(given.steps[2], "steps")};
    // Positions and normals are computed as floats, which must hold products of the steps.
    for (const Vec3 step : {scan.x_step, scan.y_step, scan.z_step}) {
        if (length(step) < 1e-12 || length(step) > 1e12)
            reject("the spacing of the samples must be from 1e-12 to 1e12, not {}", length(step));
    }
    if (dot(cross(scan.x_step, scan.y_step), scan.z_step) == 0) reject("`steps` must not lie in one plane");
    for (int z = 0; z < size.z; ++z) scan.slice_origins.push_back(scan.z_step * z);

    const auto copy = choice<void (*)(const void*, Scan&)>(
        given.type,
        {copy_samples<float>, copy_samples<uint8_t>, copy_samples<int16_t>, copy_samples<uint16_t>}, "type");
    copy(given.samples, scan);
    return scan;
}

const float* floats_of(const std::vector<Float3>& vectors) {
    return vectors.empty() ? nullptr : vectors.front().data();
}

}  // namespace

ScreeMeshDesc scree_default_mesh_desc() {
    return {.struct_size = sizeof(ScreeMeshDesc), .colors = true, .inner_faces = true};
}

ScreeMarchingCubesDesc scree_default_marching_cubes_desc() {
    return {.struct_size = sizeof(ScreeMarchingCubesDesc), .steps = {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}}};
}

ScreeStatus scree_world_mesh(ScreeWorldId world, const ScreeMeshDesc* desc, ScreeMeshId* mesh) {
    return with<WorldObject>(world, [&](WorldObject& own) {
        const ScreeMeshDesc& given = description(desc);
        ScreeMeshId& id = required(mesh, "mesh");
        const WorldMeshDesc wanted{
            .method = choice(given.method, {MeshMethod::kGreedy, MeshMethod::kCubes, MeshMethod::kSmooth},
                             "method"),
            .inner_faces = given.inner_faces,
            .colors = given.colors};
        own.require_bounded();
        auto& owner = own.parent<DeviceObject>();
        id = owner.add_child(
            std::make_unique<MeshObject>(value_of(export_mesh(owner.device, own.engine, wanted, own.functions,
                                                              {.blades = false, .gas_cubes = true})),
                                         own.engine.notes().cell_mm));
    });
}

ScreeStatus scree_marching_cubes(ScreeDeviceId device, const ScreeMarchingCubesDesc* desc,
                                 ScreeMeshId* mesh) {
    return with<DeviceObject>(device, [&](DeviceObject& owner) {
        const ScreeMarchingCubesDesc& given = description(desc);
        ScreeMeshId& id = required(mesh, "mesh");
        const ScanMeshDesc wanted{.iso = finite(given.level, "level"), .open = !given.capped};
        id = owner.add_child(
            std::make_unique<MeshObject>(value_of(mesh_scan(owner.device, scan_of(given), wanted))));
    });
}

ScreeStatus scree_mesh_get_data(ScreeMeshId mesh, ScreeMeshData* data) {
    return with<MeshObject>(mesh, [&](const MeshObject& own) {
        required(data, "data") = {.origin = to_c(own.mesh.origin),
                                  .positions = floats_of(own.mesh.positions),
                                  .normals = floats_of(own.mesh.normals),
                                  .vertex_count = own.mesh.positions.size(),
                                  .indices = own.mesh.indices.data(),
                                  .colors = own.colors.empty() ? nullptr : own.colors.data(),
                                  .triangle_count = own.mesh.indices.size() / 3};
    });
}

ScreeStatus scree_mesh_write(ScreeMeshId mesh, const char* path) {
    return with<MeshObject>(mesh, [&](const MeshObject& own) {
        const std::filesystem::path file = to_path(path, "path");
        check(own.cell_mm ? write_mesh(file, value_of(refine_mesh(own.mesh, {.cell_mm = own.cell_mm})))
                          : write_mesh(file, own.mesh));
    });
}

ScreeStatus scree_mesh_destroy(ScreeMeshId mesh) { return destroy<MeshObject>(mesh); }
