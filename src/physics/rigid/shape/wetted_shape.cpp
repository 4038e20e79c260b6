#include "physics/rigid/shape/hull.h"

namespace scree::physics {
namespace {

constexpr std::array<Int3, 6> kSideSteps{
    {{-1, 0, 0}, {1, 0, 0}, {0, -1, 0}, {0, 1, 0}, {0, 0, -1}, {0, 0, 1}}};

std::vector<WettedShape::Patch> patches_of(const BitGrid& cells, Vec3f middle) {
    constexpr int kParts = 6;
    struct Sum {
        Vec3 centers;
        int faces = 0;
    };
    const Int3 size = cells.size();
    std::vector<Sum> sums(kSideSteps.size() * kParts * kParts * kParts);
    cells.any_in({{}, size}, [&](Int3 cell) {
        const int part = cell.x * kParts / size.x +
                         kParts * (cell.y * kParts / size.y + kParts * (cell.z * kParts / size.z));
        for (size_t side = 0; side < kSideSteps.size(); ++side) {
            if (cells.at(cell + kSideSteps[side])) continue;
            Sum& sum = sums[part * kSideSteps.size() + side];
            sum = {sum.centers + to_vec3(middle_of(cell) - middle), sum.faces + 1};
        }
        return false;
    });
    std::vector<WettedShape::Patch> patches;
    for (size_t i = 0; i < sums.size(); ++i) {
        if (sums[i].faces == 0) continue;
        const Vec3f normal = to_vec3f(kSideSteps[i % kSideSteps.size()]);
        patches.push_back({to_vec3f(sums[i].centers * (1.0 / sums[i].faces)) + normal * 0.5F, normal,
                           static_cast<float>(sums[i].faces)});
    }
    return patches;
}

/// For each cell, the number of its six sides on which there is a filled cell, however far.
std::vector<uint8_t> count_walls(const BitGrid& cells) {
    const Int3 size = cells.size();
    std::vector<uint8_t> walls(Box{{}, size}.volume());
    for (int axis = 0; axis < 3; ++axis) {
        Int3 plane = size;
        plane[axis] = 1;
        for_each_in({{}, plane}, [&](Int3 cell) {
            int first = size[axis];
            int last = -1;
            for (cell[axis] = 0; cell[axis] < size[axis]; ++cell[axis]) {
                if (!cells.at(cell)) continue;
                first = std::min(first, cell[axis]);
                last = cell[axis];
            }
            for (cell[axis] = 0; last >= 0 && cell[axis] < size[axis]; ++cell[axis])
                walls[cell.x + size.x * (cell.y + size.y * cell.z)] +=
                    static_cast<uint8_t>((cell[axis] > first ? 1 : 0) + (cell[axis] < last ? 1 : 0));
        });
    }
    return walls;
}

void find_hollows(const BitGrid& cells, Vec3f middle, WettedShape& shape) {
    constexpr size_t kMaxPoints = 1024;
    const auto [hollow, is_closed] = hollow_cells(cells);
    shape.is_closed = is_closed;
    int side = 1;
    while (hollow.size() > kMaxPoints * side * side * side) ++side;
    // Each point is the mean of the hollow cells in one cube, so that a symmetric hull floats upright.
    std::map<std::array<int, 3>, std::pair<Vec3, int>> cubes;
    for (const Int3 cell : hollow) {
        auto& [sum, count] = cubes[{cell.x / side, cell.y / side, cell.z / side}];
        sum = sum + to_vec3(middle_of(cell) - middle);
        ++count;
    }
    shape.hollow_side = static_cast<float>(side);
    for (const auto& [cube, own] : cubes)
        shape.hollows.push_back({to_vec3f(own.first * (1.0 / own.second)), static_cast<float>(own.second)});
}

}  // namespace

HollowCells hollow_cells(const BitGrid& filled) {
    const std::vector<uint8_t> walls = count_walls(filled);
    HollowCells found;
    size_t index = 0;
    for_each_in({{}, filled.size()}, [&](Int3 cell) {
        const uint8_t sides = walls[index++];
        if (sides < 5 || filled.at(cell)) return;
        found.cells.push_back(cell);
        found.is_closed = found.is_closed && sides == 6;
    });
    return found;
}

const WettedShape& Hull::wetted_shape() const {
    std::call_once(wetted_, [this] {
        wetted_shape_.patches = patches_of(cells_, middle());
        find_hollows(cells_, middle(), wetted_shape_);
    });
    return wetted_shape_;
}

}  // namespace scree::physics
