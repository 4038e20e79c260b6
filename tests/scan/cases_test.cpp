#include <gtest/gtest.h>

#include <algorithm>
#include <set>

#include "mesh/marching_cubes/cases.h"

namespace scree::test {
namespace {

/// From one of a cube's edges to another.
using Side = std::pair<uint32_t, uint32_t>;

std::multiset<Side> sides_of(const CaseTable& table, uint32_t inside) {
    std::multiset<Side> sides;
    for (uint32_t nth = 0; nth < table[(inside + 1) * kCaseWords - 1]; ++nth) {
        const auto edge = [&](uint32_t i) {
            return table[inside * kCaseWords + nth] >> i % 3 * kEdgeBits & 31;
        };
        for (uint32_t i = 0; i < 3; ++i) sides.insert({edge(i), edge(i + 1)});
    }
    return sides;
}

bool in_face(Side side, uint32_t axis, uint32_t high) {
    const auto lies = [&](uint32_t edge) { return edge_axis(edge) != axis && (edge >> axis & 1) == high; };
    return lies(side.first) && lies(side.second);
}

/// The signs on a face, and the sides that lie in it, as if it were the low face of a cube.
using Face = std::pair<uint32_t, std::multiset<Side>>;

Face face_of(const CaseTable& table, uint32_t inside, uint32_t axis, uint32_t high) {
    Face face;
    const uint32_t shift = high << axis;
    for (uint32_t corner = 0; corner < 8; ++corner) {
        if ((corner >> axis & 1) == 0) face.first |= (inside >> (corner + shift) & 1) << corner;
    }
    for (const Side& side : sides_of(table, inside)) {
        if (!in_face(side, axis, high)) continue;
        face.second.insert(high == 0 ? side : Side{side.second - shift, side.first - shift});
    }
    return face;
}

class Cases : public testing::TestWithParam<Diagonals> {};
INSTANTIATE_TEST_SUITE_P(Both, Cases, testing::Values(Diagonals::kApart, Diagonals::kJoined));

TEST_P(Cases, EachIsASheetThatUsesItsCrossedEdgesAndEndsOnTheFaces) {
    const CaseTable table = make_case_table(GetParam());
    for (uint32_t inside = 0; inside < 256; ++inside) {
        SCOPED_TRACE(inside);
        EXPECT_LE(table[(inside + 1) * kCaseWords - 1], 5U);
        const std::multiset<Side> sides = sides_of(table, inside);
        std::multiset<uint32_t> rim;
        for (const Side& side : sides) {
            bool on_rim = false;
            for (uint32_t face = 0; face < 6; ++face) on_rim = on_rim || in_face(side, face / 2, face % 2);
            EXPECT_EQ(sides.count(side), 1U);
            EXPECT_EQ(sides.count({side.second, side.first}), on_rim ? 0U : 1U);
            if (on_rim) rim.insert(side.first);
        }
        for (uint32_t edge = 0; edge < 24; ++edge) {
            const uint32_t far_corner = edge_corner(edge) | 1U << edge_axis(edge);
            EXPECT_EQ(rim.count(edge), (inside >> edge_corner(edge) ^ inside >> far_corner) & 1);
        }
    }
}

TEST_P(Cases, EachMeetsEveryPossibleNeighborSideToSide) {
    const CaseTable table = make_case_table(GetParam());
    int pairs = 0;
    for (uint32_t axis = 0; axis < 3; ++axis) {
        std::vector<Face> low_faces(256);
        for (uint32_t inside = 0; inside < 256; ++inside) low_faces[inside] = face_of(table, inside, axis, 0);
        for (uint32_t inside = 0; inside < 256; ++inside) {
            const Face high_face = face_of(table, inside, axis, 1);
            for (const Face& low_face : low_faces) {
                if (low_face.first != high_face.first) continue;
                ASSERT_EQ(low_face.second, high_face.second) << inside << " along " << axis;
                ++pairs;
            }
        }
    }
    EXPECT_EQ(pairs, 3 * 256 * 16);
}

TEST(CaseTable, CornersAcrossAFaceAreApartOrJoinedAsAsked) {
    constexpr uint32_t kCount = (0b1001 + 1) * kCaseWords - 1;
    EXPECT_EQ(make_case_table(Diagonals::kApart)[kCount], 2U);
    EXPECT_EQ(make_case_table(Diagonals::kJoined)[kCount], 4U);
}

}  // namespace
}  // namespace scree::test
