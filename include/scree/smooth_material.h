// Module: formats
#pragma once

#include <scree/cell.h>
#include <scree/image.h>
#include <scree/result.h>

#include <cstdint>
#include <filesystem>
#include <memory>
#include <optional>

namespace scree {

inline constexpr int kMaxTerrainTextureSide = 8192;

/// The textures that Scree generates, each in its material's color.
enum class Pattern : uint8_t { kPlain, kRock, kEarth, kRipples, kTurf, kBricks };

/// The smooth-terrain properties of one of a world's materials. Its name and look come from the world.
struct SmoothMaterial {
    MaterialId material = kStone;
    bool hard = false;                         ///< No brush changes what has been built of it.
    std::optional<Pattern> pattern;            ///< None picks one that suits the material.
    std::shared_ptr<const ByteImage> texture;  ///< RGB. If set, it replaces the pattern and the color.
    double texture_size = 32;                  ///< The texture's width, in cells.
};

/// Reads any PNG file as RGB. An error starts with the path.
[[nodiscard]] Result<std::shared_ptr<const ByteImage>> read_texture(const std::filesystem::path& path);

}  // namespace scree
