#include "scene/camera.h"
#include "physics/shapes.h"
#include "smooth/field.h"

namespace scree::scene {

Camera benchmark_camera(int32_t edge) {
    const Vec3 position = Vec3{0.0701, 0.3301, 0.0601} * edge;
    return {.position = position, .look_at = position + Vec3{0.66, -0.33, 0.675} * (edge / 2.0)};
}

Camera camera_to_play(const Box& model, double aspect) {
    constexpr double kStepBack = 1.25;
    Camera camera = Camera().framing(model, aspect);
    camera.position = camera.look_at + (camera.position - camera.look_at) * kStepBack;
    return camera;
}

Result<Box> subject_of(Engine& engine) {
    SCREE_ASSIGN(const Census census, engine.world().count().wait());
    Box box = unite(census.bounds, engine.smooth().extent());
    for (const PosedModel& posed : engine.physics().models()) {
        const Int3 middle = physics::cell_of(posed.position);
        const Int3 size = posed.model->cells.box().size();
        box = unite(box, intersect(engine.world().bounds(),
                                   widened({middle, middle}, std::max({size.x, size.y, size.z}) / 2 + 1)));
    }
    return box.empty() ? engine.world().bounds() : box;
}

Result<Camera> camera_with(const CameraKeys& keys, const std::optional<Camera>& start, const Box& subject,
                           double aspect) {
    Camera camera = start.value_or(Camera{});
    camera.up = keys.up.value_or(camera.up);
    camera.fov = keys.fov.value_or(camera.fov);
    camera.orthographic = keys.orthographic.value_or(keys.fov ? 0 : camera.orthographic);
    camera.aperture = keys.aperture.value_or(camera.aperture);
    if (!start && !(keys.position && keys.look_at)) camera = camera.framing(subject, aspect);
    camera.position = keys.position.value_or(camera.position);
    camera.look_at = keys.look_at.value_or(camera.look_at);
    SCREE_TRY(keys.place.blame(camera.check()));
    return camera;
}

Result<CameraPath> path_from(const Camera& start, const std::vector<CameraKeys>& keys) {
    CameraPath path;
    if (!keys.empty() && keys.front().time > 0) path.keys.push_back({0, start});
    for (const CameraKeys& key : keys) {
        const Camera before = path.keys.empty() ? start : path.keys.back().camera;
        SCREE_ASSIGN(const Camera camera, camera_with(key, before, {}, 1));
        path.keys.push_back({key.time, camera});
    }
    return path;
}

void apply_sky(Sky& sky, const SkyKeys& keys) {
    sky.hour = keys.hour.value_or(sky.hour);
    if (keys.sun || keys.hour) sky.sun = keys.sun;
    if (keys.sea_level) sky.sea_level = keys.sea_level;
    if (keys.color) sky.color = keys.color;
    sky.haze = keys.haze.value_or(sky.haze);
    sky.day_seconds = keys.day_seconds.value_or(sky.day_seconds);
}

Result<> apply_camera(Engine& engine, const CameraKeys& keys, double aspect) {
    std::optional<Camera>& noted = engine.notes().camera;
    const bool frames = !noted && !(keys.position && keys.look_at);
    SCREE_ASSIGN(const Box subject, frames ? subject_of(engine) : Box{});
    SCREE_ASSIGN(noted, camera_with(keys, noted, subject, aspect));
    return {};
}

}  // namespace scree::scene
