#include "formats/scan/slices.h"

#include <charconv>
#include <map>

#include "core/parallel.h"
#include "core/text.h"
#include "core/try.h"
#include "formats/image/raster.h"
#include "formats/scan/scan_readers.h"
#include "platform/folder.h"

namespace scree::io {
namespace {

namespace fs = std::filesystem;

std::string slice_text(const Slice& slice) {
    const auto kind = static_cast<size_t>(slice.type.kind);
    return fmt::format("{} x {} of {}{}", slice.width, slice.height, std::array{"uint", "int", "float"}[kind],
                       8 * slice.type.bytes);
}

Result<Slice> read_raster_slice(const InputFile& file, bool deep) {
    SCREE_ASSIGN(Raster picture, Raster::read(file, {.deep = deep}));
    Slice slice{picture.width, picture.height, {.bytes = picture.sample_bytes}, {}};
    if (picture.channels > 1) {
        for (size_t i = 0; i < picture.pixel_count(); ++i) {
            const uint32_t gray = picture.is_clear(i) ? 0 : picture.gray(i);
            for (size_t byte = 0; byte < picture.sample_bytes; ++byte) {
                picture.bytes[i * picture.sample_bytes + byte] = static_cast<char>(gray >> 8 * byte);
            }
        }
        picture.bytes.resize(picture.pixel_count() * picture.sample_bytes);
    }
    slice.samples = std::move(picture.bytes);
    return slice;
}

/// The last number in a file's name.
std::optional<int64_t> slice_number(const fs::path& path) {
    const std::string stem = path.stem().string();
    const size_t last = stem.find_last_of("0123456789");
    if (last == std::string::npos) return std::nullopt;
    int64_t number = 0;
    std::from_chars(&stem[stem.find_last_not_of("0123456789", last) + 1], &stem[last + 1], number);
    return number;
}

/// A name with its digits left out. The slices of a stack share it; a preview beside them does not.
std::string name_pattern(const InputFile& file) {
    std::string pattern = lower_case(file.path.stem().string());
    std::erase_if(pattern, [](char c) { return c >= '0' && c <= '9'; });
    return pattern;
}

/// The largest set of files for which `key` is the same.
template <class Key>
std::vector<InputFile> largest_set(std::span<const InputFile> files, Key key) {
    std::map<decltype(key(files[0])), std::vector<InputFile>> sets;
    for (const InputFile& file : files) sets[key(file)].push_back(file);
    return std::ranges::max_element(sets, {}, [](const auto& set) { return set.second.size(); })->second;
}

/// Of two sets that are equally large, the one that loses less of the scan is lower.
enum class SliceKind : uint8_t { kTiff, kPng, kBmp, kJpeg };

SliceKind slice_kind(const InputFile& file) {
    const std::string extension = lower_case_extension(file.path);
    if (extension == ".png") return SliceKind::kPng;
    if (extension == ".bmp") return SliceKind::kBmp;
    return extension.starts_with(".jp") ? SliceKind::kJpeg : SliceKind::kTiff;
}

std::vector<InputFile> choose_slices(const fs::path& folder, std::span<const InputFile> pictures,
                                     std::vector<std::string>& warnings) {
    std::vector<InputFile> files = largest_set(
        pictures, [](const InputFile& file) { return std::pair(slice_kind(file), file.path.parent_path()); });
    if (const auto alike = largest_set(files, name_pattern); 4 * alike.size() >= 3 * files.size())
        files = alike;
    if (files.size() < pictures.size()) {
        warnings.push_back(
            fmt::format("using {} of its {} pictures: {} to {}; for others, give a folder of their own",
                        files.size(), pictures.size(), name_within(folder, files.front().path),
                        name_within(folder, files.back().path)));
    }
    return files;
}

/// Moves slices apart where their numbers skip some, so that a missing slice shortens nothing.
void bridge_gaps(const fs::path& folder, std::span<const InputFile> files, ScanFile& file) {
    std::vector<int64_t> steps;
    for (size_t k = 1; k < files.size(); ++k) {
        const std::optional<int64_t> before = slice_number(files[k - 1].path);
        const std::optional<int64_t> number = slice_number(files[k].path);
        if (!before || !number || *number <= *before) return;
        steps.push_back(*number - *before);
    }
    if (steps.empty()) return;
    const int64_t usual = std::ranges::min(steps);
    const auto gap = std::ranges::max_element(steps);
    // Numbers that seldom follow on, such as times, do not count slices.
    if (*gap == usual || 2 * std::ranges::count(steps, usual) <= std::ssize(steps)) return;
    const bool bridged = *gap / usual <= std::ssize(files);
    const size_t after = gap - steps.begin() + 1;
    file.warnings.push_back(fmt::format(
        "there is a gap in its numbers between {} and {}; {}", name_within(folder, files[after - 1].path),
        name_within(folder, files[after].path),
        bridged ? "the surface is interpolated across it" : "it is wider than the stack, so it is closed"));
    if (!bridged) return;
    std::vector<Vec3>& origins = file.scan.slice_origins;
    for (size_t k = 1; k < origins.size(); ++k) {
        origins[k] = origins[k - 1] +
                     file.scan.z_step * (static_cast<double>(steps[k - 1]) / static_cast<double>(usual));
    }
    file.scan.z_step = (origins.back() - origins.front()) * (1.0 / static_cast<double>(steps.size()));
}

}  // namespace

Result<Scan> stack_slices(size_t count, const std::function<Result<Slice>(size_t)>& read,
                          const std::function<std::string(size_t)>& name, const Progress& progress) {
    const auto named = [&](size_t k) -> Result<Slice> {
        Result<Slice> slice = read(k);
        if (!slice) return fail("{}: {}", name(k), slice.error());
        return slice;
    };
    // The first slice shows what size is true, before there is memory for all of them.
    SCREE_ASSIGN(const Slice first, named(0));
    Scan scan;
    SCREE_ASSIGN(scan.dims, scan_dims(first.width, first.height, static_cast<int64_t>(count)));
    scan.samples = make_samples(first.type, sample_count(scan.dims));
    put_samples(scan.samples, 0, first.type, first.samples);
    const auto add = [&](size_t before) -> Result<> {
        const size_t k = before + 1;
        SCREE_ASSIGN(const Slice slice, named(k));
        if (slice_text(slice) != slice_text(first)) {
            return fail("its slices differ in size or type: {} is {}, but {} is {}", name(k),
                        slice_text(slice), name(0), slice_text(first));
        }
        put_samples(scan.samples, k * first.width * first.height, slice.type, slice.samples);
        return {};
    };
    SCREE_TRY(try_in_parallel(count - 1, add, "Reading slices", progress));
    place(scan);
    return scan;
}

Result<ScanFile> read_slices(const fs::path& folder, std::span<const InputFile> pictures,
                             const ScanFileDesc& desc) {
    std::vector<std::string> warnings;
    const std::vector<InputFile> files = choose_slices(folder, pictures, warnings);
    ScanFile file;
    if (slice_kind(files[0]) == SliceKind::kTiff) {
        SCREE_ASSIGN(file, read_tiff(folder, files, desc));
    } else {
        SCREE_TRY(pick_volume(1, desc, warnings));
        // Optimizers save a 16-bit slice in fewer bits when that loses nothing.
        const bool deep = std::ranges::any_of(files, Raster::is_deep);
        SCREE_ASSIGN(file.scan,
                     stack_slices(
                         files.size(), [&](size_t k) { return read_raster_slice(files[k], deep); },
                         [&](size_t k) { return name_within(folder, files[k].path); }, desc.progress));
    }
    file.warnings.insert(file.warnings.begin(), warnings.begin(), warnings.end());
    bridge_gaps(folder, files, file);
    for (const InputFile& slice : files) {
        if (slice.archive == nullptr) file.pictures.push_back(slice.path);
    }
    return file;
}

}  // namespace scree::io
