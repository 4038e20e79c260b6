// Reading scene files and overrides, which needs no device.
#include <gmock/gmock.h>
#include <scree/scene.h>

#include "scene/plan/source.h"
#include "support/support.h"

namespace scree::test {
namespace {

using scene::Plan;
using testing::HasSubstr;
using Overrides = std::vector<std::string>;

Result<Plan> plan_of(std::string_view text, const Overrides& overrides = {}) {
    const ScratchFolder folder;
    return must(scene::Source::find(folder.write("s.toml", text).string(), {}))
        .plan({.overrides = overrides});
}

std::string repeated(std::string_view text, int times) {
    std::string all;
    for (int i = 0; i < times; ++i) all += text;
    return all;
}

const std::string kBox = "size = [8, 8, 8]\n[[add]]\nbox = { min = [0, 0, 0], max = [2, 2, 2] }\n";

TEST(SceneFile, GivesEachKeyToItsField) {
    const Plan plan = must(plan_of(R"(
        size = [30, 20, 10]
        seed = 7
        camera = { position = [1, 2, 3.5], look_at = [4, 5, 6], up = [1, 0, 0], fov = 40, aperture = 0 }
        sky.hour = 15.5
        [[add]]
        noise = { height = 9, amplitude = 3, wavelength = 16, octaves = 2, caves = 0.25, shore = 6, island_radius = 12, island_center = [5, 0, 4] }
        [[add]]
        file = "a.vox"
        at = [1, -2, 3]
        rotate = -90
        color = "#f80"
        [[add]]
        sphere = { center = [4, 5, 6.5], radius = 2 }
        material = "lava"
        color = "#B04030"
        replace = ["air", "water"]
        every = 4
        start = 60
        stop = 600)"));
    EXPECT_EQ(plan.size, (Int3{30, 20, 10}));
    EXPECT_EQ(plan.seed, 7U);
    EXPECT_EQ(plan.camera->position, (Vec3{1, 2, 3.5}));
    EXPECT_EQ(plan.camera->look_at, (Vec3{4, 5, 6}));
    EXPECT_EQ(plan.camera->up, (Vec3{1, 0, 0}));
    EXPECT_EQ(plan.camera->fov, 40);
    EXPECT_EQ(plan.sky.hour, 15.5);
    ASSERT_EQ(plan.entries.size(), 3U);

    const NoiseTerrain& noise = std::get<scene::NoiseEntry>(plan.entries[0].what).terrain;
    EXPECT_EQ(std::tie(noise.height, noise.amplitude, noise.wavelength, noise.octaves, noise.caves),
              std::tuple(9, 3, 16, 2, 0.25));
    EXPECT_EQ(std::tie(noise.shore, noise.island_radius, noise.island_center),
              std::tuple(6, 12, Int3{5, 0, 4}));

    const auto& file = std::get<scene::FileEntry>(plan.entries[1].what);
    EXPECT_EQ(std::tie(file.name, file.at, file.quarter_turns, file.color),
              std::tuple("a.vox", Int3{1, -2, 3}, 3, Rgb{255, 136, 0}));

    const auto& edit = std::get<Edit>(plan.entries[2].what);
    EXPECT_EQ(std::get<Sphere>(edit.shape), (Sphere{{4, 5, 6.5}, 2}));
    EXPECT_EQ(std::tie(edit.material, edit.color, edit.filter),
              std::tuple(kLava, Rgb{0xb0, 0x40, 0x30}, MaterialSet{kAir, kWater}));
    const scene::Schedule& schedule = plan.entries[2].schedule;
    EXPECT_EQ(std::tie(schedule.every, schedule.start, schedule.stop), std::tuple(4U, 60U, 600U));
}

TEST(SceneFile, MistakeNamesItsLineAndCause) {
    const std::vector<std::pair<std::string, std::string>> cases{
        {"", "s.toml: the file is empty"},
        {"\nszie = [8, 8, 8]", "s.toml:2: unknown key 'szie'; the nearest known key is 'size'"},
        {kBox + "matrial = \"sand\"",
         ":4: unknown key 'matrial' in add; the nearest known key is 'material'"},
        {"[camera]\nlookat = [0, 0, 0]",
         ":2: unknown key 'lookat' in camera; the nearest known key is 'look_at'"},
        {kBox + "material = \"snad\"", ":4: unknown material 'snad'; the nearest known material is 'sand'"},
        {"seed = 1\nsize = [8, 8", ":2: not valid TOML"},
        {"material = 'sand'", ":1: a material's name belongs in an [[add]] entry"},
        {"size = [8, 8]", ":1: 'size' takes three numbers, [x, y, z], not a list of 2"},
        {"size = [8, 8.5, 8]", ":1: 'size' takes a whole number, not 8.5"},
        {"size = [8, 0, 8]", ":1: 'size' takes a whole number from 1 to 16384, not 0"},
        {"size = [8, 4294967304, 8]", ":1: 'size' takes a whole number from 1 to 16384"},
        {"size = [16384, 16384, 16384]", ":1: a size of 16384 x 16384 x 16384 cells is too large"},
        {"size = \"big\"", R"(:1: 'size' takes [x, y, z] or "fit", not "big")"},
        {"sky.hour = nan", ":1: 'hour' takes a number from 0 to 24"},
        {"sky.sun = [0, 0, 0]", ":1: 'sun' is a direction"},
        {kBox + "color = \"#12345\"", ":4: 'color' takes a color such as"},
        {kBox + "every = 0", ":4: 'every' takes a whole number of at least 1, not 0"},
        {kBox + "at = [1, 1, 1]", ":4: 'at' does not apply to 'box'"},
        {kBox + "noise = {}", ":4: this entry has both 'box' and 'noise'"},
        {"\n[[add]]\nmaterial = \"sand\"", ":2: [[add]] needs one of box, sphere"},
        {"[[add]]\nsphere = { radius = 2 }", ":2: 'sphere' needs 'center'"},
        {"[[add]]\nbox = { min = [3, 0, 0], max = [2, 2, 2] }", ":2: the box's 'max' is below its 'min'"},
        {"[[add]]\nfile = \"a.vox\"\nrotate = 45", ":3: 'rotate' takes a multiple of 90 degrees, not 45"},
        {"a = " + repeated("[", 40) + repeated("]", 40), ":1: values are nested more than 32 deep"},
        {repeated("a.", 200'000) + "a = 1", ":1: keys are nested more than 32 deep"},
    };
    for (const auto& [text, message] : cases) EXPECT_THAT(message_of(plan_of(text)), HasSubstr(message));
}

TEST(SceneFile, OverTheLimitIsRefusedUnread) {
    const ScratchFolder folder;
    const std::filesystem::path path = folder.write("huge.toml", kBox);
    resize_file(path, kMaxSceneBytes + 1);
    EXPECT_THAT(message_of(must(scene::Source::find(path.string(), {})).plan({})),
                HasSubstr("the limit for a scene file"));
}

TEST(Override, ReachesKeysTablesAndItems) {
    const Plan plan =
        must(plan_of(kBox, {"seed=5", "size=[9, 10,11]", "size.1=12", "sky.hour=18", "add.0.material=sand",
                            "add[0].color=#ff0000", "add.0.replace=[air,lava]",
                            "add.1={ generator = 'hills' }", "seed=6"}));
    EXPECT_EQ(plan.seed, 6U);
    EXPECT_EQ(plan.size, (Int3{9, 12, 11}));
    EXPECT_EQ(plan.sky.hour, 18);
    ASSERT_EQ(plan.entries.size(), 2U);
    const auto& edit = std::get<Edit>(plan.entries[0].what);
    EXPECT_EQ(std::tie(edit.material, edit.color, edit.filter),
              std::tuple(kSand, Rgb{255, 0, 0}, MaterialSet{kAir, kLava}));
    EXPECT_TRUE(std::holds_alternative<BenchmarkTerrain>(plan.entries[1].what));
}

TEST(Override, BeatsTheKeyThatWouldHideIt) {
    const std::string text = "sky.sun = [1, 1, 0]\ncamera.orthographic = 50\nsoftware_size = [4, 4, 4]";
    const Plan plain = must(plan_of(text));
    EXPECT_TRUE(plain.sky.sun && plain.camera->orthographic && plain.software_size);
    const Plan changed = must(plan_of(text, {"sky.hour=7", "camera.fov=30", "size=[8,8,8]"}));
    EXPECT_FALSE(changed.sky.sun || changed.camera->orthographic || changed.software_size);
}

TEST(Override, MistakeNamesTheOverride) {
    const std::vector<std::pair<std::string, std::string>> cases{
        {"sed=5", "--set sed=5: unknown key 'sed'; the nearest known key is 'seed'"},
        {"seed=many", "--set seed=many: 'seed' takes a whole number, not \"many\""},
        {"seed=1\nfloor=true", "'seed' takes a whole number"},
        {"size=[1,2", "--set size=[1,2: the value is not valid TOML"},
        {"add.5.color=red", "'add' is a list of 1; name an item by its index"},
        {"size.0.x=1", "'size' is a single value, so it has no 'x'"},
        {"seed", "--set seed: expected KEY=VALUE"},
    };
    for (const auto& [change, message] : cases)
        EXPECT_THAT(message_of(plan_of(kBox, {change})), HasSubstr(message));
}

TEST(BuiltInScenes, AllAreValid) {
    EXPECT_THAT(built_in_scenes(),
                testing::IsSupersetOf({"bonfire", "dam", "hills", "island", "storm", "town", "volcano"}));
    for (const std::string& name : built_in_scenes()) {
        EXPECT_EQ(message_of(must(scene::Source::find(name, {})).plan({})), "no error");
    }
}

}  // namespace
}  // namespace scree::test
