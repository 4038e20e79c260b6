#pragma once

#include <scree/renderer.h>
#include <scree/world.h>

#include <cstdint>
#include <vector>

namespace scree::sandbox {

enum class Tool : uint8_t { kPour, kBuild, kDig, kPaint, kSoften, kSpring, kDrain, kRemove, kBlast, kThrow };

inline constexpr int kMaxBrushSize = 64;

/// What the left mouse button does.
struct Brush {
    Tool tool = Tool::kPour;
    MaterialId material = kSand;
    Rgb color{214, 64, 56};  ///< Of paint.
    int size = 7;            ///< Across, in cells.
    bool cube = false;
    bool smooth = false;  ///< Building, digging and painting are for smooth terrain, not cells.
    bool copies = false;  ///< See throw_body.

    /// Selects a material and a tool to match: loose materials are poured, unless the spring is selected, and
    /// solids are built with.
    void choose(const Material& chosen);
    /// Solids cannot be poured, so a pour or spring takes a loose material in the place of one.
    void choose(Tool chosen, const MaterialTable& materials);
    /// By steps that grow with the size.
    void grow(int steps);

    /// Whether the tool acts once for each click, and not in strokes.
    [[nodiscard]] bool clicks() const { return tool >= Tool::kSpring; }
    [[nodiscard]] bool sculpts() const {
        return tool == Tool::kSoften || (smooth && tool != Tool::kPour && !clicks());
    }
    [[nodiscard]] bool adds() const {
        return tool == Tool::kPour || tool == Tool::kBuild || tool == Tool::kSpring;
    }
    [[nodiscard]] Shape shape(Int3 center) const;
    [[nodiscard]] double blast_radius() const { return size; }
    [[nodiscard]] bool lights() const { return tool == Tool::kPour && material == kFire; }
    /// How far above the ground a pour starts. Flames start on it.
    [[nodiscard]] int pour_height() const { return lights() ? 1 : size / 2 + 10; }
    /// The change of a stroke, around the cell `center`.
    [[nodiscard]] Edit edit(Int3 center, const MaterialTable& materials) const;
    /// What a stroke of fire does beside that: it lights each fuel that it touches.
    [[nodiscard]] std::vector<Edit> ignitions(Int3 center, const MaterialTable& materials) const;
    /// Where the first touch of a stroke lands.
    [[nodiscard]] Aim aim(const Ray& ray, const MaterialTable& materials) const;
    [[nodiscard]] BrushPreview preview(const Aim& aim, int lift, const MaterialTable& materials) const;
};

/// All but air and the burning forms of fuels, in the order of the material bar.
[[nodiscard]] std::vector<const Material*> bar_materials(const MaterialTable& materials);

}  // namespace scree::sandbox
