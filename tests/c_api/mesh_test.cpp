#include <scree/geometry.h>

#include <cmath>

#include "c_api/c_world.h"

namespace scree::test {
namespace {

using CMesh = CWorldTest;

Vec3 vector_at(const float* floats, size_t index) {
    return {floats[3 * index], floats[3 * index + 1], floats[3 * index + 2]};
}

double signed_volume(const ScreeMeshData& mesh) {
    const auto corner = [&](size_t i) { return vector_at(mesh.positions, mesh.indices[i]); };
    double volume = 0;
    for (size_t i = 0; i < 3 * mesh.triangle_count; i += 3)
        volume += dot(corner(i), cross(corner(i + 1), corner(i + 2))) / 6;
    return volume;
}

ScreeMeshData data_of(ScreeMeshId mesh) {
    ScreeMeshData data{};
    ok(scree_mesh_get_data(mesh, &data));
    return data;
}

TEST_F(CMesh, APaintedBoxIsTwelveTrianglesThatOutliveTheWorld) {
    ScreeEditDesc box = box_edit({{1, 0, 2}, {3, 3, 6}}, kStone);
    box.has_color = true;
    box.color = {10, 200, 30};
    ok(scree_world_edit(world_, &box, nullptr));
    ScreeMeshDesc desc = scree_default_mesh_desc();
    ScreeMeshId greedy = 0;
    ScreeMeshId cubes = 0;
    ok(scree_world_mesh(world_, &desc, &greedy));
    desc.method = SCREE_MESH_CUBES;
    desc.colors = false;
    ok(scree_world_mesh(world_, &desc, &cubes));
    ok(scree_world_destroy(world_));

    ASSERT_EQ(data_of(greedy).triangle_count, 12);
    EXPECT_NEAR(signed_volume(data_of(greedy)), 2 * 3 * 4, 1e-6);
    EXPECT_EQ(data_of(greedy).colors[11].g, 200);
    EXPECT_EQ(data_of(cubes).triangle_count, 4 * (2 * 3 + 3 * 4 + 2 * 4));
    EXPECT_EQ(data_of(cubes).colors, nullptr);

    ok(scree_mesh_write(greedy, (folder_ / "box.stl").string().c_str()));
    EXPECT_EQ(std::filesystem::file_size(folder_ / "box.stl"), 84 + 12 * 50);
    EXPECT_THAT(scree_mesh_write(greedy, (folder_ / "none/box.stl").string().c_str()),
                fails_with(SCREE_ERROR_FILE, "box.stl"));
}

TEST_F(CMesh, AFileHasTheRealSizeAndTheDataStaysInCells) {
    load("size = [8, 8, 8]\ncell_mm = 0.25\nadd = [{ box = { min = [0, 0, 0], max = [8, 8, 8] } }]");
    const ScreeMeshDesc desc = scree_default_mesh_desc();
    ScreeMeshId mesh = 0;
    ok(scree_world_mesh(world_, &desc, &mesh));
    ok(scree_mesh_write(mesh, (folder_ / "cube.obj").string().c_str()));
    EXPECT_THAT(read_text(folder_ / "cube.obj"), testing::HasSubstr("\nv 2 2 2"));
    EXPECT_NEAR(signed_volume(data_of(mesh)), 8 * 8 * 8, 1e-6);
}

TEST_F(CMesh, AnEndlessFunctionIsNotExportedAsNothing) {
    ScreeLoadDesc blobs = scree_default_load_desc();
    blobs.input = "blobs";
    ok(scree_world_load(device_, &blobs, &world_));
    const ScreeMeshDesc desc = scree_default_mesh_desc();
    ScreeMeshId mesh = 0;
    ScreeTicketId cells = 0;
    EXPECT_THAT(scree_world_mesh(world_, &desc, &mesh), is_refused("`region`"));
    EXPECT_THAT(scree_world_export_cells(world_, &cells), is_refused("`region`"));

    ok(scree_world_save(world_, (folder_ / "blobs.scree").string().c_str(), nullptr));
    const char* warning = nullptr;
    ok(scree_world_take_warning(world_, &warning));
    EXPECT_THAT(warning, testing::HasSubstr("the save leaves it out"));
}

TEST_F(CMesh, MarchingCubesFindsABallInAnArrayWithUnevenSteps) {
    const Vec3 center{7.5, 7, 8};
    std::vector<float> samples;
    for (int z = 0; z < 9; ++z) {
        for (int y = 0; y < 15; ++y) {
            for (int x = 0; x < 31; ++x)
                samples.push_back(static_cast<float>(-length(Vec3{x * 0.5, y * 1.0, z * 2.0} - center)));
        }
    }
    ScreeMarchingCubesDesc desc = scree_default_marching_cubes_desc();
    desc.samples = samples.data();
    desc.size = {31, 15, 9};
    desc.steps[0].x = 0.5;
    desc.steps[2].z = 2;
    desc.level = -5.5;
    ScreeMeshId mesh = 0;
    ok(scree_marching_cubes(device_, &desc, &mesh));

    const ScreeMeshData ball = data_of(mesh);
    EXPECT_NEAR(signed_volume(ball), 697, 35);
    for (size_t i = 0; i < ball.vertex_count; ++i) {
        const Vec3 outward = vector_at(ball.positions, i) - center;
        ASSERT_NEAR(length(outward), 5.5, 0.15);
        ASSERT_GT(dot(vector_at(ball.normals, i), normalize(outward)), 0.95);
    }
}

TEST_F(CMesh, MarchingCubesCapsTheBorderOnlyOnRequest) {
    const std::vector<uint8_t> solid(27, 9);
    ScreeMarchingCubesDesc desc = scree_default_marching_cubes_desc();
    desc.samples = solid.data();
    desc.type = SCREE_SAMPLE_UINT8;
    desc.size = {3, 3, 3};
    desc.level = 4;
    ScreeMeshId mesh = 0;
    ok(scree_marching_cubes(device_, &desc, &mesh));
    EXPECT_EQ(data_of(mesh).triangle_count, 0);
    desc.capped = true;
    ok(scree_marching_cubes(device_, &desc, &mesh));
    EXPECT_NEAR(signed_volume(data_of(mesh)), 8, 0.1);
}

}  // namespace
}  // namespace scree::test
