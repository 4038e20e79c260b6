#include "render/geometry/grass/blades.h"

#include <algorithm>
#include <cmath>
#include <span>

#include "core/hash.h"
#include "core/try.h"

namespace scree::grass {
namespace {

using Columns = std::span<uint32_t>;

uint32_t& column_at(Columns columns, int x, int z) { return columns[(x & 31) + (z & 31) * kBladeTileEdge]; }

/// A tall blade may bend over by a voxel, toward `lean`.
void grow_blade(Columns columns, int x, int z, int height, Int3 lean) {
    const int bend = height < 8 ? height : height * 2 / 3;
    column_at(columns, x, z) |= (1U << bend) - 1;
    if (bend < height) column_at(columns, x + lean.x, z + lean.z) |= (1U << height) - (1U << (bend - 1));
}

/// Tufts: each a peak with lower blades around it, and pockets between them.
void grow_tufts(Columns columns, int tallest, uint32_t density, uint32_t seed) {
    constexpr int kReach = 3;
    constexpr std::array kTufts{5, 11, 24};
    for (int tuft = 0; tuft < kTufts[density]; ++tuft) {
        const uint32_t rng = hash_cell({tuft, 0, 0}, seed);
        const int x = static_cast<int>(rng & 31);
        const int z = static_cast<int>(rng >> 5 & 31);
        const int peak = tuft == 0 ? tallest : tallest - static_cast<int>(rng >> 10 & 255) * tallest / 600;
        grow_blade(columns, x, z, peak, {});
        for (int i = 0; i < (2 * kReach + 1) * (2 * kReach + 1); ++i) {
            const Int3 off{i % (2 * kReach + 1) - kReach, 0, i / (2 * kReach + 1) - kReach};
            const uint32_t roll = hash_cell({tuft, i, 1}, seed);
            const double away = std::hypot(off.x, off.z);
            if (away == 0 || away > kReach + 0.3 || (roll & 255) > (tallest > 8 ? 62 : 96)) continue;
            const double share = (1 - away / (kReach + 3)) * (0.5 + (roll >> 8 & 255) / 512.0);
            const Int3 lean = std::abs(off.x) > std::abs(off.z) ? Int3{off.x > 0 ? 1 : -1, 0, 0}
                                                                : Int3{0, 0, off.z > 0 ? 1 : -1};
            grow_blade(columns, x + off.x, z + off.z, std::max(static_cast<int>(peak * share), 1), lean);
        }
    }
}

void sprinkle(Columns columns, uint32_t density, uint32_t seed) {
    constexpr std::array kChances{8U, 22U, 44U};
    for (int i = 0; i < std::ssize(columns); ++i)
        columns[i] |= (hash_cell({i, 2, 2}, seed) & 255) < kChances[density] ? 1 : 0;
}

}  // namespace

Result<std::vector<uint32_t>> blade_models(const std::vector<BladeModel>& own) {
    std::array<std::vector<const BladeModel*>, kGrassHeightNames.size()> given;
    for (const BladeModel& model : own) {
        if (model.columns.size() != kBladeColumns)
            return fail("a blade model needs {} columns, not {}", kBladeColumns, model.columns.size());
        given.at(static_cast<size_t>(model.height)).push_back(&model);
    }
    std::vector<uint32_t> words(size_t{blade_model(4, 0, 0)} * kBladeColumns);
    for (uint32_t index = 0; index < blade_model(4, 0, 0); ++index) {
        const uint32_t height = index / kBladeVariations / 3;
        const uint32_t density = index / kBladeVariations % 3;
        const Columns columns(&words[size_t{index} * kBladeColumns], kBladeColumns);
        if (given[height].empty()) {
            if (height > 0) grow_tufts(columns, blade_height(height), density, index);
            sprinkle(columns, density, index);
            continue;
        }
        const BladeModel& model = *given[height][index % kBladeVariations % given[height].size()];
        for (int i = 0; i < std::ssize(columns); ++i) {
            const bool kept = hash_cell({i % 32 / 4, 0, i / 128}, index) % 4 < 1U << density;
            columns[i] = kept ? model.columns[i] : 0;
        }
    }
    return words;
}

}  // namespace scree::grass
