#include "sandbox/tools/throw_tool.h"

#include <algorithm>
#include <cmath>

namespace scree::sandbox {
namespace {

constexpr double kThrowSpeed = 110;

Result<std::shared_ptr<const Model>> make_thrown_model(int size, bool crate, MaterialId material) {
    const double thickness = std::max(size / 8.0, 1.0);
    const int height = crate ? size : static_cast<int>(2 * thickness);
    SCREE_ASSIGN(CellGrid cells, CellGrid::create({{}, {size, height, size}}));
    for (int i = 0; i < size * height * size; ++i) {
        const Int3 cell{i % size, i / size % height, i / size / height};
        const Vec3 out = to_vec3(cell) + Vec3{0.5, 0.5, 0.5} - cells.box().center();
        // A crate is a frame with sunken panels.
        const auto outer = [&](double along) { return std::abs(along) > size / 2.0 - 1 ? 1 : 0; };
        const bool solid =
            crate ? outer(out.x) + outer(out.y) + outer(out.z) != 1
                  : std::hypot(std::hypot(out.x, out.z) - size / 2.0 + thickness, out.y) <= thickness * 1.15;
        if (solid) cells.set(cell, Cell::of(material));
    }
    return std::make_shared<const Model>(std::move(cells));
}

}  // namespace

Result<> throw_body(Engine& engine, const Brush& brush, const Ray& ray) {
    const std::vector<Body> bodies = engine.physics().bodies();
    const Material* chosen = engine.world().materials().find(brush.material);
    const int size = std::max(brush.size, brush.cube ? 3 : 7);
    Body body{.velocity = ray.direction * kThrowSpeed + Vec3{0, 15, 0},
              .spin = cross({0, 2, 0}, ray.direction)};
    if (brush.copies && !bodies.empty()) {
        body.model = bodies.front().model;
    } else {
        SCREE_ASSIGN(
            body.model,
            make_thrown_model(size, brush.cube,
                              chosen != nullptr && chosen->phase == Phase::kSolid ? chosen->id : kWood));
    }
    // It starts ahead of the camera, and inside the world's walls.
    const Box& bounds = engine.world().bounds();
    double distance = kPlayerHeight + length(to_vec3(body.model->cells.box().size()));
    for (int axis = 0; axis < 3; ++axis) {
        const double wall = ray.direction[axis] > 0 ? bounds.min[axis] + size : bounds.max[axis] - size;
        if (ray.direction[axis] != 0)
            distance = std::max(distance, (wall - ray.origin[axis]) / ray.direction[axis]);
    }
    body.position = ray.origin + ray.direction * distance;
    for (int axis = 0; axis < 3; ++axis) {
        body.position[axis] = std::clamp<double>(body.position[axis], bounds.min[axis], bounds.max[axis]);
    }
    SCREE_TRY(engine.physics().add_body(body));
    return {};
}

}  // namespace scree::sandbox
