// Heightmaps in any format, and their cells. Errors and warnings give the cause alone: callers add the path.
#pragma once

#include <scree/picture_files.h>

#include "formats/image/raster.h"

namespace scree::io {

struct Heightmap {
    int32_t width = 0;
    int32_t depth = 0;
    std::vector<float> values;         ///< Top row first. NaN means "no data".
    std::optional<double> white;       ///< The full value of a picture.
    std::optional<double> pixel_size;  ///< On the ground, in the unit of the values.
};

Heightmap heightmap_of(const Raster& picture);
Result<Heightmap> read_exr_heightmap(const std::filesystem::path& path);

/// Whether a .raw file has the size of a square of 16-bit heights with a side of 2^n + 1, as Unity writes.
bool is_raw_heightmap(const std::filesystem::path& path);
/// Floats for .r32, or else unsigned 16-bit numbers.
Result<Heightmap> read_raw_heightmap(const std::filesystem::path& path, const PictureDesc& desc);

// These need SCREE_HEAVY_FORMATS.
/// Whether it has one page, and is not a stack from ImageJ or a microscope.
bool is_tiff_heightmap(const std::filesystem::path& path);
Result<Heightmap> read_tiff_heightmap(const std::filesystem::path& path);

/// Resamples a map whose pixels have this size on the ground to square ones of the same area, and sets
/// its `pixel_size`.
Result<> make_pixels_square(Heightmap& map, double pixel_width, double pixel_depth);

/// A column of stone for each value.
Result<Model> heightmap_model(Heightmap map, const PictureDesc& desc, std::vector<std::string>& warnings);

}  // namespace scree::io
