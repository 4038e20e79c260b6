#include "physics/character/character_controller.h"

#include <algorithm>
#include <numbers>

namespace scree::physics {
namespace {

// Speeds are in cells a second, and accelerations in cells a second, each second.
constexpr double kRunSpeed = 56;
constexpr double kJumpSpeed = 36;
constexpr double kClimbOutSpeed = 26;
constexpr double kGroundGrip = 1000;
constexpr double kAirGrip = 120;
constexpr double kSwimGrip = 160;
constexpr double kSwimSlowing = 0.55;  ///< How much of its speed the player loses when fully under.
constexpr double kFloatingShare = 0.78;
constexpr double kSwimmingShare = 0.55;
constexpr double kLiquidDrag = 7;  ///< In each second.
constexpr double kStroke = 130;

constexpr double kLongestStride = 0.5;  ///< In cells. Less than the radius, so no wall is skipped.
constexpr double kSteepNormal = 0.61;   ///< The y of the normal of a slope of 52°.
constexpr uint32_t kWedgedTicks = 40;
constexpr double kFeelers = 4;  ///< How far past its cylinder the player tests for slopes and banks.

constexpr double kCellsPerCycle = 22;
constexpr double kTurn = 2 * std::numbers::pi;

double turned(double from, double to, double share) { return from + portable::wrap_angle(to - from) * share; }

void lift(PlayerState& player, double by) {
    player.position.y += by;
    player.lag = std::clamp(player.lag - by, -kStepHeight, 1.0);
}

Vec3 current_around(const Player& player, double wet, const Colliders& colliders) {
    constexpr double kBeside = kPlayerRadius + 2;
    Vec3 sum;
    for (const Vec3 way : {Vec3{1, 0, 0}, Vec3{-1, 0, 0}, Vec3{0, 0, 1}, Vec3{0, 0, -1}})
        sum =
            sum + colliders.current_at(player.position + way * kBeside + kUpward * (wet * kPlayerHeight / 2));
    return sum * 0.25;
}

class Walk {
public:
    Walk(PlayerState& player, const Surroundings& around, double wet, Vec3 current = {})
        : player_(player), around_(around), wet_(wet), current_(current) {}

    void shove(Vec3 by) {
        const double lag = player_.lag;
        const int strides = static_cast<int>(std::ceil(length(level_part(by)) / kLongestStride));
        for (int i = 0; i < strides; ++i) stride(level_part(by) * (1.0 / strides));
        if (by.y > 0) feet_.y += std::max(around_.headroom(feet_, by.y), 0.0);
        if (by.y < 0) {
            const auto floor = around_.floor(feet_, -by.y);
            feet_.y = floor ? std::min(floor->height, feet_.y) : feet_.y + by.y;
        }
        player_.position = player_.position + feet_;
        player_.lag = lag;
    }

    std::vector<Push> run(const std::optional<Steering>& steering) {
        const Vec3 wish = steering ? steered(*steering) : routed();
        // A current takes a swimmer along, and pulls less at legs that wade.
        accelerate(wish + level_part(current_) * std::min(wet_ / kSwimmingShare, 1.0), !steering);
        swim_or_fall(steering.value_or(Steering{}));

        const Vec3 travel = level_part(player_.velocity) * kTickSeconds;
        const int strides = std::max(1, static_cast<int>(std::ceil(length(travel) / kLongestStride)));
        for (int i = 0; i < strides; ++i) stride(level_part(player_.velocity) * (kTickSeconds / strides));
        if (blocked_) climb_out(wish);
        move_upright();

        player_.position = player_.position + feet_;
        note_progress(wish);
        animate(wish, !steering);
        return std::move(pushes_);
    }

private:
    [[nodiscard]] bool grounded() const { return player_.footing == Footing::kGround; }
    [[nodiscard]] double pace() const { return 1 - kSwimSlowing * wet_; }

