// A TIFF picture as a heightmap, with the scale that its GeoTIFF and GDAL tags give (OGC GeoTIFF 1.1).
#include <numbers>

#include "core/number_text.h"
#include "core/try.h"
#include "formats/image/heightmap.h"
#include "formats/optional/scan/tiff_file.h"

namespace scree::io {
namespace {

constexpr uint32_t kPixelScaleTag = 33550;
constexpr uint32_t kTiePointTag = 33922;
constexpr uint32_t kTransformationTag = 34264;
constexpr uint32_t kKeyDirectoryTag = 34735;
constexpr uint32_t kGdalMetadataTag = 42112;

constexpr int kModelTypeKey = 1024;
constexpr int kGeographicModel = 2;
constexpr int kLinearUnitKey = 3076;
constexpr int kVerticalUnitKey = 4099;

/// The directory is rows of four numbers after a first one: a key, 0 if its value is the fourth, a count and
/// that value.
std::optional<int> geo_key(const std::vector<double>& directory, int key) {
    for (size_t row = 4; row + 3 < directory.size(); row += 4) {
        if (directory[row] == key && directory[row + 1] == 0)
            return static_cast<int>(std::clamp<double>(directory[row + 3], 0, UINT16_MAX));
    }
    return std::nullopt;
}

/// Of EPSG's foot and US survey foot; any other code is taken for the meter.
double meters_in_epsg_unit(std::optional<int> code) { return code == 9002 || code == 9003 ? 0.3048 : 1; }

/// The width and depth of a pixel on the ground, in the unit of the heights. None if the tags do not give
/// them.
std::optional<std::array<double, 2>> ground_pixel_size(const TiffFile& file, int32_t rows) {
    constexpr double kMetersPerDegree = 111'200;
    const std::vector<double> scale = file.numbers(kPixelScaleTag);
    const std::vector<double> tie = file.numbers(kTiePointTag);
    const std::vector<double> matrix = file.numbers(kTransformationTag);
    const std::vector<double> keys = file.numbers(kKeyDirectoryTag);
    if (scale.size() < 2 && matrix.size() < 16) return std::nullopt;
    const bool scaled = scale.size() >= 2;
    double x = scaled ? std::abs(scale[0]) : std::hypot(matrix[0], matrix[4]);
    double y = scaled ? std::abs(scale[1]) : std::hypot(matrix[1], matrix[5]);
    const std::optional<int> model = geo_key(keys, kModelTypeKey);
    const std::optional<int> ground_unit = geo_key(keys, kLinearUnitKey);
    double meters = meters_in_epsg_unit(ground_unit);
    if (model ? model == kGeographicModel : y < 0.01) {
        const double north = scaled ? (tie.size() >= 6 ? tie[4] + tie[1] * y : 0) : matrix[7];
        x *= std::cos((north - y * rows / 2) * std::numbers::pi / 180);
        meters = kMetersPerDegree;
    }
    const std::optional<int> height_unit = geo_key(keys, kVerticalUnitKey);
    const double unit = meters / meters_in_epsg_unit(height_unit ? height_unit : ground_unit);
    if (!std::isnormal(x * y * unit)) return std::nullopt;
    return std::array{std::abs(x) * unit, y * unit};
}

/// What GDAL multiplies the stored heights by, as in <Item name="SCALE" role="scale">0.1</Item>.
double gdal_scale(const TiffFile& file) {
    const std::string text = file.text(kGdalMetadataTag);
    const size_t at = text.find('>', text.find(R"(role="scale")"));
    double scale = 1;
    std::string_view rest = at != std::string::npos ? std::string_view(text).substr(at + 1) : "";
    take_number(rest, scale);
    return std::isnormal(scale) ? std::abs(scale) : 1;
}

}  // namespace

bool is_tiff_heightmap(const std::filesystem::path& path) {
    Result<TiffFile> file = TiffFile::open({path});
    if (!file) return false;
    const std::string text = file->description();
    // These may have more slices than pages.
    if (text.starts_with("ImageJ=") || text.find("<OME") != std::string::npos ||
        text.find(R"("truncated")") != std::string::npos) {
        return false;
    }
    const Result<std::vector<uint64_t>> pages = file->list_pages();
    return pages && pages->size() == 1;
}

Result<Heightmap> read_tiff_heightmap(const std::filesystem::path& path) {
    SCREE_ASSIGN(TiffFile file, TiffFile::open({path}));
    SCREE_ASSIGN(const Slice page, file.read_page());
    Scan scan{{page.width, page.height, 1}};
    SCREE_ASSIGN(scan.samples, decode_samples(page.samples, scan.dims, page.type));
    const std::optional<double> no_data = file.no_data();
    const std::optional<double> black = file.black_if_inverted();
    convert_to_floats(scan, [&](double sample, size_t) {
        if (sample == no_data) return double{NAN};
        return black ? *black - sample : sample;
    });
    Heightmap map{page.width, page.height, std::get<std::vector<float>>(std::move(scan.samples))};
    if (const auto size = ground_pixel_size(file, page.height)) {
        const double scale = gdal_scale(file);
        SCREE_TRY(make_pixels_square(map, (*size)[0] / scale, (*size)[1] / scale));
    }
    if (page.type.kind == SampleType::Kind::kUnsigned && page.type.bytes <= 2)
        map.white = page.type.bytes == 1 ? UINT8_MAX : UINT16_MAX;
    return map;
}

}  // namespace scree::io
