#include "commands/auto_frame.h"

#include <scree/scene.h>

#include <algorithm>
#include <cmath>
#include <numbers>

namespace scree::cli {
namespace {

constexpr int kProofEdge = 192;

Result<FloatImage> proof_of(Renderer& renderer, World& world, const Camera& camera, View view) {
    SCREE_TRY(renderer.draw_still(world, {.camera = camera, .view = view}));
    return renderer.read_floats();
}

/// Counts the pixels that differ from their left or upper neighbor.
int edges_in(const FloatImage& image) {
    constexpr size_t kRow = size_t{3} * kProofEdge;
    const float* values = image.values.data();
    int edges = 0;
    for (size_t i = kRow; i < image.values.size(); i += 3) {
        edges += std::equal(values + i, values + i + 3, values + i - 3) &&
                         std::equal(values + i, values + i + 3, values + i - kRow)
                     ? 0
                     : 1;
    }
    return edges;
}

/// Returns `camera` moved so that the geometry in `depths` fills the picture.
Camera close_up(Camera camera, const FloatImage& depths, double aspect) {
    constexpr double kMargin = 1.14;
    const auto [right, up, forward] = camera.axes();
    const Vec3 slopes = Vec3{aspect, 1, 0} * (std::tan(camera.fov * std::numbers::pi / 360) / kMargin);
    // How far each side of the view must be from where it is.
    Vec3 low{INFINITY, INFINITY, 0};
    Vec3 high = -low;
    for (int i = 0; i < kProofEdge * kProofEdge; ++i) {
        if (std::isinf(depths.values[i])) continue;
        const int row = i / kProofEdge;
        const Vec3 point =
            camera.ray((i % kProofEdge + 0.5) / kProofEdge, (row + 0.5) / kProofEdge, 1).direction *
            static_cast<double>(depths.values[i]);
        const Vec3 across{dot(point, right), dot(point, up), 0};
        low = min(low, across + slopes * dot(point, forward));
        high = max(high, across - slopes * dot(point, forward));
    }
    if (!is_finite(low)) return camera;
    const double nearer = std::min((low.x - high.x) / slopes.x, (low.y - high.y) / slopes.y) / 2;
    const Vec3 aside = right * ((low.x + high.x) / 2) + up * ((low.y + high.y) / 2);
    camera.look_at = camera.look_at + aside;
    camera.position = camera.position + aside + forward * nearer;
    return camera;
}

}  // namespace

Result<> auto_frame(Device& device, Engine& engine, double aspect, double fov) {
    World& world = engine.world();
    SCREE_ASSIGN(Renderer renderer, Renderer::create(device, {kProofEdge, kProofEdge}));
    SCREE_ASSIGN(Camera front, scene_camera(engine, 1, fov));
    front.position = front.look_at + (front.position - front.look_at) * 1.15;
    Camera best = front;
    double most = 0;
    // From either side of each face.
    for (const double degrees : {0, -72, 90, 18, -90, -162, 180, 108}) {
        Camera camera = front;
        camera.position = front.look_at + Rotation::about({0, 1, 0}, degrees * std::numbers::pi / 180) *
                                              (front.position - front.look_at);
        SCREE_ASSIGN(const FloatImage colors, proof_of(renderer, world, camera, View::kAlbedo));
        SCREE_ASSIGN(const FloatImage normals, proof_of(renderer, world, camera, View::kNormal));
        // The front is the artist's choice, unless another side has clearly more to show.
        const double interest = (2.0 * edges_in(colors) + edges_in(normals)) * (degrees == 0 ? 1.12 : 1);
        if (interest > most) best = camera;
        most = std::max(most, interest);
    }
    SCREE_ASSIGN(const FloatImage depths, proof_of(renderer, world, best, View::kDepth));
    engine.notes().camera = close_up(best, depths, aspect);
    if (Sky& sky = engine.notes().sky; sky == Sky{}) {
        // Over the viewer's shoulder, on the side of the face that is seen most squarely.
        const Vec3 back = best.position - best.look_at;
        const Vec3 face = std::abs(back.x) > std::abs(back.z) ? Vec3{back.x, 0, 0} : Vec3{0, 0, back.z};
        sky.sun = normalize(face) * 1.2 - normalize(Vec3{back.x, 0, back.z} - face) * 0.45 + Vec3{0, 1.15, 0};
    }
    return {};
}

}  // namespace scree::cli
