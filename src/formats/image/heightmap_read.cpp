// Heightmaps from pictures, EXR files and bare samples.
#include <scree/limits.h>
#include <tinyexr.h>

#include <bit>
#include <cstdlib>

#include "core/text.h"
#include "core/try.h"
#include "formats/image/heightmap.h"
#include "formats/scan/samples.h"

namespace scree::io {
namespace {

/// Terrain programs write floats from 0 to 1, and surveys write meters.
std::optional<double> white_of_floats(const std::vector<float>& values) {
    const auto is_outside = [](float value) { return std::isfinite(value) && (value < 0 || value > 1); };
    return std::ranges::any_of(values, is_outside) ? std::nullopt : std::optional(1.0);
}

/// How much neighbors differ. Ground that is read in the wrong byte order is noise.
double roughness_of(const std::vector<float>& values) {
    double sum = 0;
    for (size_t i = 1; i < values.size(); ++i) sum += std::abs(values[i] - values[i - 1]);
    return sum;
}

/// Surveys mark a void in 16 bits with 65535. It is one if all else is far below it.
void drop_saturated_voids(std::vector<float>& values) {
    const auto is_high = [](float value) { return value > UINT16_MAX / 4.0F && value < UINT16_MAX; };
    const auto low =
        std::ranges::find_if(values, [](float value) { return value > 0 && value < UINT16_MAX; });
    const auto differs = [&](float value) { return value > 0 && value < UINT16_MAX && value != *low; };
    // A drawing in black, white and one gray is no survey.
    if (low == values.end() || std::ranges::any_of(values, is_high) || std::ranges::none_of(values, differs))
        return;
    std::ranges::replace(values, float{UINT16_MAX}, NAN);
}

/// Heights in meters, some below 0 or marked -32768, leave the middle of the unsigned range empty.
void read_as_signed(Heightmap& map) {
    const auto is_implausible = [](float value) {
        return (value > 12'000 && value < 32'768) || (value > 32'769 && value < 53'536);
    };
    const auto is_negative = [](float value) { return value >= 32'768; };
    const auto is_low = [](float value) { return value > 0 && value <= 12'000; };
    if (std::ranges::any_of(map.values, is_implausible) || std::ranges::none_of(map.values, is_negative) ||
        std::ranges::none_of(map.values, is_low))
        return;
    for (float& value : map.values) value -= is_negative(value) ? 65'536.0F : 0.0F;
    map.white.reset();
}

Result<std::vector<float>> floats_in(std::string_view bytes, Int3 dims, SampleType type) {
    Scan scan{dims};
    SCREE_ASSIGN(scan.samples, decode_samples(bytes, dims, type));
    convert_to_floats(scan, [](auto sample, size_t) { return sample; });
    return std::get<std::vector<float>>(std::move(scan.samples));
}

Error exr_error(const char* text) {
    const std::string_view lines = text != nullptr ? text : "";
    const Error error =
        fail("the EXR file is cut off, damaged or not supported: {:.200}", lines.substr(0, lines.find('\n')));
    FreeEXRErrorMessage(text);
    return error;
}

/// The number of an EXR file's channels, if its size is within the limits.
Result<int> exr_channels(const unsigned char* bytes, size_t size) {
    EXRVersion version;
    if (ParseEXRVersionFromMemory(&version, bytes, size) != TINYEXR_SUCCESS)
        return fail("this is not an EXR file");
    EXRHeader header;
    InitEXRHeader(&header);
    const std::unique_ptr<EXRHeader, decltype(&FreeEXRHeader)> owner(&header, FreeEXRHeader);
    const char* error = nullptr;
    if (ParseEXRHeaderFromMemory(&header, &version, bytes, size, &error) != TINYEXR_SUCCESS)
        return exr_error(error);
    const EXRBox2i& box = header.data_window;
    const uint64_t width = int64_t{box.max_x} - box.min_x + 1;
    const uint64_t height = int64_t{box.max_y} - box.min_y + 1;
    SCREE_TRY(check_picture_size(width, height));
    if (width * height * header.num_channels > 4 * kMaxPngPixels)
        return fail("it has too many channels for its size");
    return header.num_channels;
}

}  // namespace

Heightmap heightmap_of(const Raster& picture) {
    Heightmap map{picture.width, picture.height, std::vector<float>(picture.pixel_count()), picture.white()};
    const size_t alpha = picture.channels - 1;
    bool gray_varies = false;
    bool partly_clear = false;
    bool all_clear = true;
    for (size_t i = 0; i < map.values.size(); ++i) {
        map.values[i] = static_cast<float>(picture.gray(i));
        gray_varies = gray_varies || map.values[i] != map.values[0];
        partly_clear =
            partly_clear || (picture.channels % 2 == 0 && picture.sample(i, alpha) % picture.white() != 0);
        all_clear = all_clear && picture.is_clear(i);
    }
    // Some programs keep the height in alpha, and some leave alpha at 0.
    for (size_t i = 0; i < map.values.size() && !all_clear; ++i) {
        if (partly_clear && !gray_varies) {
            map.values[i] = static_cast<float>(picture.sample(i, alpha));
        } else if (picture.is_clear(i)) {
            map.values[i] = NAN;
        }
    }
    if (picture.sample_bytes == 2) drop_saturated_voids(map.values);
    return map;
}

Result<Heightmap> read_exr_heightmap(const std::filesystem::path& path) {
    SCREE_ASSIGN(const std::string file, InputFile{path}.whole());
    const auto* bytes = reinterpret_cast<const unsigned char*>(file.data());
    SCREE_ASSIGN(const int channels, exr_channels(bytes, file.size()));
    Heightmap map;
    float* rgba = nullptr;
    const char* error = nullptr;
    if (LoadEXRFromMemory(&rgba, &map.width, &map.depth, bytes, file.size(), &error) != TINYEXR_SUCCESS)
        return exr_error(error);
    const std::unique_ptr<float, decltype(&std::free)> owner(rgba, std::free);
    map.values.resize(static_cast<size_t>(map.width) * map.depth);
    for (size_t i = 0; i < map.values.size(); ++i) {
        const float* pixel = &rgba[4 * i];
        // The height is in all three colors, or in one of them with the others at 0.
        const float value =
            std::ranges::max({pixel[0], pixel[1], pixel[2]}, {}, [](float v) { return std::abs(v); });
        map.values[i] = channels >= 4 && pixel[3] == 0 && value == 0 ? NAN : value;
    }
    map.white = white_of_floats(map.values);
    return map;
}

bool is_raw_heightmap(const std::filesystem::path& path) {
    const Result<uint64_t> size = input_size(path);
    if (!size || lower_case_extension(path) != ".raw") return false;
    const uint64_t side = std::llround(std::sqrt(static_cast<double>(*size) / 2));
    return 2 * side * side == *size && side > 32 && std::has_single_bit(side - 1);
}

Result<Heightmap> read_raw_heightmap(const std::filesystem::path& path, const PictureDesc& desc) {
    const bool floats = lower_case_extension(path) == ".r32";
    SampleType type = floats ? SampleType{SampleType::Kind::kFloat, 4} : SampleType{.bytes = 2};
    SCREE_ASSIGN(const uint64_t size, input_size(path));
    const double root = std::sqrt(static_cast<double>(size) / static_cast<double>(type.bytes));
    const auto side = static_cast<int32_t>(std::lround(root));
    const auto [width, depth] = desc.pixels.value_or(std::array{side, side});
    const Int3 dims{width, depth, 1};
    SCREE_TRY(check_size({{}, dims}));
    if (sample_count(dims) * type.bytes != size) {
        return fail(
            "its {} bytes are not {} of {}-bit heights; it is cut off, or needs --set dims=[WIDTH,DEPTH,1]",
            size, desc.pixels ? fmt::format("{} x {}", width, depth) : "a square", 8 * type.bytes);
    }
    SCREE_ASSIGN(const std::string bytes, read_start(path, size));
    Heightmap map{width, depth};
    SCREE_ASSIGN(map.values, floats_in(bytes, dims, type));
    map.white = floats ? white_of_floats(map.values) : UINT16_MAX;
    if (floats) return map;
    type.big_endian = true;
    SCREE_ASSIGN(std::vector<float> swapped, floats_in(bytes, dims, type));
    if (4 * roughness_of(swapped) < roughness_of(map.values)) map.values = std::move(swapped);
    drop_saturated_voids(map.values);
    read_as_signed(map);
    return map;
}

}  // namespace scree::io
