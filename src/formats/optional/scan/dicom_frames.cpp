// Decodes the pixels of one DICOM file.
#include <dcmtk/dcmdata/dcfcache.h>
#include <dcmtk/dcmdata/dcpxitem.h>

#include <cstring>

#include "core/try.h"
#include "formats/optional/scan/codestreams.h"
#include "formats/optional/scan/dicom_file.h"
#include "formats/optional/scan/dicom_loading.h"

namespace scree::io {
namespace {

/// Clears the bits that are not part of a sample, where old files keep overlays, and extends the sign.
template <class Word>
void keep_stored_bits(const DicomHeader& header, std::span<char> bytes) {
    const uint32_t mask = ~0U >> (32 - header.stored_bits);
    const uint32_t sign = header.type.kind == SampleType::Kind::kSigned ? mask / 2 + 1 : 0;
    const int shift = header.low_bit;
    for (size_t at = 0; at < bytes.size(); at += sizeof(Word)) {
        Word word = 0;
        std::memcpy(&word, &bytes[at], sizeof(Word));
        word = static_cast<Word>(((word >> shift & mask) ^ sign) - sign);
        std::memcpy(&bytes[at], &word, sizeof(Word));
    }
}

/// Decodes the frames of one file, in rising order.
class FrameDecoder {
public:
    FrameDecoder(const DicomHeader& header, DcmDataset& data, DcmElement& pixels)
        : header_(header), data_(data), pixels_(pixels), fragments_(fragments_of(pixels)) {}

    Result<std::string_view> decode(uint32_t frame) {
        const size_t bytes = sample_count({header_.width, header_.height, 1}) * header_.type.bytes;
        if (header_.packed_bits || header_.type.kind == SampleType::Kind::kFloat)
            return read_plain(frame, bytes);
        // Where a frame may take several fragments, only decoding it tells where the next one starts.
        if (fragments_ == nullptr || fragments_->card() == header_.frames.size() + 1) {
            frame_ = frame;
            fragment_ = frame + 1;
        }
        for (; frame_ <= frame; ++frame_) SCREE_TRY(decode_next(bytes));
        const std::span samples(samples_.data(), bytes);
        if (header_.stored_bits < static_cast<int>(8 * header_.type.bytes)) {
            if (header_.type.bytes == 1) keep_stored_bits<uint8_t>(header_, samples);
            if (header_.type.bytes == 2) keep_stored_bits<uint16_t>(header_, samples);
            if (header_.type.bytes == 4) keep_stored_bits<uint32_t>(header_, samples);
        }
        return std::string_view(samples.data(), bytes);
    }

private:
    /// For the kinds of pixel that DCMTK does not split into frames. A frame of bits may start inside a byte.
    Result<std::string_view> read_plain(uint64_t frame, uint64_t bytes) {
        const uint64_t per_byte = header_.packed_bits ? 8 : 1;
        const uint64_t first = frame * bytes;
        std::string stored((first % per_byte + bytes + per_byte - 1) / per_byte, '\0');
        if (pixels_
                .getPartialValue(stored.data(), static_cast<Uint32>(first / per_byte),
                                 static_cast<Uint32>(stored.size()), &cache_, EBO_LittleEndian)
                .bad()) {
            return fail("its pixels are cut off or damaged");
        }
        samples_ = header_.packed_bits ? std::string(bytes, '\0') : stored;
        for (uint64_t i = 0, bit = first % 8; header_.packed_bits && i < bytes; ++i, ++bit)
            samples_[i] = static_cast<char>(stored[bit / 8] >> bit % 8 & 1);
        return std::string_view(samples_);
    }

    std::string_view fragment(uint32_t index) {
        DcmPixelItem* item = nullptr;
        Uint8* bytes = nullptr;
        if (fragments_->getItem(item, index).bad() || item->getUint8Array(bytes).bad() || bytes == nullptr)
            return {};
        return {reinterpret_cast<const char*>(bytes), item->getLength()};
    }

    Result<> decode_next(size_t bytes) {
        const E_TransferSyntax syntax = data_.getOriginalXfer();
        const Int3 dims{header_.width, header_.height, 1};
        if (fragments_ != nullptr && is_jpeg_2000(fragment(fragment_))) {
            std::string stream(fragment(fragment_++));
            while (fragment_ < fragments_->card() && !is_jpeg_2000(fragment(fragment_)))
                stream += fragment(fragment_++);
            SCREE_ASSIGN(samples_, decode_jpeg_2000(stream, dims, header_.type.bytes));
            return {};
        }
        if (fragments_ != nullptr && syntax != EXS_RLELossless)
            SCREE_TRY(check_jpeg_size(fragment(fragment_), dims));
        samples_.resize(bytes + bytes % 2);
        OFString colors;
        jpeg_decoder_complained() = false;
        const OFCondition outcome =
            pixels_.getUncompressedFrame(&data_, frame_, fragment_, samples_.data(),
                                         static_cast<Uint32>(samples_.size()), colors, &cache_);
        if (outcome.good() && !jpeg_decoder_complained()) return {};
        return fail("its pixels are cut off or damaged, or Scree cannot decode them as {}",
                    DcmXfer(syntax).getXferName());
    }

    const DicomHeader& header_;
    DcmDataset& data_;
    DcmElement& pixels_;
    DcmPixelSequence* fragments_;
    DcmFileCache cache_;
    uint32_t frame_ = 0;
    uint32_t fragment_ = 1;
    std::string samples_;
};

}  // namespace

Result<> read_dicom_frames(const DicomHeader& header, std::span<const uint32_t> frames,
                           const std::function<void(uint32_t, std::string_view)>& take) {
    DcmFileFormat file;
    SCREE_TRY(load_dicom(header.source, file));
    DcmElement* pixels = pixel_element(*file.getDataset());
    if (pixels == nullptr) return fail("the file changed while it was read");
    FrameDecoder decoder(header, *file.getDataset(), *pixels);
    for (const uint32_t frame : frames) {
        SCREE_ASSIGN(const std::string_view samples, decoder.decode(frame));
        take(frame, samples);
    }
    return {};
}

}  // namespace scree::io
