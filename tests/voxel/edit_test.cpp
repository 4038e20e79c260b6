// Edits, reads and counts against a dense CPU model.
#include <gmock/gmock.h>
#include <scree/limits.h>

#include <climits>
#include <cmath>

#include "core/for_each.h"
#include "support/dense_world.h"
#include "support/worlds.h"

namespace scree::test {
namespace {

using testing::HasSubstr;

constexpr Int3 kFarthest{kMaxCoordinate, kMaxCoordinate, kMaxCoordinate};
constexpr Box kEverywhere{{INT_MIN, INT_MIN, INT_MIN}, {INT_MAX, INT_MAX, INT_MAX}};

MaterialId random_material(Rng& rng) { return rng.pick({kStone, kStone, kWater, kSand, kWood, kAir}); }

Rgb random_color(Rng& rng) { return rng.pick<Rgb>({{200, 10, 30}, {0, 0, 0}, {1, 254, 127}}); }

MaterialSet random_filter(Rng& rng) {
    if (rng.one_in(2)) return MaterialSet::all();
    const MaterialSet few{random_material(rng), random_material(rng)};
    return rng.one_in(2) ? few : ~few;
}

// Spheres lie on a grid of half cells, where doubles are exact and many cells are exactly on the surface.
Shape random_shape(Rng& rng, const Box& nearby) {
    const Vec3 center = to_vec3(rng.cell_in(nearby, 2)) + to_vec3(rng.cell_in({{}, {2, 2, 2}})) * 0.5;
    switch (rng.between(0, 12)) {
        case 0:
            return kEverywhere;
        case 1: {
            const double radius = rng.pick({300.0, 70'000.0, 3e6});
            Vec3 distant = center;
            distant[rng.between(0, 3)] += rng.one_in(2) ? radius : -radius;
            return Sphere{distant, radius};
        }
        case 2:
        case 3:
        case 4:
        case 5:
        case 6:
            return Sphere{center, rng.between(0, rng.pick({8, 40})) * 0.5};
        default:
            return rng.box_near(nearby, rng.pick({4, 30}));
    }
}

Edit random_edit(Rng& rng, const Box& nearby) {
    using enum EditMode;
    Edit edit{random_shape(rng, nearby), rng.pick({kPlace, kPlace, kPlace, kErase, kPaint}),
              random_material(rng)};
    if (rng.one_in(2)) edit.color = random_color(rng);
    edit.filter = random_filter(rng);
    return edit;
}

// It has uniform and stored bricks, air, states, and all three kinds of color.
std::shared_ptr<Model> random_model(Rng& rng, const Box& box) {
    auto model = std::make_shared<Model>(must(CellGrid::create(box)));
    model->palette = {{random_color(rng), 0.5F}, {{9, 8, 7}}, {random_color(rng)}};
    const auto random_cell = [&] {
        const MaterialId material = random_material(rng);
        const auto color = rng.pick<uint16_t>({0, 1, 2, 3, kDirectColor + 777});
        return Cell::of(material, color, rng.pick<uint8_t>({0, 0, 5, 200}));
    };
    const Cell ground = random_cell();
    for_each_in(bricks_of(box), [&](Int3 brick) { model->cells.fill_brick(brick, ground); });
    for_each_in(intersect(rng.box_near(box, 12), box),
                [&](Int3 cell) { model->cells.set(cell, random_cell()); });
    return model;
}

void expect_same(const EditReport& report, const EditReport& expected) {
    EXPECT_EQ(report.removed, expected.removed);
    EXPECT_EQ(report.placed, expected.placed);
    EXPECT_EQ(report.painted, expected.painted);
}

void expect_same(const Census& census, const Census& expected) {
    EXPECT_EQ(census.materials, expected.materials);
    EXPECT_EQ(census.cells, expected.cells);
    EXPECT_EQ(census.bounds, expected.bounds);
}

// Makes each random change to a world and to the model alike.
class Twins {
public:
    Twins(Device& device, const Box& bounds, uint64_t seed)
        : world_(make_world(device, bounds)), model_(bounds), rng_(seed) {}

    void change() {
        const int kind = rng_.between(0, 16);
        if (kind == 0) {
            restore();
        } else if (kind < 5) {
            stamp();
        } else if (kind < 9) {
            edit_at();
        } else {
            const Edit edit = random_edit(rng_, world_.bounds());
            expect_same(done(world_.edit(edit)), model_.edit(edit));
        }
    }

    void compare() {
        EXPECT_EQ(first_difference(DenseWorld(world_), model_), std::nullopt);
        const Box part = rng_.one_in(2) ? kEverywhere : rng_.box_near(world_.bounds(), 30);
        expect_same(done(world_.count(part)), model_.count(part));
    }

    void compare_copies() {
        DenseWorld copy(world_.bounds());
        copy.restore(done(world_.snapshot()).to_model());
        EXPECT_EQ(first_difference(copy, model_), std::nullopt);

        const Box corner = box_at(world_.bounds().min - Int3{3, 2, 1}, {9, 7, 5});
        const std::vector<Cell> cells = done(world_.read(corner));
        ASSERT_EQ(cells.size(), corner.volume());
        auto next = cells.begin();
        for_each_in(corner, [&](Int3 cell) {
            EXPECT_TRUE(PlainCell::of(*next++, world_.palette()) == model_.at(cell)) << cell;
        });
    }

private:
    void restore() {
        const Box box = intersect(rng_.box_near(world_.bounds(), 40), {-kFarthest, kFarthest});
        const auto model = random_model(rng_, box);
        const auto tick = static_cast<uint64_t>(rng_.between(0, 1000)) << 30;
        done(world_.restore(*model, tick));
        model_.restore(*model);
        EXPECT_EQ(world_.tick(), tick);
    }

    void stamp() {
        const auto model = random_model(rng_, rng_.box_near(box_at({-20, -20, -20}, {40, 40, 40}), 28));
        const Stamp stamp{model, rng_.box_near(world_.bounds(), 14).min, rng_.between(-4, 8),
                          random_filter(rng_)};
        expect_same(done(world_.stamp(stamp)), model_.stamp(stamp));
    }

    void edit_at() {
        const Vec3 from = rng_.point_in(world_.bounds(), 9);
        const Aim aim{
            {from, rng_.point_in(world_.bounds(), 1) - from}, random_filter(rng_), rng_.between(-3, 4)};
        const Edit edit = random_edit(rng_, box_at({}));
        const std::optional<Hit> hit = model_.cast(aim.ray, aim.hits);
        const EditReport report = done(world_.edit_at(aim, edit));
        EXPECT_PRED3(same_hit, report.hit, hit, 1e-2);
        expect_same(report, hit ? model_.edit(edit, hit->cell + hit->normal * aim.offset) : EditReport{});
    }

    World world_;
    DenseWorld model_;
    Rng rng_;
};

TEST(Edit, RandomSequencesMatchDenseModel) {
    Device device = make_device();
    uint64_t seed = 0;
    for (const Box& bounds : {
             box_at({0, 0, 0}, {32, 32, 32}),
             box_at({-19, -5, -30}, {37, 21, 29}),
             box_at({0, 0, 0}, {1, 1, 1}),
             box_at({3, -1, 5}, {35, 1, 33}),
             box_at({255, 250, -258}, {1, 30, 27}),
             box_at({1'000'000'003, -1'000'000'005, 999'999'990}, {27, 25, 30}),
             box_at({kMaxCoordinate - 20, -kMaxCoordinate, -kMaxCoordinate}, {20, 21, 22}),
             // These fill the table's period, so that both ends of the world share a node of the pyramid.
             box_at({-104, 3, 0}, {256, 9, 11}),
             box_at({0, 40, 0}, {9, 256, 10}),
             box_at({0, 0, 13}, {10, 9, 256}),
         }) {
        Twins twins(device, bounds, ++seed);
        for (int change = 0; change < 60; ++change) {
            twins.change();
            twins.compare();
            if (change % 20 == 19) twins.compare_copies();
            ASSERT_FALSE(HasFailure()) << "in the world " << bounds << ", after change " << change;
        }
    }
}

TEST(Edit, OneTurnOfAStampTakesPlusXToMinusZ) {
    Device device = make_device();
    World world = make_world(device, box_at({}, {16, 16, 16}));
    auto arrow = std::make_shared<Model>(must(CellGrid::create(box_at({-7, 2, 9}, {3, 1, 1}))));
    arrow->cells.set({-7, 2, 9}, Cell::of(kWood));
    arrow->cells.set({-5, 2, 9}, Cell::of(kLeaves));
    done(world.edit(place(box_at({4, 4, 5}), kSand)));
    done(world.stamp({arrow, {4, 4, 4}, 1}));
    EXPECT_THAT(done(world.read(box_at({4, 4, 4}, {1, 1, 3}))),
                testing::ElementsAre(Cell::of(kLeaves), Cell::of(kSand), Cell::of(kWood)));
}

TEST(Edit, ShapesOfNoCellsOrOfAllAreAccepted) {
    Device device = make_device();
    World world = make_world(device, box_at({}, {20, 20, 20}));
    const auto placed = [&](const Shape& shape) {
        return done(world.edit(place(shape, kStone))).placed[kStone];
    };
    EXPECT_EQ(placed(Box{{5, 5, 5}, {5, 9, 9}}), 0U);
    EXPECT_EQ(placed(Box{{9, 9, 9}, {2, 2, 2}}), 0U);
    EXPECT_EQ(placed(box_at({20, 0, 0}, {5, 5, 5})), 0U);
    EXPECT_EQ(placed(Sphere{{1e300, 0, -1e300}, 5}), 0U);
    EXPECT_EQ(placed(Sphere{{4, 4, 4}, 0}), 0U);
    EXPECT_EQ(placed(Sphere{{4.5, 4.5, 4.5}, 0}), 1U);
    EXPECT_EQ(placed(Sphere{{4e8, 0, 0}, kMaxRadius}), 7999U);

    Rng rng(1);
    for (const Int3 at : {kEverywhere.min, kEverywhere.max}) {
        EXPECT_EQ(done(world.stamp({random_model(rng, box_at({}, {9, 9, 9})), at})).removed[kStone], 0U);
    }
    EXPECT_EQ(done(world.stamp({std::make_shared<Model>()})).removed[kStone], 0U);
    EXPECT_THAT(done(world.read({{3, 3, 3}, {1, 1, 1}})), testing::IsEmpty());
    EXPECT_THAT(done(world.cast({})), testing::IsEmpty());
    EXPECT_EQ(done(world.count(box_at({50, 0, 0}))).materials, MaterialCounts{});
    done(world.restore({}, 0));
    EXPECT_EQ(done(world.count()).cells, 0U);
}

TEST(Edit, BadInputIsRefusedAndChangesNothing) {
    Device device = make_device();
    EXPECT_THAT(message_of(World::create(device, {.bounds = {{0, 0, 0}, {8, 0, 8}}})), HasSubstr("no cells"));
    EXPECT_THAT(message_of(World::create(device, {.bounds = kEverywhere})), HasSubstr("too large"));
    EXPECT_THAT(message_of(World::create(device, {.materials = {}})), HasSubstr("air"));

    World world = make_world(device, box_at({}, {16, 16, 16}));
    done(world.edit(place(Sphere{{8, 8, 8}, 5}, kStone)));
    const uint64_t before = hash_of(world);
    for (const Sphere& sphere : {Sphere{{8, 8, 8}, -1}, Sphere{{8, 8, 8}, NAN}, Sphere{{8, INFINITY, 8}, 1},
                                 Sphere{{8, 8, 8}, 2 * kMaxRadius}}) {
        EXPECT_THAT(message_of(world.edit(erase(sphere))), HasSubstr("sphere"));
    }
    EXPECT_THAT(message_of(world.edit(place(world.bounds(), 99))), HasSubstr("no material 99"));
    EXPECT_THAT(message_of(world.edit_at({{{8, 20, 8}, {}}}, erase(kEverywhere))), HasSubstr("direction"));
    EXPECT_THAT(
        message_of(world.edit_at({.ray = {{8, 20, 8}, {0, -1, 0}}, .offset = INT_MIN}, erase(kEverywhere))),
        HasSubstr("offset"));
    const std::vector<Ray> rays{{{}, {1, 0, 0}}, {{NAN, 0, 0}, {1, 0, 0}}};
    EXPECT_THAT(message_of(world.cast(rays)), HasSubstr("ray 1"));
    EXPECT_THAT(message_of(world.read(kEverywhere)), HasSubstr("in parts"));

    EXPECT_THAT(message_of(world.stamp({})), HasSubstr("needs a model"));
    auto model = std::make_shared<Model>(must(CellGrid::create(world.bounds())));
    model->cells.set({1, 1, 1}, Cell::of(kSand));
    model->cells.set({9, 9, 9}, Cell::of(99));
    EXPECT_THAT(message_of(world.stamp({model})), HasSubstr("material 99"));
    model->cells.set({9, 9, 9}, Cell::of(kSand, 4));
    EXPECT_THAT(message_of(world.restore(*model, 7)), HasSubstr("color 4"));
    EXPECT_EQ(hash_of(world), before);
    EXPECT_EQ(world.tick(), 0U);
}

TEST(Edit, FullPaletteRefusesOnlyNewColors) {
    Device device = make_device();
    World world = make_world(device, box_at({}, {32, 32, 32}));
    auto model = std::make_shared<Model>(must(CellGrid::create(world.bounds())));
    for_each_in(world.bounds(), [&](Int3 cell) {
        if (model->palette.size() == kMaxPaletteSize) return;
        model->palette.push_back(
            {{static_cast<uint8_t>(cell.x), static_cast<uint8_t>(cell.y), static_cast<uint8_t>(cell.z)}});
        model->cells.set(cell, Cell::of(kStone, static_cast<uint16_t>(model->palette.size())));
    });
    DenseWorld expected(world.bounds());
    expect_same(done(world.stamp({model})), expected.stamp({model}));
    Edit paint{.shape = box_at({}, {4, 4, 4}), .mode = EditMode::kPaint, .color = Rgb{200, 0, 0}};
    EXPECT_THAT(message_of(world.edit(paint)), HasSubstr("palette is full"));
    paint.color = Rgb{30, 31, 31};
    expect_same(done(world.edit(paint)), expected.edit(paint));
    EXPECT_EQ(first_difference(DenseWorld(world), expected), std::nullopt);
}

}  // namespace
}  // namespace scree::test
