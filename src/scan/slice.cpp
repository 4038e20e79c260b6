#include <scree/scan_tools.h>

#include "scan/head_up.h"
#include "scan/sampling.h"
#include "scan/volume.h"

namespace scree {

ScanBounds scan_bounds(const Scan& scan) {
    const ScanExtent extent(scan);
    const Vec3 first = to_lps(extent.low);
    const Vec3 second = to_lps(extent.high);
    return {min(first, second), max(first, second)};
}

Image<double> slice_scan(const Scan& scan, const SliceDesc& desc) {
    Image<double> image{std::max(desc.width, 0), std::max(desc.height, 0), 1};
    image.values.assign(static_cast<size_t>(image.width) * image.height, NAN);
    if (!check_scan(scan) || !is_finite(desc.first + desc.right + desc.down)) return image;
    const Locator locator(scan);
    const Vec3 step = locator.flat(desc.right);
    const double missing = (scan.min - scan.intercept) / scan.slope;
    const auto fill = [&](const auto& samples) {
        size_t slice = 0;
        auto pixel = image.values.begin();
        for (int y = 0; y < image.height; ++y) {
            const Vec3 start = locator.flat(desc.first + desc.down * y);
            for (int x = 0; x < image.width; ++x, ++pixel) {
                std::optional<Vec3> index = locator.indices(start + step * x, slice);
                if (!index) continue;
                if (!scan.labels.empty())
                    index = {std::round(index->x), std::round(index->y), std::round(index->z)};
                *pixel =
                    scan.slope * interpolate(samples.data(), scan.dims, *index, missing) + scan.intercept;
            }
        }
    };
    std::visit(fill, scan.samples);
    return image;
}

}  // namespace scree
