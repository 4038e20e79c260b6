// A head of blended distance functions. Lengths are millimeters: x runs to the left ear, y to the back of
// the head and z up, from a point between the ears. Each function is below 0 inside its part.
#include "scene/scan/phantom.h"

#include "core/parallel.h"
#include "formats/scan/samples.h"

namespace scree::scene {
namespace {
namespace head {

using Point = Vector3<float>;

constexpr Int3 kDims{144, 184, 200};
constexpr float kSpacing = 1.25F;
constexpr Point kOrigin{-(kDims.x - 1) * kSpacing / 2, -124, -126};

float inner(Point a, Point b) { return a.x * b.x + a.y * b.y + a.z * b.z; }
float norm(Point p) { return std::sqrt(inner(p, p)); }

float egg(Point p, Point center, Point radii) {
    const Point d = p - center;
    return (norm({d.x / radii.x, d.y / radii.y, d.z / radii.z}) - 1) * std::min({radii.x, radii.y, radii.z});
}

float rod(Point p, Point from, Point to, float radius) {
    const Point along = to - from;
    return norm(p - from - along * std::clamp(inner(p - from, along) / inner(along, along), 0.0F, 1.0F)) -
           radius;
}

/// Both parts, with a fillet of about `width` between them.
float join(float a, float b, float width) {
    const float overlap = std::max(width - std::abs(a - b), 0.0F);
    return std::min(a, b) - overlap * overlap / (4 * width);
}

float carve(float part, float hollow, float width) { return -join(-part, hollow, width); }

float vault(Point p) {
    return join(egg(p, {0, 6, 42}, {68, 86, 66}), egg(p, {0, -36, 44}, {52, 48, 50}), 10);
}

/// A row of teeth at a height, along half an ellipse.
float teeth(Point p, float z) {
    constexpr float kPitch = 0.235F;  // In radians.
    if (const float away = std::abs(p.z - z) - 8; away > 4) return away;
    const float tooth = std::clamp(std::floor(std::atan2(p.x / 27, (-50 - p.y) / 36) / kPitch), 0.0F, 6.0F);
    const float angle = (tooth + 0.5F) * kPitch;
    const float radius = 3.2F + tooth * 0.25F;
    return egg(p, {27 * std::sin(angle), -50 - 36 * std::cos(angle), z}, {radius, radius, 7.5F});
}

/// The ridge that holds such a row.
float gum(Point p, float z) {
    const float ring = (norm({p.x / 27, std::min(p.y + 50, 0.0F) / 36, 0}) - 1) * 27;
    return norm({ring, std::max(p.y + 48, 0.0F), (p.z - z) * 0.7F}) - 5.5F;
}

float skull(Point p) {
    const float outside = carve(vault(p), egg(p, {72, -40, 6}, {20, 26, 32}), 10);
    float face = join(egg(p, {0, -58, 6}, {48, 27, 30}), egg(p, {0, -62, -24}, {28, 26, 24}), 8);
    face = join(face, gum(p, -43), 6);
    face = join(face, egg(p, {42, -62, -10}, {13, 14, 11}), 8);         // Cheek.
    face = join(face, rod(p, {10, -81, 28}, {44, -67, 28}, 6), 6);      // Brow.
    face = join(face, rod(p, {49, -62, 24}, {49, -62, -6}, 5), 5);      // Side of the eye.
    face = join(face, rod(p, {0, -82, 20}, {0, -93, 2}, 4.5F), 6);      // Bridge of the nose.
    face = join(face, rod(p, {50, -56, -10}, {60, -28, -8}, 3.5F), 4);  // Arch to the ear.
    face = join(face, rod(p, {60, -28, -8}, {52, -2, -2}, 3.5F), 2);
    float bone = join(join(outside, face, 6), egg(p, {46, 14, -8}, {9, 11, 17}), 8);
    const float socket = egg(p, {28, -80, 9}, {18, 32, 16});
    bone = carve(bone, socket, 4);
    bone = carve(bone, join(egg(p, {5, -88, -19}, {7, 26, 9}), egg(p, {1, -88, -8}, {5, 26, 11}), 5), 2);
    bone = carve(bone, rod(p, {48, 2, 2}, {80, 2, 2}, 3.5F), 2);
    const float brain = carve(outside + 6, socket - 4, 4);
    return carve(bone, std::min(brain, rod(p, {0, 20, 0}, {0, 20, -40}, 10)), 2);
}

float jaw(Point p) {
    float bone = join(gum(p, -74), rod(p, {0, -84, -86}, {20, -72, -85}, 7), 7);
    bone = join(bone, rod(p, {20, -72, -85}, {43, -22, -68}, 6.5F), 5);
    const float branch =
        join(rod(p, {44, -20, -66}, {50, -10, -8}, 4.5F), rod(p, {38, -38, -66}, {46, -32, -24}, 3.5F), 16);
    return join(bone, branch, 6);
}

float spine(Point p) {
    constexpr float kPitch = 17;
    const float z = -30 - kPitch * std::max(std::round((-30 - p.z) / kPitch), 0.0F);
    const float arch = norm({norm({p.x, p.y - 20, 0}) - 13, 0, p.z - z}) - 3.5F;
    float bone = join(egg(p, {0, 1, z}, {14, 11, 7.5F}), arch, 4);
    bone = join(bone, rod(p, {0, 33, z}, {0, 46, z - 3}, 3.5F), 3);
    bone = join(bone, rod(p, {10, 8, z}, {26, 9, z}, 3.5F), 3);
    return join(bone, rod(p, {15, 18, -18}, {15, 18, -140}, 3), 3);
}

float skin(Point p, float bone) {
    float flesh = join(vault(p) - 6, egg(p, {0, -44, -26}, {60, 52, 70}), 14);
    flesh = join(flesh, rod(p, {0, 8, -30}, {0, 14, -150}, 48), 14);
    flesh = join(flesh, bone - 4, 8);
    flesh = carve(flesh, egg(p, {30, -102, 10}, {18, 14, 10}), 10);
    flesh = join(flesh, egg(p, {29, -76, 9}, {15, 13, 11}), 3);       // Eye.
    flesh = join(flesh, rod(p, {0, -90, 12}, {0, -107, -20}, 7), 7);  // Nose.
    flesh = join(flesh, egg(p, {11, -98, -24}, {8, 9, 7}), 4);
    flesh = join(flesh, egg(p, {0, -93, -52}, {22, 9, 5}), 4);  // Lips.
    flesh = join(flesh, egg(p, {0, -92, -62}, {19, 9, 5}), 2);
    return join(flesh, carve(egg(p, {72, 8, 2}, {8, 16, 27}), egg(p, {81, 5, 2}, {7, 10, 17}), 3), 4);
}

float blend(float outside, float inside, float distance) {
    const float share = std::clamp(0.5F - distance / (2 * kSpacing), 0.0F, 1.0F);
    return outside + (inside - outside) * share;
}

/// Fills the half of a row that starts at `p`, in Hounsfield units.
void fill_half_row(Point p, int16_t* row) {
    for (int i = 0; i < kDims.x / 2;) {
        const Point at = p + Point{static_cast<float>(i) * kSpacing, 0, 0};
        const float bone = std::min({skull(at), jaw(at), spine(at)});
        const float enamel = std::min(teeth(at, -52), teeth(at, -64));
        const float flesh = skin(at, bone);
        const float value = blend(blend(blend(-1000, 40, flesh), 1100, bone), 2000, enamel);
        // Nothing changes until the nearest surface comes within a sample.
        const float clear = std::min({std::abs(bone), std::abs(enamel), std::abs(flesh)}) / kSpacing - 1;
        const int run = std::clamp(static_cast<int>(clear), 1, kDims.x / 2 - i);
        std::fill_n(row + i, run, static_cast<int16_t>(value));
        i += run;
    }
}

}  // namespace head
}  // namespace

Scan make_phantom() {
    using head::kDims, head::kOrigin, head::kSpacing;
    std::vector<int16_t> samples(io::sample_count(kDims));
    in_parallel(kDims.z, [&](size_t k) {
        for (size_t j = 0; j < kDims.y; ++j) {
            int16_t* middle = &samples[(k * kDims.y + j) * kDims.x + kDims.x / 2];
            const head::Point index{kDims.x * 0.5F, static_cast<float>(j), static_cast<float>(k)};
            head::fill_half_row(kOrigin + index * kSpacing, middle);
            std::reverse_copy(middle, middle + kDims.x / 2, middle - kDims.x / 2);
        }
    });
    Scan scan{kDims, std::move(samples)};
    io::place(scan, {kOrigin.x, kOrigin.y, kOrigin.z}, {kSpacing, 0, 0}, {0, kSpacing, 0}, {0, 0, kSpacing});
    return scan;
}

}  // namespace scree::scene