    [[nodiscard]] Vec3 steered(const Steering& steering) const {
        const Vec3 ahead = way_of(player_.yaw);
        const Vec3 way = ahead * steering.forward + cross(ahead, kUpward) * steering.right;
        return is_finite(way) ? at_most(way, 1) * ((steering.run ? kRunSpeed : kWalkSpeed) * pace()) : Vec3{};
    }

    Vec3 routed() {
        std::vector<Waypoint>& route = player_.route;
        // In the air it cannot stop on a spot, so passing over one will do.
        const double near = grounded() ? 1e-3 : kWalkSpeed * kTickSeconds;
        while (!route.empty()) {
            const Vec3 way{route.front().x - player_.position.x, 0, route.front().z - player_.position.z};
            if (length(way) > near) return at_most(way * (1 / kTickSeconds), kWalkSpeed * pace());
            route.erase(route.begin());
            if (route.empty()) player_.velocity = kUpward * player_.velocity.y;
        }
        return {};
    }

    void accelerate(Vec3 wish, bool on_route) {
        double grip = wish == Vec3{} ? 0 : kAirGrip;
        if (player_.footing == Footing::kSliding) grip = 0;
        if (player_.footing == Footing::kSwimming) grip = kSwimGrip;
        if (grounded()) grip = on_route ? kMaxSpeed / kTickSeconds : kGroundGrip;
        player_.velocity =
            player_.velocity + at_most(wish - level_part(player_.velocity), grip * kTickSeconds);
    }

    void swim_or_fall(const Steering& steering) {
        double& rising = player_.velocity.y;
        rising += kGravity * (wet_ / kFloatingShare - 1) * kTickSeconds;
        if (wet_ > kSwimmingShare) {
            const double along_sight =
                std::abs(player_.pitch) > 0.4 ? steering.forward * portable::sin(player_.pitch) : 0;
            const double effort = along_sight + (steering.jump ? 1 : 0) - (steering.dive ? 1 : 0);
            if (std::isfinite(effort)) rising += std::clamp(effort, -1.0, 1.0) * kStroke * kTickSeconds;
        }
        rising *= portable::exp(-kLiquidDrag * wet_ * kTickSeconds);
        if (steering.jump && grounded()) rising = kJumpSpeed;
        player_.velocity = at_most(player_.velocity, kMaxSpeed);
    }

    /// The normal of the slope that `floor` is part of, if that is too steep to stand on. A slope of cells
    /// is a flight of level treads, so it shows as a tread at the sole's rim, with a drop under the middle
    /// and more than a step of rise close behind.
    [[nodiscard]] std::optional<Vec3> slope_of(const Surroundings::Floor& floor, Vec3 feet) const {
        feet.y = floor.height;
        if (floor.normal.y < kSteepNormal) {
            const Vec3 uphill = normalize(-level_part(floor.normal));
            const bool goes_on = around_.blocks(feet + kUpward * (kStepHeight + 0.5), uphill, kFeelers);
            return goes_on ? std::optional(floor.normal) : std::nullopt;
        }
        const double rim = length(floor.toward);
        if (rim < 1e-6 || around_.blocks(feet + kUpward, -kUpward, 2.5)) return std::nullopt;
        const Vec3 uphill = floor.toward * (1 / rim);
        if (!around_.blocks(feet + kUpward * (kStepHeight + 1.5), uphill, rim + 2.9)) return std::nullopt;
        return normalize(kUpward - uphill * 2);
    }

    /// Moves `feet` out of walls, and gives how far they are still in one.
    double leave_walls(Vec3& feet) {
        constexpr int kMaxWalls = 6;
        for (int i = 0;; ++i) {
            const auto wall = around_.wall(feet);
            if (!wall || i == kMaxWalls) return wall ? wall->depth : 0;
            feet = feet + wall->normal * wall->depth;
            const Vec3 before = player_.velocity;
            player_.velocity = along_surface(before, wall->normal);
            blocked_ = true;
            if (wall->body != 0 && pushes_.empty()) {
                pushes_.push_back({wall->body, player_.position + wall->point, before - player_.velocity});
            }
        }
    }

