// The limits of what describes a character.
#pragma once

#include <scree/limits.h>
#include <scree/material.h>
#include <scree/movers.h>

#include <span>

namespace scree::physics {

struct DescRange {
    std::string_view name;
    double CharacterDesc::* field;
    double low;
    double high;
};
inline constexpr std::array<DescRange, 6> kDescRanges{{{"height", &CharacterDesc::height, 2, 64},
                                                       {"radius", &CharacterDesc::radius, 0.5, 16},
                                                       {"speed", &CharacterDesc::speed, 0, 120},
                                                       {"step", &CharacterDesc::step, 0, 32},
                                                       {"jump", &CharacterDesc::jump, 0, 64},
                                                       {"drop", &CharacterDesc::drop, 0, kMaxSide}}};

/// With each number in its range, and a step of at most half its height.
[[nodiscard]] CharacterDesc within_limits(CharacterDesc desc);

// These name the first thing that is wrong.
Result<> check_desc(const CharacterDesc& desc, const MaterialTable& materials);
Result<> check_character(const Character& character, const MaterialTable& materials);
Result<> check_place(Vec3 point, std::string_view what);
Result<> check_path(std::span<const PathPoint> path);

}  // namespace scree::physics
