// MetaImage, ITK's format: lines of "Key = value", and samples after them (.mha) or in other files (.mhd).
#include <iterator>
#include <map>
#include <sstream>

#include "core/text.h"
#include "core/try.h"
#include "formats/bytes.h"
#include "formats/gzip.h"
#include "formats/scan/scan_readers.h"
#include "formats/scan/units.h"

namespace scree::io {
namespace {

std::string without_blanks(std::string_view text) {
    text.remove_prefix(std::min(text.find_first_not_of(" \t\r"), text.size()));
    return std::string(text.substr(0, text.find_last_not_of(" \t\r") + 1));
}

std::vector<double> numbers_in(const std::string& text) {
    std::istringstream words(text);
    words.imbue(std::locale::classic());
    return {std::istream_iterator<double>(words), {}};
}

struct MetaHeader {
    std::map<std::string, std::string> fields;  ///< By key, in lower case.
    size_t bytes = 0;

    /// The line of ElementDataFile is the last.
    static Result<MetaHeader> parse(std::string_view start) {
        MetaHeader header;
        while (!header.fields.contains("elementdatafile")) {
            if (header.bytes >= start.size())
                return fail("the file is cut off inside its header, or is not a MetaImage");
            const std::string_view line =
                start.substr(header.bytes, start.find('\n', header.bytes) - header.bytes);
            header.bytes += line.size() + 1;
            if (const size_t equals = line.find('='); equals != std::string_view::npos) {
                header.fields[lower_case(without_blanks(line.substr(0, equals)))] =
                    without_blanks(line.substr(equals + 1));
            }
        }
        return header;
    }

