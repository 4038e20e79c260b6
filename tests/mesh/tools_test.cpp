#include <gmock/gmock.h>
#include <scree/files.h>
#include <scree/mesh_tools.h>
#include <scree/mesher.h>

#include <nlohmann/json.hpp>

#include "core/hash.h"
#include "core/triangles.h"
#include "mesh/shapes.h"

namespace scree::test {
namespace {

using testing::HasSubstr;

Mesh noise(int side, Int3 origin = {}) {
    return cubes_of({origin, origin + Int3{side, side, side}},
                    [](Int3 cell) { return hash_cell(cell, 1) % 2 == 0; });
}

Mesh ball(int radius) {
    const Int3 reach{radius, radius, radius};
    return cubes_of({-reach, reach},
                    [&](Int3 cell) { return length(to_vec3(cell) + Vec3{0.5, 0.5, 0.5}) < radius; });
}

TEST(MeshTools, MeasuresShellsCavitiesAndHoles) {
    Mesh mesh = cubes_of({{}, {3, 3, 3}}, [](Int3 cell) { return cell != Int3{1, 1, 1}; });
    add_box(mesh, {10, 0, 0}, {12, 1, 4});
    const MeshMeasures measures = must(measure_mesh(mesh));
    EXPECT_DOUBLE_EQ(measures.area, 54 + 6 + 28);
    EXPECT_NEAR(measures.volume, 26 + 8, 1e-9);
    EXPECT_EQ(measures.size, (Vec3{12, 3, 4}));
    EXPECT_EQ(measures.shells, 3);
    EXPECT_TRUE(measures.closed);
    EXPECT_NEAR(must(measure_mesh(must(refine_mesh(mesh, {.largest = true, .scale = 2})))).volume, 27 * 8,
                1e-9);
    mesh.indices.resize(mesh.indices.size() - 6);
    EXPECT_FALSE(must(measure_mesh(mesh)).closed);
}

TEST(MeshTools, PiecesThatMeetOnlyAtTJunctionsAreOneShell) {
    Mesh mesh;
    add_box(mesh, {0, 0, 0}, {3, 1, 1});
    add_box(mesh, {1, 1, 1}, {2, 2, 2});
    EXPECT_EQ(must(measure_mesh(mesh)).shells, 1);
    EXPECT_EQ(must(measure_mesh(must(refine_mesh(mesh, {.seal = true})))).shells, 2);
}

TEST(MeshTools, GlassInTheMiddleOfAQuadIsPartOfItsShell) {
    Mesh mesh;
    add_box(mesh, {0, 0, 0}, {8, 1, 8});
    add_box(mesh, {9, 1, 3}, {10, 2, 4});
    add_box(mesh, {3, 3, 6}, {4, 4, 7});  // It touches only a corner of the glass.
    Mesh glass;
    add_box(glass, {2, 1, 4}, {3, 3, 6});
    // Glass has no face against the floor.
    for (size_t corner = 0; corner < glass.indices.size(); corner += 3) {
        const auto at = [&](size_t i) { return glass.positions[glass.indices[corner + i]]; };
        if (at(0)[1] == 1 && at(1)[1] == 1 && at(2)[1] == 1) continue;
        for (size_t i = 0; i < 3; ++i) {
            mesh.indices.push_back(static_cast<uint32_t>(mesh.positions.size()));
            mesh.positions.push_back(at(i));
        }
    }
    mesh.looks.clear();
    EXPECT_EQ(must(measure_mesh(mesh)).shells, 2);
    EXPECT_DOUBLE_EQ(must(measure_mesh(must(refine_mesh(mesh, {.largest = true})))).area, 160 + 14 + 6);
}

TEST(MeshTools, SealsEveryArrangementOfEightCells) {
    for (int pattern = 1; pattern < 256; ++pattern) {
        const Mesh cubes = cubes_of(
            {{}, {2, 2, 2}}, [&](Int3 at) { return (pattern >> (at.x + 2 * at.y + 4 * at.z) & 1) != 0; });
        const Mesh sealed = must(refine_mesh(cubes, {.seal = true}));
        EXPECT_EQ(flaw_of(sealed), "") << pattern;
        EXPECT_NEAR(must(measure_mesh(sealed)).area / must(measure_mesh(cubes)).area, 1, 0.002) << pattern;
    }
}

TEST(MeshTools, SealsNoiseFarFromTheOriginAndACheckerboard) {
    EXPECT_NE(flaw_of(noise(8)), "");
    EXPECT_EQ(flaw_of(must(refine_mesh(noise(8, {16000, -9000, 0}), {.seal = true, .scale = 0.3}))), "");
    const Mesh board = cubes_of({{}, {6, 6, 6}}, [](Int3 at) { return (at.x + at.y + at.z) % 2 == 0; });
    const MeshMeasures measures = must(measure_mesh(must(refine_mesh(board, {.seal = true}))));
    EXPECT_EQ(measures.shells, 108);
    EXPECT_NEAR(measures.area / (108 * 6), 1, 0.002);
}

TEST(MeshTools, SealsTheGreedyMeshOfEveryCorpusModel) {
    SCREE_NEED_CORPUS();
    Device device = make_device();
    const nlohmann::json files = nlohmann::json::parse(read_text(corpus_path() / "truth.json")).at("vox");
    for (const auto& [name, truth] : files.items()) {
        const Model model = must(read_vox(corpus_path() / "vox" / name));
        World world = must(World::create(device, {.bounds = model.cells.box()}));
        must(world.restore(model, 0).wait());
        const Mesh quads = must(mesh_world(world, {.inner_faces = false, .colors = false}));
        EXPECT_TRUE(must(measure_mesh(quads)).closed) << name;
        const Mesh sealed = must(refine_mesh(quads, {.seal = true}));
        const MeshMeasures measures = must(measure_mesh(sealed));
        EXPECT_EQ(flaw_of(sealed), "") << name;
        EXPECT_NEAR(measures.area / truth.at("exposed_faces").get<double>(), 1, 0.002) << name;
        EXPECT_NEAR(measures.volume / truth.at("occupied_cells").get<double>(), 1, 0.002) << name;
    }
}

TEST(MeshTools, RelaxingSmoothsAndKeepsTheVolumeOfEvenASpeck) {
    Mesh mesh = ball(6);
    const MeshMeasures before = must(measure_mesh(mesh));
    add_box(mesh, {20, 0, 0}, {21, 1, 1});
    const Mesh relaxed = must(refine_mesh(mesh, {.relax = 50}));
    const MeshMeasures whole = must(measure_mesh(relaxed));
    const MeshMeasures after = must(measure_mesh(must(refine_mesh(relaxed, {.largest = true}))));
    EXPECT_EQ(flaw_of(relaxed), "");
    EXPECT_NEAR(after.volume / before.volume, 1, 0.001);
    EXPECT_NEAR(whole.volume - after.volume, 1, 0.05);
    EXPECT_LT(after.area, 0.72 * before.area);
    EXPECT_NEAR(after.size.x, 12, 0.5);
}

TEST(MeshTools, SimplifyingKeepsAMeshClosed) {
    for (const double ratio : {0.5, 0.1, 0.02}) {
        EXPECT_EQ(flaw_of(must(refine_mesh(noise(10), {.relax = 2, .simplify = ratio}))), "") << ratio;
    }
}

TEST(MeshTools, SimplifyingLeavesTheLargestPieceInOne) {
    const Mesh mesh = must(refine_mesh(noise(10), {.largest = true, .relax = 2, .simplify = 0.05}));
    EXPECT_EQ(must(measure_mesh(mesh)).shells, 1);
}

TEST(MeshTools, SimplifyingKeepsTheBorderBetweenColors) {
    Mesh mesh = ball(10);
    mesh.palette = {{{{255, 0, 0}}}, {{{0, 0, 255}}}};
    const auto is_high = [](const MeshTriangle& t) { return t.a.y + t.b.y + t.c.y > 0; };
    for (size_t t = 0; t < triangle_count(mesh); ++t)
        mesh.looks.push_back(is_high(triangle_of(mesh, t)) ? 1 : 0);
    const Mesh simple = must(refine_mesh(mesh, {.simplify = 0.1}));
    EXPECT_LE(triangle_count(simple), triangle_count(mesh) / 10);
    EXPECT_EQ(flaw_of(simple), "");
    EXPECT_NEAR(must(measure_mesh(simple)).volume / must(measure_mesh(mesh)).volume, 1, 0.1);
    // A triangle may lie flat in the border's plane.
    for (size_t corner = 0; corner < simple.indices.size(); ++corner) {
        const float height = simple.positions[simple.indices[corner]][1];
        EXPECT_GE(simple.looks[corner / 3] == 1 ? height : -height, -0.01F);
    }
}

TEST(MeshTools, ACutCapsEveryShellAndCavityAndItsHalvesAddUp) {
    const Mesh mesh = noise(6);
    const double whole = must(measure_mesh(mesh)).volume;
    // Through cells, along their faces, and askew.
    for (const Plane plane :
         {Plane{{1, 0, 0}, 2.5}, Plane{{0, 1, 0}, 3}, Plane{normalize(Vec3{1, 2, 3}), 4.7}}) {
        double sum = 0;
        for (const Plane side : {plane, Plane{plane.normal * -1.0, -plane.offset}}) {
            const Mesh half = must(refine_mesh(mesh, {.seal = true, .cuts = {side}}));
            EXPECT_EQ(flaw_of(half), "");
            for (const Float3& position : half.positions) ASSERT_LT(side.height_of(to_vec3(position)), 1e-2);
            sum += must(measure_mesh(half)).volume;
        }
        EXPECT_NEAR(sum, whole, 0.3);
    }
}

TEST(MeshTools, RefusesBadNumbersAndBrokenMeshes) {
    Mesh mesh = ball(1);
    EXPECT_THAT(message_of(refine_mesh(mesh, {.simplify = 0})), HasSubstr("simplify"));
    EXPECT_THAT(message_of(refine_mesh(mesh, {.scale = 1e40})), HasSubstr("scale"));
    mesh.indices[4] = 1000;
    EXPECT_THAT(message_of(measure_mesh(mesh)), HasSubstr("indices"));
}

}  // namespace
}  // namespace scree::test
