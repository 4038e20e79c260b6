#include <gmock/gmock.h>
#include <scree/mesher.h>

#include <numbers>

#include "core/access.h"
#include "core/for_each.h"
#include "mesh/chunks/chunk_mesh.h"
#include "scan/surface.h"
#include "support/dense_world.h"
#include "support/worlds.h"

namespace scree::test {
namespace {

Mesh smooth_mesh(World& world) { return must(mesh_world(world, {.method = MeshMethod::kSmooth})); }

size_t exposed_faces(const DenseWorld& cells) {
    size_t faces = 0;
    for_each_in(cells.bounds(), [&](Int3 cell) {
        for (int side = 0; side < 6 && cells.material_at(cell) != kAir; ++side) {
            Int3 next = cell;
            next[side / 2] += side % 2 * 2 - 1;
            faces += cells.material_at(next) == kAir ? 1 : 0;
        }
    });
    return faces;
}

std::vector<uint32_t> words_of(Device& device, const gpu::Buffer& buffer) {
    gpu::Context& context = *context_of(device);
    const gpu::Buffer copy = must(context.allocate(buffer.bytes(), gpu::Memory::kHost, "a test"));
    gpu::Commands* const commands = must(context.begin());
    commands->copy(buffer, 0, copy, 0, buffer.bytes());
    must(context.wait(must(context.submit(*commands))));
    return {copy.host<uint32_t>(), copy.host<uint32_t>(buffer.bytes())};
}

/// Chunk by chunk, the vertex and the value at each corner of each triangle.
std::vector<uint32_t> drawn_corners(Device& device, const ChunkMesh& mesh) {
    const std::vector<uint32_t> spans = words_of(device, mesh.spans());
    const std::vector<uint32_t> faces = words_of(device, mesh.faces());
    const std::vector<uint32_t> vertices = words_of(device, mesh.vertices());
    const std::vector<uint32_t> values = words_of(device, mesh.values());
    std::vector<uint32_t> corners;
    for (size_t chunk = 0; chunk < mesh.chunk_count(); ++chunk) {
        for (size_t corner = 0; corner < size_t{3} * spans[4 * chunk]; ++corner) {
            const size_t vertex = faces.at(size_t{3} * spans[4 * chunk + 2] + corner);
            for (size_t word = 0; word < 4; ++word) corners.push_back(vertices.at(4 * vertex + word));
            corners.push_back(values.at(vertex));
        }
    }
    return corners;
}

TEST(WorldMesh, IsClosedWithAVertexForEachExposedFace) {
    Device device = make_device();
    // The first is full up to its walls, which lie on the borders of chunks.
    for (const Box& bounds : {Box{{0, 0, 0}, {32, 32, 64}}, Box{{-37, -5, 3}, {21, 30, 44}}}) {
        World world = make_world(device, bounds);
        EXPECT_TRUE(smooth_mesh(world).positions.empty());
        if (bounds.min == Int3{}) world.edit(place(bounds, kStone));
        Rng rng(3);
        scatter(world, rng, 30, 20, {kStone, kAir, kSand});
        auto specks = std::make_shared<Model>(Model{must(CellGrid::create({{}, {24, 12, 24}}))});
        for_each_in(specks->cells.box(), [&](Int3 cell) {
            if (rng.one_in(2)) specks->cells.set(cell, Cell::of(kWater));
        });
        const Int3 corner = bounds.min + Int3{12, 22, 22};
        world.edit(erase(box_at(corner, {24, 12, 24})));
        world.stamp({specks, corner});

        const Mesh mesh = smooth_mesh(world);
        const Surface surface = measure(mesh);
        EXPECT_EQ(surface.flaw, "");
        EXPECT_EQ(surface.open_edges, 0U);
        EXPECT_EQ(mesh.positions.size(), exposed_faces(DenseWorld(world)));
        // Rounding takes a little off what is small.
        EXPECT_NEAR(surface.volume / static_cast<double>(done(world.count()).cells), 1, 0.1);
        const Mesh again = smooth_mesh(world);
        EXPECT_TRUE(again.indices == mesh.indices && again.positions == mesh.positions);
    }
}

TEST(WorldMesh, BallIsRoundAndKeepsItsColors) {
    Device device = make_device();
    World world = make_world(device, {{-20, 0, 0}, {30, 50, 50}});
    const Sphere ball{{8.3, 28, 30.6}, 15};
    const Rgb red{200, 30, 10};
    world.edit(place(ball, kSand));
    world.edit({.shape = Box{{-20, 28, 0}, {30, 50, 50}}, .mode = EditMode::kPaint, .color = red});
    const Mesh mesh = smooth_mesh(world);
    // Cubes would have half as much area again.
    EXPECT_NEAR(area_of(mesh) / (4 * std::numbers::pi * 15 * 15), 1, 0.025);
    for (size_t i = 0; i < mesh.positions.size(); ++i) {
        const Vec3 out = to_vec3(mesh.positions[i]) - ball.center;
        ASSERT_NEAR(length(out), 15, 0.45);
        ASSERT_GT(dot(normalize(out), to_vec3(mesh.normals[i])), 0.97);
    }
    ASSERT_EQ(mesh.looks.size() * 3, mesh.indices.size());
    for (size_t triangle = 0; triangle < mesh.looks.size(); ++triangle) {
        const float height = mesh.positions[mesh.indices[3 * triangle]][1] - 28;
        const Rgb expected = height > 0 ? red : world.materials().find(kSand)->look.color;
        ASSERT_TRUE(std::abs(height) < 1 || mesh.palette.at(mesh.looks[triangle]).look.color == expected);
    }
}

TEST(WorldMesh, RemeshingChangedChunksEqualsAFullRemesh) {
    Device device = make_device();
    World world = make_world(device, {{0, 0, 0}, {127, 40, 60}});
    world.edit(place(Box{{0, 0, 0}, {127, 32, 34}}, kStone));
    must(world.finish());
    const auto fresh = [&] {
        ChunkMesh mesh = must(ChunkMesh::create(*store_of(world), {.method = MeshMethod::kSmooth}));
        must(mesh.catch_up(*store_of(world)));
        return mesh;
    };
    ChunkMesh kept = fresh();
    // A cell on a chunk's border, one whose blur reaches across it, and a change of color alone.
    for (const Edit& edit :
         {erase(box_at({31, 31, 31})), erase(box_at({64, 31, 28})), place(box_at({35, 32, 3}), kSand),
          Edit{.shape = box_at({31, 31, 5}), .mode = EditMode::kPaint, .color = Rgb{1, 2, 3}}}) {
        const std::vector<uint32_t> before = drawn_corners(device, kept);
        done(world.edit(edit));
        must(kept.catch_up(*store_of(world)));
        EXPECT_LE(kept.status().stale, kept.chunk_count() / 2);
        const std::vector<uint32_t> after = drawn_corners(device, kept);
        EXPECT_FALSE(after == before);
        EXPECT_TRUE(after == drawn_corners(device, fresh()));
    }
}

}  // namespace
}  // namespace scree::test
