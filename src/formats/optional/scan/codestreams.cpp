#include "formats/optional/scan/codestreams.h"

#include <openjpeg.h>

#include <cstring>
#include <memory>

#include "core/try.h"

namespace scree::io {
namespace {

constexpr std::string_view kBareJpeg2000 = "\xff\x4f\xff\x51";
constexpr std::string_view kBoxedJpeg2000{"\0\0\0\x0cjP  ", 8};

Result<> check_coded_size(int64_t width, int64_t height, int64_t channels, Int3 dims) {
    if (channels != 1)
        return fail("its header says gray, but its compressed picture has {} channels", channels);
    if (width == dims.x && height == dims.y) return {};
    return fail("its header promises {} x {} pixels, but it holds {} x {}", dims.x, dims.y, width, height);
}

/// Bytes in memory, as OpenJPEG reads a file.
struct CodedBytes {
    std::string_view bytes;
    size_t at = 0;

    static OPJ_SIZE_T read(void* out, OPJ_SIZE_T count, void* self) {
        auto& source = *static_cast<CodedBytes*>(self);
        const size_t given = source.bytes.copy(static_cast<char*>(out), count, source.at);
        source.at += given;
        return given > 0 ? given : static_cast<OPJ_SIZE_T>(-1);
    }

    static OPJ_BOOL seek(OPJ_OFF_T offset, void* self) {
        auto& source = *static_cast<CodedBytes*>(self);
        if (offset < 0 || offset > std::ssize(source.bytes)) return OPJ_FALSE;
        source.at = offset;
        return OPJ_TRUE;
    }

    static OPJ_OFF_T skip(OPJ_OFF_T count, void* self) {
        const auto at = static_cast<OPJ_OFF_T>(static_cast<CodedBytes*>(self)->at);
        return seek(at + count, self) == OPJ_TRUE ? count : -1;
    }
};

}  // namespace

bool is_jpeg_2000(std::string_view start) {
    return start.starts_with(kBareJpeg2000) || start.starts_with(kBoxedJpeg2000);
}

Result<std::string> decode_jpeg_2000(std::string_view stream, Int3 dims, size_t sample_bytes) {
    const Error damaged{"its JPEG 2000 pixels are cut off or damaged"};
    const std::unique_ptr<opj_codec_t, decltype(&opj_destroy_codec)> codec(
        opj_create_decompress(stream.starts_with(kBareJpeg2000) ? OPJ_CODEC_J2K : OPJ_CODEC_JP2),
        opj_destroy_codec);
    const std::unique_ptr<opj_stream_t, decltype(&opj_stream_destroy)> input(
        opj_stream_create(size_t{1} << 16, OPJ_TRUE), opj_stream_destroy);
    if (!codec || !input) throw std::bad_alloc();
    CodedBytes source{stream};
    opj_stream_set_user_data(input.get(), &source, nullptr);
    opj_stream_set_user_data_length(input.get(), stream.size());
    opj_stream_set_read_function(input.get(), CodedBytes::read);
    opj_stream_set_seek_function(input.get(), CodedBytes::seek);
    opj_stream_set_skip_function(input.get(), CodedBytes::skip);
    opj_dparameters_t parameters;
    opj_set_default_decoder_parameters(&parameters);
    opj_setup_decoder(codec.get(), &parameters);

    opj_image_t* made = nullptr;
    const bool started = opj_read_header(input.get(), codec.get(), &made) == OPJ_TRUE;
    const std::unique_ptr<opj_image_t, decltype(&opj_image_destroy)> image(made, opj_image_destroy);
    if (!started || image->numcomps == 0) return damaged;
    SCREE_TRY(check_coded_size(image->comps->w, image->comps->h, image->numcomps, dims));
    if (opj_decode(codec.get(), input.get(), image.get()) != OPJ_TRUE || image->comps->data == nullptr)
        return damaged;

    const size_t count = Box{{}, dims}.volume();
    std::string samples(count * sample_bytes, '\0');
    for (size_t i = 0; i < count; ++i)
        std::memcpy(&samples[i * sample_bytes], &image->comps->data[i], sample_bytes);
    return samples;
}

Result<> check_jpeg_size(std::string_view start, Int3 dims) {
    if (!start.starts_with("\xff\xd8")) return {};
    const auto byte = [&](size_t at) -> int { return static_cast<uint8_t>(start[at]); };
    const auto word = [&](size_t at) { return byte(at) << 8 | byte(at + 1); };
    // Each segment is a marker and a length. The one that starts the frame holds its size.
    for (size_t at = 2; at + 10 <= start.size() && byte(at) == 0xff; at += 2 + word(at + 2)) {
        const int marker = byte(at + 1);
        const bool starts_frame =
            marker == 0xf7 || ((marker & 0xf0) == 0xc0 && (marker % 4 != 0 || marker == 0xc0));
        if (starts_frame) return check_coded_size(word(at + 7), word(at + 5), byte(at + 9), dims);
    }
    return {};
}

}  // namespace scree::io
