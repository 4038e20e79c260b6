#include "formats/vox/vox_palette.h"

#include <algorithm>
#include <ranges>
#include <tuple>

#include "core/for_each.h"
#include "formats/looks.h"
#include "formats/vox/quantize_palette.h"

namespace scree::io {
namespace {

/// By VoxPalette::key_of.
std::map<uint32_t, uint64_t> count_cells(const CellGrid& cells) {
    std::map<uint32_t, uint64_t> counts;
    for_each_in(bricks_of(cells.box()), [&](Int3 brick) {
        if (const Brick* stored = cells.stored_brick(brick)) {
            for (const Cell cell : *stored) {
                if (cell.material() != kAir) ++counts[VoxPalette::key_of(cell)];
            }
        } else if (const Cell cell = cells.at(brick * kBrickEdge); cell.material() != kAir) {
            counts[VoxPalette::key_of(cell)] += kBrickCells;
        }
    });
    return counts;
}

/// The distinct looks of a model's cells.
struct UsedLooks {
    std::vector<CountedLook> looks;
    std::map<uint32_t, size_t> of_key;
};

Result<UsedLooks> used_looks(const Model& model, const MaterialTable& materials,
                             std::span<const Look> reserved) {
    UsedLooks used;
    std::map<std::tuple<int, std::array<float, 4>, bool, uint8_t>, size_t> known;
    const auto add = [&](const Look& look, uint64_t count) {
        const int rgb = look.color.r << 16 | look.color.g << 8 | look.color.b;
        const std::array surface{look.roughness, look.metal, look.transparency, look.emission};
        const auto [entry, is_new] =
            known.try_emplace({rgb, surface, look.cloud, look.vox_index}, used.looks.size());
        if (is_new) used.looks.push_back({look});
        used.looks[entry->second].cells += count;
        return entry->second;
    };
    // No other look can have as many cells, so none takes their indices.
    for (const Look& look : reserved) add(look, kMaxVoxExportCells + 1);
    uint64_t total = 0;
    for (const auto& [key, count] : count_cells(model.cells)) {
        const Cell cell{key};
        SCREE_ASSIGN(Look look, look_of(cell, model, materials));
        const Material* material = materials.find(cell.material());
        if (material != nullptr && material->phase == Phase::kGas) look.cloud = true;
        used.of_key[key] = add(look, count);
        total += count;
    }
    if (total == 0) return fail("there are no cells to write");
    if (total > kMaxVoxExportCells) {
        return fail("{} cells are too many for a .vox file; the limit is {}", total, kMaxVoxExportCells);
    }
    return used;
}

/// For each color index, the look with the most cells among those that ask for it, or null.
std::array<const CountedLook*, kVoxColors> owners_of(const std::vector<CountedLook>& looks) {
    std::array<const CountedLook*, kVoxColors> owners{};
    for (const CountedLook& counted : looks) {
        const CountedLook*& owner = owners[counted.look.vox_index];
        if (counted.look.vox_index != 0 && (owner == nullptr || owner->cells < counted.cells))
            owner = &counted;
    }
    return owners;
}

}  // namespace

Result<VoxPalette> choose_vox_palette(const Model& model, const MaterialTable& materials,
                                      std::span<const Look> reserved) {
    SCREE_ASSIGN(const UsedLooks used, used_looks(model, materials, reserved));
    const auto owners = owners_of(used.looks);
    VoxPalette palette;

    std::vector<Look> fixed;
    std::vector<CountedLook> others;
    std::vector<size_t> places;  // Of each used look, in `fixed` or in `others`.
    for (const CountedLook& counted : used.looks) {
        if (owners[counted.look.vox_index] == &counted) {
            places.push_back(fixed.size());
            fixed.push_back(counted.look);
        } else {
            places.push_back(others.size());
            others.push_back(counted);
            if (counted.look.vox_index != 0) ++palette.report.moved_looks;
        }
    }
    QuantizedPalette fewer = quantize_palette(others, fixed, kVoxColors - 1);
    uint8_t free = 0;
    for (Look& look : std::span(fewer.kept).subspan(fixed.size())) {
        ++free;
        while (owners[free] != nullptr) ++free;
        look.vox_index = free;
        const auto before = std::ranges::find(model.palette, free, &Look::vox_index);
        look.vox_place = before != model.palette.end() ? before->vox_place : free - 1;
    }

    // Entries that no cell has stay as the model's first .vox file had them.
    for (const Look& look : std::views::reverse(model.palette)) {
        if (look.vox_index != 0) palette.looks[look.vox_index] = look;
    }
    for (const Look& look : fewer.kept) palette.looks[look.vox_index] = look;
    for (const auto& [key, number] : used.of_key) {
        const CountedLook& counted = used.looks[number];
        const bool owns = owners[counted.look.vox_index] == &counted;
        palette.indices[key] = fewer.kept[owns ? places[number] : fewer.places[places[number]]].vox_index;
    }
    palette.report.looks = used.looks.size();
    palette.report.kept_looks = fewer.kept.size();
    return palette;
}

}  // namespace scree::io
