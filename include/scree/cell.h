// Module: core
#pragma once

#include <bitset>
#include <cstdint>
#include <initializer_list>

namespace scree {

using MaterialId = uint8_t;

inline constexpr MaterialId kAir = 0;
inline constexpr MaterialId kStone = 1;
inline constexpr MaterialId kWater = 2;
inline constexpr MaterialId kLava = 3;
inline constexpr MaterialId kSand = 4;
inline constexpr MaterialId kSoil = 5;
inline constexpr MaterialId kGrass = 6;
inline constexpr MaterialId kWood = 7;
inline constexpr MaterialId kLeaves = 8;
inline constexpr MaterialId kLamp = 9;
inline constexpr MaterialId kGlass = 10;
inline constexpr MaterialId kMetal = 11;
inline constexpr MaterialId kIce = 12;
inline constexpr MaterialId kGravel = 13;
inline constexpr MaterialId kSnow = 14;
inline constexpr MaterialId kAsh = 15;
inline constexpr MaterialId kGunpowder = 16;
inline constexpr MaterialId kOil = 17;
inline constexpr MaterialId kAcid = 18;
inline constexpr MaterialId kSteam = 19;
inline constexpr MaterialId kSmoke = 20;
inline constexpr MaterialId kFire = 21;
inline constexpr MaterialId kBurningWood = 22;
inline constexpr MaterialId kBurningLeaves = 23;
inline constexpr MaterialId kBurningOil = 24;
inline constexpr MaterialId kBurningGunpowder = 25;
inline constexpr MaterialId kBurningGrass = 26;
inline constexpr MaterialId kEmbers = 27;

/// Ids in this range belong to games; no built-in material will ever take one.
inline constexpr MaterialId kFirstGameMaterial = 64;
inline constexpr MaterialId kLastGameMaterial = 254;
inline constexpr int kMaterialIdCount = 256;

/// The materials that an edit may touch, or that a ray may hit.
class MaterialSet {
public:
    MaterialSet() = default;
    MaterialSet(std::initializer_list<MaterialId> ids) {
        for (const MaterialId id : ids) add(id);
    }
    [[nodiscard]] static MaterialSet all() { return ~MaterialSet(); }

    void add(MaterialId id) { bits_.set(id); }
    void remove(MaterialId id) { bits_.reset(id); }
    [[nodiscard]] bool contains(MaterialId id) const { return bits_.test(id); }
    [[nodiscard]] MaterialSet operator~() const {
        MaterialSet others;
        others.bits_ = ~bits_;
        return others;
    }
    friend bool operator==(const MaterialSet&, const MaterialSet&) = default;

private:
    std::bitset<kMaterialIdCount> bits_;
};

/// An sRGB color.
struct Rgb {
    uint8_t r = 0;
    uint8_t g = 0;
    uint8_t b = 0;

    friend constexpr bool operator==(const Rgb&, const Rgb&) = default;
};

/// How a surface looks: an entry of a palette, or a material's own appearance.
struct Look {
    Rgb color;
    float roughness = 1;     ///< 0 is polished, 1 is matte.
    float metal = 0;         ///< 0 to 1.
    float transparency = 0;  ///< 0 to 1.
    float emission = 0;      ///< Light given off, as a multiple of `color`; 1 is as bright as in sunlight.
    /// Drawn as a participating medium, as a gas is: it has no surface, and each cell passes `transparency`
    /// of the light.
    bool cloud = false;
    /// Its index in the palette of the .vox file that it came from, which write_vox keeps; or 0.
    uint8_t vox_index = 0;
    uint8_t vox_place = 0;  ///< Where that file's editor shows it, from 0, which write_vox keeps too.

    /// Whether the two look alike, whatever file they came from.
    friend constexpr bool operator==(const Look& a, const Look& b) {
        return a.color == b.color && a.roughness == b.roughness && a.metal == b.metal &&
               a.transparency == b.transparency && a.emission == b.emission && a.cloud == b.cloud;
    }
};

/// A cell's color is 0 for its material's own, 1 to kMaxPaletteSize for the palette entry `color - 1`,
/// or kDirectColor plus five bits each of red (highest), green and blue.
inline constexpr uint16_t kMaxPaletteSize = 0x7fff;
inline constexpr uint16_t kDirectColor = 0x8000;

/// One cell, in its GPU layout. Air has no color and no state.
struct Cell {
    uint32_t bits = 0;  ///< From the lowest: material 8, color 16, state 8.

    [[nodiscard]] static constexpr Cell of(MaterialId material, uint16_t color = 0, uint8_t state = 0) {
        return {material == kAir ? 0U : material | uint32_t{color} << 8 | uint32_t{state} << 24};
    }
    [[nodiscard]] constexpr MaterialId material() const { return static_cast<MaterialId>(bits); }
    [[nodiscard]] constexpr uint16_t color() const { return static_cast<uint16_t>(bits >> 8); }
    [[nodiscard]] constexpr uint8_t state() const { return static_cast<uint8_t>(bits >> 24); }
    friend constexpr bool operator==(const Cell&, const Cell&) = default;
};

}  // namespace scree
