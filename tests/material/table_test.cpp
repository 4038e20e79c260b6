// Material tables: the built-in one, and those that programs and scene files grow from it.
#include <fmt/format.h>
#include <gmock/gmock.h>
#include <scree/scene.h>

#include "formats/vox_builder.h"
#include "support/worlds.h"

namespace scree::test {
namespace {

using testing::Contains;
using testing::ElementsAre;
using testing::HasSubstr;

constexpr std::string_view kHoney = R"(
[[reaction]]
a = "Honey"
b = "lava"
a_becomes = "toffee"
chance = 0.5
[[material]]
name = "honey"
phase = "liquid"
density = 1400
viscosity = 0.9
color = "#d09020"
emission = 2
roughness = 0.25
metal = 0.5
transparency = 0.75
speckle = 0.125
decay = { into = "toffee", chance = 0.001 }
[[material]]
name = "toffee"
)";

std::string cell_of(std::string_view material, int x) {
    return fmt::format("[[add]]\nbox = {{ min = [{}, 0, 0], max = [{}, 1, 1] }}\nmaterial = '{}'\n", x, x + 1,
                       material);
}

TEST(MaterialTable, BuiltInIdsAreThoseOfTheHeader) {
    const MaterialTable table = MaterialTable::built_in();
    must(table.check());
    const std::vector<std::pair<MaterialId, std::string>> names{{kAir, "air"},
                                                                {kStone, "stone"},
                                                                {kWater, "water"},
                                                                {kLava, "lava"},
                                                                {kSand, "sand"},
                                                                {kSoil, "soil"},
                                                                {kGrass, "grass"},
                                                                {kWood, "wood"},
                                                                {kLeaves, "leaves"},
                                                                {kLamp, "lamp"},
                                                                {kGlass, "glass"},
                                                                {kMetal, "metal"},
                                                                {kIce, "ice"},
                                                                {kGravel, "gravel"},
                                                                {kSnow, "snow"},
                                                                {kAsh, "ash"},
                                                                {kGunpowder, "gunpowder"},
                                                                {kOil, "oil"},
                                                                {kAcid, "acid"},
                                                                {kSteam, "steam"},
                                                                {kSmoke, "smoke"},
                                                                {kFire, "fire"},
                                                                {kBurningWood, "burning-wood"},
                                                                {kBurningLeaves, "burning-leaves"},
                                                                {kBurningOil, "burning-oil"},
                                                                {kBurningGunpowder, "burning-gunpowder"},
                                                                {kBurningGrass, "burning-grass"},
                                                                {kEmbers, "embers"}};
    ASSERT_EQ(table.materials.size(), names.size());
    for (const auto& [id, name] : names) EXPECT_EQ(table.find(id)->name, name);
}

TEST(MaterialTable, ReadsEveryKeyWithNamesInAnyOrder) {
    MaterialTable table = MaterialTable::built_in();
    must(table.add_toml(kHoney));
    const Material honey{64,     "honey",    Phase::kLiquid,
                         1400,   0.9,        {{0xd0, 0x90, 0x20}, 0.25F, 0.5F, 0.75F, 2},
                         0.125F, {65, 0.001}};
    EXPECT_TRUE(*table.find("honey") == honey);
    EXPECT_EQ(table.find(65)->phase, Phase::kSolid);
    EXPECT_TRUE(table.reactions.back() == (Reaction{64, kLava, 65, kLava, 0.5}));
}

TEST(MaterialTable, RefusesAMistakeWithItsLineAndStaysAsItWas) {
    std::string crowd;
    for (int i = 0; i < 192; ++i) crowd += fmt::format("[[material]]\nname = 'm{}'\n", i);
    const std::string goo = "[[material]]\nname = 'goo'\n";
    const std::vector<std::pair<std::string, std::string>> cases{
        {goo + "[[reaction]]\na = 'lava'\nb = 'gooo'",
         "m:5: unknown material 'gooo'; the nearest known material is 'goo'"},
        {"[[reaction]]\na = 'salt'\nb = 'ice'", "Correct the name, or define it in a [[material]]"},
        {goo + "[[material]]\nname = 'GOO'",
         "m:4: there is already a material named 'goo'; give this one another"},
        {"[[reaction]]\na = 'oil'\nb = 'ice'\nchance = 1.5",
         "m:4: 'chance' takes a number from 0 to 1, not 1.5"},
        {goo + "decay = { into = 'ash', chance = -1 }", "m:3: 'chance' takes a number from 0 to 1"},
        {goo + "decay = { into = 'ash', chance = nan }", "m:3: 'chance' takes a number from 0 to 1"},
        {goo + "decay = { into = 'ash' }", "m:3: 'decay' needs 'chance'"},
        {goo + "phase = 'plasma'", R"(m:3: 'phase' takes "solid", "powder", "liquid" or "gas")"},
        {goo + "phase = 'gas'", "m:2: material 'goo' is not a solid, so it needs a density"},
        {goo + "colour = '#fff'", "m:3: unknown key 'colour' in material; the nearest known key is 'color'"},
        {"[[material]]\nphase = 'gas'", "m:1: 'material' needs 'name'"},
        {"[[reaction]]\na = 'oil'", "m:1: 'reaction' needs 'b'"},
        {goo + "[[reaction]]\na = 'air'\nb = 'air'\na_becomes = 'goo'", "m:3: air cannot react with air"},
        {crowd, "m:384: there is no room for 'm191': a world holds 191 materials"},
    };
    MaterialTable table = MaterialTable::built_in();
    for (const auto& [text, message] : cases)
        EXPECT_THAT(message_of(table.add_toml(text, "m")), HasSubstr(message));
    EXPECT_THAT(message_of(table.add(Reaction{kOil, 99})), HasSubstr("material 99"));
    EXPECT_THAT(message_of(table.add(Material{.name = "goo", .decay = {kAsh, 2}})), HasSubstr("from 0 to 1"));
    EXPECT_TRUE(table == MaterialTable::built_in());
    EXPECT_EQ(must(table.add(Material{.id = kSand, .name = "goo"})), kFirstGameMaterial);
}

TEST(MaterialTable, RefusesAirThatChangesByItself) {
    MaterialTable reacting = MaterialTable::built_in();
    reacting.reactions.push_back({kAir, kAir, kSnow, kAir, 0.001});
    EXPECT_THAT(message_of(reacting.check()), HasSubstr("air cannot react with air"));
    MaterialTable decaying = MaterialTable::built_in();
    decaying.materials[kAir].decay = {kSnow, 0.001};
    EXPECT_THAT(message_of(decaying.check()), HasSubstr("air cannot decay"));
}

class SceneMaterials : public testing::Test {
protected:
    Result<Scene> load(std::string_view name, const std::vector<std::string>& overrides = {}) {
        return load_scene(device_, {.input = (folder_ / name).string(), .overrides = overrides});
    }

