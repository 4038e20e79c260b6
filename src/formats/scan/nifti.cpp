// NIfTI 1 and 2, as one file or as a .hdr and .img pair, and Analyze 7.5, whose header NIfTI 1 extends.
#include <array>
#include <bit>

#include "core/text.h"
#include "core/try.h"
#include "formats/gzip.h"
#include "formats/scan/scan_readers.h"
#include "formats/scan/units.h"
#include "platform/about.h"

namespace scree::io {
namespace {

namespace fs = std::filesystem;
using SampleKind = SampleType::Kind;

constexpr int32_t kHeader1Bytes = 348;
constexpr int32_t kHeader2Bytes = 540;

struct Header {
    bool big_endian = false;
    bool analyze = false;  ///< It has no placement.
    bool paired = false;   ///< The samples are in another file.
    std::array<int64_t, 8> dim{};
    int datatype = 0;
    std::array<double, 8> pixdim{};
    double offset = 0;
    std::array<double, 2> scale{};  ///< Slope and intercept.
    int units = 0;
    int intent = 0;
    std::string analyze_unit;
    std::array<int, 2> codes{};      ///< Of the qform and the sform.
    std::array<double, 6> qform{};   ///< A quaternion's b, c and d, and the origin.
    std::array<double, 12> sform{};  ///< Three rows.
};

/// Takes numbers of either byte order from a header.
struct Fields {
    std::string_view bytes;
    bool big_endian = false;

    template <class Stored>
    [[nodiscard]] Stored at(size_t offset) const {
        std::array<char, sizeof(Stored)> stored{};
        bytes.copy(stored.data(), stored.size(), offset);
        if (big_endian) std::ranges::reverse(stored);
        return std::bit_cast<Stored>(stored);
    }

    template <class Stored, class T, size_t Count>
    void fill(std::array<T, Count>& values, size_t offset) const {
        for (size_t i = 0; i < Count; ++i) values[i] = at<Stored>(offset + i * sizeof(Stored));
    }
};

Header parse_version_1(const Fields& fields) {
    const std::string_view magic = fields.bytes.substr(344, 3);
    Header header{.analyze = magic != "n+1" && magic != "ni1",
                  .paired = magic != "n+1",
                  .datatype = fields.at<int16_t>(70),
                  .offset = fields.at<float>(108),
                  .units = fields.at<uint8_t>(123),
                  .intent = fields.at<int16_t>(68)};
    const std::string_view unit = fields.bytes.substr(56, 4);
    if (header.analyze) header.analyze_unit = unit.substr(0, unit.find('\0'));
    fields.fill<int16_t>(header.dim, 40);
    fields.fill<float>(header.pixdim, 76);
    fields.fill<float>(header.scale, 112);
    if (!header.analyze) fields.fill<int16_t>(header.codes, 252);
    fields.fill<float>(header.qform, 256);
    fields.fill<float>(header.sform, 280);
    if (!header.paired) header.offset = std::max(header.offset, kHeader1Bytes + 4.0);
    return header;
}

Header parse_version_2(const Fields& fields) {
    Header header{.paired = fields.bytes.substr(4, 3) != "n+2",
                  .datatype = fields.at<int16_t>(12),
                  .offset = static_cast<double>(fields.at<int64_t>(168)),
                  .units = fields.at<int32_t>(500),
                  .intent = fields.at<int32_t>(504)};
    fields.fill<int64_t>(header.dim, 16);
    fields.fill<double>(header.pixdim, 104);
    fields.fill<double>(header.scale, 176);
    fields.fill<int32_t>(header.codes, 344);
    fields.fill<double>(header.qform, 352);
    fields.fill<double>(header.sform, 400);
    if (!header.paired) header.offset = std::max(header.offset, kHeader2Bytes + 4.0);
    return header;
}

Result<Header> parse_header(std::string_view bytes) {
    for (const bool big_endian : {false, true}) {
        const Fields fields{bytes, big_endian};
        const auto size = fields.at<int32_t>(0);
        if (size != kHeader1Bytes && size != kHeader2Bytes) continue;
        if (std::ssize(bytes) < size) return fail("the file is cut off inside its header");
        Header header = size == kHeader1Bytes ? parse_version_1(fields) : parse_version_2(fields);
        header.big_endian = big_endian;
        const int64_t axes = header.dim[0];
        if (axes < 1 || axes > 7) return fail("its header is damaged: it gives {} axes", axes);
        std::fill(header.dim.begin() + axes + 1, header.dim.end(), 1);
        if (std::isnan(header.offset) || header.offset < 0 || header.offset > 0x1p53) {
            return fail("its header is damaged: it puts the samples at byte {}", header.offset);
        }
        return header;
    }
    return fail("this is not a NIfTI file");
}

Result<SampleType> type_of(const Header& header) {
    constexpr std::array<std::pair<int, SampleType>, 10> kTypes{{
        {2, {SampleKind::kUnsigned, 1}},
        {4, {SampleKind::kSigned, 2}},
        {8, {SampleKind::kSigned, 4}},
        {16, {SampleKind::kFloat, 4}},
        {64, {SampleKind::kFloat, 8}},
        {256, {SampleKind::kSigned, 1}},
        {512, {SampleKind::kUnsigned, 2}},
        {768, {SampleKind::kUnsigned, 4}},
        {1024, {SampleKind::kSigned, 8}},
        {1280, {SampleKind::kUnsigned, 8}},
    }};
    for (const auto& [code, type] : kTypes) {
        if (code == header.datatype) return SampleType{type.kind, type.bytes, header.big_endian};
    }
    return fail(
        "its samples have the NIfTI type {}; Scree reads integers and floats, not colors or complex "
        "numbers",
        header.datatype);
}

using Columns = std::array<Vec3, 4>;  ///< Three steps and the origin.

Columns from_qform(const Header& header, Vec3 spacing) {
    const std::array<double, 6>& q = header.qform;
    Vec3 axis{q[0], q[1], q[2]};
    // Rounding can take a half turn, whose real part is 0, to either side of length 1.
    const double rest = 1 - dot(axis, axis);
    const double real = rest < 1e-7 ? 0 : std::sqrt(rest);
    if (real == 0) axis = normalize(axis);
    const auto turned = [&](Vec3 v) { return v + cross(axis, cross(axis, v) + v * real) * 2; };
    return {turned({spacing.x, 0, 0}), turned({0, spacing.y, 0}),
            turned({0, 0, header.pixdim[0] < 0 ? -spacing.z : spacing.z}), Vec3{q[3], q[4], q[5]}};
}

void place_by(const Header& header, ScanFile& file) {
    constexpr std::array kUnits{"", "m", "mm", "um", "", "", "", ""};
    const double millimeters =
        millimeters_in(header.analyze ? header.analyze_unit : kUnits.at(header.units & 7), file.warnings);
    Columns columns;
    for (int i = 0; i < 4; ++i) columns[i] = {header.sform[i], header.sform[4 + i], header.sform[8 + i]};
    if (header.codes[1] <= 0 || !std::isnormal(dot(cross(columns[0], columns[1]), columns[2]))) {
        Vec3 spacing;
        for (int axis = 0; axis < 3; ++axis) {
            const double given = std::abs(header.pixdim[axis + 1]);
            spacing[axis] = std::isnormal(given) ? given : 1 / millimeters;
            if (std::isnormal(given) || file.scan.dims[axis] == 1) continue;
            file.warnings.push_back(
                spacing_guess(fmt::format("it gives no spacing along {}", "xyz"[axis]), 1));
        }
        if (header.codes[0] <= 0) {
            place_spaced(file.scan, spacing * millimeters);
            return;
        }
        columns = from_qform(header, spacing);
    }
    for (Vec3& ras : columns) ras = Vec3{-ras.x, -ras.y, ras.z} * millimeters;
    place(file.scan, columns[3], columns[0], columns[1], columns[2]);
}

/// A file that may be compressed.
struct Content {
    InputFile file;
    std::string start;
    std::optional<Gunzipped> unpacked;

