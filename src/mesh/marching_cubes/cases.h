// The case table of marching cubes, derived from one rule for a cube's faces.
#pragma once

#include <array>
#include <cstdint>

#include "mesh/marching_cubes/march_args.h"

namespace scree {

/// What becomes of two inside corners that lie across a face from each other, between two outside ones.
enum class Diagonals : uint8_t { kApart, kJoined };

/// kCaseWords for each set of inside corners: its triangles, and in the last word their number.
using CaseTable = std::array<uint32_t, size_t{256} * kCaseWords>;

/// Cubes that share a face cut it alike, and no triangle or diagonal lies in a face. So every edge of a mesh
/// has exactly two triangles, but for those on the grid's border.
[[nodiscard]] CaseTable make_case_table(Diagonals diagonals);

}  // namespace scree