    void stride(Vec3 by) {
        constexpr double kTight = 0.05;
        for (int turn = 0; turn < 2; ++turn) {
            Vec3 feet = feet_ + by;
            const double overlap = leave_walls(feet);
            if (const auto was = overlap > kTight ? around_.wall(feet_) : std::nullopt;
                overlap > kTight + (was ? was->depth : 0)) {
                return;
            }
            const auto floor = around_.floor(feet, 0);
            const double rise = floor ? floor->height - feet.y : 0;
            const std::optional<Vec3> slope = rise > 1e-6 ? slope_of(*floor, feet) : std::nullopt;
            if (rise <= 1e-6 || (!slope && around_.headroom(feet, rise) > rise - kTight)) {
                step_to(feet + kUpward * rise);
                return;
            }
            // What cannot be stepped onto is a wall.
            const Vec3 away = slope ? level_part(*slope) : -(floor->toward == Vec3{} ? by : floor->toward);
            blocked_ = true;
            if (away == Vec3{}) return;
            by = along_surface(by, normalize(away));
            player_.velocity = along_surface(player_.velocity, normalize(away));
        }
    }

    void step_to(Vec3 feet) {
        player_.lag = std::clamp(player_.lag - (feet.y - feet_.y), -kStepHeight, 1.0);
        feet_ = feet;
    }

    /// A swimmer who pushes against a low bank pulls itself up.
    void climb_out(Vec3 wish) {
        if (wet_ == 0 || grounded() || wish == Vec3{}) return;
        const Vec3 above_bank = feet_ + kUpward * (kPlayerHeight * wet_ + kStepHeight + 1.5);
        if (around_.blocks(above_bank, normalize(wish), kFeelers)) return;
        player_.velocity.y = std::max(player_.velocity.y, kClimbOutSpeed);
    }

    void move_upright() {
        const double by = player_.velocity.y * kTickSeconds;
        const bool sticks = grounded() && wet_ < kSwimmingShare;
        player_.footing = wet_ > kSwimmingShare ? Footing::kSwimming : Footing::kAloft;
        if (by > 0) {
            const double room = std::max(around_.headroom(feet_, by), 0.0);
            feet_.y += room;
            if (room < by) player_.velocity.y = 0;
            return;
        }
        const auto floor = around_.floor(feet_, std::max(-by, sticks ? kStepHeight : 0) + 1e-6);
        if (!floor) {
            feet_.y += by;
            return;
        }
        if (sticks) step_to({feet_.x, std::min(floor->height, feet_.y), feet_.z});
        feet_.y = std::min(floor->height, feet_.y);
        const std::optional<Vec3> slope = slope_of(*floor, feet_);
        on_slope_ = slope.has_value();
        // Between two steep slopes there is no way down, and then it has a foothold to jump from.
        if (slope && player_.stalled < kWedgedTicks) {
            player_.footing = Footing::kSliding;
            player_.velocity = along_surface(player_.velocity, *slope);
        } else {
            player_.footing = Footing::kGround;
            player_.velocity.y = 0;
        }
    }

    void note_progress(Vec3 wish) {
        constexpr double kNowhere = 1e-3;
        const bool stalls = on_slope_ ? feet_.y > -kNowhere : wish != Vec3{} && length(feet_) < kNowhere;
        player_.stalled = stalls ? std::min(player_.stalled + 1, kWedgedTicks) : 0;
        if (grounded() && length(feet_) < kNowhere) player_.velocity = {};
    }

    void animate(Vec3 wish, bool on_route) {
        const double moved = length(level_part(feet_));
        const bool swims = player_.footing == Footing::kSwimming;
        const double effort = std::sqrt(moved / (kWalkSpeed * kTickSeconds));
        player_.swing += (std::clamp(effort, swims ? 0.5 : 0, 1.4) - player_.swing) * 0.2;
        const double cycles = swims ? kTickSeconds * 0.8 : (grounded() ? moved / kCellsPerCycle : 0);
        player_.stride = portable::wrap_angle(player_.stride + cycles * kTurn / std::max(player_.swing, 1.0));
        player_.lag *= 0.8;
        if (wish == Vec3{}) return;
        player_.heading = turned(player_.heading, yaw_of(wish), 0.2);
        if (on_route) player_.yaw = turned(player_.yaw, yaw_of(wish), 0.06);
    }

