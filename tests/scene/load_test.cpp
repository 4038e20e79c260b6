// The worlds that scenes build.
#include <fmt/format.h>
#include <gmock/gmock.h>
#include <scree/scene.h>

#include "formats/vox_builder.h"
#include "support/support.h"

namespace scree::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

Census census_of(Scene& scene) { return must(scene.engine.world().count().wait()); }

MaterialId material_at(Scene& scene, Int3 cell) {
    return must(scene.engine.world().read({cell, cell + Int3{1, 1, 1}}).wait())[0].material();
}

class Load : public testing::Test {
protected:
    /// Four cells in a box of 3 x 1 x 2: a row along x at z = 1, and (0, 0, 0).
    std::string write_model(std::string_view name = "model.vox") {
        return folder_
            .write(name,
                   vox::file(vox::model({3, 2, 1}, {{0, 0, 0, 1}, {1, 0, 0, 2}, {2, 0, 0, 3}, {0, 1, 0, 4}})))
            .string();
    }

    Result<Scene> load(const SceneDesc& desc) { return load_scene(device_, desc); }

    Result<Scene> load_text(std::string_view text, SceneDesc desc = {}) {
        desc.input = folder_.write("s.toml", text).string();
        return load(desc);
    }

    ScratchFolder folder_;
    Device device_ = make_device();
};

