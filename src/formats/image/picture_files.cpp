#include <scree/limits.h>
#include <scree/picture_files.h>

#include <set>
#include <unordered_map>

#include "core/for_each.h"
#include "core/srgb.h"
#include "core/text.h"
#include "formats/image/heightmap.h"
#include "formats/image/paint_brick.h"
#include "formats/image/png_encoder.h"
#include "formats/looks.h"
#include "platform/about.h"

namespace scree {
namespace {

using io::paint_brick;
using io::Raster;

/// Marks the strips that Scree writes, so that one with no air is not taken for a heightmap.
constexpr std::string_view kStripDescription = "A slice strip of voxels";

/// The pixel of a cell, in a strip of `layers` tiles that are `side` wide.
size_t strip_pixel(Int3 cell, size_t side, int32_t layers) {
    return ((layers - 1 - cell.y) * side + cell.z) * side + cell.x;
}

Result<Model> strip_model(const Raster& picture, std::vector<std::string>& warnings) {
    if (picture.height % picture.width != 0) {
        return fail("a slice strip's height is a multiple of its width, but this picture has {} x {} pixels",
                    picture.width, picture.height);
    }
    const int32_t layers = picture.height / picture.width;
    Model model;
    SCREE_ASSIGN(model.cells, CellGrid::create({{}, {picture.width, layers, picture.width}}));
    // Half of a world's palette is left for what else it holds.
    constexpr size_t kMaxExactColors = kMaxPaletteSize / 2;
    std::unordered_map<uint32_t, uint16_t> colors;
    bool rounded = false;
    const auto cell_at = [&](Int3 cell) {
        const size_t pixel = strip_pixel(cell, picture.width, layers);
        if (picture.is_clear(pixel)) return Cell{};
        const auto channel = [&](size_t index) {
            const uint32_t value = picture.sample(pixel, picture.channels < 3 ? 0 : index);
            return static_cast<uint8_t>(picture.sample_bytes == 1 ? value : (value + 128) / 257);
        };
        const Rgb rgb{channel(0), channel(1), channel(2)};
        const uint32_t key = rgb.r << 16 | rgb.g << 8 | rgb.b;
        if (const auto known = colors.find(key); known != colors.end())
            return Cell::of(kStone, known->second);
        if (colors.size() == kMaxExactColors) {
            rounded = true;
            return Cell::of(kStone, direct_color_of(rgb));
        }
        model.palette.push_back({rgb});
        return Cell::of(kStone, colors[key] = static_cast<uint16_t>(model.palette.size()));
    };
    for_each_in(bricks_of(model.cells.box()), [&](Int3 brick) { paint_brick(model.cells, brick, cell_at); });
    if (rounded)
        warnings.push_back(
            fmt::format("it has over {} colors; the others are rounded to 15 bits", kMaxExactColors));
    return model;
}

/// Whether the pixels that show are all gray, in more shades than a flat drawing would have.
bool looks_like_heights(const Raster& picture) {
    constexpr size_t kMinShades = 3;
    std::set<uint32_t> shades;
    for (size_t i = 0; i < picture.pixel_count(); ++i) {
        if (picture.is_clear(i)) continue;
        if (picture.channels == 4 &&
            (picture.sample(i, 0) != picture.sample(i, 1) || picture.sample(i, 0) != picture.sample(i, 2)))
            return false;
        if (shades.size() < kMinShades)
            shades.insert(picture.sample(i, 0) << 16 | picture.sample(i, picture.channels - 1));
    }
    return shades.size() == kMinShades;
}

PictureKind guess_picture_kind(const Raster& picture, const PictureDesc& desc,
                               std::vector<std::string>& warnings) {
    constexpr int32_t kMinLayers = 4;
    if (picture.height % picture.width != 0) return PictureKind::kHeightmap;
    if (picture.description == kStripDescription) return PictureKind::kStrip;
    size_t clear = 0;
    bool transparent = false;
    for (size_t i = 0; picture.channels % 2 == 0 && i < picture.pixel_count(); ++i) {
        clear += picture.is_clear(i) ? 1 : 0;
        transparent = transparent || picture.sample(i, picture.channels - 1) < picture.white();
    }
    const bool tall = picture.height >= kMinLayers * picture.width;
    if (tall && !transparent) {
        warnings.emplace_back(
            "it has no transparent pixel, so it is read as a heightmap; --set as=strip reads it as a slice "
            "strip");
    }
    if (tall || !transparent) return transparent ? PictureKind::kStrip : PictureKind::kHeightmap;
    // A few layers with some air, or a map with some sea: only their colors tell them apart.
    const bool is_map = desc.height || desc.range || clear == 0 || looks_like_heights(picture) ||
                        (clear == picture.pixel_count() && picture.height == picture.width);
    if (is_map && clear > 0) {
        warnings.emplace_back("it is read as a heightmap; --set as=strip reads it as a slice strip");
    } else if (!is_map && picture.height == picture.width) {
        warnings.emplace_back(
            "it is read as a slice strip of one layer; --set as=heightmap reads it as a heightmap");
    }
    return is_map ? PictureKind::kHeightmap : PictureKind::kStrip;
}

bool is_tiff_name(const std::string& extension) {
    return extension == ".tif" || extension == ".tiff" || extension == ".btf";
}
bool is_bare_name(const std::string& extension) {
    return extension == ".r16" || extension == ".r32" || extension == ".raw";
}

Result<Model> raster_model(const std::filesystem::path& path, const PictureDesc& desc,
                           std::vector<std::string>& warnings) {
    SCREE_ASSIGN(const Raster picture, Raster::read({path}));
    if ((desc.kind ? *desc.kind : guess_picture_kind(picture, desc, warnings)) == PictureKind::kHeightmap)
        return io::heightmap_model(io::heightmap_of(picture), desc, warnings);
    if (desc.height || desc.range) {
        return fail("'{}' does not apply to a slice strip; --set as=heightmap reads it as a heightmap",
                    desc.height ? "height" : "range");
    }
    return strip_model(picture, warnings);
}

Result<Model> picture_model(const std::filesystem::path& path, const PictureDesc& desc,
                            std::vector<std::string>& warnings) {
    const std::string extension = lower_case_extension(path);
    if (desc.pixels && !is_bare_name(extension))
        return fail("'dims' applies only to a heightmap with no header");
    if (!is_tiff_name(extension) && !is_bare_name(extension) && extension != ".exr")
        return raster_model(path, desc, warnings);
    if (desc.kind == PictureKind::kStrip) return fail("a slice strip must be a PNG file");
    Result<io::Heightmap> map = is_tiff_name(extension) ? io::read_tiff_heightmap(path)
                                : extension == ".exr"   ? io::read_exr_heightmap(path)
                                                        : io::read_raw_heightmap(path, desc);
    SCREE_TRY(map);
    if (!desc.kind && !map->pixel_size && (is_tiff_name(extension) || extension == ".raw")) {
        warnings.emplace_back(
            extension == ".raw"
                ? "it is read as a heightmap; for a scan, set 'dims'"
                : "one picture is read as a heightmap; for a scan, give the folder of its slices");
    }
    return io::heightmap_model(std::move(*map), desc, warnings);
}

}  // namespace

bool is_picture_file(const std::filesystem::path& path) {
    const std::string extension = lower_case_extension(path);
    if (is_tiff_name(extension)) return io::is_tiff_heightmap(path);
    if (extension == ".raw") return io::is_raw_heightmap(path);
    return std::ranges::count(std::array{".png", ".jpg", ".jpeg", ".bmp", ".exr", ".r16", ".r32"},
                              extension) > 0;
}

Result<PictureFile> read_picture(const std::filesystem::path& path, const PictureDesc& desc) {
    return io::about(path, [&]() -> Result<PictureFile> {
        PictureFile file;
        SCREE_ASSIGN(file.model, picture_model(path, desc, file.warnings));
        for (std::string& warning : file.warnings) warning = fmt::format("{}: {}", path.string(), warning);
        return file;
    });
}

Result<> check_strip_size(const Box& box) {
    SCREE_TRY(check_size(box));
    const uint64_t side = std::max(box.size().x, box.size().z);
    return io::check_picture_size(side, side * box.size().y);
}

Result<> write_strip(const std::filesystem::path& path, const Model& model, const Box& box,
                     const MaterialTable& materials) {
    const auto draw = [&]() -> Result<ByteImage> {
        SCREE_TRY(check_strip_size(box));
        const Int3 size = box.size();
        const int32_t side = std::max(size.x, size.z);
        ByteImage image{side, side * size.y, 4};
        image.values.resize(size_t{4} * image.width * image.height);
        Cell last;
        Result<Look> look = Look{};
        for_each_in(intersect(box, model.cells.box()), [&](Int3 at) {
            const Cell cell = model.cells.at(at);
            if (cell.material() == kAir) return;
            if (look && cell != last) look = io::look_of(last = cell, model, materials);
            if (!look) return;
            std::ranges::copy(std::array<uint8_t, 4>{look->color.r, look->color.g, look->color.b, UINT8_MAX},
                              &image.values[4 * strip_pixel(at - box.min, side, size.y)]);
        });
        SCREE_TRY(look);
        return image;
    };
    return io::about(path, [&]() -> Result<> {
        SCREE_ASSIGN(const ByteImage image, draw());
        SCREE_ASSIGN(const std::vector<std::byte> bytes, io::encode_png(image, kStripDescription));
        return io::write_file(path, bytes);
    });
}

}  // namespace scree
