#pragma once

#include <scree/engine.h>
#include <scree/input.h>

#include "sandbox/camera_controller.h"

/// The keys and the pointer of someone on foot. They are on foot while the player has a view of its own.
namespace scree::sandbox::legs {

[[nodiscard]] bool walking(Engine& engine);
/// Puts the player on the ground that the pilot looks at, or else under it. Waits for the GPU.
Result<> land(Engine& engine, const CameraController& camera_controller);
/// The pilot goes on from the player's view, and the player stays.
void take_off(Engine& engine, CameraController& camera_controller);
void switch_view(Engine& engine);
/// `input` is null while the keys are meant for something else.
void steer(Engine& engine, const Input* input);
void turn(Engine& engine, Point pixels);

}  // namespace scree::sandbox::legs