    /// Stored as indices 1, 2 and 3, of which the first two have one color. The editor shows 2 as 12.
    void write_model() {
        std::string order;
        for (int shown = 1; shown <= 256; ++shown) order += static_cast<char>(shown);
        std::swap(order[1], order[11]);
        folder_.write("m.vox",
                      vox::file(vox::model({3, 1, 1}, {{0, 0, 0, 1}, {1, 0, 0, 2}, {2, 0, 0, 3}}) +
                                vox::chunk("RGBA", "0p\xff_0p\xff_abc_") + vox::chunk("IMAP", order)));
    }

    /// The names of the materials along the x axis.
    static std::vector<std::string> row_of(Scene& scene) {
        World& world = scene.engine.world();
        std::vector<std::string> names;
        for (const Cell cell : done(world.read(world.bounds())))
            names.push_back(world.materials().find(cell.material())->name);
        return names;
    }

    ScratchFolder folder_;
    Device device_ = make_device();
};

TEST_F(SceneMaterials, SavesCarryThemAndAddedFilesMergeThemByName) {
    folder_.write("jar.toml",
                  "size = 'fit'" + std::string(kHoney) + cell_of("honey", 0) + cell_of("toffee", 1));
    Scene jar = must(load("jar.toml"));
    done(jar.engine.save(folder_ / "jar.scree"));
    EXPECT_TRUE(must(load("jar.scree")).engine.world().materials() == jar.engine.world().materials());
    EXPECT_THAT(message_of(load("jar.scree", {"material.0.name=goo"})), HasSubstr("keeps its own materials"));

    folder_.write("shelf.toml", R"(size = "fit"
        material = [{ name = "jam" }, { name = "Toffee", color = "#010203" }]
        [[add]]
        file = "jar.scree"
        [[add]]
        file = "jar.toml"
        at = [2, 0, 0]
        )" + cell_of("jam", 4));
    Scene shelf = must(load("shelf.toml"));
    EXPECT_THAT(row_of(shelf), ElementsAre("honey", "Toffee", "honey", "Toffee", "jam"));
    const MaterialTable& table = shelf.engine.world().materials();
    EXPECT_EQ(table.find("toffee")->look.color, (Rgb{1, 2, 3}));
    EXPECT_TRUE(table.find("honey")->decay == (Decay{65, 0.001}));
    EXPECT_EQ(table.reactions.size(), MaterialTable::built_in().reactions.size() + 1);
    EXPECT_TRUE(table.reactions.back() == (Reaction{66, kLava, 65, kLava, 0.5}));
}

TEST_F(SceneMaterials, ModelIsMappedByColorAndByTheIndexThatTheArtistSees) {
    write_model();
    folder_.write("s.toml", R"(size = "fit"
        [[add]]
        file = "m.vox"
        material = "sand"
        materials = { "12" = "wood", "#3070FF" = "water" })");
    Scene scene = must(load("s.toml"));
    EXPECT_THAT(row_of(scene), ElementsAre("water", "wood", "sand"));
    EXPECT_THAT(scene.warnings, ElementsAre());

    World& world = scene.engine.world();
    Look blue_water = world.materials().find(kWater)->look;
    blue_water.color = {0x30, 0x70, 0xff};
    const std::vector<Cell> cells = done(world.read(world.bounds()));
    EXPECT_TRUE(world.palette().at(cells[0].color() - 1) == blue_water);
    EXPECT_EQ(world.palette().at(cells[2].color() - 1).color, (Rgb{'a', 'b', 'c'}));
}

TEST_F(SceneMaterials, BareModelIsMappedByOverrides) {
    write_model();
    for (const std::vector<std::string>& overrides :
         std::vector<std::vector<std::string>>{{R"(materials={"12"="wood","#616263"="oil"})"},
                                               {"materials={12=wood,#616263=oil}"},
                                               {"materials.12=wood", R"(materials."#616263"=oil)"}}) {
        Scene scene = must(load("m.vox", overrides));
        EXPECT_THAT(row_of(scene), ElementsAre("stone", "wood", "oil"));
    }
    EXPECT_THAT(must(load("m.vox", {"materials.2=wood"})).warnings,
                Contains(HasSubstr("no cell of m.vox has the index 2")));
    EXPECT_THAT(must(load("m.vox", {"materials.#3070fe=oil"})).warnings,
                Contains(HasSubstr("the nearest is #3070ff")));
    EXPECT_THAT(message_of(load("m.vox", {"materials.256=oil"})), HasSubstr("a palette index from 1 to 255"));
    EXPECT_THAT(message_of(load("m.vox", {"materials.1=oli"})), HasSubstr("nearest known material is 'oil'"));
    folder_.write("s.toml", "size = 'fit'\n[[add]]\nfile = 'parts/tree'\nmaterials = { 1 = 'oil' }");
    EXPECT_THAT(message_of(load("s.toml")), HasSubstr("s.toml:4: only a .vox file has palette indices"));
}

}  // namespace
}  // namespace scree::test
