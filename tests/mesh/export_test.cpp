#include <gmock/gmock.h>
#include <scree/export.h>
#include <scree/files.h>
#include <tiny_gltf.h>

#include <cstring>

#include "core/for_each.h"
#include "mesh/shapes.h"
#include "support/full_disk.h"

namespace scree::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

/// A row of boxes, one of each kind of material.
Mesh showcase() {
    Mesh mesh{.palette = {{{{128, 128, 128}}},
                          {{.color = {200, 150, 0}, .roughness = 0.2F, .metal = 1}},
                          {{.color = {255, 60, 0}, .emission = 4}},
                          {{.color = {0, 200, 200}, .transparency = 0.6F}},
                          {{.color = {0, 0, 200}, .transparency = 0.8F}, true}}};
    for (uint32_t look = 0; look < 5; ++look) add_box(mesh, {2.0 * look, 0, 0}, {2.0 * look + 1, 2, 3}, look);
    return mesh;
}

tinygltf::Model as_glb(const Mesh& mesh) {
    const ScratchFolder folder;
    must(write_mesh(folder / "a.GLB", mesh));
    tinygltf::Model model;
    std::string problems;
    EXPECT_TRUE(
        tinygltf::TinyGLTF().LoadBinaryFromFile(&model, &problems, &problems, (folder / "a.GLB").string()));
    EXPECT_EQ(problems, "");
    return model;
}

/// What a primitive's first vertex reads from a texture.
std::vector<int> texel_of(const tinygltf::Model& model, const tinygltf::Primitive& primitive, int texture) {
    const tinygltf::Accessor& uvs = model.accessors.at(primitive.attributes.at("TEXCOORD_0"));
    std::array<float, 2> uv{};
    std::memcpy(uv.data(), &model.buffers[0].data[model.bufferViews[uvs.bufferView].byteOffset], sizeof(uv));
    const tinygltf::Image& image = model.images.at(model.textures.at(texture).source);
    const auto texel =
        image.image.begin() + 4 * (static_cast<int>(double{uv[0]} * image.width) +
                                   static_cast<int>(double{uv[1]} * image.height) * image.width);
    return {texel, texel + 4};
}

TEST(MeshExport, GlbHasSrgbTexelsAndAMaterialOfEachKind) {
    const tinygltf::Model model = as_glb(showcase());
    std::vector<std::string> names;
    names.reserve(model.materials.size());
    for (const tinygltf::Material& material : model.materials)
        names.push_back(material.name + material.alphaMode);
    ASSERT_THAT(names,
                ElementsAre("opaqueOPAQUE", "metalOPAQUE", "emissiveOPAQUE", "glassBLEND", "liquidBLEND"));
    const std::vector<tinygltf::Primitive>& parts = model.meshes.at(0).primitives;
    const tinygltf::PbrMetallicRoughness& metal = model.materials[1].pbrMetallicRoughness;
    EXPECT_THAT(texel_of(model, parts[0], metal.baseColorTexture.index), ElementsAre(128, 128, 128, 255));
    EXPECT_THAT(texel_of(model, parts[1], metal.metallicRoughnessTexture.index),
                ElementsAre(255, 51, 255, 255));
    EXPECT_THAT(texel_of(model, parts[2], model.materials[2].emissiveTexture.index),
                ElementsAre(255, 60, 0, 255));
    EXPECT_THAT(texel_of(model, parts[3], metal.baseColorTexture.index), ElementsAre(0, 200, 200, 102));
    const tinygltf::Value& glow = model.materials[2].extensions.at("KHR_materials_emissive_strength");
    EXPECT_EQ(glow.Get("emissiveStrength").GetNumberAsDouble(), 4);
}

TEST(MeshExport, OnlyAScansGlbAndAWorldsStlAreTurned) {
    const ScratchFolder folder;
    Mesh mesh{.positions = {{1000, 2000, 3000}, {0, 0, 0}, {0, 0, 1000}}, .indices = {0, 1, 2}};
    const auto first_in_stl = [&] {
        must(write_mesh(folder / "a.stl", mesh));
        const std::string bytes = read_text(folder / "a.stl");
        EXPECT_EQ(bytes.size(), 134);
        EXPECT_EQ(bytes.find("solid"), std::string::npos);
        Float3 first{};
        std::memcpy(first.data(), &bytes[96], sizeof(first));
        return first;
    };
    EXPECT_THAT(first_in_stl(), ElementsAre(1000, -3000, 2000));
    EXPECT_THAT(as_glb(mesh).accessors.at(0).maxValues, ElementsAre(1000, 2000, 3000));
    mesh.space = MeshSpace::kPatient;
    EXPECT_THAT(first_in_stl(), ElementsAre(1000, 2000, 3000));
    const tinygltf::Accessor positions = as_glb(mesh).accessors.at(0);
    EXPECT_THAT(positions.maxValues, ElementsAre(1, 3, 0));
    EXPECT_THAT(positions.minValues, ElementsAre(0, 0, -2));
}

TEST(MeshExport, AFailureLeavesNoFile) {
#ifdef _WIN32
    GTEST_SKIP() << "a full disk is faked with a POSIX resource limit";
#else
    const ScratchFolder folder;
    for (const char* name : {"a.glb", "a.obj", "a.ply", "a.stl"}) {
        EXPECT_THAT(message_of(write_mesh(folder / name, Mesh())), HasSubstr("no triangles"));
        const FullDisk disk(600);
        EXPECT_THAT(message_of(write_mesh(folder / name, showcase())), HasSubstr("cannot write"));
    }
    EXPECT_TRUE(is_empty(folder.path()));
#endif
}

