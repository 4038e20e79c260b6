// An endless plain of stone, with its top at y = 0, and the smallest window.
#pragma once

#include <scree/engine.h>
#include <scree/limits.h>

#include "support/support.h"

namespace scree::test {

inline Land plain() {
    const Box ground{{-kMaxCoordinate, -24, -kMaxCoordinate}, {kMaxCoordinate, 0, kMaxCoordinate}};
    return {.additions = {Edit{.shape = ground}}, .window = Int3{256, 256, 256}};
}

inline void go_to(Engine& engine, Vec3 point) {
    engine.follow(point);
    must(engine.arrive());
}

inline Census census_of(Engine& engine, const Box& box) { return must(engine.world().count(box).wait()); }

}  // namespace scree::test
