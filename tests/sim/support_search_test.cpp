// Which solids fall after a change, and how many rounds it takes to find them.
#include <gmock/gmock.h>

#include "sim/support_world.h"
#include "support/rng.h"

namespace scree::test {
namespace {

constexpr Box kSupportYard{{-40, -3, -40}, {90, 100, 90}};

std::vector<Box> falling_boxes(SupportWorld& world) {
    std::vector<Box> boxes;
    for (const LoosePiece& piece : world.search().pieces) boxes.push_back(piece.box);
    return boxes;
}

TEST(SupportSearch, WithoutCutsAsksForNothing) {
    SupportWorld world(kSupportYard);
    world.build({{0, 20, 0}, {4, 24, 4}});
    world.cuts.push_back({{100, 0, 0}, bitmask::kWholeBrick});
    EXPECT_EQ(world.search().rounds, 0);
}

TEST(SupportSearch, BridgeStandsOnOnePierAndFallsOnNone) {
    SupportWorld world(kSupportYard);
    const Box deck{{0, 30, 0}, {64, 33, 8}};
    const std::array<Box, 2> piers{{{{0, -3, 0}, {4, 30, 8}}, {{60, -3, 0}, {64, 30, 8}}}};
    for (const Box& box : {deck, piers[0], piers[1]}) world.build(box);
    world.dig(piers[0]);
    EXPECT_THAT(falling_boxes(world), testing::IsEmpty());
    world.cuts.clear();
    world.dig(piers[1]);
    EXPECT_THAT(falling_boxes(world), testing::ElementsAre(deck));
}

TEST(SupportSearch, FloatingIslandStaysAndWhatIsCutOffItFalls) {
    SupportWorld world(kSupportYard);
    world.build({{0, 30, 0}, {50, 36, 16}});
    world.dig({{3, 33, 3}, {9, 36, 9}});
    EXPECT_THAT(falling_boxes(world), testing::IsEmpty());
    world.dig({{36, 30, 0}, {40, 36, 16}});
    EXPECT_THAT(falling_boxes(world), testing::ElementsAre(Box{{40, 30, 0}, {50, 36, 16}}));
}

TEST(SupportSearch, EdgesCornersWallsAndSandAtTheSideHoldNothing) {
    SupportWorld world(kSupportYard);
    const Box piece{{-40, 8, 0}, {-32, 100, 8}};
    world.build({{-40, -3, 0}, piece.max});
    world.build({{-32, -3, 0}, {-28, 8, 8}});
    world.build({{-32, -3, 8}, {-28, 8, 12}});
    world.pour({{-32, 8, 0}, {-28, 20, 8}});
    world.dig({{-40, 4, 0}, {-32, 8, 8}});
    EXPECT_THAT(falling_boxes(world), testing::ElementsAre(piece));
}

TEST(SupportSearch, BlockFallsWhenTheLastSandUnderItRunsAway) {
    SupportWorld world(kSupportYard);
    const Box block{{0, 32, 0}, {10, 40, 10}};
    world.build(block);
    world.pour({{0, -3, 0}, {10, 32, 10}});
    world.drain({{0, 31, 0}, {9, 32, 10}});
    EXPECT_THAT(falling_boxes(world), testing::IsEmpty());
    world.drain({{9, 31, 0}, {10, 32, 10}});
    EXPECT_THAT(falling_boxes(world), testing::ElementsAre(block));
}

TEST(SupportSearch, BeamIsHeldByItsLengthUntilItIsShortEnoughForABody) {
    SupportWorld world({{-300, 0, 0}, {300, 64, 64}});
    world.build({{-5, 30, 30}, {253, 32, 32}});
    world.dig({{-5, 30, 30}, {-4, 32, 32}});
    EXPECT_THAT(falling_boxes(world), testing::IsEmpty());
    world.cuts.clear();
    world.dig({{-4, 30, 30}, {-3, 32, 32}});
    EXPECT_THAT(falling_boxes(world), testing::ElementsAre(Box{{-3, 30, 30}, {253, 32, 32}}));
}

TEST(SupportSearch, WindowSideHoldsAPieceUntilTheWindowCoversIt) {
    SupportWorld world(kSupportYard);
    world.build({{40, -3, 0}, {44, 20, 4}});
    world.build({{40, 20, 0}, {70, 24, 4}});
    world.endless = true;
    world.bounds.max.x = 70;
    world.dig({{40, 10, 0}, {44, 20, 4}});
    const auto held = world.search();
    EXPECT_THAT(held.pieces, testing::IsEmpty());
    ASSERT_EQ(held.deferred.size(), 1U);

    world.bounds = kSupportYard;
    world.cuts = held.deferred;
    EXPECT_THAT(falling_boxes(world), testing::ElementsAre(Box{{40, 20, 0}, {70, 24, 4}}));
}

TEST(SupportSearch, AThousandCutsInMoreRegionsThanARoundHoldsAreAllFound) {
    SupportWorld world({{0, 0, 0}, {1100, 32, 1100}});
    for_each_in({{}, {34, 1, 34}}, [&](Int3 post) {
        world.build({post * 32, post * 32 + Int3{2, 20, 2}});
        world.dig({post * 32, post * 32 + Int3{2, 1, 2}});
    });
    EXPECT_EQ(world.search().pieces.size(), 34U * 34U);
}

TEST(SupportSearch, TunnelInDeepGroundTakesOneRound) {
    SupportWorld world({{0, 0, 0}, {128, 320, 128}}, true);
    world.build({{0, 0, 0}, {128, 300, 128}});
    world.dig({{0, 280, 40}, {128, 300, 72}});
    const auto outcome = world.search();
    EXPECT_EQ(outcome.rounds, 1);
    EXPECT_THAT(outcome.pieces, testing::IsEmpty());
    EXPECT_THAT(outcome.deferred, testing::IsEmpty());
}

TEST(SupportSearch, TallTreeFallsAfterTwoRounds) {
    SupportWorld world({{-512, 0, -512}, {512, 512, 512}});
    world.build({{0, 0, 0}, {6, 180, 6}});
    world.build({{-50, 180, -50}, {50, 200, 50}});
    world.dig({{0, 4, 0}, {6, 8, 6}});
    const auto outcome = world.search();
    EXPECT_LE(outcome.rounds, 2);
    ASSERT_EQ(outcome.pieces.size(), 1U);
    EXPECT_EQ(outcome.pieces[0].cells, 6U * 6 * 172 + 100 * 20 * 100);
}

TEST(SupportSearch, LargestPieceFallsAfterThreeRounds) {
    SupportWorld world({{-512, 0, -512}, {512, 512, 512}});
    const Box cube{{5, 21, 5}, {261, 277, 261}};
    world.build(cube);
    world.build({{5, 0, 5}, {7, 21, 7}});
    world.dig({{5, 19, 5}, {7, 21, 7}});
    const auto outcome = world.search();
    EXPECT_LE(outcome.rounds, 3);
    ASSERT_EQ(outcome.pieces.size(), 1U);
    EXPECT_EQ(outcome.pieces[0].cells, cube.volume());
}

/// Random rods and lumps, with digs, sand and refills among them. Some are long, and some full of holes.
SupportWorld random_support_world(Rng& rng) {
    const int long_axis = rng.between(0, 3);
    Box bounds{rng.cell_in({{-20, -20, -20}, {-4, -4, -4}}), rng.cell_in({{4, 4, 4}, {12, 12, 12}})};
    const Box core = bounds;
    const bool is_long = rng.one_in(3);
    if (is_long) bounds.max[long_axis] += 270;
    SupportWorld world(bounds, rng.one_in(2));
    std::vector<Box> built;
    for (int i = rng.between(4, 24); i > 0; --i) {
        const bool is_lump = rng.one_in(4);
        Box box = rng.box_near(core, is_lump ? 8 : 2);
        const int axis = rng.between(0, 3);
        const bool reaches_far = is_long && !is_lump && axis == long_axis && rng.one_in(2);
        if (!is_lump) box.max[axis] += reaches_far ? rng.between(250, 262) : rng.between(4, 24);
        world.build(box);
        built.push_back(box);
    }
    const auto near_solid = [&](int longest) {
        return rng.box_near(built[rng.between(0, static_cast<int>(built.size()))], longest);
    };
    for (int i = rng.between(0, 3); i > 0; --i) world.pour(near_solid(3));
    for (int i = rng.between(0, 2); i > 0; --i) world.drain(near_solid(3));
    for (int i = rng.between(1, 12); i > 0; --i) world.dig(near_solid(6));
    for (int i = rng.one_in(4) ? 200 : 0; i > 0; --i) world.dig(near_solid(1));
    if (rng.one_in(3)) world.build(near_solid(4));
    return world;
}

void expect_plain_outcome(const SupportWorld::Outcome& outcome, const PlainSupport& plain) {
    std::vector<std::set<CellKey>> pieces;
    for (const LoosePiece& piece : outcome.pieces) {
        std::set<CellKey>& cells = pieces.emplace_back();
        for (const auto& [brick, bits] : piece.bricks) list_cells(brick, bits, cells);
        Box box;
        for (const auto& [y, z, x] : cells) box = unite(box, {{x, y, z}, {x + 1, y + 1, z + 1}});
        EXPECT_EQ(piece.box, box);
        EXPECT_EQ(piece.cells, cells.size());
    }
    EXPECT_EQ(pieces, plain.pieces);
    std::set<CellKey> deferred;
    for (const Cut& cut : outcome.deferred) list_cells(cut.brick, cut.undermined, deferred);
    EXPECT_EQ(deferred, plain.deferred);
}

class RandomSupport : public testing::TestWithParam<int> {};

TEST_P(RandomSupport, MatchesPlainFloodFillInAnyOrderAndWithAnyPrefetch) {
    for (int seed = GetParam() * 12; seed < GetParam() * 12 + 12; ++seed) {
        SCOPED_TRACE(seed);
        Rng rng(seed);
        SupportWorld world = random_support_world(rng);
        const PlainSupport plain(world);
        expect_plain_outcome(world.search(), plain);
        std::ranges::reverse(world.cuts);
        expect_plain_outcome(world.search(true), plain);
    }
}

INSTANTIATE_TEST_SUITE_P(Seeds, RandomSupport, testing::Range(0, 8));

}  // namespace
}  // namespace scree::test