    static Result<Content> open(const InputFile& file) {
        SCREE_TRY(file.size());
        Content content{file};
        SCREE_ASSIGN(content.start, file.start(kHeader2Bytes));
        if (!Gunzipped::is_gzip(content.start)) return content;
        SCREE_ASSIGN(const std::string packed, file.whole());
        SCREE_ASSIGN(content.unpacked, Gunzipped::unpack(packed, kMaxScanSamples * sizeof(float)));
        content.start = content.unpacked->bytes().substr(0, kHeader2Bytes);
        return content;
    }

    [[nodiscard]] Result<Samples> samples(uint64_t offset, Int3 dims, SampleType type) const {
        if (!unpacked) return read_samples(file, offset, dims, type);
        const std::string_view bytes = unpacked->bytes();
        return decode_samples(bytes.substr(std::min<uint64_t>(offset, bytes.size())), dims, type);
    }
};

fs::path without_gz(const fs::path& path) {
    return lower_case_extension(path) == ".gz" ? fs::path(path).replace_extension() : path;
}

/// The file of a pair that has this extension.
Result<InputFile> partner(const InputFile& file, const std::string& extension, const std::string& capitals) {
    const fs::path name = without_gz(file.path.filename());
    for (const std::string& ending : {extension, extension + ".gz", capitals}) {
        if (InputFile other = file.beside(fs::path(name).replace_extension(ending)); other.size())
            return other;
    }
    return fail("it needs {} beside it", fs::path(name).replace_extension(extension).string());
}

}  // namespace

Result<ScanFile> read_nifti(const InputFile& input, const ScanFileDesc& desc) {
    constexpr int kLabelIntent = 1002;
    constexpr int kNeuroNamesIntent = 1003;
    const bool names_samples = lower_case_extension(without_gz(input.path)) == ".img";
    SCREE_ASSIGN(const InputFile header_file, names_samples ? partner(input, ".hdr", ".HDR") : input);
    SCREE_ASSIGN(Content content, Content::open(header_file));
    SCREE_ASSIGN(const Header header, parse_header(content.start));
    SCREE_ASSIGN(const SampleType type, type_of(header));
    ScanFile file;
    SCREE_ASSIGN(file.scan.dims, scan_dims(header.dim[1], header.dim[2], header.dim[3]));
    if (header.paired) {
        SCREE_ASSIGN(const InputFile other, partner(input, ".img", ".IMG"));
        SCREE_ASSIGN(content, Content::open(other));
    }
    double volumes = 1;
    for (int axis = 4; axis < 8; ++axis) volumes *= std::max(static_cast<double>(header.dim[axis]), 1.0);
    SCREE_ASSIGN(const uint64_t volume,
                 pick_volume(static_cast<uint64_t>(std::min(volumes, 1e6)), desc, file.warnings));
    const uint64_t offset =
        static_cast<uint64_t>(header.offset) + volume * sample_count(file.scan.dims) * type.bytes;
    SCREE_ASSIGN(file.scan.samples, content.samples(offset, file.scan.dims, type));
    if (header.intent == kLabelIntent || header.intent == kNeuroNamesIntent) file.scan.labels.emplace_back();
    const auto [slope, intercept] = header.scale;
    if (std::isnormal(slope)) rescale(file.scan, slope, std::isfinite(intercept) ? intercept : 0);
    place_by(header, file);
    return file;
}

}  // namespace scree::io