    PlayerState& player_;
    const Surroundings& around_;
    double wet_;
    Vec3 current_;
    Vec3 feet_;  ///< Counted from where the tick began.
    bool blocked_ = false;
    bool on_slope_ = false;
    std::vector<Push> pushes_;
};

}  // namespace

Aabb extent_of(const Player& player) {
    return {player.position - Vec3{kPlayerRadius, 0, kPlayerRadius},
            player.position + Vec3{kPlayerRadius, kPlayerHeight, kPlayerRadius}};
}

Aabb reach_of(const Player& player, int ticks) {
    const double seconds = ticks * kTickSeconds;
    Aabb reach = extent_of(player).swept(at_most(player.velocity, kMaxSpeed) * seconds);
    reach.high.y += kStepHeight;
    return reach.grown(kFeelers + kRunSpeed * seconds);
}

// Liquid does not flow into a character, so the cells beside it count too.
double wet_share_of(const Player& player, const Colliders& colliders) {
    constexpr double kBeside = kPlayerRadius + 0.75;
    const Vec3 at = player.position;
    const std::array<Vec3, 4> places{at + Vec3{kBeside, 0, 0}, at - Vec3{kBeside, 0, 0},
                                     at + Vec3{0, 0, kBeside}, at - Vec3{0, 0, kBeside}};
    const double level = colliders.liquid_level(places, at.y, at.y + kPlayerHeight).value_or(at.y);
    return std::max(colliders.wet_share(at, kPlayerHeight),
                    std::clamp((level - at.y) / kPlayerHeight, 0.0, 1.0));
}

bool is_buried(const Player& player, const Colliders& colliders) {
    // Whatever is farther from the axis shows the trunk a face, which pushes it away.
    constexpr double kCoreRadius = 1.5;
    bool buried = false;
    for_each_in(extent_of(player).cells(), [&](Int3 cell) {
        const Vec3 center = to_vec3(cell) + Vec3{0.5, 0.5, 0.5} - player.position;
        if (center.y < kStepHeight - 0.48 || center.y > kPlayerHeight - 0.25) return;
        buried = buried ||
                 (dot(level_part(center), center) < kCoreRadius * kCoreRadius && colliders.is_solid(cell));
    });
    if (buried) return true;

    Surroundings around(player.position);
    colliders.for_each_triangle(extent_of(player).grown(2), [&](const Triangle& face) { around.add(face); });
    Vec3 feet;
    for (int i = 0; i < 8; ++i) {
        const auto wall = around.wall(feet);
        if (!wall || wall->depth < 0.8) return false;
        feet = feet + wall->normal * wall->depth;
    }
    return true;
}

void stand_up(PlayerState& player, const Surroundings& around) {
    const auto floor = around.floor({}, 0);
    // Under a low ceiling this buries it, and so it finds a way out.
    if (floor && floor->height > 1e-6) lift(player, floor->height);
}

std::vector<Push> walk(PlayerState& player, const std::optional<Steering>& steering,
                       const Surroundings& around, const Colliders& colliders) {
    const double wet = wet_share_of(player, colliders);
    return Walk(player, around, wet, wet > 0 ? current_around(player, wet, colliders) : Vec3{}).run(steering);
}

void shove(PlayerState& player, Vec3 by, const Surroundings& around) { Walk(player, around, 0).shove(by); }

BodyId body_under(const Player& player, Vec3 feet, const Surroundings& around) {
    constexpr double kGap = 0.25;
    const auto floor = player.footing == Footing::kGround ? around.floor(feet, kGap) : std::nullopt;
    return floor ? floor->body : 0;
}

}  // namespace scree::physics
