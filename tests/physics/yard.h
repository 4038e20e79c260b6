// An engine with a stone floor whose top is at y = 8.
#pragma once

#include <scree/engine.h>

#include "support/support.h"

namespace scree::test {

class Yard : public ::testing::Test {
protected:
    static constexpr int kSide = 96;
    static constexpr int kFloor = 8;

    explicit Yard(int height = 64)
        : engine_(must(Engine::create(device_, {.world = {.bounds = {{}, {kSide, height, kSide}}}}))) {
        place({{0, 0, 0}, {kSide, kFloor, kSide}});
    }

    void place(const Box& box, MaterialId material = kStone) {
        must(engine_.add(Edit{.shape = box, .material = material}).wait());
    }
    /// It faces +x.
    Player& spawn(Vec3 at) {
        engine_.physics().player() = Player{.position = at, .yaw = 1.5707963267948966};
        return player();
    }
    Player& player() { return *engine_.physics().player(); }
    void go(const Steering& steering, int ticks) {
        engine_.physics().steer(steering);
        must(engine_.run(ticks));
    }

    // NOLINTBEGIN(misc-non-private-member-variables-in-classes)
    Device device_ = make_device();
    Engine engine_;
    // NOLINTEND(misc-non-private-member-variables-in-classes)
};

}  // namespace scree::test
