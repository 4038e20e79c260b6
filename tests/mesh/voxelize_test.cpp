#include <fmt/format.h>

#include <nlohmann/json.hpp>

#include "mesh/voxelize_fixture.h"

namespace scree::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

TEST_F(Voxelize, EachFormatComesBackWithItsCellsAndColors) {
    Mesh mesh{.palette = {{{{128, 128, 128}}}, {{.color = {200, 10, 77}, .metal = 1}}}};
    add_box(mesh, {0, 0, 0}, {2, 1, 3}, 0);
    add_box(mesh, {4, 1, 0}, {5, 2, 1}, 1);
    // The .ply's first byte of data is a line feed.
    mesh.positions[0][0] = 10 * std::numeric_limits<float>::denorm_min();
    for (const std::string_view name : {"a b.glb", "a b.obj", "a b.ply", "a b.STL"}) {
        SCOPED_TRACE(name);
        const Model model = cells_of(mesh, {.cells = 5}, name);
        EXPECT_EQ(model.cells.box().size(), (Int3{5, 2, 3}));
        EXPECT_EQ(count_of(model), 7);
        if (name.ends_with("STL")) {
            EXPECT_EQ(model.cells.at({4, 1, 0}), Cell::of(kStone));
            continue;
        }
        EXPECT_EQ(model.palette.at(model.cells.at({1, 0, 2}).color() - 1).color, (Rgb{128, 128, 128}));
        EXPECT_EQ(model.palette.at(model.cells.at({4, 1, 0}).color() - 1).color, (Rgb{200, 10, 77}));
    }
}

TEST_F(Voxelize, AShellHasAllSixFacesOfABoxOnCellPlanesAndAThinFin) {
    Mesh mesh = box({10, 6, 4});
    EXPECT_EQ(count_of(cells_of(mesh, {.cells = 10})), 240);
    EXPECT_EQ(count_of(cells_of(mesh, {.cells = 10, .shell = true})), 240 - 8 * 4 * 2);
    add_box(mesh, {3.1, 6, 0}, {3.2, 9, 4});
    EXPECT_EQ(count_of(cells_of(mesh, {.cells = 10})), 240);
    EXPECT_EQ(count_of(cells_of(mesh, {.cells = 10, .shell = true})), 240 - 8 * 4 * 2 + 3 * 4);
}

TEST_F(Voxelize, FillsOverlappingInvertedAndOpenMeshes) {
    Mesh mesh = box({20, 20, 20});
    add_box(mesh, {10, 10, 10}, {30, 30, 30});
    EXPECT_EQ(count_of(cells_of(mesh, {.cells = 30})), 15000);
    std::ranges::reverse(mesh.indices);
    EXPECT_EQ(count_of(cells_of(mesh, {.cells = 30})), 15000);
    mesh.indices.resize(mesh.indices.size() - 6);
    EXPECT_EQ(count_of(cells_of(mesh, {.cells = 30})), 15000);
    const Mesh hollow = cubes_of({{}, {3, 3, 3}}, [](Int3 cell) { return cell != Int3{1, 1, 1}; });
    EXPECT_EQ(count_of(cells_of(hollow, {.cells = 30})), 26000);
}

TEST_F(Voxelize, ReadsATextureBesideTheFileAndWarnsOfAMissingOne) {
    const auto path = folder_.write("a.obj",
                                    "mtllib a.mtl\nusemtl m\nv 0 0 0\nv 1 0 0\nv 1 1 0\nv 0 1 0\n"
                                    "vt 0 0\nvt 1 0\nvt 1 1\nvt 0 1\nf 1/1 2/2 3/3 4/4\n");
    EXPECT_THAT(must(voxelize_mesh(path)).warnings, ElementsAre(HasSubstr("a.mtl"), HasSubstr("shell")));
    folder_.write("a.mtl", "newmtl m\nKd 0.8 0.8 0.8\nmap_Kd C:\\maps\\skin.png\n");
    EXPECT_THAT(must(voxelize_mesh(path, {.shell = true})).warnings, ElementsAre(HasSubstr("skin.png")));
    create_directory(folder_ / "Maps");
    write_skin("Maps/Skin.PNG");
    const Model model = must(voxelize_mesh(path, {.cells = 4, .shell = true})).model;
    EXPECT_EQ(rgb_at(model, {0, 3, 0}), kRed);
    EXPECT_EQ(rgb_at(model, {3, 3, 0}), kGreen);
    EXPECT_EQ(rgb_at(model, {0, 0, 0}), kBlue);
    EXPECT_EQ(count_of(model), 16);
}

TEST_F(Voxelize, ReadsTheVertexColorsOfAnObjInEitherRange) {
    for (const std::string color : {" 0 1 0\r\n", " 0 255 0\r\n"}) {
        const std::string text = fmt::format("v 0 0 0{0}v 1 0 0{0}v 0 1 0{0}f -3 -2 -1", color);
        EXPECT_EQ(rgb_at(must(shell_of("a.obj", text)).model, {}), kGreen);
    }
}

