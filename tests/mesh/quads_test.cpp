// The cubes and greedy meshers against a plain CPU version, and meshes that follow a changing world.
#include <gmock/gmock.h>
#include <scree/mesher.h>
#include <scree/simulation.h>

#include <algorithm>
#include <array>
#include <span>

#include "core/access.h"
#include "core/for_each.h"
#include "mesh/chunks/chunk_mesh.h"
#include "support/dense_world.h"
#include "support/read_back.h"
#include "support/worlds.h"

namespace scree::test {
namespace {

/// A cell's face: the cell, its outward normal, and a digest of its look.
using Face = std::array<int, 5>;

Face face_of(Int3 cell, Int3 normal, const MeshLook& seen) {
    const Look& look = seen.look;
    const int traits = (look.transparency > 0 ? 1 : 0) + (seen.liquid ? 2 : 0) + (look.metal > 0 ? 4 : 0);
    return {cell.x, cell.y, cell.z, normal.x + 2 * normal.y + 3 * normal.z,
            look.color.r | look.color.g << 8 | look.color.b << 16 | traits << 24};
}

MeshLook look_of(const World& world, const PlainCell& cell) {
    const Material& material = *world.materials().find(cell.material);
    return {cell.look.value_or(material.look), material.phase == Phase::kLiquid};
}

std::vector<Face> expected_faces(World& world, const WorldMeshDesc& desc) {
    const DenseWorld cells(world);
    std::vector<Face> faces;
    for_each_in(world.bounds(), [&](Int3 at) {
        if (cells.material_at(at) == kAir) return;
        const PlainCell cell = cells.at(at);
        for (const Int3 normal : {Int3{1, 0, 0}, {-1, 0, 0}, {0, 1, 0}, {0, -1, 0}, {0, 0, 1}, {0, 0, -1}}) {
            const PlainCell other = cells.at(at + normal);
            const bool alike = other.material == cell.material && other.look == cell.look;
            if (other.material == kAir ||
                (desc.inner_faces && !alike && look_of(world, other).look.transparency > 0)) {
                faces.push_back(face_of(at, normal, desc.colors ? look_of(world, cell) : MeshLook{}));
            }
        }
    });
    std::ranges::sort(faces);
    return faces;
}

// Cuts each quad into the faces that it covers, and takes its normal from the winding of its triangles.
std::vector<Face> faces_of(const Mesh& mesh, Int3 origin = {}) {
    const auto corner = [&](size_t index) {
        const Float3& position = mesh.positions[mesh.indices[index]];
        return Vec3{position[0], position[1], position[2]};
    };
    const auto whole = [](Vec3 v) {
        return Int3{static_cast<int>(v.x), static_cast<int>(v.y), static_cast<int>(v.z)};
    };
    std::vector<Face> faces;
    for (size_t i = 0; i < mesh.indices.size(); i += 6) {
        const Vec3 across = cross(corner(i + 1) - corner(i), corner(i + 2) - corner(i));
        EXPECT_EQ(across, cross(corner(i + 4) - corner(i + 3), corner(i + 5) - corner(i + 3)));
        const Int3 normal = whole(normalize(across));
        const Box cells{origin + whole(min(corner(i), corner(i + 2))) - max(normal, Int3{}),
                        origin + whole(max(corner(i), corner(i + 2))) - min(normal, Int3{})};
        const MeshLook look = mesh.looks.empty() ? MeshLook{} : mesh.palette[mesh.looks[i / 3]];
        for_each_in(cells, [&](Int3 cell) { faces.push_back(face_of(cell, normal, look)); });
    }
    std::ranges::sort(faces);
    return faces;
}

size_t quads_of(World& world, const WorldMeshDesc& desc) {
    return must(mesh_world(world, desc)).positions.size() / 4;
}

World checkerboard(Device& device, const Box& bounds) {
    World world = make_world(device, bounds);
    Model model{must(CellGrid::create(bounds))};
    for_each_in(bounds, [&](Int3 at) {
        if (((at.x + at.y + at.z) & 1) == 0) model.cells.set(at, Cell::of(kStone));
    });
    done(world.restore(model, 0));
    return world;
}

TEST(Quads, CoverTheFacesThatAPlainMesherFinds) {
    Device device = make_device();
    World world = make_world(device, box_at({-13, 5, 27}, {45, 35, 37}));
    world.edit(place(box_at({-8, 8, 32}, {16, 16, 16}), kWater));
    world.edit(place(box_at({8, 8, 32}, {16, 16, 16}), kStone));
    Rng rng(1);
    scatter(world, rng, 30, 14, {kStone, kGlass, kWater, kMetal, kAir});
    world.edit({.shape = Sphere{{16, 30, 56}, 7}, .material = kStone, .color = Rgb{200, 10, 30}});
    for (const auto& [inner, colors] : {std::pair{true, true}, {false, true}, {true, false}}) {
        WorldMeshDesc desc{.method = MeshMethod::kCubes, .inner_faces = inner, .colors = colors};
        const std::vector<Face> expected = expected_faces(world, desc);
        const Mesh cubes = must(mesh_world(world, desc));
        desc.method = MeshMethod::kGreedy;
        const Mesh greedy = must(mesh_world(world, desc));
        EXPECT_TRUE(faces_of(cubes) == expected) << inner << colors;
        EXPECT_TRUE(faces_of(greedy) == expected) << inner << colors;
        EXPECT_EQ(cubes.positions.size(), expected.size() * 4);
        EXPECT_LT(greedy.positions.size(), cubes.positions.size() / 3);
    }
}

TEST(Quads, MergeWhatLooksAlikeAndNothingElse) {
    Device device = make_device();
    World world = make_world(device, box_at({}, {32, 32, 32}));
    EXPECT_EQ(quads_of(world, {}), 0);
    world.edit(place(world.bounds(), kStone));
    EXPECT_EQ(quads_of(world, {}), 6);
    world.edit(place(box_at({}, {32, 11, 32}), kGlass));
    EXPECT_EQ(quads_of(world, {}), 11);
    EXPECT_EQ(quads_of(world, {.inner_faces = false}), 10);
    EXPECT_EQ(quads_of(world, {.inner_faces = false, .colors = false}), 6);
}

TEST(Quads, ACheckerboardIsTheSameInPartsAsWhole) {
    constexpr Box kBounds{{3, 0, -2}, {70, 9, 33}};
    Device device = make_device();
    World world = checkerboard(device, kBounds);
    const Mesh whole = must(mesh_world(world));
    EXPECT_TRUE(faces_of(whole) == expected_faces(world, {}));

    gpu::Context& context = *context_of(device);
    must(context.wait_idle());
    Device small = make_device(context.allocated_bytes() + (700 << 10));
    World twin = checkerboard(small, kBounds);
    int parts = -1;
    EXPECT_TRUE(must(mesh_world(twin, {.progress = [&](auto, double) { ++parts; }})).positions ==
                whole.positions);
    EXPECT_GT(parts, 1);
}

TEST(Quads, AFarWorldCountsFromItsOwnCorner) {
    Device device = make_device();
    World world = make_world(device, box_at({1'000'000'003, -1'999'999'001, 5}, {40, 1, 9}));
    world.edit(place(world.bounds(), kWood));
    EXPECT_TRUE(faces_of(must(mesh_world(world)), world.bounds().min) == expected_faces(world, {}));
}

// The words of the quads, chunk by chunk.
std::vector<uint32_t> content_of(gpu::Context& context, const ChunkMesh& mesh) {
    const auto words = read_back<uint32_t>(context, mesh.faces());
    std::vector<uint32_t> content;
    for (const ChunkSpan& span : read_back<ChunkSpan>(context, mesh.spans())) {
        std::ranges::copy(std::span(words).subspan(span.first_face * 3, span.faces * 3),
                          std::back_inserter(content));
    }
    return content;
}

TEST(ChunkMesh, FollowsEditsTicksAndRestoresAsAFullRemeshWould) {
    Device device = make_device();
    World world = make_world(device, box_at({-32, 0, 0}, {100, 40, 40}));
    done(world.edit(place(box_at({-32, 0, 0}, {100, 20, 40}), kStone)));
    const Model before = done(world.snapshot()).to_model();
    WorldStore& store = *store_of(world);
    ChunkMesh mesh = must(ChunkMesh::create(store, {.inner_faces = false}));
    const auto remeshed = [&] {
        must(world.finish());
        must(mesh.catch_up(store));
        ChunkMesh fresh = must(ChunkMesh::create(store, {.inner_faces = false}));
        must(fresh.catch_up(store));
        EXPECT_EQ(content_of(store.context(), mesh), content_of(store.context(), fresh));
        return mesh.status().stale;
    };
    EXPECT_EQ(remeshed(), mesh.chunk_count());
    EXPECT_EQ(remeshed(), 0);
    world.edit(erase(box_at({-1, 19, 12})));
    EXPECT_EQ(remeshed(), 2);
    world.edit(erase(box_at({12, 19, 12})));
    EXPECT_EQ(remeshed(), 1);

    // This outgrows the buffers, and its ticks then fill them more than once.
    world.edit(place(Sphere{{32, 32, 30}, 6}, kSand));
    Simulation simulation = must(Simulation::create(world));
    for (int i = 0; i < 4; ++i) {
        done(simulation.step(3));
        EXPECT_THAT(remeshed(), testing::AllOf(testing::Gt(0), testing::Lt(mesh.chunk_count())));
    }
    world.restore(before, 0);
    EXPECT_GT(remeshed(), 0);
}

}  // namespace
}  // namespace scree::test