    /// The value of the first of `keys` that it has.
    [[nodiscard]] std::string text(std::initializer_list<const char*> keys) const {
        for (const char* key : keys) {
            if (const auto found = fields.find(key); found != fields.end()) return found->second;
        }
        return {};
    }
    [[nodiscard]] bool flag(std::initializer_list<const char*> keys, bool absent = false) const {
        const std::string value = text(keys);
        return value.empty() ? absent : value.find_first_of("Tt1") == 0;
    }
    [[nodiscard]] double number(const char* key, double absent) const {
        const std::vector<double> values = numbers_in(text({key}));
        return values.empty() ? absent : values[0];
    }
};

Result<SampleType> meta_type(const MetaHeader& header) {
    static const std::map<std::string, const char*> names{
        {"met_char", "int8"},         {"met_uchar", "uint8"},   {"met_short", "int16"},
        {"met_ushort", "uint16"},     {"met_int", "int32"},     {"met_uint", "uint32"},
        {"met_long", "int32"},        {"met_ulong", "uint32"},  {"met_long_long", "int64"},
        {"met_ulong_long", "uint64"}, {"met_float", "float32"}, {"met_double", "float64"}};
    const std::string name = header.text({"elementtype"});
    const auto found = names.find(lower_case(name.substr(0, name.find("_ARRAY"))));
    if (found == names.end()) return fail("its ElementType '{:.40}' is not a type of number", name);
    SampleType type = SampleType::parse(found->second).value_or(SampleType{});
    type.big_endian = header.flag({"binarydatabyteordermsb", "elementbyteordermsb"});
    return type;
}

/// The files that a pattern such as "slice%03d.raw 1 24 1" names.
Result<std::vector<std::string>> numbered_files(const std::string& pattern) {
    const size_t percent = pattern.find('%');
    const size_t letter = pattern.find_first_not_of("0123456789.", percent + 1);
    const size_t end = pattern.find(' ', letter);
    std::vector<double> range = numbers_in(end == std::string::npos ? "" : pattern.substr(end));
    if (range.size() == 2) range.push_back(1);
    if (range.size() != 3 || range[0] < 0 || range[1] > INT32_MAX || range[2] < 1 ||
        range[1] - range[0] > range[2] * kMaxScanSide) {
        return fail("its ElementDataFile '{:.60}' is not a pattern with a first and a last number", pattern);
    }
    const std::string width = pattern.substr(percent + 1, letter - percent - 1);
    const int digits = width.empty() || width.back() == '.' ? 1 : std::max(width.back() - '0', 1);
    std::vector<std::string> names;
    for (int i = 0; range[0] + i * range[2] <= range[1]; ++i) {
        names.push_back(fmt::format("{}{:0{}.0f}{}", pattern.substr(0, percent), range[0] + i * range[2],
                                    digits, pattern.substr(letter + 1, end - letter - 1)));
    }
    return names;
}

/// The files that hold the samples, in equal shares. None if they follow the header.
Result<std::vector<std::string>> data_files(const MetaHeader& header, const InputFile& input) {
    const std::string value = header.text({"elementdatafile"});
    std::vector<std::string> names;
    if (lower_case(value) == "local") return names;
    if (input.beside(value).size()) return std::vector{value};
    if (value.find('%') != std::string::npos) return numbered_files(value);
    if (!value.starts_with("LIST")) return std::vector{value};
    SCREE_ASSIGN(const std::string whole, input.whole());
    std::istringstream lines(whole.substr(std::min(header.bytes, whole.size())));
    for (std::string line; std::getline(lines, line);) {
        if (!without_blanks(line).empty()) names.push_back(without_blanks(line));
    }
    if (names.empty()) return fail("the file is cut off before its list of data files");
    return names;
}

/// Appends the `count` numbers that one file holds from `offset` on: as they are stored, or as doubles if
/// they are text.
Result<> append_meta_data(const MetaHeader& header, const InputFile& file, size_t offset, uint64_t count,
                          SampleType type, std::string& data) {
    SCREE_ASSIGN(std::string bytes, file.whole());
    const bool packed = header.flag({"compresseddata"});
    const uint64_t needed = count * type.bytes;
    const auto size = static_cast<double>(bytes.size());
    // A HeaderSize of -1 puts the samples at the end of the file.
    double start = header.number("headersize", 0);
    if (start < 0 && !packed) start = size - static_cast<double>(needed);
    bytes.erase(0, std::max(offset, static_cast<size_t>(std::clamp(start, 0.0, size))));
    if (packed) {
        SCREE_ASSIGN(bytes, inflate_exactly(bytes, needed));
    } else if (!header.flag({"binarydata"}, true)) {
        for (const double value : numbers_in(std::exchange(bytes, {}))) append_bytes(bytes, value);
    }
    if (bytes.size() < needed)
        return fail("the file is cut off: it holds {} of its {} samples", bytes.size() / type.bytes, count);
    bytes.resize(needed);
    data = data.empty() ? std::move(bytes) : std::move(data) + bytes;
    return {};
}

Result<std::string> read_meta_data(const MetaHeader& header, const InputFile& input, uint64_t count,
                                   SampleType type) {
    SCREE_ASSIGN(const std::vector<std::string> names, data_files(header, input));
    std::string data;
    if (names.empty()) SCREE_TRY(append_meta_data(header, input, header.bytes, count, type, data));
    for (const std::string& name : names) {
        if (count % names.size() != 0)
            return fail("its {} data files do not match its DimSize", names.size());
        const Result<> read =
            append_meta_data(header, input.beside(name), 0, count / names.size(), type, data);
        if (!read) return fail("its data file {:.200}: {}", name, read.error());
    }
    return data;
}

/// ITK's frame is LPS, and each row of its matrix is the direction of one axis.
void place_meta(const MetaHeader& header, size_t axes, ScanFile& file) {
    const double unit = millimeters_in(header.text({"distanceunits"}), file.warnings);
    const std::vector<double> spacing = numbers_in(header.text({"elementspacing", "elementsize"}));
    const std::vector<double> offset = numbers_in(header.text({"offset", "position", "origin"}));
    const std::vector<double> matrix =
        numbers_in(header.text({"transformmatrix", "rotation", "orientation"}));
    std::array<Vec3, 3> steps{Vec3{1, 0, 0}, Vec3{0, 1, 0}, Vec3{0, 0, 1}};
    Vec3 origin;
    for (size_t axis = 0; axis < std::min<size_t>(axes, 3); ++axis) {
        if (matrix.size() == axes * axes) {
            const double* row = &matrix[axis * axes];
            steps[axis] = {row[0], row[1], axes > 2 ? row[2] : 0};
        }
        if (axis < spacing.size() && std::isnormal(spacing[axis]))
            steps[axis] = steps[axis] * (spacing[axis] * unit);
        if (axis < offset.size()) origin[static_cast<int>(axis)] = offset[axis] * unit;
    }
    place(file.scan, origin, steps[0], steps[1], steps[2]);
}

}  // namespace

Result<ScanFile> read_metaimage(const InputFile& input, const ScanFileDesc& desc) {
    constexpr size_t kMaxMetaHeaderBytes = size_t{1} << 20;
    SCREE_ASSIGN(const std::string start, input.start(kMaxMetaHeaderBytes));
    SCREE_ASSIGN(const MetaHeader header, MetaHeader::parse(start));
    SCREE_ASSIGN(SampleType type, meta_type(header));
    if (!header.flag({"binarydata"}, true)) type = {SampleType::Kind::kFloat, sizeof(double)};
    const std::vector<double> sizes = numbers_in(header.text({"dimsize"}));
    if (sizes.size() < 2 || sizes.size() > 4) return fail("its DimSize must give two to four axes");
    const auto whole = [](double number) { return static_cast<int64_t>(std::clamp(number, 0.0, 1e9)); };
    const auto side = [&](size_t axis) { return axis < sizes.size() ? whole(sizes[axis]) : 1; };
    ScanFile file;
    SCREE_ASSIGN(file.scan.dims, scan_dims(side(0), side(1), side(2)));
    const uint64_t count = sample_count(file.scan.dims);
    const uint64_t channels = std::max<int64_t>(whole(header.number("elementnumberofchannels", 1)), 1);
    const uint64_t volumes = channels * std::max<int64_t>(side(3), 1);
    if (volumes > kMaxScanSamples / count)
        return fail("its {} volumes pass the limit of {} samples", volumes, kMaxScanSamples);
    SCREE_ASSIGN(const uint64_t volume, pick_volume(volumes, desc, file.warnings));
    SCREE_ASSIGN(std::string data, read_meta_data(header, input, count * volumes, type));
    SCREE_ASSIGN(file.scan.samples, decode_volume(data, file.scan.dims, type, channels, volume));
    if (const double slope = header.number("elementtointensityfunctionslope", 1); std::isnormal(slope))
        rescale(file.scan, slope, header.number("elementtointensityfunctionoffset", 0));
    place_meta(header, sizes.size(), file);
    return file;
}

}  // namespace scree::io
