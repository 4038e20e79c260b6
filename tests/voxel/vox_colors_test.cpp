#include <gtest/gtest.h>
#include <scree/world.h>

#include "support/support.h"
#include "support/worlds.h"

namespace scree::test {
namespace {

TEST(VoxColors, AnEditInAPlainColorOfAVoxFileKeepsItsIndex) {
    constexpr Rgb kMatte{165, 171, 203};
    constexpr Rgb kGlowing{255, 0, 0};
    Device device = make_device();
    World world = must(World::create(device, {.bounds = {{}, {8, 8, 8}}}));
    Model model{
        must(CellGrid::create({{}, {1, 1, 1}})),
        {Look{.color = kMatte, .vox_index = 201}, Look{.color = kGlowing, .emission = 2, .vox_index = 7}}};
    model.cells.set({}, Cell::of(kStone, 1));
    world.stamp({.model = std::make_shared<const Model>(std::move(model))});
    const auto index_of = [&](MaterialId material, Rgb color) {
        const Box place{{4, 4, 4}, {5, 5, 5}};
        world.edit({.shape = place, .material = material, .color = color});
        const Cell cell = done(world.read(place))[0];
        return int{world.palette().at(cell.color() - 1).vox_index};
    };
    EXPECT_EQ(index_of(kStone, kMatte), 201);
    EXPECT_EQ(index_of(kStone, kGlowing), 0);
    EXPECT_EQ(index_of(kGlass, kMatte), 0);
}

}  // namespace
}  // namespace scree::test
