// A stack of TIFF pages or files, with what ImageJ or OME wrote about it in the first page's description.

#include "core/number_text.h"
#include "core/try.h"
#include "formats/optional/scan/tiff_file.h"
#include "formats/scan/scan_readers.h"
#include "formats/scan/units.h"
#include "platform/folder.h"

namespace scree::io {
namespace {

namespace fs = std::filesystem;

struct StackNotes {
    size_t pictures = 0;  ///< 0 if it is not stated, and so are the slices.
    size_t slices = 0;
    size_t stride = 1;            ///< From one slice to the next, past other channels and times.
    std::optional<Vec3> spacing;  ///< In millimeters.
    bool has_depth = false;       ///< Its z is stated.
    double slope = 1;
    double intercept = 0;
    int orientation = 1;
    std::optional<double> black;  ///< Set if 0 is shown white.
    std::optional<double> no_data;
    std::vector<std::string> warnings;
};

/// Finds values in text where `before`, a key and `between` lead up to each, and `after` ends it.
struct KeyedText {
    std::string_view all;
    std::string_view before;
    std::string_view between;
    char after;

    [[nodiscard]] std::string_view text(std::string_view key, std::string_view absent = {}) const {
        const std::string lead = fmt::format("{}{}{}", before, key, between);
        const size_t at = all.find(lead);
        if (at == std::string_view::npos) return absent;
        const std::string_view rest = all.substr(at + lead.size());
        return rest.substr(0, rest.find(after));
    }

    template <class T>
    [[nodiscard]] T number(std::string_view key, T absent) const {
        std::string_view value = text(key);
        take_number(value, absent);
        return absent;
    }

