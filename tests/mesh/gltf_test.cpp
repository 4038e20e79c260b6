#include <meshoptimizer.h>
#if SCREE_READS_MESHES
#include <draco/compression/encode.h>
#include <draco/mesh/triangle_soup_mesh_builder.h>
#endif

#include <nlohmann/json.hpp>

#include "formats/bytes.h"
#include "mesh/voxelize_fixture.h"

namespace scree::test {
namespace {

using nlohmann::json;
using testing::HasSubstr;

/// A textured square of side 100, in 16-bit numbers.
class Gltf : public Voxelize {
protected:
    Gltf() {
        constexpr uint16_t kOne = UINT16_MAX;
        io::append_bytes(data_,
                         std::array<uint16_t, 24>{0,   0,   0, 0, 0,    kOne, 100, 0,   0, 0, kOne, kOne,
                                                  100, 100, 0, 0, kOne, 0,    0,   100, 0, 0, 0,    0});
        write_skin("skin.png");
    }

    Result<VoxelizedMesh> read(int cells = 4) {
        folder_.write("the data.bin", data_);
        return shell_of("a.gltf", root_.dump(), cells);
    }

    /// Adds an accessor of all `values`, and returns its number.
    template <class T>
    size_t add(const T& values, int count, const char* type, int component = 5126) {
        root_["bufferViews"].push_back(
            {{"buffer", 0}, {"byteOffset", data_.size()}, {"byteLength", sizeof(values)}});
        io::append_bytes(data_, values);
        root_["buffers"][0]["byteLength"] = data_.size();
        root_["accessors"].push_back({{"bufferView", root_["bufferViews"].size() - 1},
                                      {"componentType", component},
                                      {"count", count},
                                      {"type", type}});
        return root_["accessors"].size() - 1;
    }

    std::string data_;
    json root_ = json::parse(R"({
        "asset": {"version": "2.0"}, "extensionsUsed": ["KHR_mesh_quantization", "KHR_texture_transform"],
        "buffers": [{"uri": "the%20data.bin", "byteLength": 48}],
        "bufferViews": [{"buffer": 0, "byteLength": 48, "byteStride": 12}],
        "accessors": [{"bufferView": 0, "componentType": 5123, "count": 4, "type": "VEC3"},
                      {"bufferView": 0, "byteOffset": 8, "componentType": 5123, "normalized": true,
                       "count": 4, "type": "VEC2"}],
        "images": [{"uri": "skin.png"}], "textures": [{"source": 0}],
        "materials": [{"pbrMetallicRoughness": {"baseColorTexture": {"index": 0}}}],
        "meshes": [{"primitives": [{"attributes": {"POSITION": 0, "TEXCOORD_0": 1}, "mode": 6, "material": 0}]}],
        "nodes": [{"mesh": 0}]})");
};

TEST_F(Gltf, ReadsQuantizedVerticesAndCutsOutAMask) {
    const Model model = must(read()).model;
    EXPECT_EQ(count_of(model), 16);
    EXPECT_EQ(rgb_at(model, {0, 3, 0}), kRed);
    EXPECT_EQ(rgb_at(model, {0, 0, 0}), kBlue);
    root_["materials"][0]["alphaMode"] = "MASK";
    EXPECT_EQ(count_of(must(read()).model), 12);
}

TEST_F(Gltf, ReadsCompressedVertices) {
    std::vector<unsigned char> packed(meshopt_encodeVertexBufferBound(4, 12));
    packed.resize(meshopt_encodeVertexBuffer(packed.data(), packed.size(), data_.data(), 4, 12));
    data_.assign(packed.begin(), packed.end());
    root_["buffers"][0]["byteLength"] = data_.size();
    root_["buffers"][1] =
        json::parse(R"({"byteLength": 48, "extensions": {"EXT_meshopt_compression": {"fallback": true}}})");
    root_["bufferViews"][0]["buffer"] = 1;
    json& extension = root_["bufferViews"][0]["extensions"]["EXT_meshopt_compression"];
    extension = {{"buffer", 0},
                 {"byteLength", data_.size()},
                 {"byteStride", 12},
                 {"count", 4},
                 {"mode", "ATTRIBUTES"}};
    EXPECT_EQ(rgb_at(must(read()).model, {3, 3, 0}), kGreen);
    extension["count"] = 400;
    EXPECT_THAT(message_of(read()), HasSubstr("cannot be unpacked"));
}

#if SCREE_READS_MESHES
TEST_F(Gltf, ReadsDraco) {
#ifdef _WIN32
    GTEST_SKIP() << "the Windows build has only Draco's decoder";
#else
    draco::TriangleSoupMeshBuilder builder;
    builder.Start(2);
    const int position = builder.AddAttribute(draco::GeometryAttribute::POSITION, 3, draco::DT_FLOAT32);
    const std::array<Float3, 4> at{{{0, 0, 0}, {4, 0, 0}, {4, 2, 0}, {0, 2, 0}}};
    builder.SetAttributeValuesForFace(position, draco::FaceIndex(0), at[0].data(), at[1].data(),
                                      at[2].data());
    builder.SetAttributeValuesForFace(position, draco::FaceIndex(1), at[0].data(), at[2].data(),
                                      at[3].data());
    draco::EncoderBuffer packed;
    ASSERT_TRUE(draco::Encoder().EncodeMeshToBuffer(*builder.Finalize(), &packed).ok());
    data_.assign(packed.data(), packed.size());
    root_["buffers"][0]["byteLength"] = data_.size();
    root_["bufferViews"][0] = {{"buffer", 0}, {"byteLength", data_.size()}};
    root_["accessors"] = json::parse(R"([{"componentType": 5126, "count": 4, "type": "VEC3"},
                                         {"componentType": 5123, "count": 6, "type": "SCALAR"}])");
    root_["meshes"][0]["primitives"][0] = json::parse(R"({"attributes": {"POSITION": 0}, "indices": 1,
        "extensions": {"KHR_draco_mesh_compression": {"bufferView": 0, "attributes": {"POSITION": 0}}}})");
    EXPECT_EQ(count_of(must(read()).model), 8);
    root_["bufferViews"][0]["byteLength"] = data_.size() / 2;
    EXPECT_THAT(message_of(read()), HasSubstr("cannot be unpacked"));
