#include "engine/blade_export.h"

#include <scree/engine_export.h>

#include <map>

#include "core/access.h"
#include "core/srgb.h"
#include "core/try.h"
#include "render/geometry/grass/planted_grass.h"

namespace scree {
namespace {

using grass::BladeRun;
using grass::kVoxelsInCell;
using grass::PlantedGrass;

/// Of 12 triangles each. Beyond this, a mesh has fewer and wider blades.
constexpr uint64_t kMaxBladeBoxes = 200'000;

Result<PlantedGrass> planted_grass(Engine& engine) {
    SCREE_TRY(engine.world().finish());
    return PlantedGrass::read(*store_of(engine.world()), engine.notes().blades);
}

int32_t finest_stride(const PlantedGrass& grass) {
    for (int32_t stride = 1;; stride *= 2) {
        uint64_t runs = 0;
        grass.for_each_run(stride, [&](const BladeRun&) { ++runs; });
        if (runs <= kMaxBladeBoxes) return stride;
    }
}

void append_box(Mesh& mesh, Vec3 low, Vec3 high) {
    for (int face = 0; face < 6; ++face) {
        const int axis = face / 2;
        const bool is_high = face % 2 != 0;
        const int along = (axis + (is_high ? 1 : 2)) % 3;
        const int across = 3 - axis - along;
        const auto first = static_cast<uint32_t>(mesh.positions.size());
        for (const int corner : {0, 1, 3, 2}) {
            Vec3 position = is_high ? high : low;
            position[along] = (corner & 1) != 0 ? high[along] : low[along];
            position[across] = (corner & 2) != 0 ? high[across] : low[across];
            const auto [x, y, z] = to_floats(position);
            mesh.positions.push_back({x, y, z});
        }
        for (const uint32_t corner : {0, 1, 2, 0, 2, 3}) mesh.indices.push_back(first + corner);
    }
}

}  // namespace

Result<bool> has_blades(Engine& engine) {
    SCREE_TRY(engine.world().finish());
    if (!store_of(engine.world())->has_turf()) return false;
    SCREE_ASSIGN(const PlantedGrass grass, planted_grass(engine));
    bool found = false;
    // A coarse pass finds all but the sparsest grass.
    for (const int32_t stride : {4 * kVoxelsInCell, 1}) {
        if (!found) grass.for_each_run(stride, [&](const BladeRun&) { found = true; });
    }
    return found;
}

Result<> add_blade_cells(Model& model, Engine& engine) {
    SCREE_ASSIGN(const PlantedGrass grass, planted_grass(engine));
    grass.for_each_run(kVoxelsInCell, [&](const BladeRun& run) {
        // From the root up, so that the tip of a bent blade does not float.
        for (int32_t y = kVoxelsInCell / 2; y < run.low.y + run.height; y += kVoxelsInCell) {
            const Int3 at = run.root + Int3{0, y / kVoxelsInCell, 0};
            if (model.cells.box().contains(at) && model.cells.at(at) == Cell{})
                model.cells.set(at, Cell::of(kLeaves, direct_color_of(run.color)));
        }
    });
    return {};
}

Result<> add_blade_boxes(Mesh& mesh, Engine& engine, bool colors) {
    SCREE_ASSIGN(const PlantedGrass grass, planted_grass(engine));
    const int32_t stride = finest_stride(grass);
    const int32_t width = std::min(stride, kVoxelsInCell);
    std::map<std::array<uint8_t, 3>, uint32_t> looks;
    grass.for_each_run(stride, [&](const BladeRun& run) {
        // Boxes that shared vertices would tangle when the mesh is sealed. So each is a hair narrower than
        // its voxels and than the box under it, and reaches a hair into that.
        constexpr double kHair = 1.0 / 128;
        const double inset = kHair * (1 + run.low.y / 8.0);
        const Vec3 corner = to_vec3(run.root) - mesh.origin;
        const Int3 low{run.low.x / width * width, run.low.y, run.low.z / width * width};
        const Int3 high = low + Int3{width, run.height, width};
        append_box(mesh, corner + to_vec3(low) * (1.0 / kVoxelsInCell) + Vec3{inset, -kHair, inset},
                   corner + to_vec3(high) * (1.0 / kVoxelsInCell) - Vec3{inset, 0, inset});
        if (!colors) return;
        const auto [look, is_new] = looks.try_emplace({run.color.r, run.color.g, run.color.b},
                                                      static_cast<uint32_t>(mesh.palette.size()));
        if (is_new) mesh.palette.push_back({.look = {.color = run.color}});
        mesh.looks.resize(mesh.indices.size() / 3, look->second);
    });
    if (stride > 1) {
        store_of(engine.world())
            ->warnings()
            ->add(fmt::format(
                "the mesh has one blade of grass for every {}, to stay within {} triangles of them; "
                "a smaller region has them all",
                stride * stride, kMaxBladeBoxes * 12));
    }
    return {};
}

}  // namespace scree
