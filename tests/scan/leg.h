#pragma once

#include <cmath>
#include <string>

#include "core/for_each.h"

namespace scree::test {

/// An NRRD file with the CT of a leg on a scanner's table. The bone, at 900, is a tube of 12.8 x 12.8 x 102
/// mm. The table, at 600, has more volume, and lies in the last quarter toward the back.
inline std::string leg_nrrd() {
    std::string file =
        "NRRD0004\ntype: int16\ndimension: 3\nspace: left-posterior-superior\nsizes: 64 64 64\n"
        "space directions: (0.8,0,0) (0,0.8,0) (0,0,2)\nendian: little\nencoding: raw\nspace origin: "
        "(10,20,30)\n\n";
    for_each_in({{}, {64, 64, 64}}, [&](Int3 at) {
        const double radius = std::hypot(at.x - 32, at.y - 26);
        int value = radius < 18 ? 40 : -1000;
        if (radius < 8 && at.z >= 7 && at.z < 58) value = radius < 5 ? 100 : 900;
        if (Box{{5, 50, 0}, {60, 56, 64}}.contains(at)) value = 600;
        file += {static_cast<char>(value), static_cast<char>(value >> 8)};
    });
    return file;
}

}  // namespace scree::test
