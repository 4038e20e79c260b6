// The cameras and skies of scenes that give none, or only part of one.
#pragma once

#include <scree/engine.h>

#include "scene/plan/plan.h"

namespace scree::scene {

/// The view over `storm` and `hills`.
Camera benchmark_camera(int32_t edge);

/// A view of a model, with some of the floor around it.
Camera camera_to_play(const Box& model, double aspect);

/// The box of all that the engine shows, or the world's own if it has none. Waits for the GPU.
Result<Box> subject_of(Engine& engine);

/// `start`, changed by `keys`. If there is none, framing `subject` supplies what they leave open.
Result<Camera> camera_with(const CameraKeys& keys, const std::optional<Camera>& start, const Box& subject,
                           double aspect);

/// The path through `keys`, which leaves `start` at time 0. Each key keeps what it omits from the one before.
Result<CameraPath> path_from(const Camera& start, const std::vector<CameraKeys>& keys);

void apply_sky(Sky& sky, const SkyKeys& keys);

/// Changes the engine's camera by `keys`. If it has none, framing supplies what they leave open.
Result<> apply_camera(Engine& engine, const CameraKeys& keys, double aspect);

}  // namespace scree::scene
