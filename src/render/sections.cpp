#include "render/sections.h"

#include <algorithm>
#include <cmath>

namespace scree {
namespace {

/// The length of equal steps, each a multiple of the margin and at most `longest`, that cover `length`.
int section_step(int length, double longest) {
    const int margins = std::max(static_cast<int>(longest) / kSectionMargin, 2);
    const uint32_t count = gpu::divide_up(length, margins * kSectionMargin);
    return static_cast<int>(gpu::divide_up(length, count * kSectionMargin)) * kSectionMargin;
}

}  // namespace

std::vector<Section> divide_picture(PixelSize size, uint64_t max_pixels) {
    if (size.pixels() <= max_pixels) return {Section::whole(size)};
    // Squares have the least margin for their area.
    const auto area = static_cast<double>(max_pixels);
    const int step_x = section_step(size.width, std::sqrt(area) - 2 * kSectionMargin);
    const int widest = std::min(step_x + 2 * kSectionMargin, size.width);
    const int step_y = section_step(size.height, area / widest - 2 * kSectionMargin);
    std::vector<Section> sections;
    for (int y = 0; y < size.height; y += step_y) {
        for (int x = 0; x < size.width; x += step_x) {
            const int left = std::max(x - kSectionMargin, 0);
            const int top = std::max(y - kSectionMargin, 0);
            sections.push_back({{x, y, std::min(step_x, size.width - x), std::min(step_y, size.height - y)},
                                {left, top, std::min(x + step_x + kSectionMargin, size.width) - left,
                                 std::min(y + step_y + kSectionMargin, size.height) - top}});
        }
    }
    return sections;
}

}  // namespace scree
