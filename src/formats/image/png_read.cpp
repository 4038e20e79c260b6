#include <png.h>

#include <csetjmp>
#include <span>

#include "core/try.h"
#include "formats/bytes.h"
#include "formats/gzip.h"
#include "formats/image/raster.h"

namespace scree::io {
namespace {

/// libpng fails by a long jump, so each step that calls it has no local with a destructor.
class PngDecoder {
public:
    explicit PngDecoder(std::string_view file)
        : file_(file),
          png_(png_create_read_struct(PNG_LIBPNG_VER_STRING, this, on_error,
                                      [](png_structp, png_const_charp) {})),
          info_(png_create_info_struct(png_)) {
        if (info_ == nullptr) throw std::bad_alloc();
        png_set_read_fn(png_, this, on_read);
        png_set_user_limits(png_, PNG_UINT_31_MAX, PNG_UINT_31_MAX);
    }
    PngDecoder(const PngDecoder&) = delete;
    PngDecoder& operator=(const PngDecoder&) = delete;
    ~PngDecoder() { png_destroy_read_struct(&png_, &info_, nullptr); }

    Result<Raster> decode(const RasterDesc& desc) {
        if (!attempt([this] { png_read_info(png_, info_); })) return failure();
        const uint64_t width = png_get_image_width(png_, info_);
        const uint64_t height = png_get_image_height(png_, info_);
        if (png_get_rowbytes(png_, info_) > (file_.left() + 1) * kBestDeflateRatio / height) {
            return fail("the file is cut off: it cannot hold the {} x {} pixels that its header promises",
                        width, height);
        }
        SCREE_TRY(check_picture_size(width, height));
        int passes = 0;
        const auto prepare = [&] {
            png_set_expand(png_);
            if (desc.deep) png_set_expand_16(png_);
            png_set_swap(png_);
            passes = png_set_interlace_handling(png_);
            png_read_update_info(png_, info_);
        };
        if (!attempt(prepare)) return failure();
        Raster picture{static_cast<int32_t>(width), static_cast<int32_t>(height),
                       png_get_channels(png_, info_), png_get_bit_depth(png_, info_) / size_t{8}};
        const size_t row_bytes = png_get_rowbytes(png_, info_);
        picture.bytes.resize(row_bytes * height);
        const auto read_rows = [&] {
            for (size_t row = 0; row < passes * height; ++row) {
                png_read_row(png_, reinterpret_cast<png_bytep>(&picture.bytes[row % height * row_bytes]),
                             nullptr);
            }
            png_read_end(png_, info_);
        };
        if (!attempt(read_rows)) return failure();
        png_textp texts = nullptr;
        const int count = png_get_text(png_, info_, &texts, nullptr);
        for (const png_text& text : std::span(texts, count)) {
            if (std::string_view(text.key) == "Description") picture.description = text.text;
        }
        return picture;
    }

private:
    template <class Step>
    bool attempt(const Step& step) {
        if (setjmp(png_jmpbuf(png_)) != 0) return false;
        step();
        return true;
    }

    [[nodiscard]] Error failure() const {
        return file_.overran() ? fail("the PNG file is cut off")
                               : fail("the PNG file is damaged: {}", complaint_);
    }

    static void on_error(png_structp png, png_const_charp message) {
        static_cast<PngDecoder*>(png_get_error_ptr(png))->complaint_ = message;
        png_longjmp(png, 1);
    }

    static void on_read(png_structp png, png_bytep out, size_t count) {
        ByteReader& file = static_cast<PngDecoder*>(png_get_io_ptr(png))->file_;
        if (file.take(count).copy(reinterpret_cast<char*>(out), count) < count) png_error(png, "cut off");
    }

    ByteReader file_;
    std::string complaint_;
    png_structp png_;
    png_infop info_;
};

}  // namespace

Result<Raster> decode_png(std::string_view file, const RasterDesc& desc) {
    return PngDecoder(file).decode(desc);
}

}  // namespace scree::io
