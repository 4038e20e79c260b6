// Built only when SCREE_HEAVY_FORMATS is off.
#include "formats/scan/scan_files.h"

namespace scree::test {
namespace {

TEST_F(ScanFiles, HeavyFormatsNameTheOptionThatReadsThem) {
    write_series("ct", dicom::series(kSmall));
    write("a.nrrd", "NRRD0004\n");
    write("stack/1.tif", "II*");
    write("a.zip", "PK");
    write("photos/1.jpg", "\xff\xd8\xff");
    expect_refused("a.zip", {"SCREE_HEAVY_FORMATS=ON"});
    expect_refused("photos", {"SCREE_HEAVY_FORMATS=ON"});
    expect_refused("ct", {"DICOM", "SCREE_HEAVY_FORMATS=ON"});
    expect_refused("a.nrrd", {"NRRD", "SCREE_HEAVY_FORMATS=ON"});
    expect_refused("stack", {"TIFF", "SCREE_HEAVY_FORMATS=ON"});
    expect_refused("stack/1.tif", {"TIFF", "SCREE_HEAVY_FORMATS=ON"});
}

}  // namespace
}  // namespace scree::test
