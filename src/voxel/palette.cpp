#include "voxel/palette.h"

#include <bit>
#include <cmath>

#include "core/srgb.h"
#include "core/try.h"
#include "voxel/layout.h"

namespace scree {
namespace {

uint32_t pack_rgb(Rgb color) { return color.r | uint32_t{color.g} << 8 | uint32_t{color.b} << 16; }

// Comparing this way round also turns NaN into 0.
float within(float value, float most) { return value > 0 ? std::min(value, most) : 0; }
uint32_t to_byte(float fraction) { return static_cast<uint32_t>(std::lround(within(fraction, 1) * 255)); }

PackedLook pack(const Look& look, float speckle, Phase phase) {
    constexpr float kMaxEmission = 10000;
    return {.color = pack_rgb(look.color) | to_byte(speckle) << 24,
            .surface = to_byte(look.roughness) | to_byte(look.metal) << 8 | to_byte(look.transparency) << 16 |
                       static_cast<uint32_t>(phase) << 24,
            .emission = within(look.emission, kMaxEmission)};
}

}  // namespace

Result<> Palette::adopt_vox_palette(const std::vector<Look>& looks) {
    if (entries_.size() >= UINT8_MAX) return {};
    for (const Look& look : looks) {
        if (look.vox_index != 0) SCREE_TRY(color_for(look));
    }
    return {};
}

Result<uint16_t> Palette::color_for(const Look& look) {
    const std::array key{pack_rgb(look.color),
                         std::bit_cast<uint32_t>(look.roughness),
                         std::bit_cast<uint32_t>(look.metal),
                         std::bit_cast<uint32_t>(look.transparency),
                         std::bit_cast<uint32_t>(look.emission),
                         uint32_t{look.vox_index} << 1 | (look.cloud ? 1U : 0U)};
    if (const auto known = colors_.find(key); known != colors_.end()) return known->second;
    if (entries_.size() == kMaxPaletteSize) {
        return fail("the world's palette is full: it holds {} colors; use fewer", kMaxPaletteSize);
    }
    entries_.push_back(look);
    return colors_[key] = static_cast<uint16_t>(entries_.size());
}

uint16_t Palette::drawn_color_for(const Look& look) {
    const size_t index = std::ranges::find(drawn_, look) - drawn_.begin();
    if (index + entries_.size() >= kMaxPaletteSize) return direct_color_of(look.color);
    if (index == drawn_.size()) drawn_.push_back(look);
    return static_cast<uint16_t>(kMaxPaletteSize - index);
}

void Palette::upload_materials(gpu::Commands& commands, const gpu::Buffer& table,
                               const MaterialTable& materials) {
    std::array<PackedLook, kMaterialIdCount> looks{};
    for (const Material& material : materials.materials) {
        looks[material.id] = pack(material.look, material.speckle, material.phase);
        looks[material.id].decays = material.decay.chance > 0 ? 1 : 0;
    }
    commands.write_value(table, 0, looks);
}

void Palette::upload_new_entries(gpu::Commands& commands, const gpu::Buffer& table) {
    const auto upload = [&](size_t first, const auto& begin, const auto& end) {
        std::vector<PackedLook> looks;
        std::transform(begin, end, std::back_inserter(looks), [](const Look& look) {
            return pack(look, 0, look.cloud ? Phase::kGas : Phase::kSolid);
        });
        if (!looks.empty())
            commands.write(table, (kMaterialIdCount + first) * sizeof(PackedLook),
                           std::as_bytes(std::span(looks)));
    };
    upload(kMaxPaletteSize - drawn_.size(), drawn_.rbegin(),
           drawn_.rend() - std::exchange(drawn_uploaded_, std::ssize(drawn_)));
    upload(uploaded_, entries_.begin() + static_cast<ptrdiff_t>(uploaded_), entries_.end());
    uploaded_ = entries_.size();
}

}  // namespace scree
