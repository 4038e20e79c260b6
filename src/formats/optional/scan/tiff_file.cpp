#include "formats/optional/scan/tiff_file.h"

#include <tiffio.h>

#include <array>
#include <cstring>

#include "core/number_text.h"
#include "core/try.h"
#include "formats/image/raster.h"

namespace scree::io {
namespace {

template <class T>
T tiff_field(TIFF* file, uint32_t tag, T absent = {}) {
    T value{};
    return TIFFGetField(file, tag, &value) == 1 ? value : absent;
}

/// The values of a tag that is not one of libtiff's own.
struct CustomTag {
    TIFFDataType type = TIFF_NOTYPE;
    const void* values = nullptr;
    uint32_t count = 0;

    /// Another library in the program may have told libtiff about the tag, so its form is looked up.
    static CustomTag of(TIFF* file, uint32_t tag) {
        const TIFFField* field = TIFFFindField(file, tag, TIFF_ANY);
        if (field == nullptr) return {};
        CustomTag found{TIFFFieldDataType(field)};
        if (TIFFFieldPassCount(field) == 0) {
            found.count = UINT32_MAX;
            if (found.type == TIFF_ASCII) TIFFGetField(file, tag, &found.values);
        } else if (TIFFFieldReadCount(field) == TIFF_VARIABLE2) {
            TIFFGetField(file, tag, &found.count, &found.values);
        } else if (uint16_t count = 0; TIFFGetField(file, tag, &count, &found.values) == 1) {
            found.count = count;
        }
        return found.values != nullptr ? found : CustomTag{};
    }

    template <class T>
    [[nodiscard]] std::vector<double> as() const {
        const auto* first = static_cast<const T*>(values);
        return std::vector<double>(first, first + count);
    }
};

int keep_first_complaint(TIFF*, void* kept, const char*, const char* format, va_list values) {
    std::array<char, 200> text{};
    std::vsnprintf(text.data(), text.size(), format, values);
    if (auto& complaint = *static_cast<std::string*>(kept); complaint.empty()) complaint = text.data();
    return 1;
}

int ignore_complaint(TIFF*, void*, const char*, const char*, va_list) { return 1; }

/// A number of up to 16 bits, among others that are packed from the highest bit of each byte on.
uint32_t packed_sample(const char* row, size_t index, uint32_t bits) {
    uint32_t value = 0;
    for (size_t bit = index * bits; bit < (index + 1) * bits; ++bit) {
        value = value << 1 | (static_cast<uint8_t>(row[bit / 8]) >> (7 - bit % 8) & 1);
    }
    return value;
}

}  // namespace

/// How the pixels of a page lie in its strips or tiles.
struct TiffFile::Layout {
    Slice slice;  ///< Without samples.
    uint32_t bits = 0;
    uint32_t channels = 1;  ///< That are stored together.
    bool colored = false;

    [[nodiscard]] size_t row_bytes(size_t pixels) const { return (pixels * channels * bits + 7) / 8; }

    void convert_row(const char* row, size_t pixels, char* out) const {
        const size_t bytes = slice.type.bytes;
        if (channels == 1 && bits % 8 == 0) {
            std::memcpy(out, row, pixels * bytes);
            return;
        }
        for (size_t i = 0; i < pixels; ++i, out += bytes) {
            const char* pixel = row + i * channels * bits / 8;
            if (bits % 8 == 0 && !colored) {
                std::memcpy(out, pixel, bytes);
                continue;
            }
            std::array<uint32_t, 3> rgb{};
            for (size_t c = 0; colored && c < 3; ++c) std::memcpy(&rgb[c], pixel + c * bytes, bytes);
            const uint32_t value =
                colored ? brightness(rgb[0], rgb[1], rgb[2]) : packed_sample(row, i * channels, bits);
            std::memcpy(out, &value, bytes);
        }
    }
};

/// A file in memory, which libtiff reads through these functions.
struct TiffFile::Unpacked {
    std::shared_ptr<const std::string> bytes;
    uint64_t position = 0;

