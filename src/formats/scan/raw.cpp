// Samples with no header.

#include "core/number_text.h"
#include "core/text.h"
#include "core/try.h"
#include "formats/scan/scan_readers.h"

namespace scree::io {
namespace {

/// What a name such as foot_256x256x128_uint8.raw says, as collections of scans write it.
struct RawName {
    std::optional<Int3> dims;
    std::string type;
};

std::optional<Int3> dims_in_word(std::string_view word) {
    Int3 dims;
    word.remove_prefix(std::min(word.find_first_of("0123456789"), word.size()));
    for (int axis = 0; axis < 3; ++axis) {
        if (axis > 0) {
            if (!word.starts_with('x')) return std::nullopt;
            word.remove_prefix(1);
        }
        if (!take_number(word, dims[axis])) return std::nullopt;
    }
    return word.empty() ? std::optional(dims) : std::nullopt;
}

RawName parse_raw_name(const std::filesystem::path& path) {
    const std::string stem = lower_case(path.stem().string());
    RawName name;
    for (std::string_view rest = stem; !rest.empty();) {
        const std::string_view word = rest.substr(0, rest.find_first_of("_-. "));
        rest.remove_prefix(std::min(word.size() + 1, rest.size()));
        // The first match, since a spacing such as 1x1x2 may follow the size.
        if (!name.dims) name.dims = dims_in_word(word);
        // Short forms such as u2 could be anything in a name.
        if (word.size() >= 4 && SampleType::parse(word)) name.type = word;
    }
    return name;
}

}  // namespace

Result<ScanFile> read_raw(const InputFile& input, const ScanFileDesc& desc) {
    const RawName named = parse_raw_name(input.path);
    const std::optional<Int3> stated = desc.dims ? desc.dims : named.dims;
    if (!stated) {
        std::string hint;
        for (const char* extension : {".nhdr", ".mhd"}) {
            const std::filesystem::path header = input.path.filename().replace_extension(extension);
            if (input.beside(header).size()) hint = "; or give their header, " + header.string();
        }
        return fail(
            "bare samples need their size and type, as in --set dims=[256,256,128] --set type=uint16{}",
            hint);
    }
    SCREE_ASSIGN(const uint64_t size, input.size());
    SCREE_ASSIGN(const Int3 dims, scan_dims(stated->x, stated->y, stated->z));
    const size_t count = sample_count(dims);
    ScanFile file{{dims}};
    SCREE_TRY(pick_volume(1, desc, file.warnings));
    std::string name = desc.type.empty() ? named.type : desc.type;
    if (name.empty()) {
        name = size == 4 * count ? "float32" : (size == 2 * count ? "uint16" : "uint8");
        if (size != count)
            file.warnings.push_back(
                fmt::format("no 'type' is set; {} is assumed, and --set type=NAME sets another", name));
    }
    const std::optional<SampleType> type = SampleType::parse(name);
    if (!type) {
        return fail(
            "'{:.20}' is not a type; there are uint8 to uint64, int8 to int64 and float16 to float64, "
            "with 'be' after them for big-endian",
            name);
    }
    if (size != count * type->bytes) {
        return fail("{} x {} x {} samples of {} take {} bytes, but the file has {}; check 'dims' and 'type'",
                    dims.x, dims.y, dims.z, name, count * type->bytes, size);
    }
    SCREE_ASSIGN(file.scan.samples, read_samples(input, 0, dims, *type));
    place(file.scan);
    return file;
}

}  // namespace scree::io
