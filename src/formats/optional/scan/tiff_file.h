// One TIFF file, through libtiff. Errors give the cause alone: callers add the path.
#pragma once

#include <memory>

#include "formats/scan/slices.h"

struct tiff;

namespace scree::io {

/// An open file, with one of its pages current. One thread uses it at a time.
class TiffFile {
public:
    /// The first page is current.
    [[nodiscard]] static Result<TiffFile> open(const InputFile& input);
    /// The same file for another thread, with its first page current.
    [[nodiscard]] Result<TiffFile> reopen() const;

    /// Where the pages of full size are. Leaves any of them current.
    Result<std::vector<uint64_t>> list_pages();
    Result<> go_to(uint64_t page);

    [[nodiscard]] std::string description() const;
    /// The size of a pixel, in whatever unit the description names; z is 1.
    [[nodiscard]] Vec3 pixel_size() const;
    /// The value of the Orientation tag, from 1 to 8.
    [[nodiscard]] int orientation() const;
    /// The sample that is shown black, if 0 is shown white and the page has more than one bit.
    [[nodiscard]] std::optional<double> black_if_inverted() const;
    /// The values of a tag that libtiff need not know, such as GeoTIFF's. Empty if the page does not have it.
    [[nodiscard]] std::vector<double> numbers(uint32_t tag) const;
    [[nodiscard]] std::string text(uint32_t tag) const;
    /// The sample that GDAL's tag says means "no data".
    [[nodiscard]] std::optional<double> no_data() const;

    /// The brightness of a colored page, or else its first channel.
    Result<Slice> read_page();
    /// The `index`th of the pictures that follow an uncompressed page's own with no directory for them.
    Result<Slice> read_following(size_t index);

private:
    struct Layout;
    struct Unpacked;
    TiffFile() = default;
    Result<> open_handle();
    Result<Layout> layout();
    [[nodiscard]] Error damage() const;

    std::filesystem::path path_;
    uint64_t file_bytes_ = 0;
    std::shared_ptr<Unpacked> unpacked_;      ///< Of a file in an archive. Outlives the handle.
    std::unique_ptr<std::string> complaint_;  ///< libtiff's first error. Outlives the handle.
    std::shared_ptr<tiff> handle_;
};

}  // namespace scree::io
