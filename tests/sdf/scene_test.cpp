// Distance functions as INPUT and in scene files.
#include <gmock/gmock.h>
#include <scree/scene.h>

#include "support/support.h"

namespace scree::test {
namespace {

class FunctionScene : public testing::Test {
protected:
    FunctionScene() {
        folder_.write("cube.glsl", "float scene(vec3 p, float time) { return sdBox(p, vec3(4 + time)); }");
        folder_.write("floor.GLSL", "float scene(vec3 p, float time) { return p.y - 100; }");
    }

    Result<Scene> load(const std::string& text) {
        return load_scene(device_, {folder_.write("s.toml", text).string()});
    }
    static Census census_of(Scene scene) { return must(scene.engine.world().count().wait()); }

    Device device_ = make_device();
    ScratchFolder folder_;
};

TEST_F(FunctionScene, InputIsLiveUnlessItIsGivenABox) {
    Scene live = must(load_scene(device_, {(folder_ / "floor.GLSL").string(), {"step_scale=0.5"}}));
    EXPECT_TRUE(live.land_is_live);
    ASSERT_EQ(live.functions.size(), 1U);
    EXPECT_EQ(live.functions[0].step_scale, 0.5);
    EXPECT_GT(live.engine.notes().camera.value().position.y, 100);
    EXPECT_EQ(live.engine.world().stored_bricks(), 0U);

    const Box region{{-2, -64, -64}, {64, 64, 64}};
    const Scene cut =
        must(load_scene(device_, {.input = (folder_ / "cube.glsl").string(), .region = region}));
    EXPECT_TRUE(cut.functions.empty() && !cut.land_is_live);
    const SceneDesc finer{.input = (folder_ / "cube.glsl").string(),
                          .overrides = {"cell_size=0.5"},
                          .region = region,
                          .time = 1};
    EXPECT_EQ(census_of(must(load_scene(device_, finer))).bounds, (Box{{-2, -10, -10}, {10, 10, 10}}));
}

TEST_F(FunctionScene, EntriesBakeWhereTheyArePut) {
    Scene scene = must(load(R"(size = [32, 32, 32]
        add = [{ file = "cube.glsl" },
               { file = "cube.glsl", at = [12, 20, 12], material = "sand", color = "#b04031" },
               { file = "cube.glsl", at = [40, 0, 0], live = true },
               { file = "floor.GLSL", region = { min = [30, 0, 30], max = [32, 5, 32] }, material = "ice" }])"));
    EXPECT_EQ(scene.files.size(), 3U);
    ASSERT_EQ(scene.functions.size(), 1U);
    EXPECT_EQ(scene.functions[0].origin, (Int3{44, 4, 4}));
    World& world = scene.engine.world();
    EXPECT_EQ(world.palette().at(0).color, (Rgb{0xb0, 0x40, 0x31}));
    const Census census = must(world.count().wait());
    EXPECT_EQ(census.materials[kStone], 4U * 4 * 4);
    EXPECT_EQ(census.materials[kIce], 2U * 5 * 2);
    EXPECT_EQ(must(world.count({{12, 20, 12}, {20, 28, 20}}).wait()).materials[kSand], 512U);
}

TEST_F(FunctionScene, MistakesNameTheirCause) {
    folder_.write("bad.glsl", "\n\nfloat scene(vec3 p, float time) { return q; }");
    const std::vector<std::pair<std::string, std::string>> cases{
        {"size = 'fit'\nadd.file = 'bad.glsl'", "bad.glsl:3: 'q'"},
        {"size = 'fit'\nadd.file = 'floor.GLSL'", "s.toml:2: floor.GLSL has no end"},
        {"add = { file = 'cube.glsl', live = true, rotate = 90 }", "a live function takes none of 'rotate'"},
        {"add = { file = 'cube.glsl', live = true, cell_size = 0 }", "'cell_size' takes a number from"},
        {"add = { file = 'blobs', live = true, iso = 3 }", "'iso' does not apply to a distance function"},
        {"add = { file = 'town', live = true }", "'live' does not apply to a scene"},
    };
    for (const auto& [text, message] : cases)
        EXPECT_THAT(message_of(load(text)), testing::HasSubstr(message));
}

}  // namespace
}  // namespace scree::test
