// NumPy's array format, versions 1 to 3, as a scan of shape (z, y, x).

#include "core/number_text.h"
#include "core/try.h"
#include "formats/bytes.h"
#include "formats/scan/scan_readers.h"

namespace scree::io {
namespace {

constexpr size_t kMaxHeaderBytes = size_t{1} << 16;

/// What follows a key of the header, which is a Python dictionary.
std::string_view after(std::string_view header, std::string_view key) {
    const size_t colon = header.find(':', header.find(key));
    if (colon == std::string_view::npos) return {};
    return header.substr(std::min(header.find_first_not_of(" '\"", colon + 1), header.size()));
}

std::vector<int64_t> shape_of(std::string_view text) {
    text = text.substr(0, text.find(')'));
    std::vector<int64_t> shape;
    for (size_t at = 0; (at = text.find_first_of("-0123456789", at)) != std::string_view::npos; at = 1) {
        text.remove_prefix(at);
        take_number(text, shape.emplace_back());
    }
    return shape;
}

/// Samples in which z ran fastest, with x running fastest.
template <class T>
Samples transposed(const std::vector<T>& stored, Int3 dims) {
    std::vector<T> samples(stored.size());
    const auto [width, height, depth] = Vector3<size_t>(dims.x, dims.y, dims.z);
    for (size_t y = 0; y < height; ++y) {
        for (size_t z = 0; z < depth; ++z) {
            for (size_t x = 0; x < width; ++x) {
                samples[x + width * (y + height * z)] = stored[z + depth * (y + height * x)];
            }
        }
    }
    return samples;
}

}  // namespace

Result<ScanFile> read_npy(const InputFile& input, const ScanFileDesc& desc) {
    const Result<std::string> start = input.start(kMaxHeaderBytes);
    SCREE_TRY(start);
    ByteReader read(*start);
    if (read.take(6) != "\x93NUMPY") return fail("this is not a NumPy array");
    const bool first_version = read.read<uint16_t>() == 1;
    const std::string_view header = read.take(first_version ? read.read<uint16_t>() : read.read<uint32_t>());
    if (read.overran()) return fail("the file is cut off inside its header");

    std::string_view name = after(header, "descr");
    name = name.substr(0, name.find_first_of("'\""));
    const std::optional<SampleType> type = SampleType::parse(name);
    if (!type) return fail("its values are of type '{:.20}'; Scree reads integers, floats and bools", name);
    std::vector<int64_t> shape = shape_of(after(header, "shape"));
    while (shape.size() > 3 && shape.back() == 1) shape.pop_back();
    while (shape.size() > 3 && shape.front() == 1) shape.erase(shape.begin());
    if (shape.size() != 3)
        return fail("a scan has three axes, (z, y, x), but this array has {}", shape.size());

    ScanFile file;
    SCREE_TRY(pick_volume(1, desc, file.warnings));
    Scan& scan = file.scan;
    SCREE_ASSIGN(scan.dims, scan_dims(shape[2], shape[1], shape[0]));
    SCREE_ASSIGN(scan.samples, read_samples(input, start->size() - read.left(), scan.dims, *type));
    if (after(header, "fortran_order").starts_with("True")) {
        scan.samples = std::visit([&](const auto& all) { return transposed(all, scan.dims); }, scan.samples);
    }
    place(scan);
    return file;
}

}  // namespace scree::io
