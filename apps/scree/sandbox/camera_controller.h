#pragma once

#include <scree/input.h>
#include <scree/view.h>
#include <scree/world.h>

#include <optional>
#include <vector>

namespace scree::sandbox {

/// The camera that the user steers. Flying, it turns about itself; orbiting, about what it looks at.
class CameraController {
public:
    CameraController() = default;
    /// `bounds` sets the speed.
    CameraController(const Camera& start, const Box& bounds, bool orbiting);

    [[nodiscard]] const Camera& camera() const { return camera_; }
    [[nodiscard]] bool orbiting() const { return orbiting_; }
    /// An orbit is about the cell in the middle of the picture.
    void toggle_orbit(World& world);
    void go_home() { camera_ = home_; }
    void fly_from(const Camera& camera) {
        camera_ = camera;
        orbiting_ = false;
    }

    void move(Vec3 by);
    /// Keeps the view of a world that has grown by `factor` about its origin.
    void rescale(double factor);

    /// Moves by the keys that are held.
    void travel(const Input& input, double seconds);
    void turn(Point pixels);
    /// Drags the scene across a picture that is `height` pixels high.
    void pan(Point pixels, int height);
    /// Follows the pointer while `button` is held: the middle one or Ctrl pans, and any other turns.
    void drag(const Input& input, Key button, int height);
    /// Flying, goes along `pointed`; orbiting, toward the middle.
    void zoom(double notches, const Ray& pointed);
    /// Applies the result of toggle_orbit's world query once it is ready. Call it once a frame.
    void poll();

private:
    [[nodiscard]] double distance() const { return length(camera_.look_at - camera_.position); }

    Camera camera_;
    Camera home_;
    bool orbiting_ = false;
    double cells_per_second_ = 0;
    Vec3 velocity_;
    std::optional<Ticket<std::vector<std::optional<Hit>>>> pivot_;
};

}  // namespace scree::sandbox