TEST(MeshExport, AnObjReplacesOnlyTheMaterialsThatWereWrittenWithIt) {
    const ScratchFolder folder;
    for (int round = 0; round < 2; ++round) must(write_mesh(folder / "a.obj", showcase()));
    EXPECT_FALSE(exists(folder / "a-2.mtl"));
    const std::string edited = read_text(folder / "a.mtl") + "Ns 12\n";
    folder.write("a.mtl", edited);
    must(write_mesh(folder / "a.obj", showcase()));
    EXPECT_EQ(read_text(folder / "a.mtl"), edited);
    EXPECT_THAT(read_text(folder / "a.obj"), HasSubstr("mtllib a-2.mtl"));
}

TEST(MeshExport, TheNameOfAnObjAddsNoLineToIt) {
#ifdef _WIN32
    GTEST_SKIP() << "a name cannot hold a line break on Windows";
#else
    const ScratchFolder folder;
    must(write_mesh(folder / "a\nv 9 #1.obj", showcase()));
    EXPECT_THAT(read_text(folder / "a\nv 9 #1.obj"), HasSubstr("\nmtllib a_v 9 _1.mtl\n"));
    EXPECT_TRUE(exists(folder / "a_v 9 _1.mtl"));
#endif
}

Look look_at(const Model& model, Int3 cell) { return model.palette.at(model.cells.at(cell).color() - 1); }

TEST(VoxExport, KeepsEveryCellOfAWideWorldWith256Colors) {
    const ScratchFolder folder;
    Model model{must(CellGrid::create({{-300, 5, -1}, {300, 275, 300}}))};
    const auto place = [](int i) {
        return Int3{-300 + i * 599 / 255, 5 + i * 269 / 255, 299 - i * 300 / 255};
    };
    for (int i = 0; i < 256; ++i) {
        model.palette.push_back({{static_cast<uint8_t>(i), static_cast<uint8_t>(255 - i), 7}});
        model.cells.set(place(i), Cell::of(kStone, static_cast<uint16_t>(i + 1)));
    }
    const VoxReport report = must(write_vox(folder / "a.vox", model, MaterialTable::built_in()));
    EXPECT_EQ(report.looks, 256);
    EXPECT_EQ(report.kept_looks, 255);
    const Model back = must(read_vox(folder / "a.vox"));
    ASSERT_EQ(back.cells.box().size(), model.cells.box().size());
    int error = 0;
    for (int i = 0; i < 256; ++i)
        error += std::abs(look_at(back, place(i) - model.cells.box().min).color.r - i);
    EXPECT_EQ(error, 1);
    // The first tile's middle, in a scene that is centered on the ground.
    EXPECT_THAT(read_text(folder / "a.vox"), HasSubstr("-172 -22 128"));
}

TEST(VoxExport, KeepsLooksAndGivesPlainCellsTheirMaterials) {
    const ScratchFolder folder;
    const MaterialTable table = MaterialTable::built_in();
    Model model{must(CellGrid::create({{}, {7, 1, 1}}))};
    EXPECT_THAT(message_of(write_vox(folder / "a.vox", model, table)), HasSubstr("no cells"));
    for (const MeshLook& entry : showcase().palette) model.palette.push_back(entry.look);
    for (int x = 0; x < 5; ++x) model.cells.set({x, 0, 0}, Cell::of(kStone, static_cast<uint16_t>(x + 1)));
    model.cells.set({5, 0, 0}, Cell::of(kSand));
    model.cells.set({6, 0, 0}, Cell::of(kStone, kDirectColor | 31 << 5));
    must(write_vox(folder / "a.vox", model, table));
    const Model back = must(read_vox(folder / "a.vox"));
    for (int x = 0; x < 5; ++x) EXPECT_EQ(look_at(back, {x, 0, 0}), model.palette[x]) << x;
    EXPECT_EQ(look_at(back, {5, 0, 0}).color, table.find(kSand)->look.color);
    EXPECT_EQ(look_at(back, {6, 0, 0}).color, (Rgb{0, 255, 0}));
}

size_t differing_cells(const Model& a, const Model& b) {
    size_t count = 0;
    for_each_in(bricks_of(a.cells.box()), [&](Int3 brick) {
        const Brick* first = a.cells.stored_brick(brick);
        const Brick* second = b.cells.stored_brick(brick);
        if (first == nullptr || second == nullptr) {
            count += first != second ? 1 : 0;
            return;
        }
        std::pair<uint16_t, uint16_t> last;
        for (size_t i = 0; i < first->size(); ++i) {
            const std::pair colors((*first)[i].color(), (*second)[i].color());
            if (colors == std::exchange(last, colors) || colors.first + colors.second == 0) continue;
            count += a.palette.at(colors.first - 1) != b.palette.at(colors.second - 1) ? 1 : 0;
        }
    });
    return count;
}

TEST(VoxExport, EveryCorpusModelComesBackCellForCell) {
    SCREE_NEED_CORPUS();
    const ScratchFolder folder;
    for (const auto& entry : std::filesystem::directory_iterator(corpus_path() / "vox")) {
        const Model model = must(read_vox(entry.path()));
        must(write_vox(folder / "a.vox", model, MaterialTable::built_in()));
        const Model back = must(read_vox(folder / "a.vox"));
        ASSERT_EQ(back.cells.box(), model.cells.box()) << entry.path();
        EXPECT_EQ(differing_cells(model, back), 0) << entry.path();
    }
}

}  // namespace
}  // namespace scree::test