TEST_F(Voxelize, ReadsASloppyObjAndRefusesOneThatEndsInsideALine) {
    folder_.write("a.mtl", "\xef\xbb\xbfKd 0 1 0\r\nnewmtl red\r\nKd 1 0 0");
    const std::string start = "mtllib a.mtl\nv 0 0 0\nv 1 0 0\n  v 0 1 0\nvt 0 0\nusemtl red\nf 1 2\n";
    EXPECT_EQ(rgb_at(must(shell_of("a.obj", start + "f 1\\\r\n2 3 # a/b\n")).model, {}), kRed);
    const std::string with_alpha = "v 0 0 0 0 0 1 1\nv 1 0 0 0 0 1 1\nv 0 1 0 0 0 1 1\nf 1 2 3";
    EXPECT_EQ(rgb_at(must(shell_of("a.obj", with_alpha)).model, {}), kBlue);
    for (const char* end : {"v 1 1", "f 1 2", "f 1/1 2/1 3", "f 1/1 2/1 3/"}) {
        EXPECT_THAT(message_of(shell_of("a.obj", start + "f 1 2 3\n" + end)), HasSubstr("cut short")) << end;
    }
}

TEST_F(Voxelize, WarnsWhereASolidLosesMuchOfTheSurface) {
    Mesh mesh = box({10, 10, 10});
    must(write_mesh(folder_ / "a.ply", mesh));
    EXPECT_THAT(must(voxelize_mesh(folder_ / "a.ply", {.cells = 10})).warnings, ElementsAre());
    add_box(mesh, {10, 0, 0}, {30, 10, 0.1});
    must(write_mesh(folder_ / "a.ply", mesh));
    EXPECT_THAT(must(voxelize_mesh(folder_ / "a.ply", {.cells = 30})).warnings,
                ElementsAre(HasSubstr("--shell")));
}

TEST_F(Voxelize, ReadsABinaryStlThatStartsWithSolidOrIsPaddedOrHasNoCount) {
    must(write_mesh(folder_ / "a.stl", box({4, 2, 1})));
    const std::string bytes = read_text(folder_ / "a.stl").replace(0, 6, "solid ");
    for (const std::string& content : {bytes, bytes + "\r\n", std::string(bytes).replace(80, 1, 1, '\0')}) {
        EXPECT_EQ(count_of(must(voxelize_mesh(folder_.write("b.stl", content), {.cells = 4})).model), 8);
    }
}

TEST_F(Voxelize, RefusesCutAndEnormousFiles) {
    std::vector<std::pair<std::string, std::string>> files{
        {"text.stl",
         "solid facet\nfacet normal 0 0 1\nouter loop\n"
         "vertex 0 0 0\nvertex 1 0 0\nvertex 0 1 0\nendloop\nendfacet\nendsolid"},
        {"text.ply",
         "ply\r\nformat ascii 1.0\r\nelement vertex 3\r\n"
         "property float x\r\nproperty float y\r\nproperty float z\r\n"
         "element face 1\r\nproperty list uchar int vertex_index\r\nend_header\r\n"
         "0 0 0\r\n1 0 0\r\n0 1 0\r\n3 0 1 2"}};
    for (const char* name : {"a.glb", "a.ply", "a.stl"}) {
        must(write_mesh(folder_ / name, box({1, 1, 1})));
        files.emplace_back(name, read_text(folder_ / name));
    }
    for (const auto& [name, bytes] : files) {
        EXPECT_EQ(message_of(voxelize_mesh(folder_.write(name, bytes), {.cells = 2})), "no error");
        for (size_t size = 0; size < bytes.size(); size += 7) {
            EXPECT_THAT(message_of(voxelize_mesh(folder_.write(name, bytes.substr(0, size)))),
                        HasSubstr(name))
                << size;
        }
    }
    must(write_mesh(folder_ / "a.stl", box({1, 1, 1})));
    EXPECT_THAT(message_of(voxelize_mesh(folder_ / "a.stl", {.cells = 16000})), HasSubstr("fewer cells"));
}

TEST_F(Voxelize, CorpusMeshesHaveTheirKnownSizesAndVolumes) {
    SCREE_NEED_CORPUS();
    constexpr int kCells = 80;
    const nlohmann::json files = nlohmann::json::parse(read_text(corpus_path() / "truth.json")).at("meshes");
    for (const auto& [name, truth] : files.items()) {
        SCOPED_TRACE(name);
        Vec3 size;
        for (int axis = 0; axis < 3; ++axis) {
            size[axis] = truth["bounds_max"][axis].get<double>() - truth["bounds_min"][axis].get<double>();
        }
        if (name.ends_with(".stl")) std::swap(size.y, size.z);
        const double scale = kCells / std::max({size.x, size.y, size.z});
        const Model model = must(voxelize_mesh(corpus_path() / "meshes" / name, {.cells = kCells})).model;
        for (int axis = 0; axis < 3; ++axis)
            EXPECT_NEAR(model.cells.tight_box().size()[axis], size[axis] * scale, 2);
        const double share = count_of(model) / (size.x * size.y * size.z * std::pow(scale, 3));
        if (truth["closed"]) {
            EXPECT_NEAR(count_of(model) / std::pow(scale, 3) / truth["volume"].get<double>(), 1, 0.02);
        } else if (name == "teapot.stl") {
            EXPECT_THAT(share, testing::AllOf(testing::Gt(0.25), testing::Lt(0.35)));
        }
    }
}

}  // namespace
}  // namespace scree::test
