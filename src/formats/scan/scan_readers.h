// One reader for each format of scans. Each fills in all of the scan but its range. Errors and warnings
// give the cause alone: read_scan adds the path.
#pragma once

#include <span>

#include "formats/scan/samples.h"

namespace scree::io {

Result<ScanFile> read_nifti(const InputFile& input, const ScanFileDesc& desc);
Result<ScanFile> read_metaimage(const InputFile& input, const ScanFileDesc& desc);
Result<ScanFile> read_npy(const InputFile& input, const ScanFileDesc& desc);
Result<ScanFile> read_raw(const InputFile& input, const ScanFileDesc& desc);
/// The stack among `pictures`, which are in `folder`, in natural order.
Result<ScanFile> read_slices(const std::filesystem::path& folder, std::span<const InputFile> pictures,
                             const ScanFileDesc& desc);

// These need SCREE_HEAVY_FORMATS.
Result<ScanFile> read_nrrd(const InputFile& input, const ScanFileDesc& desc);
// The files are `input` itself, or some of those in it.
Result<ScanFile> read_dicom(const std::filesystem::path& input, std::span<const InputFile> files,
                            const ScanFileDesc& desc);
Result<ScanFile> read_tiff(const std::filesystem::path& input, std::span<const InputFile> files,
                           const ScanFileDesc& desc);

}  // namespace scree::io