#endif
}
#endif

TEST_F(Gltf, MovesATextureAsItsTransformSays) {
    json& transform = root_["materials"][0]["pbrMetallicRoughness"]["baseColorTexture"]["extensions"]
                           ["KHR_texture_transform"];
    transform = {{"offset", {0.5, 0}}, {"scale", {0.5, 0.5}}};
    EXPECT_EQ(rgb_at(must(read()).model, {0, 0, 0}), kGreen);
    transform = {{"offset", {0, 1}}, {"rotation", 1.5707963}};
    const Model turned = must(read()).model;
    EXPECT_EQ(rgb_at(turned, {0, 3, 0}), kBlue);
    EXPECT_EQ(rgb_at(turned, {3, 3, 0}), kRed);
}

TEST_F(Gltf, TakesTheGlowOfABlackSurfaceAsItsColor) {
    root_["materials"][0] = json::parse(R"({"pbrMetallicRoughness": {"baseColorFactor": [0, 0, 0, 1]},
                                            "emissiveFactor": [1, 1, 1], "emissiveTexture": {"index": 0}})");
    EXPECT_EQ(rgb_at(must(read()).model, {0, 3, 0}), kRed);
}

TEST_F(Gltf, VertexColorsAreLinear) {
    std::array<float, 12> gray{};
    gray.fill(0.216F);
    const size_t colors = add(gray, 4, "VEC3");
    root_["meshes"][0]["primitives"][0] = {{"attributes", {{"POSITION", 0}, {"COLOR_0", colors}}},
                                           {"mode", 6}};
    EXPECT_EQ(rgb_at(must(read()).model, {}), (Rgb{128, 128, 128}));
}

TEST_F(Gltf, PlacesInstances) {
    const size_t places = add(std::array<float, 6>{0, 0, 0, 300, 0, 0}, 2, "VEC3");
    root_["nodes"][0]["extensions"]["EXT_mesh_gpu_instancing"]["attributes"]["TRANSLATION"] = places;
    const Model model = must(read(8)).model;
    EXPECT_EQ(model.cells.box().size(), (Int3{8, 2, 1}));
    EXPECT_EQ(count_of(model), 8);
}

TEST_F(Gltf, ASkinFollowsItsJointsAndNotItsNode) {
    json& attributes = root_["meshes"][0]["primitives"][0]["attributes"];
    attributes["JOINTS_0"] = add(std::array<uint8_t, 16>{}, 4, "VEC4", 5121);
    attributes["WEIGHTS_0"] =
        add(std::array<float, 16>{1, 0, 0, 0, 1, 0, 0, 0, 1, 0, 0, 0, 1, 0, 0, 0}, 4, "VEC4");
    root_["nodes"] = json::parse(R"([{"mesh": 0, "skin": 0, "scale": [1, 4, 1]}, {"scale": [2, 1, 1]}])");
    root_["skins"] = json::parse(R"([{"joints": [1]}])");
    EXPECT_EQ(must(read()).model.cells.box().size(), (Int3{4, 2, 1}));
}

TEST_F(Gltf, NamesWhatIsWrong) {
    const json whole = root_;
    const auto problem = [&](const char* where, const json& value) {
        root_ = whole;
        root_[json::json_pointer(where)] = value;
        return message_of(read());
    };
    EXPECT_THAT(problem("/buffers/0/uri", "lost.bin"), HasSubstr("needs lost.bin"));
    EXPECT_THAT(problem("/buffers/0/byteLength", 64), HasSubstr("cut short"));
    EXPECT_THAT(problem("/accessors/0/count", 5), HasSubstr("outside"));
    EXPECT_THAT(problem("/accessors/1/count", 3), HasSubstr("TEXCOORD_0"));
    EXPECT_THAT(problem("/accessors/0/sparse", json::object()), HasSubstr("damaged"));
    EXPECT_THAT(problem("/nodes/0/children", {0}), HasSubstr("cycle"));
    EXPECT_THAT(problem("/meshes", "none"), HasSubstr("damaged"));
    EXPECT_THAT(problem("/asset/version", "1.0"), HasSubstr("glTF 2"));
}

}  // namespace
}  // namespace scree::test