    [[nodiscard]] size_t count(std::string_view key) const {
        return std::max<size_t>(number<uint32_t>(key, 1), 1);
    }
};

void read_imagej_notes(const KeyedText& keys, Vec3 pixel_size, StackNotes& notes) {
    // ImageJ shows a mask with an inverted palette, and its objects still have the high value.
    notes.black.reset();
    notes.pictures = keys.count("images");
    notes.stride = keys.count("channels");
    notes.slices = keys.count("slices") > 1 ? keys.count("slices") : keys.count("frames");
    const std::string_view unit = keys.text("unit");
    const double depth = std::abs(keys.number("spacing", 0.0));
    notes.has_depth = std::isnormal(depth);
    if (notes.has_depth || !unit.empty()) {
        notes.spacing = {
            pixel_size.x * millimeters_in(unit, notes.warnings),
            pixel_size.y * millimeters_in(keys.text("yunit", unit), notes.warnings),
            (notes.has_depth ? depth : 1) * millimeters_in(keys.text("zunit", unit), notes.warnings)};
    }
    // Calibration function 0 is a straight line. Signed 16-bit stacks are stored with one.
    if (keys.text("cf") == "0" && std::isnormal(keys.number("c1", 0.0))) {
        notes.slope = keys.number("c1", 1.0);
        notes.intercept = keys.number("c0", 0.0);
    }
}

void read_ome_notes(const KeyedText& keys, StackNotes& notes) {
    notes.slices = keys.count("SizeZ");
    const std::string_view order = keys.text("DimensionOrder");
    const size_t planes = std::max<size_t>(keys.count("SizeC") / keys.count("SamplesPerPixel"), 1);
    if (order.find('C') < order.find('Z')) notes.stride *= planes;
    if (order.find('T') < order.find('Z')) notes.stride *= keys.count("SizeT");
    Vec3 spacing;
    for (int axis = 0; axis < 3; ++axis) {
        const std::string key = fmt::format("PhysicalSize{}", "XYZ"[axis]);
        spacing[axis] = keys.number(key, 0.0) * millimeters_in(keys.text(key + "Unit", "um"), notes.warnings);
    }
    notes.has_depth = spacing.z > 0;
    if (spacing.x > 0 && spacing.y > 0) notes.spacing = {spacing.x, spacing.y, std::max(spacing.z, 0.0)};
}

StackNotes read_stack_notes(const TiffFile& file) {
    StackNotes notes{
        .orientation = file.orientation(), .black = file.black_if_inverted(), .no_data = file.no_data()};
    const std::string text = file.description();
    if (text.starts_with("ImageJ=")) read_imagej_notes({text, "\n", "=", '\n'}, file.pixel_size(), notes);
    if (text.find("<OME") != std::string::npos) read_ome_notes({text, " ", "=\"", '"'}, notes);
    // Python's tifffile can leave out all directories but the first, as ImageJ does.
    if (text.starts_with("{") && text.find(R"("truncated": true)") != std::string::npos) {
        notes.pictures = KeyedText{text, "\"", "\": [", ','}.count("shape");
    }
    // Writers that are not told what a stack's axis is call it channels.
    if (notes.slices < 2) notes.stride = 1;
    return notes;
}

Result<> read_pages(TiffFile& opened, const StackNotes& notes, const ScanFileDesc& desc, ScanFile& file) {
    SCREE_ASSIGN(const std::vector<uint64_t> pages, opened.list_pages());
    // ImageJ gives a very large stack one directory, and the other pictures follow the first.
    const bool following = pages.size() == 1 && notes.pictures > 1;
    if (following) SCREE_TRY(opened.read_following(notes.pictures - 1));
    const size_t pictures = following ? notes.pictures : pages.size();
    const size_t slices = notes.slices > 1 ? notes.slices : pictures;
    if (pictures < notes.pictures || slices - 1 > (pictures - 1) / notes.stride) {
        return fail("the file is cut off: its header promises {} pictures, but it holds {}",
                    std::max(notes.pictures, slices * notes.stride), pictures);
    }
    const size_t whole_volumes = std::max<size_t>(pictures / slices / notes.stride, 1) * notes.stride;
    SCREE_ASSIGN(const uint64_t volume,
                 pick_volume(std::min(whole_volumes, pictures / slices), desc, file.warnings));
    const size_t first = volume / notes.stride * notes.stride * slices + volume % notes.stride;
    if (first + (slices - 1) * notes.stride >= pictures)
        return fail("the file is cut off inside that volume");
    const auto read = [&](size_t k) -> Result<Slice> {
        SCREE_ASSIGN(TiffFile own, opened.reopen());
        if (following) return own.read_following(first + k * notes.stride);
        SCREE_TRY(own.go_to(pages[first + k * notes.stride]));
        return own.read_page();
    };
    const auto name = [&](size_t k) { return fmt::format("page {}", first + k * notes.stride + 1); };
    SCREE_ASSIGN(file.scan, stack_slices(slices, read, name, desc.progress));
    return {};
}

Result<Slice> read_only_page(const InputFile& input) {
    SCREE_ASSIGN(TiffFile file, TiffFile::open(input));
    SCREE_ASSIGN(const std::vector<uint64_t> pages, file.list_pages());
    if (pages.size() > 1)
        return fail("this is a stack of {} pages, not one slice; give it in place of its folder",
                    pages.size());
    SCREE_TRY(file.go_to(pages[0]));
    return file.read_page();
}

/// Orientations 2 to 4 mirror the picture, and 5 to 8 also exchange its rows and columns.
void place_oriented(Scan& scan, Vec3 spacing, int orientation) {
    const int corner = (orientation - 1) % 4;
    const Vec3 right{corner == 1 || corner == 2 ? -1.0 : 1.0, 0, 0};
    const Vec3 down{0, corner >= 2 ? -1.0 : 1.0, 0};
    const bool exchanged = orientation > 4;
    place(scan, {}, (exchanged ? down : right) * spacing.x, (exchanged ? right : down) * spacing.y,
          {0, 0, spacing.z});
}

}  // namespace

Result<ScanFile> read_tiff(const fs::path& input, std::span<const InputFile> files,
                           const ScanFileDesc& desc) {
    Result<TiffFile> first = TiffFile::open(files[0]);
    if (!first) return blame_within(input, files[0].path, first.error());
    const StackNotes notes = read_stack_notes(*first);
    ScanFile file;
    if (!desc.spacing) file.warnings = notes.warnings;
    if (files.size() == 1) {
        const Result<> read = read_pages(*first, notes, desc, file);
        if (!read) return blame_within(input, files[0].path, read.error());
    } else {
        SCREE_TRY(pick_volume(1, desc, file.warnings));
        SCREE_ASSIGN(file.scan,
                     stack_slices(
                         files.size(), [&](size_t k) { return read_only_page(files[k]); },
                         [&](size_t k) { return name_within(input, files[k].path); }, desc.progress));
    }
    if (file.scan.dims.z == 1 && input == files[0].path)
        file.warnings.emplace_back("this is one slice; give its folder to read them all");
    Vec3 spacing = notes.spacing.value_or(Vec3{1, 1, 1});
    // ImageJ leaves a stack's spacing out when it is one unit.
    if (notes.spacing && !notes.has_depth && (files.size() > 1 || spacing.z == 0)) {
        spacing.z = spacing.x;
        if (!desc.spacing)
            file.warnings.push_back(spacing_guess("it gives no distance between slices", spacing.z));
    }
    place_oriented(file.scan, spacing, notes.orientation);
    if (notes.no_data) mark_no_data(file.scan, *notes.no_data, *notes.no_data);
    rescale(file.scan, notes.slope, notes.intercept);
    if (notes.black) invert_as_shown(file, *notes.black, desc);
    return file;
}

}  // namespace scree::io
