// JPEG pictures, through libjpeg.
// clang-format off: jpeglib.h needs <cstdio> before it, and jerror.h needs jpeglib.h.
#include <cstdio>
#include <jpeglib.h>
#include <jerror.h>
// clang-format on

#include <array>
#include <csetjmp>

#include "core/try.h"
#include "formats/image/raster.h"

namespace scree::io {
namespace {

/// libjpeg fails by a long jump, so each step that calls it has no local with a destructor.
class JpegDecoder {
public:
    JpegDecoder() {
        jpeg_.err = jpeg_std_error(&errors_);
        errors_.error_exit = on_error;
        errors_.emit_message = on_message;
        jpeg_.client_data = this;
    }
    JpegDecoder(const JpegDecoder&) = delete;
    JpegDecoder& operator=(const JpegDecoder&) = delete;
    ~JpegDecoder() { jpeg_destroy_decompress(&jpeg_); }

    Result<Raster> decode(std::string_view file) {
        SCREE_TRY(attempt([&] {
            jpeg_create_decompress(&jpeg_);
            jpeg_mem_src(&jpeg_, reinterpret_cast<const unsigned char*>(file.data()),
                         static_cast<unsigned long>(file.size()));
            jpeg_read_header(&jpeg_, TRUE);
        }));
        SCREE_TRY(check_picture_size(jpeg_.image_width, jpeg_.image_height));
        if (jpeg_.out_color_space == JCS_CMYK) return fail("its colors are CMYK; save it as gray or RGB");
        SCREE_TRY(attempt([&] { jpeg_start_decompress(&jpeg_); }));
        Raster picture{static_cast<int32_t>(jpeg_.output_width), static_cast<int32_t>(jpeg_.output_height),
                       static_cast<size_t>(jpeg_.output_components), 1};
        SCREE_TRY(attempt([&] {
            while (jpeg_.output_scanline < jpeg_.output_height) {
                // Memory grows only as far as the file turns out to hold data.
                const size_t done = picture.bytes.size();
                picture.bytes.resize(done + picture.channels * picture.width);
                auto* row = reinterpret_cast<JSAMPLE*>(&picture.bytes[done]);
                jpeg_read_scanlines(&jpeg_, &row, 1);
            }
        }));
        return picture;
    }

private:
    template <class Step>
    Result<> attempt(const Step& step) {
        if (setjmp(jump_) != 0) return fail("the JPEG file is cut off or damaged: {}", complaint_.data());
        step();
        return {};
    }

    static void on_error(j_common_ptr jpeg) {
        auto& self = *static_cast<JpegDecoder*>(jpeg->client_data);
        jpeg->err->format_message(jpeg, self.complaint_.data());
        std::longjmp(self.jump_, 1);
    }

    /// libjpeg fills in what it cannot read, and only warns.
    static void on_message(j_common_ptr jpeg, int /*level*/) {
        const int code = jpeg->err->msg_code;
        if (code == JWRN_JPEG_EOF || code == JWRN_HIT_MARKER || code == JWRN_HUFF_BAD_CODE ||
            code == JWRN_MUST_RESYNC)
            on_error(jpeg);
    }

    jpeg_decompress_struct jpeg_{};
    jpeg_error_mgr errors_{};
    std::jmp_buf jump_{};
    std::array<char, JMSG_LENGTH_MAX> complaint_{};
};

}  // namespace

Result<Raster> decode_jpeg(std::string_view file) { return JpegDecoder().decode(file); }

}  // namespace scree::io
