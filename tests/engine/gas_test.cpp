// How gases move. docs/fire.md gives the figures.
#include <gmock/gmock.h>

#include "engine/site.h"

namespace scree::test {
namespace {

class Gases : public Site {
protected:
    /// The world gets a smoke that lasts, which fires give off, and a gas that is as heavy as air.
    void start(Int3 size, Vec3 wind = {}) {
        MaterialTable table = MaterialTable::built_in();
        soot_ = must(table.add(Material{.name = "soot", .phase = Phase::kGas, .density = 0.9}));
        mist_ = must(table.add(Material{.name = "mist", .phase = Phase::kGas, .density = 1.2}));
        must(table.add(Reaction{kSmoke, kAir, soot_, kAir, 1}));
        engine_ = must(Engine::create(device_, {.world = {{{}, size}, 3, table}}));
        must(engine_.set_wind(wind));
    }
    double amount(MaterialId material, std::optional<Box> box = {}) {
        return static_cast<double>(count(box.value_or(engine_.world().bounds())).materials[material]);
    }
    Vec3 center_of(MaterialId material) {
        const Box bounds = engine_.world().bounds();
        const std::vector<Cell> all = done(engine_.world().read(bounds));
        Vec3 sum;
        size_t index = 0;
        for_each_in(bounds, [&](Int3 at) {
            sum = sum + (all[index++].material() == material ? to_vec3(at) : Vec3{});
        });
        return sum * (1 / amount(material));
    }

    MaterialId soot_ = kAir;
    MaterialId mist_ = kAir;
};

TEST_F(Gases, APlumeDriftsAtMostOfTheWindsSpeed) {
    for (const Vec3 wind : {Vec3{16, 0, 0}, Vec3{0, 0, -8}, Vec3{-20, 0, 20}}) {
        start({112, 80, 112}, wind);
        build(box_at({53, 0, 53}, {6, 6, 6}), soot_);
        const Vec3 first = center_of(soot_);
        must(engine_.run(120));
        const Vec3 moved = center_of(soot_) - first;
        const double share = dot(moved, wind) / dot(wind, wind) / 2;
        EXPECT_THAT(share, testing::AllOf(testing::Gt(0.5), testing::Lt(1)));
        EXPECT_GT(moved.y, 20);
        EXPECT_EQ(amount(soot_), 216);
        RecordProperty("share" + std::to_string(static_cast<int>(wind.x)), std::to_string(share));
    }
}

TEST_F(Gases, AWindThatRisesMovesAGasAtRestAndIsPartOfTheState) {
    start({48, 8, 8});
    build(box_at({4, 2, 2}, {4, 4, 4}), mist_);
    settle();
    const uint64_t calm = done(engine_.state_hash());
    engine_.checkpoint();
    must(engine_.set_wind({20, 0, 0}));
    EXPECT_NE(done(engine_.state_hash()), calm);
    const ScratchFolder folder;
    must(engine_.save(folder / "wind.scree").wait());
    settle();
    EXPECT_EQ(amount(mist_, Box{{44, 0, 0}, {48, 8, 8}}), 64);
    const uint64_t blown = done(engine_.state_hash());
    must(engine_.undo().wait());
    EXPECT_EQ(engine_.wind(), Vec3{});
    EXPECT_EQ(done(engine_.state_hash()), calm);
    engine_ = must(Engine::open(device_, folder / "wind.scree"));
    settle();
    EXPECT_EQ(done(engine_.state_hash()), blown);
    EXPECT_THAT(message_of(engine_.set_wind({NAN, 0, 0})), testing::HasSubstr("wind"));
    EXPECT_FALSE(engine_.set_wind({0, 0, 1e9}));
}

TEST_F(Gases, SmokeFillsARoomFromTheCeilingDownAndLeavesByTheWindow) {
    const Box room{{2, 0, 2}, {34, 24, 26}};
    start({56, 48, 28});
    build({{}, {36, 26, 28}}, kStone);
    dig(room);
    dig({{34, 16, 10}, {36, 22, 18}});
    must(engine_.add_emitter(Emitter::spring(box_at({4, 0, 10}, {8, 1, 8}), kFire, 2)));
    const auto filled = [&](int low, int high) {
        // Away from the plume itself.
        const Box layer{{16, low, 2}, {34, high, 26}};
        return amount(soot_, layer) / static_cast<double>(layer.volume());
    };
    must(engine_.run(500));
    EXPECT_GT(filled(22, 24), 0.5);
    EXPECT_LT(filled(0, 16), 0.02);
    must(engine_.run(1000));
    EXPECT_GT(filled(20, 24), 0.9);
    EXPECT_LT(filled(0, 10), 0.02);
    EXPECT_GT(amount(soot_) - amount(soot_, room), 500);
}

TEST_F(Gases, OnlyAWindDrivesAFireAcrossGrass) {
    for (const double wind : {0, 16}) {
        start({64, 16, 24}, {wind, 0, 0});
        build({{}, {64, 1, 24}}, kGrass);
        build(box_at({14, 0, 9}, {4, 1, 6}), kBurningGrass);
        settle();
        EXPECT_EQ(amount(kSoil, Box{{48, 0, 0}, {64, 1, 24}}) > 50, wind > 0) << amount(kSoil);
        EXPECT_EQ(amount(kSoil, Box{{}, {6, 1, 24}}), 0);
    }
}

TEST_F(Gases, ABlastPushesACloudAwayAndKeepsIt) {
    start({64, 16, 24});
    const Box cloud{{26, 4, 6}, {38, 12, 18}};
    build(cloud, mist_);
    engine_.add(Explosion{.center = {32, 8, 12}, .radius = 12});
    must(engine_.run(1));
    const Shot shot = engine_.shot();
    EXPECT_EQ(shot.lamps.size(), 1);
    EXPECT_EQ(shot.puffs.size(), 1);
    must(engine_.run(14));
    // Eddies alone would carry it to one side.
    EXPECT_GT(amount(mist_, Box{{}, {23, 16, 24}}), 40);
    EXPECT_GT(amount(mist_, Box{{41, 0, 0}, {64, 16, 24}}), 40);
    must(engine_.run(46));
    EXPECT_EQ(amount(mist_), cloud.volume());
    EXPECT_TRUE(engine_.shot().lamps.empty());
}

TEST_F(Gases, ACollapseRaisesDustThatSettles) {
    build({{20, kGround, 12}, {24, 24, 16}}, kStone);
    build({{14, 24, 6}, {30, 34, 22}}, kStone);
    dig({{20, kGround, 12}, {24, 24, 16}});
    must(engine_.run(30));
    EXPECT_TRUE(engine_.shot().puffs.empty());
    must(engine_.run(50));
    EXPECT_FALSE(engine_.shot().puffs.empty());
    must(engine_.run(400));
    EXPECT_TRUE(engine_.shot().puffs.empty());
}

}  // namespace
}  // namespace scree::test
