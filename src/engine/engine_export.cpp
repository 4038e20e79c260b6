#include <fmt/ranges.h>
#include <scree/engine_export.h>
#include <scree/limits.h>

#include <map>

#include "core/access.h"
#include "core/for_each.h"
#include "core/try.h"
#include "engine/blade_export.h"
#include "engine/contents.h"
#include "mesh/tools/tools.h"
#include "physics/rigid/shape/body_shape.h"
#include "voxel/store.h"

namespace scree {
namespace {

/// The stored cells, with live functions in their air.
Result<Model> cells_with_functions(Engine& engine, std::span<const DistanceFunction> functions) {
    SCREE_ASSIGN(Model model, stored_cells(engine));
    for (DistanceFunction function : functions) {
        function.time += static_cast<double>(engine.world().tick()) / 60;
        SCREE_ASSIGN(const Model baked, function.bake(model.cells.box(), engine.world().materials()));
        for_each_filled(baked.cells, [&](Int3 at, Cell cell) {
            if (model.cells.at(at) == Cell{}) model.cells.set(at, cell);
        });
    }
    return model;
}

/// The gases that the world's grid holds.
Result<MaterialSet> gases_in(World& world) {
    SCREE_ASSIGN(const Census census, world.count().wait());
    MaterialSet gases;
    for (const Material& material : world.materials().materials) {
        if (material.id != kAir && material.phase == Phase::kGas && census.materials[material.id] > 0)
            gases.add(material.id);
    }
    return gases;
}

/// Turns the cells of `gases` into air, and warns of how many there were.
void remove_gases(Model& model, const MaterialSet& gases, World& world) {
    MaterialCounts counts{};
    for_each_filled(model.cells, [&](Int3 at, Cell cell) {
        if (!gases.contains(cell.material())) return;
        ++counts[cell.material()];
        model.cells.set(at, Cell{});
    });
    std::vector<std::string> amounts;
    for (const Material& material : world.materials().materials) {
        if (counts[material.id] > 0)
            amounts.push_back(fmt::format("{} cells of {}", counts[material.id], material.name));
    }
    store_of(world)->warnings()->add(
        fmt::format("a gas has no surface, so the mesh leaves out {}", fmt::join(amounts, ", ")));
}

Result<Mesh> mesh_model(Device& device, const Model& model, const MaterialTable& materials,
                        const WorldMeshDesc& desc) {
    SCREE_ASSIGN(World world, World::create(device, {.bounds = model.cells.box(), .materials = materials}));
    SCREE_TRY(world.restore(model, 0).wait());
    return mesh_world(world, desc);
}

/// Gives each corner a vertex of its own, so that it can take its face's normal.
void unshare_vertices(Mesh& mesh) {
    std::vector<Float3> positions;
    positions.reserve(mesh.indices.size());
    for (uint32_t& index : mesh.indices) {
        positions.push_back(mesh.positions[index]);
        index = static_cast<uint32_t>(positions.size() - 1);
    }
    mesh.positions = std::move(positions);
}

/// `part` is the mesh of the posed model's cells, and `number` tells it from its neighbors.
void append_posed(Mesh& mesh, Mesh part, const PosedModel& posed, uint64_t number, bool needs_normals) {
    // A body that lies exactly on cells or on another body would share vertices with them, and sealing would
    // then tangle the two surfaces. So each is moved by its own hair's breadth.
    const auto hairs = [&](uint64_t times) { return static_cast<double>(number * times % 7 + 1) / 4096; };
    const Vec3 place = posed.position - mesh.origin + Vec3{hairs(2), -hairs(1), hairs(3)};
    // T-junctions can be found only while the faces lie along the axes.
    if (part.normals.empty() && posed.rotation != Rotation{}) {
        mesh_tools::weld(part);
        mesh_tools::split_t_junctions(part);
        if (needs_normals) unshare_vertices(part);
    }
    const Vec3 pivot = posed.pivot - part.origin;
    const auto first = static_cast<uint32_t>(mesh.positions.size());
    for (const Float3& position : part.positions)
        mesh.positions.push_back(
            to_float3(place + posed.rotation * (to_vec3(position) - pivot) * posed.scale));
    for (const Float3& normal : part.normals)
        mesh.normals.push_back(to_float3(posed.rotation * to_vec3(normal)));
    for (const uint32_t index : part.indices) mesh.indices.push_back(first + index);
    std::vector<uint32_t> looks;
    for (const MeshLook& own : part.palette) {
        const auto is_same = [&](const MeshLook& known) {
            return known.look == own.look && known.liquid == own.liquid;
        };
        looks.push_back(
            static_cast<uint32_t>(std::ranges::find_if(mesh.palette, is_same) - mesh.palette.begin()));
        if (looks.back() == mesh.palette.size()) mesh.palette.push_back(own);
    }
    for (const uint32_t look : part.looks) mesh.looks.push_back(looks[look]);
}

/// The walls of a world, a hair inside it.
std::vector<Plane> walls_of(const Box& bounds, Vec3 origin) {
    constexpr double kHair = 1.0 / 64;
    std::vector<Plane> walls;
    for (int axis = 0; axis < 3; ++axis) {
        Vec3 normal;
        normal[axis] = 1;
        walls.push_back({normal, bounds.max[axis] - origin[axis] - kHair});
        walls.push_back({-normal, origin[axis] - bounds.min[axis] - kHair});
    }
    return walls;
}

}  // namespace

Result<ExportedCells> export_cells(Engine& engine, std::span<const DistanceFunction> functions,
                                   const ExportDesc& parts) {
    const World& world = engine.world();
    ExportedCells exported{.box = world.bounds()};
    SCREE_ASSIGN(exported.model, cells_with_functions(engine, functions));
    SCREE_ASSIGN(const FieldLayers smooth, smooth_samples(engine));
    add_smooth_cells(exported.model, smooth, world.materials());
    // A body may fly above the world's box.
    for (const Body& body : engine.physics().bodies()) {
        const Box cells = intersect(physics::cells_around(body),
                                    {world.bounds().min, world.bounds().max + Int3{0, kMaxSide, 0}});
        if (cells.empty()) continue;
        exported.box.max.y = std::max(exported.box.max.y, cells.max.y);
    }
    if (exported.box != world.bounds()) {
        SCREE_ASSIGN(CellGrid taller, CellGrid::create(exported.box));
        for_each_filled(exported.model.cells, [&](Int3 at, Cell cell) { taller.set(at, cell); });
        exported.model.cells = std::move(taller);
    }
    for (const Body& body : engine.physics().bodies())
        add_body_cells(exported.model, body, world.materials());
    SCREE_ASSIGN(const std::vector<FlyingCell> flying, engine.world().flying_cells().wait());
    add_flying_cells(exported.model, flying);
    MaterialSet air;
    air.add(kAir);
    for (const PosedModel& limb : parts.animals ? posed_animals(engine) : std::vector<PosedModel>())
        add_posed_cells(exported.model, limb, air);
    if (parts.blades) SCREE_TRY(add_blade_cells(exported.model, engine));
    if (const std::optional<Box>& own = engine.notes().model_box)
        exported.box = unite(intersect(*own, world.bounds()), exported.model.cells.tight_box());
    return exported;
}

Result<Mesh> export_mesh(Device& device, Engine& engine, const WorldMeshDesc& desc,
                         std::span<const DistanceFunction> functions, const ExportDesc& parts) {
    World& world = engine.world();
    Mesh mesh;
    SCREE_ASSIGN(const std::vector<FlyingCell> flying, world.flying_cells().wait());
    SCREE_ASSIGN(const MaterialSet gases, parts.gas_cubes ? MaterialSet() : gases_in(world));
    const bool drops_gases = gases != MaterialSet();
    if (functions.empty() && flying.empty() && !drops_gases && !engine.notes().model_box) {
        SCREE_ASSIGN(mesh, mesh_world(world, desc));
    } else {
        SCREE_ASSIGN(Model model, cells_with_functions(engine, functions));
        add_flying_cells(model, flying);
        if (drops_gases) remove_gases(model, gases, world);
        SCREE_ASSIGN(mesh, mesh_model(device, model, world.materials(), desc));
    }
    std::vector<std::pair<PosedModel, uint64_t>> movers;
    for (const Body& body : engine.physics().bodies()) movers.emplace_back(posed_body(body), body.id);
    for (const PosedModel& limb : parts.animals ? posed_animals(engine) : std::vector<PosedModel>())
        movers.emplace_back(limb, movers.size());
    const bool has_smooth = !engine.smooth().extent().empty();
    const bool adds_blades = parts.blades && store_of(world)->has_turf();
    // What does not lie on the grid needs finer floats than cells do.
    constexpr double kFarCells = 0x1p16;
    if ((has_smooth || adds_blades || !movers.empty()) && length(world.bounds().center()) > kFarCells)
        move_origin(mesh, to_vec3(world.bounds().min));
    if (adds_blades) SCREE_TRY(add_blade_boxes(mesh, engine, desc.colors));
    std::map<const Model*, Mesh> meshes;
    for (const auto& [posed, number] : movers) {
        if (!meshes.contains(posed.model.get())) {
            SCREE_ASSIGN(meshes[posed.model.get()], mesh_model(device, *posed.model, world.materials(),
                                                               {desc.method, desc.inner_faces, desc.colors}));
        }
        append_posed(mesh, meshes[posed.model.get()], posed, number, has_smooth);
    }
    // The walls of a world that was made from a scan are where the scan ends.
    if (engine.notes().cell_mm) mesh.borders = walls_of(world.bounds(), mesh.origin);
    return engine.smooth().mesh(std::move(mesh), desc.colors);
}

}  // namespace scree
