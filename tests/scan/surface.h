// Measures of a mesh, for the tests of marching cubes.
#pragma once

#include <scree/mesh.h>

#include <string>

namespace scree::test {

Vec3 to_vec3(const Float3& v);
double area_of(const Mesh& mesh);

struct Surface {
    double volume = 0;      ///< Positive if the triangles face outward.
    size_t open_edges = 0;  ///< With a triangle on one side only.
    std::string flaw;       ///< The first thing that a mesh must never have. Empty if there is none.
};

Surface measure(const Mesh& mesh);

}  // namespace scree::test
