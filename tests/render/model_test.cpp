// Posed models, against the same cells in the grid.
#include <numbers>

#include "core/for_each.h"
#include "render/studio.h"

namespace scree::test {
namespace {

class Posed : public Studio {
protected:
    static constexpr Box kPiece{{13, 4, 21}, {51, 27, 43}};

    /// A wall with a window and a ledge, and a block of ice, before a striped floor.
    void build_piece() {
        for (int x = 0; x < kSide; x += 8) place({{x, 3, 0}, {x + 4, 4, kSide}}, kStone, Rgb{200, 60, 40});
        place({{13, 4, 30}, {41, 27, 33}}, kStone);
        place({{17, 10, 30}, {37, 24, 33}}, kAir);
        place({{17, 10, 31}, {37, 24, 32}}, kGlass);
        place({{15, 8, 33}, {39, 10, 37}}, kWood);
        place({{14, 4, 38}, {20, 7, 42}}, kBurningWood);
        place({{43, 4, 33}, {51, 13, 41}}, kIce);
        shot_.camera = {.position = {44.2, 30.1, 72.3}, .look_at = {32, 11, 32}, .fov = 45};
        shot_.sky.sun = Vec3{0.4, 1, -0.8};
    }
    /// Moves the cells of `box` into a model at the same place.
    void lift(const Box& box) {
        Model model{must(CellGrid::create(box)), world_.palette()};
        const std::vector<Cell> cells = must(world_.read(box).wait());
        size_t index = 0;
        for_each_in(box, [&](Int3 cell) { model.cells.set(cell, cells[index++]); });
        place(box, kAir);
        shot_.models.push_back({.model = std::make_shared<const Model>(std::move(model))});
    }
    FloatImage traced() {
        must(renderer_.draw_traced(world_, shot_, 24));
        return must(renderer_.read_floats());
    }
};

TEST_F(Posed, APieceKeepsItsLookAtTheDefaultPreset) {
    build_piece();
    must(renderer_.resize(96, 96));
    shot_.preset = Preset::kDefault;
    const FloatImage in_grid = still(4);
    lift(kPiece);
    EXPECT_LT(rms(still(4), in_grid), 0.01);
}

TEST_F(Posed, APieceKeepsItsLookInThePathTracer) {
    build_piece();
    const FloatImage in_grid = traced();
    lift(kPiece);
    EXPECT_LT(rms(traced(), in_grid), 0.02);
}

TEST_F(Posed, GlassTintsItsShadowAsInTheGrid) {
    place({{24, 20, 24}, {40, 24, 40}}, kGlass);
    shot_.preset = Preset::kDefault;
    const FloatImage in_grid = still(4);
    lift({{24, 20, 24}, {40, 24, 40}});
    const FloatImage posed = still(4);
    for (const int x : {14, 32})
        EXPECT_LT(length(at(posed, x, 32) - at(in_grid, x, 32)), 0.04 * length(at(in_grid, x, 32))) << x;
}

TEST_F(Posed, ATurnedLampLightsARoomAsInTheGrid) {
    place({{8, 4, 8}, {56, 28, 56}}, kStone, Rgb{200, 200, 200});
    place({{9, 4, 9}, {55, 27, 55}}, kAir);
    place({{38, 18, 38}, {40, 20, 40}}, kLamp);
    place({{40, 4, 24}, {44, 7, 28}}, kBurningWood);
    shot_.camera = {.position = {12, 14, 12}, .look_at = {40, 12, 40}, .fov = 60};
    shot_.preset = Preset::kDefault;
    const FloatImage in_grid = still(2);
    lift({{38, 18, 38}, {40, 20, 40}});
    shot_.models[0].position = shot_.models[0].pivot = {39, 19, 39};
    shot_.models[0].rotation = Rotation::about({0, 1, 0}, std::numbers::pi / 2);
    lift({{40, 4, 24}, {44, 7, 28}});
    EXPECT_LT(rms(still(2), in_grid), 0.008);
}

TEST_F(Posed, ModelsThatComeAndGoKeepTheirOwnCells) {
    shot_.view = View::kAlbedo;
    shot_.models.resize(8);
    std::array<Rgb, 8> colors{};
    for (int round = 0; round < 40; ++round) {
        const size_t place = round < 8 ? round : round * 5 % 7;
        colors[place] = {static_cast<uint8_t>(6 * round), 90, 200};
        const Box box{{-3, -5 * (round % 6), -2}, {3, 1, 1 + round * 7 % 23}};
        Model model{must(CellGrid::create({box.min - Int3{9, 9, 9}, box.max})), {{colors[place]}}};
        for_each_in(box, [&](Int3 cell) { model.cells.set(cell, Cell::of(kStone, 1)); });
        shot_.models[place] = {.model = std::make_shared<const Model>(std::move(model)),
                               .position = {4 + 8 * static_cast<double>(place), 30, 8}};
        if (round < 7) continue;
        const ByteImage image = still_bytes();
        for (int i = 0; i < 8; ++i) ASSERT_EQ(at(image, 4 + 8 * i, 8).x, colors[i].r) << round;
    }
}

}  // namespace
}  // namespace scree::test
