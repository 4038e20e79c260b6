#include "formats/optional/scan/dicom_loading.h"

#include <dcmtk/dcmdata/dcdeftag.h>
#include <dcmtk/dcmdata/dcistrmb.h>
#include <dcmtk/dcmdata/dcpixel.h>
#include <dcmtk/dcmdata/dcrledrg.h>
#include <dcmtk/dcmjpeg/djdecode.h>
#include <dcmtk/dcmjpls/djdecode.h>
#include <dcmtk/oflog/appender.h>
#include <dcmtk/oflog/spi/logevent.h>

#include <mutex>

#include "core/text.h"
#include "core/try.h"

namespace scree::io {
namespace {

/// The JPEG decoder fills in what it cannot read, and says so only in its log.
class JpegComplaints : public dcmtk::log4cplus::Appender {
public:
    JpegComplaints() = default;
    JpegComplaints(const JpegComplaints&) = delete;
    JpegComplaints& operator=(const JpegComplaints&) = delete;
    ~JpegComplaints() override { destructorImpl(); }

    void close() override {}

private:
    void append(const dcmtk::log4cplus::spi::InternalLoggingEvent& event) override {
        const OFString& message = event.getMessage();
        const std::string text = lower_case({message.c_str(), message.size()});
        bool& heard = jpeg_decoder_complained();
        heard = heard || text.find("premature end") != std::string::npos ||
                text.find("bad huffman") != std::string::npos;
    }
};

}  // namespace

bool& jpeg_decoder_complained() {
    static thread_local bool heard = false;
    return heard;
}

void start_dcmtk() {
    static std::once_flag started;
    std::call_once(started, [] {
        OFLog::getLogger("dcmtk").setLogLevel(OFLogger::OFF_LOG_LEVEL);
        auto jpeg = dcmtk::log4cplus::Logger::getInstance("dcmtk.dcmjpeg");
        jpeg.setLogLevel(OFLogger::WARN_LOG_LEVEL);
        jpeg.setAdditivity(false);
        jpeg.addAppender(dcmtk::log4cplus::SharedAppenderPtr(new JpegComplaints));
        // Some archives relabel what they do not know as UN.
        dcmEnableUnknownVRConversion.set(OFTrue);
        // Padding and other bytes after whole pixels do no harm.
        dcmStopParsingAfterElement.set(DCM_PixelData);
        DJDecoderRegistration::registerCodecs();
        DJLSDecoderRegistration::registerCodecs();
        DcmRLEDecoderRegistration::registerCodecs();
    });
}

Result<bool> load_dicom(const InputFile& source, DcmFileFormat& file) {
    if (source.archive == nullptr) return file.loadFile(source.path.c_str()).good();
    SCREE_ASSIGN(const std::string bytes, source.whole());
    DcmInputBufferStream stream;
    stream.setBuffer(bytes.data(), std::ssize(bytes));
    stream.setEos();
    file.transferInit();
    const bool whole = file.read(stream).good();
    file.transferEnd();
    return whole;
}

DcmElement* pixel_element(DcmDataset& data) {
    DcmElement* element = nullptr;
    for (const DcmTagKey& tag : {DCM_PixelData, DCM_FloatPixelData, DCM_DoubleFloatPixelData}) {
        if (data.findAndGetElement(tag, element).good()) break;
    }
    return element;
}

DcmPixelSequence* fragments_of(DcmElement& element) {
    auto* pixels = dynamic_cast<DcmPixelData*>(&element);
    if (pixels == nullptr) return nullptr;
    E_TransferSyntax syntax = EXS_Unknown;
    const DcmRepresentationParameter* parameter = nullptr;
    DcmPixelSequence* fragments = nullptr;
    pixels->getOriginalRepresentationKey(syntax, parameter);
    pixels->getEncapsulatedRepresentation(syntax, parameter, fragments);
    return fragments;
}

}  // namespace scree::io
