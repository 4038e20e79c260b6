#pragma once

#include <scree/engine.h>
#include <scree/input.h>

#include "sandbox/camera_controller.h"

/// Keyboard and mouse control of the player. The user is on foot while the player has a view of its own.
namespace scree::sandbox::player_input {

[[nodiscard]] bool walking(Engine& engine);
/// Puts the player on the ground that the camera looks at, or else below the camera. Waits for the GPU.
Result<> land(Engine& engine, const CameraController& camera_controller);
/// Switches to the free camera, starting from the player's view. The player stays where it is.
void take_off(Engine& engine, CameraController& camera_controller);
void switch_view(Engine& engine);
/// `input` is null while the keys are meant for something else.
void steer(Engine& engine, const Input* input);
void turn(Engine& engine, Point pixels);

}  // namespace scree::sandbox::player_input
