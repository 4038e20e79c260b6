// Physics with no GPU: terrain made of boxes, read back as late as an engine reads it.
#pragma once

#include <deque>
#include <functional>
#include <unordered_map>

#include "physics/physics_world.h"
#include "support/support.h"

namespace scree::test {

/// A model with the cells of `box` that `is_filled`.
std::shared_ptr<const Model> model_of(const Box& box, MaterialId material,
                                      const std::function<bool(Int3)>& is_filled = nullptr);
inline std::shared_ptr<const Model> cuboid(Int3 size, MaterialId material = kStone) {
    return model_of({{}, size}, material);
}

class Testbed {
public:
    /// The ground is all below y = 0.
    Testbed() { paint({{-kFar, -1000, -kFar}, {kFar, 0, kFar}}, Phase::kSolid); }

    /// Fills a box. A gas empties it, and powder counts as settled.
    void paint(const Box& box, Phase phase);
    /// Smooth terrain, by its signed distance.
    void set_smooth(std::function<double(Vec3)> distance);
    BodyId add(Body body);
    JointId join(Joint joint);
    /// The player faces +x.
    void spawn(Vec3 at);
    void run(int ticks);
    /// False if `limit` ticks are not enough.
    bool settle(int limit);
    /// Takes all that a save would hold.
    void resume_from(const Testbed& other);

    [[nodiscard]] physics::PhysicsWorld& world() { return world_; }
    [[nodiscard]] const MoverState& state() const { return world_.state(); }
    [[nodiscard]] const BodyState& body(size_t index) const { return state().bodies.at(index); }
    [[nodiscard]] const PlayerState& player() const { return state().player.value(); }
    /// Of the bodies' poses and velocities.
    [[nodiscard]] uint64_t hash() const;

private:
    static constexpr int kFar = 2'000'000'000;
    struct Tile {
        physics::SharedTileBits bits;
        std::shared_ptr<const physics::TileSamples> samples;
    };

    [[nodiscard]] Tile make_tile(Int3 place) const;
    physics::SharedReadback read(std::vector<Int3> tiles);

    WorldDesc desc_{.bounds = {{-8000, -1000, -8000}, {8000, 1000, 8000}}};
    physics::PhysicsWorld world_{desc_};
    std::vector<std::pair<Box, Phase>> boxes_;
    std::function<double(Vec3)> smooth_;
    std::unordered_map<Int3, Tile, physics::TileHash> tiles_;
    std::deque<physics::SharedReadback> readbacks_;
    uint64_t last_id_ = 0;
};

}  // namespace scree::test
