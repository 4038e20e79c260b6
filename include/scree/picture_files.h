// Module: formats
// Cells to and from pictures. As in files.h, each call waits for the disk, an output appears whole or not
// at all, and each error starts with the file's path.
//
// A slice strip is a column of square tiles, one for each layer, with the lowest at the bottom. In a tile, as
// in a heightmap, x runs right and z runs down. Pixels with an alpha of 0 are air.
#pragma once

#include <scree/material.h>
#include <scree/model.h>
#include <scree/result.h>

#include <array>
#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>
#include <vector>

namespace scree {

inline constexpr uint64_t kMaxPngRows = 1'000'000;
inline constexpr uint64_t kMaxPngPixels = uint64_t{1} << 29;

enum class PictureKind : uint8_t { kStrip, kHeightmap };

struct PictureDesc {
    /// By default a strip is a PNG that write_strip made, or one that has transparent pixels, has a height
    /// that is a multiple of its width, and does not look like gray heights.
    std::optional<PictureKind> kind;
    /// The cells under the high end of a heightmap's `range`. By default a GeoTIFF is true to scale, and any
    /// other gets a quarter of its longer side, from 32 to 255.
    std::optional<int32_t> height;
    /// The values that stand for no height and for `height`. By default black and white, or else the lowest
    /// and highest value: if the format has no white, or the ground would come out flat.
    std::optional<std::array<double, 2>> range;
    std::optional<std::array<int32_t, 2>>
        pixels;  ///< The width and depth of a raw heightmap that is not square.
};

struct PictureFile {
    Model model;  ///< Of kStone, from (0, 0, 0), as wide as the picture. A strip's cells have its colors.
    std::vector<std::string> warnings;  ///< For the user, a line each.
};

/// Whether read_picture would take `path`, by its name or its header. A TIFF stack is a scan, not a picture.
[[nodiscard]] bool is_picture_file(const std::filesystem::path& path);

/// Reads a slice strip, or a heightmap as PNG, JPEG, BMP, TIFF, GeoTIFF, EXR, .r16 or .r32. JPEG, BMP and
/// TIFF need a build with SCREE_HEAVY_FORMATS.
[[nodiscard]] Result<PictureFile> read_picture(const std::filesystem::path& path,
                                               const PictureDesc& desc = {});

/// Whether a slice strip can hold a box of this size.
Result<> check_strip_size(const Box& box);

/// Writes the cells in `box` as a slice strip, with air after them in x or z to make the tiles square. Cells
/// without a color of their own get that of their material.
Result<> write_strip(const std::filesystem::path& path, const Model& model, const Box& box,
                     const MaterialTable& materials);

}  // namespace scree
