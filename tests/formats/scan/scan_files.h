#pragma once

#include <scree/scan_files.h>

#include <functional>

#include "formats/scan/bytes.h"
#include "formats/scan/dicom_writer.h"
#include "support/support.h"

namespace scree::test {

inline constexpr Int3 kSmall{4, 3, 5};

/// With slope and intercept applied.
Values values_of(const Scan& scan);
/// Expects the first sample at `origin`, and these steps from it along each axis.
void expect_placed(const Scan& scan, Vec3 origin, Vec3 x_step, Vec3 y_step, Vec3 z_step);
void expect_spaced(const Scan& scan, Vec3 spacing);
/// Expects one line that holds each of `parts`.
void expect_says(const std::string& message, const std::vector<std::string>& parts);
void expect_warns(const std::vector<std::string>& warnings, const std::vector<std::string>& parts);

std::string gzipped(std::string bytes);

struct PngDesc {
    int width = 0;
    int height = 0;
    int bits = 8;
    int channels = 1;
    bool interlaced = false;
    std::string palette;  ///< RGB for each index.
    std::string alphas;   ///< Of the first indices.
};
std::string png_file(const PngDesc& desc, const Values& values);

/// Reads files in a scratch folder. A test fails if a library prints anything.
class ScanFiles : public testing::Test {
protected:
    void SetUp() override;
    void TearDown() override;

    std::filesystem::path write(const std::string& name, const std::string& content);
    /// As 0.dcm and on.
    void write_series(const std::string& folder, const std::vector<dicom::Tags>& slices);
    ScanFile read(const std::string& name, const ScanFileDesc& desc = {});
    ScanFile read_back(const std::string& name, const std::string& content, const ScanFileDesc& desc = {});
    /// Expects an error that starts with the path and holds each of `parts`.
    void expect_refused(const std::string& name, const std::vector<std::string>& parts,
                        const ScanFileDesc& desc = {});
    /// Cuts the file `name` at each length, and then damages it at random. Reading `input` must fail for
    /// each cut that loses any samples, and must return either way.
    void expect_withstands_damage(const std::string& name, const std::string& input);

    ScratchFolder folder_;
};

}  // namespace scree::test