TEST_F(Load, EntriesApplyInOrder) {
    Scene scene = must(load_text(R"(
        size = [10, 9, 11]
        add = [{ box = { min = [-5, 0, 0], max = [50, 4, 11] } },
               { box = { min = [0, 2, 0], max = [2, 4, 2] }, material = "air" },
               { box = { min = [0, 0, 0], max = [10, 5, 11] }, material = "water", replace = ["air"] },
               { box = { min = [20, 0, 0], max = [30, 5, 11] } }])"));
    const Census census = census_of(scene);
    EXPECT_EQ(census.materials[kStone], 440U - 8);
    EXPECT_EQ(census.materials[kWater], 110U + 8);
    EXPECT_THAT(scene.warnings, ElementsAre(HasSubstr("s.toml:6: this entry lies outside the world")));
}

TEST_F(Load, ManyWarningsAreCounted) {
    std::string text = "size = [4, 4, 4]";
    for (int i = 0; i < 100; ++i) text += "\n[[add]]\nsphere = { center = [9, 9, 9], radius = 1 }";
    const Scene scene = must(load_text(text));
    ASSERT_EQ(scene.warnings.size(), 5U);
    EXPECT_THAT(scene.warnings.back(), HasSubstr("96 more warnings"));
}

TEST_F(Load, FitIsTheTightBoxOfWhatIsAdded) {
    for (const char* sphere : {"center = [-20, 7, 3], radius = 5", "center = [0.5, 0.5, 0.5], radius = 3",
                               "center = [1.3, -2.9, 0], radius = 2.55"}) {
        const std::string add = fmt::format("\n[[add]]\nsphere = {{ {} }}", sphere);
        Scene tight = must(load_text("size = 'fit'" + add));
        Scene roomy = must(load_text("size = 'fit'\nmargin = 3\nfloor = false" + add));
        EXPECT_EQ(tight.engine.world().bounds(), census_of(roomy).bounds) << sphere;
    }
}

TEST_F(Load, EmitterFillsOnlyAirAndOnlyOnItsTicks) {
    Scene scene = must(load_text(R"(
        size = [2, 32, 1]
        add = [{ box = { min = [1, 0, 0], max = [2, 32, 1] } },
               { box = { min = [0, 31, 0], max = [2, 32, 1] }, material = "sand", every = 4, start = 2, stop = 11 },
               { box = { min = [1, 0, 0], max = [2, 1, 1] }, material = "wood", start = 5 }])"));
    EXPECT_EQ(census_of(scene).cells, 32U);
    EXPECT_TRUE(must(scene.engine.simulation().step_until_rest(200).wait()));
    const Census census = census_of(scene);
    EXPECT_EQ(census.materials[kSand], 3U);
    EXPECT_EQ(census.materials[kStone], 31U);
    EXPECT_EQ(census.materials[kWood], 1U);
}

TEST_F(Load, SameWorldHoweverTheFileWasSaved) {
    write_model();
    create_directory(folder_ / "mes modèles");
    write_model("mes modèles/MODEL É.VOX");
    Scene clean = must(load_text(
        "size = [12, 12, 12]\n[[add]]\nfile = \"model.vox\"\nat = [1, 2, 3]\nmaterial = \"sand\"\n"));
    Scene messy = must(load(
        {.input = folder_
                      .write("ma scène.TOML",
                             "\xEF\xBB\xBFsize = [12.0, 12, 1.2e1]\r\n[[add]]\r\n"
                             "file = \"mes modèles/MODEL É.VOX\"\r\nat = [1.0, 2, 3]\r\nmaterial = \"Sand\"")
                      .string()}));
    EXPECT_EQ(census_of(messy).materials[kSand], 4U);
    EXPECT_EQ(census_of(messy).hash, census_of(clean).hash);
    EXPECT_THAT(messy.files, ElementsAre(folder_ / "ma scène.TOML", folder_ / "mes modèles/MODEL É.VOX"));
}

TEST_F(Load, ModelTurnsAndLandsAtItsLowCorner) {
    write_model();
    Scene scene =
        must(load_text("size = 'fit'\n[[add]]\nfile = 'model.vox'\nat = [10, 20, 30]\nrotate = 90"));
    EXPECT_EQ(scene.engine.world().bounds(), (Box{{10, 20, 30}, {12, 21, 33}}));
    EXPECT_EQ(census_of(scene).cells, 4U);
    EXPECT_EQ(material_at(scene, {10, 20, 32}), kStone);
    EXPECT_EQ(material_at(scene, {10, 20, 30}), kAir);
}

TEST_F(Load, MarginAndFloorKeepTheModelInPlace) {
    const std::string model = write_model();
    Scene bare = must(load({.input = model}));
    EXPECT_EQ(bare.engine.world().bounds(), (Box{{0, 0, 0}, {3, 1, 2}}));

    Scene roomy = must(load({.input = model, .overrides = {"margin=2", "floor=true"}}));
    EXPECT_EQ(roomy.engine.world().bounds(), (Box{{-2, -4, -2}, {5, 3, 4}}));
    EXPECT_EQ(census_of(roomy).cells, 4U + 7 * 4 * 6);
    EXPECT_EQ(must(roomy.engine.world().count({{-2, 0, -2}, {5, 3, 4}}).wait()).hash, census_of(bare).hash);

    Scene played =
        must(load({.input = model, .overrides = {"floor=false", "material=sand"}, .room_to_play = true}));
    EXPECT_EQ(played.engine.world().bounds(), (Box{{-32, 0, -32}, {35, 33, 34}}));
    EXPECT_EQ(census_of(played).materials[kSand], 4U);
}

TEST_F(Load, RegionEqualsThatPartOfTheWhole) {
    const std::string text =
        "size = [40, 40, 40]\n[[add]]\nnoise = { height = 20, amplitude = 9, wavelength = 16, island_radius "
        "= 30 }";
    const Box region{{5, 3, 9}, {30, 31, 22}};
    Scene whole = must(load_text(text));
    Scene part = must(load_text(text, {.region = region}));
    EXPECT_EQ(part.engine.world().bounds(), region);
    EXPECT_GT(census_of(part).cells, 0U);
    EXPECT_EQ(census_of(part).hash, must(whole.engine.world().count(region).wait()).hash);
    EXPECT_THAT(message_of(load_text(text, {.region = Box{{50, 0, 0}, {60, 9, 9}}})),
                HasSubstr("outside the world"));
}

TEST_F(Load, ScenesAndSavesAreAddedByTheirTightBox) {
    Scene inner = must(load({.input = folder_
                                          .write("inner.toml", R"(
        size = [20, 20, 20]
        add = [{ box = { min = [5, 6, 7], max = [8, 8, 8] }, material = "sand", color = "#102030" }])")
                                          .string()}));
    must(inner.engine.save(folder_ / "inner.scree").wait());
    Scene expected = must(load_text(R"(
        size = [16, 16, 16]
        add = [{ box = { min = [1, 1, 1], max = [4, 3, 2] }, material = "sand", color = "#102030" },
               { box = { min = [5, 6, 7], max = [8, 8, 8] }, material = "sand", color = "#102030" }])"));
    for (const char* name : {"inner.toml", "inner.scree"}) {
        Scene scene = must(load_text(fmt::format(
            "size = [16, 16, 16]\nadd = [{{ file = '{0}', at = [1, 1, 1] }}, {{ file = '{0}' }}]", name)));
        EXPECT_EQ(census_of(scene).hash, census_of(expected).hash) << name;
    }
}

TEST_F(Load, SaveTakesOverrides) {
    Scene first =
        must(load_text("size = [4, 4, 4]\ncamera = { position = [9, 9, 9], look_at = [1, 1, 1] }\n"
                       "[[add]]\nbox = { min = [0, 0, 0], max = [1, 1, 1] }"));
    first.engine.notes().sky = {.sun = Vec3{1, 1, 0}, .sea_level = 2};
    must(first.engine.simulation().step(3).wait());
    must(first.engine.save(folder_ / "a.scree").wait());
    Scene scene =
        must(load({.input = (folder_ / "a.scree").string(),
                   .overrides = {"margin=1", "floor=true", "camera.fov=20", "seed=9", "sky.hour=7"}}));
    EXPECT_EQ(census_of(scene).cells, 1U + 6 * 4 * 6);
    EXPECT_EQ(scene.engine.world().tick(), 3U);
    EXPECT_EQ(scene.engine.world().seed(), 9U);
    EXPECT_EQ(scene.engine.notes().sky, (Sky{.hour = 7, .sea_level = 2}));
    EXPECT_EQ(scene.engine.notes().camera, (Camera{.position = {9, 9, 9}, .look_at = {1, 1, 1}, .fov = 20}));
}

TEST_F(Load, RefusesWhatCannotBeBuilt) {
    write_model();
    folder_.write("other.toml", "size = 'fit'\n[[add]]\nfile = './s.toml'");
    for (size_t i = 0; i <= kMaxSceneDepth; ++i) {
        folder_.write(fmt::format("{}.toml", i), fmt::format("size = 'fit'\nadd.file = '{}.toml'", i + 1));
    }
    const std::vector<std::pair<std::string, std::string>> cases{
        {"size = 'fit'\nadd.noise = {}", "s.toml:1: size = \"fit\" needs a box, sphere or file"},
        {"size = 'fit'\nadd.file = 'gone.vox'",
         "s.toml:2: " + (folder_ / "gone.vox: cannot read it").string()},
        {"size = 'fit'\nadd.file = 'other.toml'", "s.toml adds itself, in a cycle"},
        {"size = 'fit'\nadd.file = '0.toml'", "scenes are nested more than 16 deep"},
        {"size = 'fit'\nadd = [{ file = 'model.vox', at = [-2e9, 0, 0] }, { file = 'model.vox', at = [2e9, "
         "0, 0] }]",
         "s.toml:1: a size of 4000000003 x 1 x 2 cells is too large"},
        {"size = [4, 4, 4]\n[camera]\nposition = [1, 1, 1]\nlook_at = [1, 1, 1]",
         "s.toml:2: the camera looks at its own position"},
    };
    for (const auto& [text, message] : cases) EXPECT_THAT(message_of(load_text(text)), HasSubstr(message));
}

TEST_F(Load, CameraGivenInPartIsCompletedByFraming) {
    const std::string model = write_model();
    Scene placed = must(load({.input = model, .overrides = {"camera.position=[9,8,7]"}}));
    EXPECT_EQ(must(scene_camera(placed.engine, 1)),
              (Camera{.position = {9, 8, 7}, .look_at = {1.5, 0.5, 1}}));
    Scene narrow = must(load({.input = model, .overrides = {"camera.fov=10"}, .aspect = 2}));
    EXPECT_EQ(must(scene_camera(narrow.engine, 2)), Camera{.fov = 10}.framing({{0, 0, 0}, {3, 1, 2}}, 2));
}

TEST_F(Load, StormFollowsTheGivenSize) {
    Scene storm = must(load({.input = "storm", .overrides = {"size=[128,64,128]"}}));
    const MaterialCounts counts = census_of(storm).materials;
    EXPECT_EQ(std::tie(counts[kStone], counts[kWater], counts[kLava], counts[kSand]),
              std::tuple(420'128U, 122'387U, 6'165U, 116'327U));
    EXPECT_EQ(must(scene_camera(storm.engine, 1)).position, (Vec3{0.0701, 0.3301, 0.0601} * 128));
    EXPECT_THAT(storm.warnings, testing::IsEmpty());
}

TEST_F(Load, SoftwareDeviceTakesTheSmallerSizeAndSaysSo) {
    Scene scene = must(load_text("size = [16, 16, 16]\nsoftware_size = [8, 8, 8]"));
    const bool software = device_.info().software;
    EXPECT_EQ(scene.engine.world().bounds().max.x, software ? 8 : 16);
    EXPECT_EQ(scene.warnings.size(), software ? 1U : 0U);
}

}  // namespace
}  // namespace scree::test
