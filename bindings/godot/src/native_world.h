#pragma once

#include <span>
#include <string>

#include "checked.h"
#include "variant.h"

namespace scree_godot {

/// A device with one world and its renderer. Lengths are in cells, materials are names, and a list of strings
/// is one string with a line for each. Every method waits for its result, and throws if it fails.
class NativeWorld {
public:
    /// Replaces the world. If that fails, there is none.
    Variant load(const std::string& input, const std::string& overrides, bool room_to_play);
    Variant save(const std::string& path);
    /// Returns {min, max, tick, warnings}, after moving an endless world's window toward `focus`.
    Variant update(Vector3 focus);
    /// Returns {tick, reactions, contacts, pieces, splashes, overflowed}, with the kinds that are asked for.
    Variant step(int64_t ticks, bool reactions, bool contacts, bool pieces, bool splashes);

    // These return {removed, placed}, each a count by material. A `color` is 0xRRGGBB, or -1 for the
    // material's own. Only the materials in `replace` change, or all if it is empty.
    Variant edit_sphere(Vector3 center, double radius, const std::string& material, int64_t color,
                        const std::string& replace);
    Variant edit_box(Vector3i min, Vector3i max, const std::string& material, int64_t color,
                     const std::string& replace);
    Variant explode(Vector3 center, double radius);

    /// Returns {distance, normal, cell, material, body}, or {} for a miss.
    Variant cast_ray(Vector3 origin, Vector3 direction, double max_distance, const std::string& ignore);
    Variant count_cells();

    /// Returns {min, max} for each region that may have changed since the last call.
    Variant take_changed_regions();
    /// See read_collider_tiles.
    Variant read_colliders(Vector3i first_tile, Vector3i last_tile, bool walls);

    /// Returns {width, height, colors, depths, nearest, farthest}. `extent` is the vertical field of view in
    /// degrees, or the height in cells if `orthographic`. A `sun` of zero is the scene's.
    Variant draw(int64_t width, int64_t height, Vector3 position, Vector3 forward, Vector3 up, double extent,
                 bool orthographic, int64_t quality, bool with_sky, Vector3 sun);

private:
    [[nodiscard]] ScreeWorldId world() const;
    [[nodiscard]] ScreeWorldInfo info() const;
    [[nodiscard]] ScreeMaterial find_material(const std::string& name) const;
    [[nodiscard]] ScreeMaterialSet find_materials(const std::string& names) const;
    [[nodiscard]] Variant material_name(ScreeMaterial material) const;
    [[nodiscard]] Variant by_material(std::span<const uint64_t> counts) const;
    [[nodiscard]] Variant edit_report(const Ticket& ticket) const;
    Variant edit(ScreeEditDesc desc, const std::string& material, int64_t color, const std::string& replace);
    Variant take_events();

    Owned<scree_device_destroy> device_;
    Owned<scree_world_destroy> world_;
    Owned<scree_renderer_destroy> renderer_;
    uint64_t changes_since_tick_ = 0;
};

}  // namespace scree_godot
