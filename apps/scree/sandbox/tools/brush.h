#pragma once

#include <scree/renderer.h>
#include <scree/world.h>

#include <cstdint>
#include <optional>
#include <vector>

#include "sandbox/tools/geometry.h"

namespace scree::sandbox {

enum class Tool : uint8_t {
    kPour,
    kBuild,
    kDig,
    kPaint,
    kSoften,
    kSpring,
    kDrain,
    kRemove,
    kBlast,
    kThrow,
    kPick,
    kSelect
};

/// Which cells building, digging and painting reach.
enum class Form : uint8_t { kBrush, kBox, kLine, kFill };

inline constexpr int kMaxBrushSize = 64;

/// What the left mouse button does.
struct Brush {
    Tool tool = Tool::kPour;
    MaterialId material = kSand;
    Rgb color{214, 64, 56};  ///< Of paint, and of what is built if `colored`.
    /// The palette entry that `color` was taken from. It gives its glass, metal or glow while `color` is
    /// still its own.
    std::optional<Look> swatch;
    int size = 7;  ///< Across, in cells.
    bool cube = false;
    bool smooth = false;  ///< Building, digging and painting are for smooth terrain, not cells.
    bool copies = false;  ///< See throw_body.
    bool colored = false;
    Form form = Form::kBrush;
    int depth =
        1;  ///< Of a box, at least: out of the face where it starts for building, and otherwise into it.
    std::optional<Mirror> mirror;  ///< Building, digging and painting cells also act on its other side.

    /// Selects a material and a tool to match: loose materials are poured, unless the spring is selected, and
    /// solids are built with.
    void choose(const Material& chosen);
    /// Solids cannot be poured, so a pour or spring takes a loose material in the place of one.
    void choose(Tool chosen, const MaterialTable& materials);
    void choose(const Look& entry);
    /// Changes the size, or a box's depth, by steps that grow with it.
    void grow(int steps);

    /// Whether the tool acts once for each click, and not in strokes.
    [[nodiscard]] bool clicks() const { return tool >= Tool::kSpring && tool <= Tool::kThrow; }
    [[nodiscard]] bool has_forms() const {
        return tool == Tool::kBuild || tool == Tool::kDig || tool == Tool::kPaint;
    }
    [[nodiscard]] Form drawn_form() const { return has_forms() && !smooth ? form : Form::kBrush; }
    /// The distance between dabs that leaves no gaps.
    [[nodiscard]] int spacing() const { return std::max(size / 3, 1); }
    [[nodiscard]] bool sculpts() const { return tool == Tool::kSoften || (smooth && has_forms()); }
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

/// All but air and the burning forms of fuels, in the order of their number keys.
[[nodiscard]] std::vector<const Material*> bar_materials(const MaterialTable& materials);

}  // namespace scree::sandbox
