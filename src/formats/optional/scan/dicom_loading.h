// Opens a DICOM file with DCMTK and finds its pixels, for the readers of its header and of its frames.
#pragma once

#include <dcmtk/dcmdata/dcfilefo.h>
#include <dcmtk/dcmdata/dcpixseq.h>

#include "formats/scan/samples.h"

namespace scree::io {

/// Sets up DCMTK's log and decoders, once. Any thread may call it.
void start_dcmtk();

/// Set when the JPEG decoder, on this thread, fills in what it cannot read. Clear it before decoding.
bool& jpeg_decoder_complained();

/// Tells whether the file was whole. Long values of a file on the disk, the pixels among them, stay there.
Result<bool> load_dicom(const InputFile& source, DcmFileFormat& file);

/// Null if the file has no pixels.
DcmElement* pixel_element(DcmDataset& data);

/// Null unless the pixels are compressed. The first item is a table of offsets.
DcmPixelSequence* fragments_of(DcmElement& element);

}  // namespace scree::io
