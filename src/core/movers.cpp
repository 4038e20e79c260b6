#include <scree/movers.h>

#include "core/portable_math.h"

namespace scree {

Rotation Rotation::about(Vec3 axis, double radians) {
    return {axis * portable::sin(radians / 2), portable::cos(radians / 2)};
}

}  // namespace scree
