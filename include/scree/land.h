// Module: core
// The valley generator's settings, and the words of its maps. Plain data; docs/valley.md explains them.
#pragma once

#include <scree/cell.h>

#include <scree/geometry.h>
#include <array>
#include <cstdint>
#include <optional>
#include <string_view>
#include <vector>

namespace scree {

enum class WorldShape : uint8_t { kContinents, kIsland, kArchipelago };
enum class Biome : uint8_t {
    kGrassland,
    kSavanna,
    kShrubland,
    kForest,
    kDesert,
    kTundra,
    kMountains,
    kCoast,
    kSea
};
enum class Moisture : uint8_t { kSeverelyDry, kModeratelyDry, kSlightlyDry, kModeratelyWet, kSeverelyWet };
enum class Drainage : uint8_t { kPoor, kImperfect, kModerate, kGood, kRapid, kExcessive };
enum class SoilKind : uint8_t {
    kRock,
    kClay,
    kLoam,
    kSilt,
    kSandy,
    kClayLoam,
    kSiltLoam,
    kSandyLoam,
    kSandyClay
};
enum class GrassHeight : uint8_t { kSurface, kShort, kMedium, kLong };
enum class GrassHealth : uint8_t { kLight, kPale, kLime, kWilted, kDried, kFlooded, kParched };
enum class GrassDensity : uint8_t { kSparse, kRegular, kDense };

// Their names in scenes, saves and maps.
template <size_t Count>
using NameList = std::array<std::string_view, Count>;
inline constexpr NameList<3> kWorldShapeNames{"continents", "island", "archipelago"};
inline constexpr NameList<9> kBiomeNames{"grassland", "savanna",   "shrubland", "forest", "desert",
                                         "tundra",    "mountains", "coast",     "sea"};
inline constexpr NameList<5> kMoistureNames{"severely-dry", "moderately-dry", "slightly-dry",
                                            "moderately-wet", "severely-wet"};
inline constexpr NameList<6> kDrainageNames{"poor", "imperfect", "moderate", "good", "rapid", "excessive"};
inline constexpr NameList<9> kSoilNames{"rock",      "clay",      "loam",       "silt",      "sand",
                                        "clay-loam", "silt-loam", "sandy-loam", "sandy-clay"};
inline constexpr NameList<4> kGrassHeightNames{"surface", "short", "medium", "long"};
inline constexpr NameList<7> kGrassHealthNames{"light", "pale",    "lime",   "wilted",
                                               "dried", "flooded", "parched"};
inline constexpr NameList<3> kGrassDensityNames{"sparse", "regular", "dense"};

struct GrassKind {
    GrassHeight height = GrassHeight::kMedium;
    GrassHealth health = GrassHealth::kLight;
    GrassDensity density = GrassDensity::kDense;

    friend constexpr bool operator==(const GrassKind&, const GrassKind&) = default;
};

/// What grows under one set of conditions.
struct GrassRule {
    Biome biome = Biome::kGrassland;
    Moisture moisture = Moisture::kModeratelyWet;
    Drainage drainage = Drainage::kGood;
    std::vector<GrassKind> kinds;  ///< Each is as likely as the next. None leaves the soil bare.
};
inline constexpr size_t kMaxGrassKinds = 64;  ///< In one rule.

/// Land without end, seeded by the world. The sea's surface is at y = 0.
struct Valley {
    WorldShape shape = WorldShape::kContinents;
    std::vector<GrassRule> grass;  ///< Each replaces the built-in rule for its conditions.
    MaterialSet filter = MaterialSet::all();
};

/// What the generator makes of one column of cells.
struct MapPoint {
    int32_t height = 0;            ///< Of its top ground cell.
    std::optional<int32_t> water;  ///< The level of the water's surface, which is above its top cell.
    Biome biome = Biome::kSea;
    Moisture moisture = Moisture::kSeverelyDry;
    Drainage drainage = Drainage::kPoor;
    SoilKind soil = SoilKind::kRock;
    bool settlement = false;  ///< It is flat and watered enough for a town.
    std::optional<GrassKind> grass;
};

inline constexpr int kBladeTileEdge = 32;  ///< In blade voxels, which are a quarter of a cell wide.

/// A tile of blades. It repeats, so its sides should match.
struct BladeModel {
    GrassHeight height = GrassHeight::kMedium;
    /// kBladeTileEdge² columns, x fastest. Each has a bit for each of its voxels, from the root up.
    std::vector<uint32_t> columns;

    friend bool operator==(const BladeModel&, const BladeModel&) = default;
};

/// How blades are drawn.
struct Blades {
    double wind = 1;                 ///< From 0, still, to 3.
    std::vector<BladeModel> models;  ///< Those of a height replace the generated ones. At most 16 of each.
};

/// Where something has pressed on the grass.
struct Footprint {
    Vec3 center;
    double radius = 2;
    double age = 0;  ///< In seconds. Grass has recovered after kRecoverySeconds.
};
inline constexpr double kRecoverySeconds = 2.4;
inline constexpr size_t kMaxFootprints = 4096;

}  // namespace scree
