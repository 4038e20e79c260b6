// Meshes, shaders and .vox files as other programs write them.
#include <scree/files.h>
#include <scree/voxelize.h>

#include "cli/inputs.h"
#include "core/srgb.h"

namespace scree::test {
namespace {

using nlohmann::json;
using testing::HasSubstr;

class RealMeshes : public Inputs {
protected:
    RealMeshes() : Inputs("meshes") {}
    void SetUp() override {
        Inputs::SetUp();
        SCREE_NEED_HEAVY_FORMATS();
    }
};

TEST_F(RealMeshes, ReadsLeadingDotsAndFacesWithoutTheirTextureCoordinates) {
    for (const char* name : {"leading-dot.obj", "missing-vt.obj"})
        EXPECT_EQ(report({"info", name, "--cells", "4"})["cells"], 64) << name;
}

TEST_F(RealMeshes, WarnsOfAFaceOfTwoVertices) {
    folder_.write("short.obj", "v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\nf 1 2\nf 3 2 1\n");
    EXPECT_THAT(remarks({"info", "short.obj", "--cells", "4"}), HasSubstr("1 of them, the first on line 5"));
}

TEST_F(RealMeshes, FollowsTheOptionsOfATexture) {
    EXPECT_EQ(report({"info", "scale.obj", "--cells", "4"})["cells"], 64);
    const Model model = must(voxelize_mesh(folder_ / "scale.obj", {.cells = 4})).model;
    for (const Int3 corner : {Int3{0, 0, 0}, {3, 3, 3}, {3, 0, 3}}) {
        const uint16_t color = model.cells.at(corner).color();
        EXPECT_EQ(color >= kDirectColor ? rgb_of_direct(color) : model.palette.at(color - 1).color,
                  (Rgb{0, 255, 0}));
    }
}

TEST_F(RealMeshes, MapCoordinatesKeepTheirPrecision) {
    EXPECT_EQ(report({"info", "survey.obj", "--cells", "20"})["size"], json({20, 20, 13}));
}

TEST_F(RealMeshes, AConcaveFaceIsTheSameInEachFormat) {
    for (const char* name : {"concave.obj", "concave.ply"})
        EXPECT_NEAR(report({"info", name, "--cells", "30", "--shell"})["cells"], 2632, 15) << name;
}

TEST_F(RealMeshes, AMaskUsesItsOwnCutoff) {
    EXPECT_EQ(report({"info", "alpha-cutoff.gltf", "--cells", "20", "--shell"})["cells"], 400);
}

TEST_F(RealMeshes, WritingAnObjLeavesTheInputsMaterialsAlone) {
    const std::string before = read_text(folder_ / "ship.mtl");
    for (int round = 0; round < 2; ++round)
        output_of({"mesh", "ship-original.obj", "--cells", "8", "-o", "ship.obj"});
    EXPECT_EQ(read_text(folder_ / "ship.mtl"), before);
    EXPECT_THAT(read_text(folder_ / "ship.obj"), HasSubstr("mtllib ship-2.mtl\n"));
    EXPECT_FALSE(exists(folder_ / "ship-3.mtl"));
}

TEST_F(RealMeshes, NoOutputReplacesATexture) {
    const std::string before = read_text(folder_ / "halves.png");
    expect_refusal(run({"convert", "scale.obj", "halves.png"}), 1, {"halves.png", "not replaced"});
    expect_refusal(
        run({"render", "scale.obj", "-o", "halves.png", "--resolution", "8x8", "--antialias", "1"}), 1,
        {"halves.png", "not replaced"});
    EXPECT_EQ(read_text(folder_ / "halves.png"), before);
}

class RealShaders : public Inputs {
protected:
    RealShaders() : Inputs("shaders") {}

    static Words info(const std::string& name) {
        return {"info", name, "--region=-12,-12,-12,12,12,12", "--set", "cell_size=0.37"};
    }
};

TEST_F(RealShaders, VariablesStartAtZero) { EXPECT_EQ(report(info("loop.glsl"))["cells"], 768); }

TEST_F(RealShaders, ASitesNamesExist) {
    for (const char* name : {"branch.glsl", "mouse.glsl", "sampler.glsl", "extra-argument.glsl"})
        EXPECT_EQ(report(info(name))["cells"], 2272) << name;
}

TEST_F(RealShaders, TheDistanceIsTheComponentThatRaysMarchBy) {
    const std::string main = "void mainImage(out vec4 c, vec2 f) { float t = 0.; vec4 h = map(vec3(f, t)); ";
    folder_.write("w.glsl", "vec4 map(vec3 p) { return vec4(p, length(p) - 3.); }\n" + main + "t += h.w; }");
    folder_.write("x.glsl",
                  "vec4 map(vec3 p) { return vec4(length(p) - 3., p); }\n" + main + "c += h.y; t += h.x; }");
    for (const char* name : {"w.glsl", "x.glsl"}) EXPECT_EQ(report(info(name))["cells"], 2272) << name;
}

TEST_F(RealShaders, NoiseStandsInForATexture) {
    EXPECT_THAT(report(info("bumps.glsl"))["cells"].get<int>(),
                testing::AllOf(testing::Ge(2000), testing::Lt(2272)));
    EXPECT_THAT(remarks(info("bumps.glsl")), HasSubstr("noise stands in"));
}

class RealVox : public Inputs {
protected:
    RealVox() : Inputs("vox") {}
};

TEST_F(RealVox, PaletteIndicesLastThroughConvertAndASave) {
    output_of({"convert", "three.vox", "a.scree"});
    for (const char* input : {"three.vox", "a.scree"}) {
        output_of({"convert", input, "out.vox"});
        const std::string bytes = read_text(folder_ / "out.vox");
        const size_t voxels = bytes.find("XYZI") + 16;
        EXPECT_EQ(bytes.substr(voxels, 12), std::string("\0\0\0\xc8\1\0\0\x0c\2\0\0\x4d", 12)) << input;
    }
}

TEST_F(RealVox, ReadsTeardownsPackedModels) {
    EXPECT_EQ(report({"info", "packed.vox"})["cells"], 8);
    const std::string whole = read_text(folder_ / "packed.vox");
    const size_t start = whole.find("TDCZ");
    for (size_t size = start; size < start + 30; ++size) {
        EXPECT_THAT(message_of(read_vox(folder_.write("cut.vox", whole.substr(0, size)))),
                    HasSubstr("cut short"))
            << size;
    }
}

TEST_F(RealVox, SimplifyingKeepsThinLimbs) {
    const std::filesystem::path robot = corpus_path() / "vox/robo.vox";
    if (!exists(robot)) GTEST_SKIP() << "there is no corpus at " << corpus_path();
    const json mesh = report({"mesh", robot, "-o", "a.stl", "--largest", "--simplify", "0.5"});
    EXPECT_NEAR(mesh["volume"], 1291, 1291 * 0.05);
    const Vec3 size{22, 30, 21};
    for (int axis = 0; axis < 3; ++axis) EXPECT_NEAR(mesh["size"][axis], size[axis], size[axis] * 0.05);
}

}  // namespace
}  // namespace scree::test
