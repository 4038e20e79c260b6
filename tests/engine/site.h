// A small engine in which things are built and then broken.
#pragma once

#include <scree/engine.h>

#include "core/for_each.h"
#include "support/worlds.h"

namespace scree::test {

inline std::shared_ptr<const Model> block_of(Int3 size, MaterialId material) {
    CellGrid cells = must(CellGrid::create({{}, size}));
    for_each_in(cells.box(), [&](Int3 at) { cells.set(at, Cell::of(material)); });
    return std::make_shared<const Model>(std::move(cells));
}

inline MaterialCounts in_bodies(Engine& engine) {
    MaterialCounts counts{};
    for (const Body& body : engine.physics().bodies())
        for_each_filled(body.model->cells, [&](Int3, Cell cell) { ++counts[cell.material()]; });
    return counts;
}

/// In the grid, in flight and in bodies. Air is not counted.
inline MaterialCounts all_matter(Engine& engine) {
    MaterialCounts counts = done(engine.world().count()).materials;
    for (const FlyingCell& flyer : done(engine.world().flying_cells())) ++counts[flyer.cell.material()];
    std::ranges::transform(counts, in_bodies(engine), counts.begin(), std::plus());
    counts[kAir] = 0;
    return counts;
}

class Site : public testing::Test {
protected:
    static constexpr Box kYard{{}, {48, 48, 32}};
    static constexpr int kGround = 2;

    Site() { build({{}, {kYard.max.x, kGround, kYard.max.z}}, kSoil); }

    void build(const Box& box, MaterialId material) {
        engine_.set_collapse(false);
        engine_.add(place(box, material));
        engine_.set_collapse(true);
    }
    void dig(const Box& box) { engine_.add(erase(box)); }
    void settle() { ASSERT_TRUE(must(engine_.run_until_rest(3000))); }
    Census count(const Box& box = kYard) { return done(engine_.world().count(box)); }
    std::vector<Body> bodies() { return engine_.physics().bodies(); }

    Device device_ = make_device();
    Engine engine_ = must(Engine::create(device_, {.world = {kYard, 3}}));
};

}  // namespace scree::test
