#include "sandbox/tools/brush.h"

#include <algorithm>
#include <array>

namespace scree::sandbox {
namespace {

MaterialSet with_phase(const MaterialTable& table, std::initializer_list<Phase> phases) {
    MaterialSet set;
    for (const Material& material : table.materials) {
        if (std::ranges::count(phases, material.phase) > 0) set.add(material.id);
    }
    return set;
}

Shape shape_around(Int3 center, int size, bool cube) {
    const Int3 low = center - Int3{1, 1, 1} * ((size - 1) / 2);
    const Box box{low, low + Int3{size, size, size}};
    if (cube) return box;
    return Sphere{box.center(), size / 2.0};
}

}  // namespace

void Brush::choose(const Material& chosen) {
    material = chosen.id;
    if (chosen.phase == Phase::kSolid) {
        if (tool != Tool::kThrow) tool = Tool::kBuild;
    } else if (tool != Tool::kSpring) {
        tool = Tool::kPour;
    }
}

void Brush::choose(Tool chosen, const MaterialTable& materials) {
    tool = chosen;
    const MaterialSet solids = with_phase(materials, {Phase::kSolid});
    if ((tool != Tool::kPour && tool != Tool::kSpring) || !solids.contains(material)) return;
    for (const Material* other : bar_materials(materials)) {
        if (solids.contains(other->id)) continue;
        material = other->id;
        return;
    }
}

void Brush::choose(const Look& entry) {
    color = entry.color;
    colored = true;
    // A plain color leaves the surface to the material, so that colored lava glows.
    swatch = entry == Look{entry.color, entry.roughness} ? std::nullopt : std::optional(entry);
}

void Brush::grow(int steps) {
    int& length = drawn_form() == Form::kBox ? depth : size;
    length = std::clamp(length + steps * (1 + length / 8), 1, kMaxBrushSize);
}

Shape Brush::shape(Int3 center) const { return shape_around(center, size, cube); }

Edit Brush::edit(Int3 center, const MaterialTable& materials) const {
    Edit change{.shape = shape_around(center, size, cube), .material = material};
    switch (tool) {
        case Tool::kPour:
            change.filter = {kAir};
            break;
        case Tool::kBuild:
            change.filter = with_phase(materials, {Phase::kLiquid, Phase::kGas});
            if (colored) change.color = color;
            break;
        case Tool::kDig:
            change.mode = EditMode::kErase;
            break;
        case Tool::kPaint:
            change.mode = EditMode::kPaint;
            change.color = color;
            break;
        default:
            break;
    }
    if (swatch && swatch->color == change.color) change.look = swatch;
    return change;
}

std::vector<Edit> Brush::ignitions(Int3 center, const MaterialTable& materials) const {
    std::vector<Edit> edits;
    for (const Material& fuel : materials.materials) {
        const Material* product =
            lights() && fuel.id != kAir ? materials.find(materials.ignited(fuel.id)) : nullptr;
        // Flames melt ice by themselves.
        if (product == nullptr || product->look.emission <= 0) continue;
        edits.push_back({.shape = shape(center), .material = product->id, .filter = {fuel.id}});
    }
    return edits;
}

Aim Brush::aim(const Ray& ray, const MaterialTable& materials) const {
    const MaterialSet ground = with_phase(materials, {Phase::kSolid, Phase::kPowder});
    // Smoke would keep a tool from what it is pointed at.
    const MaterialSet dense = ~with_phase(materials, {Phase::kGas});
    if (tool == Tool::kSpring) return {ray, dense, size / 2 + 2};
    if (tool == Tool::kDrain) return {ray, ground, 1};
    if (tool != Tool::kBuild) return {ray, dense};
    // A cube stands on the face that was hit; a ball sinks in, so that it holds on by more than one cell.
    return {ray, ground, cube ? (size + 1) / 2 : 1};
}

BrushPreview Brush::preview(const Aim& aim, int lift, const MaterialTable& materials) const {
    BrushPreview outline{aim, shape_around({0, lift, 0}, size, cube)};
    if (tool == Tool::kBlast) outline.shape = Sphere{{0.5, 0.5, 0.5}, blast_radius()};
    const Material* chosen = materials.find(material);
    if (chosen != nullptr && adds()) outline.color = chosen->look.color;
    if (tool == Tool::kPaint || (tool == Tool::kBuild && colored)) outline.color = color;
    return outline;
}

std::vector<const Material*> bar_materials(const MaterialTable& materials) {
    static constexpr std::array kFirst{kSand, kWater, kLava, kStone, kWood, kFire, kOil, kGunpowder, kAcid};
    std::vector<const Material*> bar;
    for (const Material& material : materials.materials) {
        const bool burning = material.id >= kBurningWood && material.id <= kEmbers;
        if (material.id != kAir && !burning) bar.push_back(&material);
    }
    std::ranges::stable_sort(bar, {}, [](const Material* one) { return std::ranges::find(kFirst, one->id); });
    return bar;
}

}  // namespace scree::sandbox
