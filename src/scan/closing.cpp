// Morphological closing: a dilation and then an erosion by one ball. Each is a threshold on a Euclidean
// distance transform (Felzenszwalb and Huttenlocher 2012), so the time does not depend on the ball's size.
#include <scree/scan_tools.h>

#include "scan/level_field.h"
#include "scan/volume.h"

namespace scree {
namespace {

/// Squared distances are in radii of the ball, so all beyond 1 are alike.
constexpr float kBeyondBall = 2;

/// Replaces each value of a line with the least of value[j] + (step * (i - j))², which is the lower envelope
/// of parabolas.
class LineTransform {
public:
    void run(float* line, size_t stride, int count, double step) {
        const double weight = step * step;
        envelope_.clear();
        for (int i = 0; i < count; ++i) {
            const double height = line[i * stride];
            if (height > 1) continue;
            double start = -INFINITY;
            for (; !envelope_.empty(); envelope_.pop_back()) {
                const Parabola& last = envelope_.back();
                start = ((height - last.height) / (weight * (i - last.center)) + i + last.center) / 2;
                if (start > last.start) break;
            }
            envelope_.push_back({i, height, start});
        }
        size_t lowest = 0;
        for (int i = 0; i < count && !envelope_.empty(); ++i) {
            while (lowest + 1 < envelope_.size() && envelope_[lowest + 1].start < i) ++lowest;
            const double apart = i - envelope_[lowest].center;
            line[i * stride] = static_cast<float>(envelope_[lowest].height + weight * apart * apart);
        }
    }

private:
    struct Parabola {
        int center = 0;
        double height = 0;
        double start = 0;  ///< From here on it is the lowest.
    };
    std::vector<Parabola> envelope_;
};

/// Turns a grid of 0 and kBeyondBall into the squared distances to the nearest 0.
void distance_transform(std::vector<float>& grid, Int3 dims, Vec3 steps) {
    const Vector3<size_t> strides{1, sample_index(dims, {0, 1, 0}), sample_index(dims, {0, 0, 1})};
    for (int axis = 0; axis < 3; ++axis) {
        const int inner = axis == 0 ? 1 : 0;
        const int outer = axis == 2 ? 1 : 2;
        in_parallel(dims[outer], [&](size_t plane) {
            LineTransform transform;
            for (int line = 0; line < dims[inner]; ++line)
                transform.run(&grid[plane * strides[outer] + line * strides[inner]], strides[axis],
                              dims[axis], steps[axis]);
        });
    }
}

}  // namespace

Result<Scan> close_gaps(const Scan& scan, double level, double width_mm) {
    SCREE_TRY(check_scan(scan));
    SCREE_TRY(check_level(level));
    const Vec3 spacing{length(scan.x_step), length(scan.y_step), length(scan.z_step)};
    const double widest = kMaxGapSamples * std::min({spacing.x, spacing.y, spacing.z});
    const bool fits = width_mm >= 0 && width_mm <= widest;
    if (!fits)
        return fail("gaps of 0 to {:g} mm can be closed in this scan, not of {:g} mm", widest, width_mm);

    // A surface lies half a step beyond its last sample, so the ball reaches that much farther. The margin
    // lets the dilation spread beyond the scan, so that nothing sticks to the border.
    Vec3 steps;
    Int3 margin;
    for (int axis = 0; axis < 3; ++axis) {
        steps[axis] = 2 * spacing[axis] / (width_mm * (1 + 1e-5) + spacing[axis]);
        margin[axis] = static_cast<int32_t>(1 / steps[axis]) + 1;
    }
    const Int3 dims = scan.dims + margin * 2;
    return with_values(scan, [&](const auto& values) {
        std::vector<float> grid(Box{{}, dims}.volume(), kBeyondBall);
        for_each_in({{}, scan.dims}, [&](Int3 at) {
            if (values(at, level) > 0) grid[sample_index(dims, at + margin)] = 0;
        });
        distance_transform(grid, dims, steps);
        for (float& squared : grid) squared = squared > 1 ? 0 : kBeyondBall;
        distance_transform(grid, dims, steps);
        return level_field(scan, level, [&](Int3 at) {
            const double height = values(at, level);
            if (height > 0 || grid[sample_index(dims, at + margin)] <= 1)
                return FieldSample{height > 0, height};
            // Mirrored in the level, a filled sample puts the surface about halfway to an empty neighbor.
            return FieldSample{true, std::isnan(height) ? level - scan.min : -height};
        });
    });
}

}  // namespace scree