    static Unpacked& of(thandle_t handle) { return *static_cast<Unpacked*>(handle); }
    static toff_t size(thandle_t handle) { return of(handle).bytes->size(); }
    static tmsize_t read(thandle_t handle, void* out, tmsize_t count) {
        Unpacked& file = of(handle);
        const size_t copied =
            file.bytes->copy(static_cast<char*>(out), count, std::min(file.position, size(handle)));
        file.position += copied;
        return static_cast<tmsize_t>(copied);
    }
    static toff_t seek(thandle_t handle, toff_t offset, int from) {
        uint64_t& position = of(handle).position;
        if (from != SEEK_CUR) position = from == SEEK_END ? size(handle) : 0;
        return position += offset;
    }
};

Result<TiffFile> TiffFile::open(const InputFile& input) {
    TiffFile file;
    file.path_ = input.path;
    SCREE_ASSIGN(file.file_bytes_, input.size());
    SCREE_ASSIGN(const std::string start, input.start(2));
    if (start != "II" && start != "MM") return fail("this is not a TIFF file");
    if (input.archive != nullptr) {
        SCREE_ASSIGN(std::string bytes, input.whole());
        file.unpacked_ =
            std::make_shared<Unpacked>(Unpacked{std::make_shared<const std::string>(std::move(bytes))});
    }
    SCREE_TRY(file.open_handle());
    return file;
}

Result<TiffFile> TiffFile::reopen() const {
    TiffFile file;
    file.path_ = path_;
    file.file_bytes_ = file_bytes_;
    if (unpacked_) file.unpacked_ = std::make_shared<Unpacked>(Unpacked{unpacked_->bytes});
    SCREE_TRY(file.open_handle());
    return file;
}

Result<> TiffFile::open_handle() {
    complaint_ = std::make_unique<std::string>();
    const std::unique_ptr<TIFFOpenOptions, decltype(&TIFFOpenOptionsFree)> options(TIFFOpenOptionsAlloc(),
                                                                                   TIFFOpenOptionsFree);
    TIFFOpenOptionsSetErrorHandlerExtR(options.get(), keep_first_complaint, complaint_.get());
    TIFFOpenOptionsSetWarningHandlerExtR(options.get(), ignore_complaint, nullptr);
#ifdef _WIN32
    const auto open_path = TIFFOpenWExt;
#else
    const auto open_path = TIFFOpenExt;
#endif
    // Not mapped, so that a file which shrinks meanwhile is an error and not a signal.
    TIFF* handle = !unpacked_
                       ? open_path(path_.c_str(), "rm", options.get())
                       : TIFFClientOpenExt(
                             path_.string().c_str(), "rm", unpacked_.get(), Unpacked::read,
                             [](thandle_t, void*, tmsize_t) { return tmsize_t{0}; }, Unpacked::seek,
                             [](thandle_t) { return 0; }, Unpacked::size, nullptr, nullptr, options.get());
    if (handle == nullptr) return damage();
    handle_.reset(handle, TIFFClose);
    return {};
}

Error TiffFile::damage() const {
    return fail("the TIFF file is cut off or damaged{}{}", complaint_->empty() ? "" : ": ", *complaint_);
}

Result<std::vector<uint64_t>> TiffFile::list_pages() {
    TIFF* file = handle_.get();
    std::vector<uint64_t> pages;
    while (true) {
        const bool aside =
            (tiff_field<uint32_t>(file, TIFFTAG_SUBFILETYPE) & (FILETYPE_REDUCEDIMAGE | FILETYPE_MASK)) != 0;
        if (!aside) pages.push_back(TIFFCurrentDirOffset(file));
        if (TIFFLastDirectory(file) != 0) break;
        if (TIFFReadDirectory(file) != 1) return damage();
    }
    // libtiff takes a directory whose link to the next is cut off for the last.
    const uint64_t last = TIFFCurrentDirOffset(file);
    uint16_t entries = 0;
    TIFFGetSeekProc(file)(TIFFClientdata(file), last, SEEK_SET);
    TIFFGetReadProc(file)(TIFFClientdata(file), &entries, sizeof(entries));
    if (TIFFIsByteSwapped(file) != 0) TIFFSwabShort(&entries);
    if (last + 6 + 12 * uint64_t{entries} > file_bytes_) return damage();
    if (pages.empty()) pages.push_back(last);
    return pages;
}

Result<> TiffFile::go_to(uint64_t page) {
    if (TIFFCurrentDirOffset(handle_.get()) == page || TIFFSetSubDirectory(handle_.get(), page) == 1)
        return {};
    return damage();
}

std::string TiffFile::description() const {
    return tiff_field<const char*>(handle_.get(), TIFFTAG_IMAGEDESCRIPTION, "");
}

Vec3 TiffFile::pixel_size() const {
    const auto size = [&](uint32_t tag) {
        const double per_unit = tiff_field<float>(handle_.get(), tag);
        return std::isnormal(per_unit) ? 1 / std::abs(per_unit) : 1;
    };
    return {size(TIFFTAG_XRESOLUTION), size(TIFFTAG_YRESOLUTION), 1};
}

int TiffFile::orientation() const {
    return tiff_field<uint16_t>(handle_.get(), TIFFTAG_ORIENTATION, ORIENTATION_TOPLEFT);
}

std::optional<double> TiffFile::black_if_inverted() const {
    TIFF* file = handle_.get();
    const int bits = tiff_field<uint16_t>(file, TIFFTAG_BITSPERSAMPLE, 1);
    const bool inverted =
        tiff_field<uint16_t>(file, TIFFTAG_PHOTOMETRIC, PHOTOMETRIC_MINISBLACK) == PHOTOMETRIC_MINISWHITE;
    if (!inverted || bits == 1) return std::nullopt;
    const bool is_unsigned =
        tiff_field<uint16_t>(file, TIFFTAG_SAMPLEFORMAT, SAMPLEFORMAT_UINT) == SAMPLEFORMAT_UINT;
    return is_unsigned ? std::ldexp(1, bits) - 1 : 0;
}

std::vector<double> TiffFile::numbers(uint32_t tag) const {
    const CustomTag found = CustomTag::of(handle_.get(), tag);
    if (found.type == TIFF_DOUBLE) return found.as<double>();
    return found.type == TIFF_SHORT ? found.as<uint16_t>() : std::vector<double>();
}

std::string TiffFile::text(uint32_t tag) const {
    const CustomTag found = CustomTag::of(handle_.get(), tag);
    if (found.type != TIFF_ASCII) return {};
    const auto* start = static_cast<const char*>(found.values);
    return {start, strnlen(start, found.count)};
}

std::optional<double> TiffFile::no_data() const {
    const std::string value = text(TIFFTAG_GDAL_NODATA);
    double number = 0;
    if (std::string_view rest = value; !take_number(rest, number)) return std::nullopt;
    // Samples that are wider than 16 bits are held as floats.
    return std::abs(number) < 1e38 ? static_cast<float>(number) : number;
}

Result<TiffFile::Layout> TiffFile::layout() {
    using Kind = SampleType::Kind;
    TIFF* file = handle_.get();
    SCREE_ASSIGN(const Int3 dims, scan_dims(tiff_field<uint32_t>(file, TIFFTAG_IMAGEWIDTH),
                                            tiff_field<uint32_t>(file, TIFFTAG_IMAGELENGTH), 1));
    if (tiff_field<uint32_t>(file, TIFFTAG_IMAGEDEPTH, 1) > 1)
        return fail("its slices are all in one page, which Scree does not read; save one page for each");
    Layout page{.slice = {dims.x, dims.y}, .bits = tiff_field<uint16_t>(file, TIFFTAG_BITSPERSAMPLE, 1)};
    const auto format = tiff_field<uint16_t>(file, TIFFTAG_SAMPLEFORMAT, SAMPLEFORMAT_UINT);
    SampleType& type = page.slice.type;
    type = {format == SAMPLEFORMAT_IEEEFP ? Kind::kFloat
                                          : (format == SAMPLEFORMAT_INT ? Kind::kSigned : Kind::kUnsigned),
            (page.bits + 7) / 8};
    const bool small = type.kind == Kind::kUnsigned && page.bits <= 16;
    if (!type.supported() || format > SAMPLEFORMAT_VOID || (page.bits % 8 != 0 && !small)) {
        return fail("its samples have {} bits and the TIFF format {}, which Scree does not read", page.bits,
                    format);
    }
    auto colors = tiff_field<uint16_t>(file, TIFFTAG_PHOTOMETRIC);
    if (colors == PHOTOMETRIC_YCBCR) {
        if (tiff_field<uint16_t>(file, TIFFTAG_COMPRESSION) != COMPRESSION_JPEG)
            return fail("its colors are YCbCr; save it as gray or RGB");
        TIFFSetField(file, TIFFTAG_JPEGCOLORMODE, JPEGCOLORMODE_RGB);
        colors = PHOTOMETRIC_RGB;
    }
    if (tiff_field<uint16_t>(file, TIFFTAG_PLANARCONFIG) != PLANARCONFIG_SEPARATE) {
        page.channels = tiff_field<uint16_t>(file, TIFFTAG_SAMPLESPERPIXEL, 1);
    }
    page.colored = colors == PHOTOMETRIC_RGB && page.channels >= 3 && small && page.bits % 8 == 0;
    return page;
}

Result<Slice> TiffFile::read_page() {
    constexpr uint64_t kMaxPieceBytes = uint64_t{1} << 32;
    TIFF* file = handle_.get();
    SCREE_ASSIGN(Layout page, layout());
    const size_t width = page.slice.width;
    const size_t height = page.slice.height;
    const bool tiled = TIFFIsTiled(file) != 0;
    const size_t piece_width = tiled ? tiff_field<uint32_t>(file, TIFFTAG_TILEWIDTH) : width;
    const size_t piece_height =
        tiled ? tiff_field<uint32_t>(file, TIFFTAG_TILELENGTH)
              : std::min<size_t>(tiff_field<uint32_t>(file, TIFFTAG_ROWSPERSTRIP, UINT32_MAX), height);
    const size_t row_bytes = page.row_bytes(piece_width);
    if (row_bytes == 0 || piece_height == 0 || row_bytes > kMaxPieceBytes / piece_height) return damage();

    // Memory is touched only as far as the file turns out to hold data.
    const auto piece =
        std::make_unique_for_overwrite<char[]>(row_bytes * piece_height);  // NOLINT(modernize-avoid-c-arrays)
    const size_t bytes = page.slice.type.bytes;
    std::string& samples = page.slice.samples;
    uint32_t index = 0;
    for (size_t top = 0; top < height; top += piece_height) {
        const size_t rows = std::min(piece_height, height - top);
        for (size_t left = 0; left < width; left += piece_width, ++index) {
            const auto wanted = static_cast<tmsize_t>(row_bytes * (tiled ? piece_height : rows));
            if (TIFFGetStrileByteCount(file, index) == 0 || TIFFGetStrileOffset(file, index) == 0 ||
                (tiled ? TIFFReadEncodedTile : TIFFReadEncodedStrip)(file, index, piece.get(), wanted) !=
                    wanted) {
                return damage();
            }
            samples.resize((top + rows) * width * bytes);
            for (size_t row = 0; row < rows; ++row) {
                page.convert_row(&piece[row * row_bytes], std::min(piece_width, width - left),
                                 &samples[((top + row) * width + left) * bytes]);
            }
        }
    }
    return std::move(page.slice);
}

Result<Slice> TiffFile::read_following(size_t index) {
    TIFF* file = handle_.get();
    SCREE_ASSIGN(Layout page, layout());
    Slice& slice = page.slice;
    const size_t row_bytes = page.row_bytes(slice.width);
    const uint64_t start = TIFFGetStrileOffset(file, 0) + index * row_bytes * slice.height;
    if (tiff_field<uint16_t>(file, TIFFTAG_COMPRESSION, COMPRESSION_NONE) != COMPRESSION_NONE ||
        start + row_bytes * slice.height > file_bytes_) {
        return fail("the file is cut off: it holds fewer than the {} pictures that its header promises",
                    index + 1);
    }
    const size_t out_bytes = slice.width * slice.type.bytes;
    slice.samples.resize(out_bytes * slice.height);
    std::string stored(row_bytes * slice.height, '\0');
    TIFFGetSeekProc(file)(TIFFClientdata(file), start, SEEK_SET);
    if (TIFFGetReadProc(file)(TIFFClientdata(file), stored.data(), std::ssize(stored)) != std::ssize(stored))
        return damage();
    for (size_t row = 0; row < static_cast<size_t>(slice.height); ++row) {
        page.convert_row(&stored[row * row_bytes], slice.width, &slice.samples[row * out_bytes]);
    }
    slice.type.big_endian = TIFFIsBigEndian(file) != 0 && page.bits % 8 == 0;
    return std::move(slice);
}

}  // namespace scree::io
