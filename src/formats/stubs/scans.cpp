#include "formats/scan/scan_readers.h"
#include "formats/stubs/absent.h"

namespace scree::io {

Result<ScanFile> read_nrrd(const InputFile&, const ScanFileDesc&) { return absent("NRRD"); }

Result<ScanFile> read_dicom(const std::filesystem::path&, std::span<const InputFile>, const ScanFileDesc&) {
    return absent("DICOM");
}

Result<ScanFile> read_tiff(const std::filesystem::path&, std::span<const InputFile>, const ScanFileDesc&) {
    return absent("TIFF");
}

Result<std::unique_ptr<Archive>> open_zip(const std::filesystem::path&) { return absent("zip files"); }

}  // namespace scree::io
