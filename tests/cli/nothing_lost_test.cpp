// What a world holds lasts through nesting, overrides, saves and exports.
#include <scree/scree.h>

#include "cli/inputs.h"
#include "formats/save/save.h"

namespace scree::test {
namespace {

using nlohmann::json;
using testing::HasSubstr;

class NothingLost : public Inputs {
protected:
    NothingLost() : Inputs("scenes") {}

    Engine open(const char* save) {
        if (!device_) device_ = make_device();
        return must(Engine::open(*device_, folder_ / save));
    }
    void append(const char* name, const std::string& text) {
        folder_.write(name, read_text(folder_ / name) + '\n' + text);
    }

    std::optional<Device> device_;
};

TEST_F(NothingLost, AnStlOfCellsAndSmoothTerrainIsClosed) {
    const json largest = report({"mesh", "cells-and-smooth.toml", "-o", "a.stl", "--largest"});
    EXPECT_EQ(largest["closed"], true);
    EXPECT_NEAR(largest["volume"], 4384, 0.1);
    EXPECT_EQ(report({"mesh", "cells-and-smooth.toml", "-o", "a.stl"})["closed"], true);
    EXPECT_EQ(report({"mesh", "maze", "--set", "maze.corridors=3", "-o", "a.stl"})["closed"], true);
}

TEST_F(NothingLost, AMeshFarOutKeepsItsPlaceOrNamesItsOffset) {
    output_of(
        {"mesh", "far-tiles.toml", "--method", "smooth", "--region=70000,0,0,70016,4,8", "-o", "a.obj"});
    EXPECT_THAT(read_text(folder_ / "a.obj"), HasSubstr("\nv 7000"));
    EXPECT_THAT(remarks({"mesh", "pinch.toml", "-o", "a.stl"}), HasSubstr("(1000000, 0, 1000000)"));
    EXPECT_NEAR(report({"mesh", "pinch.toml", "-o", "a.stl"})["volume"], 128, 0.05);
}

TEST_F(NothingLost, ABoxOfASceneIsTheSameHoweverItIsCutOut) {
    const std::string part = "--region=0,0,0,24,32,24";
    output_of({"convert", "endless-island.toml", "wide.scree", "--region=-40,0,-16,24,32,64"});
    const json direct = report({"info", "endless-island.toml", part});
    EXPECT_GT(direct["cells"], 1000);
    EXPECT_EQ(report({"info", "wide.scree", part})["hash"], direct["hash"]);
}

TEST_F(NothingLost, SetChangesOnlyTheKeyThatItNames) {
    append("route.toml",
           "yaw = 90\n[[lamp]]\nposition = [1, 9, 2]\nrange = 5\n[[lamp]]\nposition = [3, 9, 4]\n");
    output_of({"convert", "route.toml", "a.scree"});
    output_of({"simulate", "a.scree", "--ticks", "0", "--set", "player.view=third", "--set", "lamp.0.range=7",
               "-o", "b.scree"});
    Engine before = open("a.scree");
    Engine after = open("b.scree");
    const Player& player = after.physics().player().value();
    EXPECT_EQ(player.view, PlayerView::kThirdPerson);
    EXPECT_EQ(player.route.size(), 1);
    EXPECT_TRUE(player.lamp);
    EXPECT_NE(player.yaw, 0);
    EXPECT_EQ(player.yaw, before.physics().player().value().yaw);
    const std::vector<Lamp>& lamps = after.notes().lamps;
    ASSERT_EQ(lamps.size(), 2);
    EXPECT_EQ(lamps[0].position, (Vec3{1, 9, 2}));
    EXPECT_EQ(lamps[0].range, 7);
}

TEST_F(NothingLost, FittingASaveKeepsItsSmoothTerrainAndCuttingItWarns) {
    output_of({"convert", "smooth-ball.toml", "a.scree"});
    const double volume = report({"mesh", "a.scree", "-o", "a.ply"})["volume"];
    EXPECT_EQ(remarks({"convert", "a.scree", "a.scree", "--set", "size=fit"}), "");
    EXPECT_LT(report({"info", "a.scree"})["size"][1], 40);
    EXPECT_NEAR(report({"mesh", "a.scree", "-o", "a.ply"})["volume"], volume, 10);
    EXPECT_THAT(remarks({"convert", "a.scree", "b.scree", "--set", "size=[48,10,48]"}),
                HasSubstr("cuts off"));
}

TEST_F(NothingLost, ADamagedRegionStaysInTheSaveAndEachOpeningWarns) {
    const auto damaged_bytes = [&] {
        const io::SavedWorld saved =
            must(io::read_save(folder_ / "damaged.scree", {kRulesVersion, kGeneratorVersion}));
        return saved.land.value().damage.regions.at(0).bytes;
    };
    const std::string before = damaged_bytes();
    for (int round = 0; round < 3; ++round) {
        EXPECT_THAT(remarks({"simulate", "damaged.scree", "--ticks", "1", "-o", "damaged.scree"}),
                    HasSubstr("0,0,0 is damaged"))
            << round;
    }
    EXPECT_EQ(damaged_bytes(), before);
}

TEST_F(NothingLost, ASaveIsClaimedBeforeItIsRead) {
    folder_.write("w.scree", "not even a save");
    const std::shared_ptr<void> claim = must(claim_path(folder_ / "w.scree"));
    expect_refusal(run({"simulate", "w.scree", "--ticks", "1", "-o", "w.scree"}), 1, {"w.scree", "another"});
    expect_refusal(run({"convert", "w.scree", "w.scree"}), 1, {"w.scree", "another"});
}

TEST_F(NothingLost, ATimedEntryActsWhereverItLies) {
    for (const Words& more :
         {Words{}, Words{"--set", "window=[256,256,256]"}, Words{"--set", "camera.position=[5000,20,0]"}}) {
        Words words{"simulate", "far-entry.toml", "--ticks", "20", "-o", "a.scree"};
        words.insert(words.end(), more.begin(), more.end());
        EXPECT_EQ(report(words)["materials"]["sand"], 16);
        EXPECT_EQ(report({"info", "a.scree", "--region=-8,-2,-8,256,16,8"})["materials"]["sand"], 16);
    }
}

TEST_F(NothingLost, ASaveRecordsItsWindow) {
    output_of(
        {"simulate", "far-entry.toml", "--ticks", "1", "--set", "window=[256,256,256]", "-o", "a.scree"});
    EXPECT_EQ(open("a.scree").world().bounds().size(), (Int3{256, 256, 256}));
}

TEST_F(NothingLost, AnAddedSceneBringsAllThatItHolds) {
    append("inner.toml", R"(
        [[reaction]]
        a = "sand"
        b = "stone"
        a_becomes = "glass"
        [[add]]
        box = { min = [40, 4, 40], max = [41, 5, 41] }
        material = "sand"
        start = 3)");
    const json inner = report({"simulate", "inner.toml", "--ticks", "20"});
    const json outer = report({"simulate", "outer.toml", "--ticks", "20", "-o", "a.scree"});
    EXPECT_EQ(outer["materials"]["glass"], 1);
    EXPECT_EQ(outer["hash"], inner["hash"]);
    EXPECT_EQ(outer["bodies"].size(), 1);
    Engine engine = open("a.scree");
    EXPECT_EQ(engine.notes().lamps.size(), 1);
    EXPECT_EQ(engine.physics().animals().size(), 1);
    const json mesh = report({"mesh", "outer.toml", "-o", "a.glb"});
    EXPECT_GT(mesh["volume"], 48 * 48 * 4 + 2000);
    EXPECT_EQ(mesh, report({"mesh", "inner.toml", "-o", "a.glb"}));
}

TEST_F(NothingLost, TwoFilesKeepTheirOwnDefinitionsOfOneName) {
    const json world = report({"simulate", "two.toml", "--ticks", "60"});
    EXPECT_EQ(world["materials"], json({{"tar", 1}, {"tar 2", 64}}));
    EXPECT_EQ(world["bounds"]["min"][1].get<int>() + world["bounds"]["size"][1].get<int>(), 12)
        << "the solid tar stays up";
}

TEST_F(NothingLost, ASceneMayDefineABuiltInName) {
    folder_.write("own.toml", R"(
        size = [8, 8, 8]
        material = [{ name = "sand", phase = "solid" }]
        add = [{ box = { min = [0, 6, 0], max = [1, 7, 1] }, material = "sand" }])");
    const json world = report({"simulate", "own.toml", "--ticks", "30"});
    EXPECT_EQ(world["materials"]["sand"], 1);
    EXPECT_EQ(world["bounds"]["min"][1], 6);
}

TEST_F(NothingLost, EveryExportHoldsTheBodies) {
    constexpr int kCells = 48 * 48 * 4 + 4 * 6 * 6 * 6;
    for (const char* name : {"a.vox", "a.png"}) {
        output_of({"convert", "stack.toml", name});
        EXPECT_EQ(report({"info", name})["cells"], kCells) << name;
    }
    output_of({"convert", "stack.toml", "a.npy"});
    EXPECT_EQ(read_ids("a.npy").at({31, 31, 25}), kWood);
    for (const char* name : {"a.glb", "a.stl"}) {
        const json mesh = report({"mesh", "stack.toml", "-o", name});
        EXPECT_NEAR(mesh["volume"], kCells, 1) << name;
        EXPECT_NEAR(mesh["size"][1], 32, 0.01) << name;
    }
}

TEST_F(NothingLost, CharactersLastThroughNestingOverridesAndSaves) {
    folder_.write("figure.toml", "size = [4, 8, 4]\nadd = [{ box = { min = [0, 0, 0], max = [4, 8, 4] } }]");
    EXPECT_EQ(run({"convert", "figure.toml", "figure.vox"}).status, 0);
    folder_.write("yard.toml", R"(
        size = [48, 24, 16]
        add = [{ box = { min = [0, 0, 0], max = [48, 2, 16] } }]
        character = [{ spawn = [6, 2, 4], chase = "guard", file = "figure.vox", costs = { sand = 3 } },
                     { spawn = [12, 2, 10], goal = [40, 2, 10], name = "guard", speed = 60 }])");
    folder_.write("outer.toml", "size = [64, 24, 16]\nadd = [{ file = 'yard.toml', at = [16, 0, 0] }]");
    EXPECT_EQ(run({"simulate", "outer.toml", "--ticks", "5", "-o", "a.scree"}).status, 0);
    const json end = report({"simulate", "a.scree", "--until-rest", "--set", "character.0.speed=50"});
    EXPECT_EQ(end["at_rest"], true);
    EXPECT_NEAR(end["characters"][1][0].get<double>(), 56, 1);
    EXPECT_NEAR(end["characters"][0][0].get<double>(), 50, 6);
    EXPECT_THAT(run({"info", "yard.toml", "--set", "character.0.chase=thief"}).err,
                HasSubstr("no character is named 'thief'"));
    EXPECT_THAT(
        run({"info", "yard.toml", "--set", "character.0.name=me", "--set", "character.0.chase=me"}).err,
        HasSubstr("cannot chase itself"));
}

TEST_F(NothingLost, AnExportHoldsTheAnimals) {
    folder_.write("field.toml", R"(
        size = [24, 24, 24]
        add = [{ box = { min = [0, 0, 0], max = [24, 2, 24] }, material = "grass" }]
        animal = [{ kind = "sheep", at = [12, 2, 12], yaw = 30 }])");
    constexpr int kGround = 24 * 24 * 2;
    const json mesh = report({"mesh", "field.toml", "-o", "a.stl"});
    EXPECT_EQ(mesh["closed"], true);
    EXPECT_GT(mesh["size"][1], 8);
    const double sheep = mesh["volume"].get<double>() - kGround;
    EXPECT_GT(sheep, 100);
    EXPECT_EQ(run({"convert", "field.toml", "a.vox"}).err, "");
    EXPECT_NEAR(report({"info", "a.vox"})["cells"].get<double>() - kGround, sheep, sheep / 3);
    EXPECT_EQ(run({"convert", "field.toml", "a.npy"}).status, 0);
    EXPECT_EQ(std::ranges::count(read_ids("a.npy").values, kStone), 0);
}

TEST_F(NothingLost, AnExportHoldsTheBladesOfGrass) {
    folder_.write("field.toml", R"(
        size = [24, 12, 24]
        add = [{ box = { min = [0, 0, 0], max = [24, 2, 24] }, grass = { height = "long" } }])");
    constexpr int kGround = 24 * 24 * 2;
    EXPECT_EQ(report({"mesh", "field.toml", "-o", "a.stl", "--no-blades"})["volume"], kGround);
    const json mesh = report({"mesh", "field.toml", "-o", "a.stl"});
    EXPECT_EQ(mesh["closed"], true);
    // The tallest is 23 quarters of a cell.
    EXPECT_EQ(mesh["size"][1], 2 + 23 / 4.0);
    const double blades = mesh["volume"].get<double>() - kGround;
    EXPECT_GT(blades, 100);
    EXPECT_EQ(run({"convert", "field.toml", "a.vox"}).err, "");
    EXPECT_NEAR(report({"info", "a.vox"})["cells"].get<double>() - kGround, blades, blades / 2);
    EXPECT_THAT(remarks({"convert", "field.toml", "a.npy"}), HasSubstr("blades of grass are left out"));
    EXPECT_EQ(std::ranges::count(read_ids("a.npy").values, kLeaves), 0);
}

TEST_F(NothingLost, AMeshLeavesOutGasesAndSaysSo) {
    folder_.write("smoky.toml", R"(
        size = [8, 8, 8]
        add = [{ box = { min = [0, 0, 0], max = [2, 2, 2] } },
               { box = { min = [0, 2, 0], max = [2, 5, 2] }, material = "smoke" }])");
    const Outcome outcome = run({"mesh", "smoky.toml", "-o", "a.stl", "--json"});
    EXPECT_THAT(outcome.err, HasSubstr("leaves out 12 cells of smoke"));
    EXPECT_EQ(json::parse(outcome.out)["volume"], 8);
    EXPECT_EQ(report({"mesh", "smoky.toml", "-o", "a.stl", "--gas"})["volume"], 20);
    EXPECT_THAT(run({"mesh", "smoky.toml", "-o", "a.stl", "--region", "0,2,0,8,8,8"}).err,
                HasSubstr("only gas, which --gas"));
}

TEST_F(NothingLost, ABodyOnCellsIsOneShellAndIsCutByARegionAndKeptAboveTheWorld) {
    constexpr int kLimbs = 6;
    EXPECT_EQ(report({"mesh", "inner.toml", "-o", "a.stl", "--method", "cubes"})["shells"], 3 + kLimbs);
    output_of({"convert", "inner.toml", "a.scree"});
    for (const char* input : {"inner.toml", "a.scree"}) {
        output_of({"convert", input, "a.npy", "--region=7,0,0,20,12,12"});
        EXPECT_EQ(std::ranges::count(read_ids("a.npy").values, kWood), 36) << input;
    }
    EXPECT_NEAR(report({"mesh", "inner.toml", "-o", "a.stl", "--region=0,0,0,6,12,12"})["size"][0], 6, 0.01);
    output_of({"convert", "inner.toml", "a.npy", "--set", "body.0.at=[2,50,2]"});
    EXPECT_EQ(std::ranges::count(read_ids("a.npy").values, kWood), 216);
}

TEST_F(NothingLost, SettingABodysTiltKeepsItsTurnAndItsId) {
    output_of({"convert", "inner.toml", "a.scree", "--set", "body.0.rotate=30", "--set", "body.0.tilt=5"});
    output_of({"convert", "a.scree", "b.scree", "--set", "body.0.tilt=10"});
    output_of({"convert", "inner.toml", "c.scree", "--set", "body.0.rotate=30", "--set", "body.0.tilt=10"});
    const Body changed = open("b.scree").physics().bodies().at(0);
    const Body direct = open("c.scree").physics().bodies().at(0);
    EXPECT_EQ(changed.id, direct.id);
    EXPECT_LT(length(changed.rotation.xyz - direct.rotation.xyz), 1e-9);
}

TEST_F(NothingLost, WhatCannotWorkIsRefusedAtOnce) {
    expect_refusal(run({"info", "crate.toml", "--set", "add.0.start=5", "--set", "add.0.stop=5"}), 1,
                   {"'stop' is 5", "never apply"});
    folder_.write("tight.toml", "size = [4, 40, 40]\n[[body]]\nfile = 'crate.toml'\nat = [0, 0, 0]");
    expect_refusal(run({"info", "tight.toml"}), 1, {"6 x 6 x 6", "does not fit"});
    expect_refusal(run({"simulate", "crate.toml", "--set", "size=[2000,600,2000]", "--ticks", "100000000",
                        "-o", "a.png"}),
                   1, {"a.png"});
}

}  // namespace
}  // namespace scree::test
