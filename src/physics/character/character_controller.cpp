#include "physics/character/character_controller.h"

#include <algorithm>
#include <numbers>

namespace scree::physics {
namespace {

// Speeds are in cells a second, and accelerations in cells a second, each second.
constexpr double kRunFactor = 1.75;
constexpr double kClimbOutSpeed = 26;
constexpr double kGroundGrip = 1000;
constexpr double kAirGrip = 120;
constexpr double kSwimGrip = 160;
constexpr double kSwimSlowing = 0.55;  ///< How much of its speed a character loses when fully under.
constexpr double kFloatingShare = 0.78;
constexpr double kSwimmingShare = 0.55;
constexpr double kLiquidDrag = 7;  ///< In each second.
constexpr double kStroke = 130;

constexpr double kLongestStride = 0.5;  ///< In cells, and at most half the radius, so no wall is skipped.
constexpr double kSteepNormal = 0.61;   ///< The y of the normal of a slope of 52°.
constexpr uint32_t kWedgedTicks = 40;

constexpr double kCellsPerCycle = 22;
constexpr double kTurn = 2 * std::numbers::pi;

/// How far from its axis a character tests for slopes and banks.
double feelers_of(const CharacterDesc& desc) { return desc.radius + 2; }

/// Enough to clear its jump by a little.
double jump_speed_of(const CharacterDesc& desc) { return std::sqrt(162 * desc.jump); }

double turned(double from, double to, double share) { return from + portable::wrap_angle(to - from) * share; }

Vec3 current_around(const Walker& own, double wet, const Colliders& colliders) {
    const double beside = own.desc.radius + 2;
    Vec3 sum;
    for (const Vec3 way : {Vec3{1, 0, 0}, Vec3{-1, 0, 0}, Vec3{0, 0, 1}, Vec3{0, 0, -1}})
        sum = sum + colliders.current_at(own.position + way * beside + kUpward * (wet * own.desc.height / 2));
    return sum * 0.25;
}

class Walk {
public:
    Walk(const Walker& own, const Surroundings& around, double wet, Vec3 current = {})
        : own_(own), around_(around), wet_(wet), current_(current) {}

    void shove(Vec3 by) {
        const double lag = own_.progress.lag;
        const int strides = static_cast<int>(std::ceil(length(level_part(by)) / longest_stride()));
        for (int i = 0; i < strides; ++i) stride(level_part(by) * (1.0 / strides));
        if (by.y > 0) feet_.y += std::max(around_.headroom(feet_, by.y), 0.0);
        if (by.y < 0) {
            const auto floor = around_.floor(feet_, -by.y);
            feet_.y = floor ? std::min(floor->height, feet_.y) : feet_.y + by.y;
        }
        own_.position = own_.position + feet_;
        own_.progress.lag = lag;
    }

    std::vector<Push> run(const Intent& intent) {
        const Vec3 wish = intent.velocity * pace();
        on_path_ = intent.on_path;
        // A current takes a swimmer along, and pulls less at legs that wade.
        accelerate(wish + level_part(current_) * std::min(wet_ / kSwimmingShare, 1.0), intent.precise);
        swim_or_fall(intent);

        const Vec3 travel = level_part(own_.velocity) * kTickSeconds;
        const int strides = std::max(1, static_cast<int>(std::ceil(length(travel) / longest_stride())));
        for (int i = 0; i < strides; ++i) stride(level_part(own_.velocity) * (kTickSeconds / strides));
        if (blocked_) climb_out(wish);
        move_upright();

        own_.position = own_.position + feet_;
        note_progress(wish);
        animate(wish);
        return std::move(pushes_);
    }

private:
    [[nodiscard]] bool grounded() const { return own_.footing == Footing::kGround; }
    [[nodiscard]] double longest_stride() const { return std::min(kLongestStride, own_.desc.radius / 2); }
    [[nodiscard]] double pace() const { return 1 - kSwimSlowing * wet_; }

    void accelerate(Vec3 wish, bool precise) {
        double grip = wish == Vec3{} ? 0 : kAirGrip;
        if (own_.footing == Footing::kSliding) grip = 0;
        if (own_.footing == Footing::kSwimming) grip = kSwimGrip;
        if (grounded()) grip = precise ? kMaxSpeed / kTickSeconds : kGroundGrip;
        own_.velocity = own_.velocity + at_most(wish - level_part(own_.velocity), grip * kTickSeconds);
    }

    void swim_or_fall(const Intent& intent) {
        double& rising = own_.velocity.y;
        rising += kGravity * (wet_ / kFloatingShare - 1) * kTickSeconds;
        if (wet_ > kSwimmingShare) rising += intent.stroke * kStroke * kTickSeconds;
        rising *= portable::exp(-kLiquidDrag * wet_ * kTickSeconds);
        if (intent.jump && grounded()) rising = jump_speed_of(own_.desc);
        own_.velocity = at_most(own_.velocity, kMaxSpeed);
    }

    /// The normal of the slope that `floor` is part of, if that is too steep to stand on. A slope of cells
    /// is a flight of level treads, so it shows as a tread at the sole's rim, with a drop under the middle
    /// and more than a step of rise close behind.
    [[nodiscard]] std::optional<Vec3> slope_of(const Surroundings::Floor& floor, Vec3 feet) const {
        if (on_path_) return std::nullopt;
        feet.y = floor.height;
        if (floor.normal.y < kSteepNormal) {
            const Vec3 uphill = normalize(-level_part(floor.normal));
            const bool goes_on =
                around_.blocks(feet + kUpward * (own_.desc.step + 0.5), uphill, feelers_of(own_.desc));
            return goes_on ? std::optional(floor.normal) : std::nullopt;
        }
        const double rim = length(floor.toward);
        if (rim < 1e-6 || around_.blocks(feet + kUpward, -kUpward, 2.5)) return std::nullopt;
        const Vec3 uphill = floor.toward * (1 / rim);
        if (!around_.blocks(feet + kUpward * (own_.desc.step + 1.5), uphill, rim + 2.9)) return std::nullopt;
        return normalize(kUpward - uphill * 2);
    }

    /// Moves `feet` out of walls, and gives how far they are still in one.
    double leave_walls(Vec3& feet) {
        constexpr int kMaxWalls = 6;
        for (int i = 0;; ++i) {
            const auto wall = around_.wall(feet);
            if (!wall || i == kMaxWalls) return wall ? wall->depth : 0;
            feet = feet + wall->normal * wall->depth;
            const Vec3 before = own_.velocity;
            own_.velocity = along_surface(before, wall->normal);
            blocked_ = true;
            if (wall->body != 0 && pushes_.empty()) {
                pushes_.push_back({wall->body, own_.position + wall->point, before - own_.velocity});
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
            own_.velocity = along_surface(own_.velocity, normalize(away));
        }
    }

    void step_to(Vec3 feet) {
        own_.progress.lag = std::clamp(own_.progress.lag - (feet.y - feet_.y), -own_.desc.step, 1.0);
        feet_ = feet;
    }

    /// A swimmer who pushes against a low bank pulls itself up.
    void climb_out(Vec3 wish) {
        if (wet_ == 0 || grounded() || wish == Vec3{}) return;
        const Vec3 above_bank = feet_ + kUpward * (own_.desc.height * wet_ + own_.desc.step + 1.5);
        if (around_.blocks(above_bank, normalize(wish), feelers_of(own_.desc))) return;
        own_.velocity.y = std::max(own_.velocity.y, kClimbOutSpeed);
    }

    void move_upright() {
        const double by = own_.velocity.y * kTickSeconds;
        const bool sticks = grounded() && wet_ < kSwimmingShare;
        own_.footing = wet_ > kSwimmingShare ? Footing::kSwimming : Footing::kAloft;
        if (by > 0) {
            const double room = std::max(around_.headroom(feet_, by), 0.0);
            feet_.y += room;
            if (room < by) own_.velocity.y = 0;
            return;
        }
        const auto floor = around_.floor(feet_, std::max(-by, sticks ? own_.desc.step : 0.0) + 1e-6);
        if (!floor) {
            feet_.y += by;
            return;
        }
        if (sticks) step_to({feet_.x, std::min(floor->height, feet_.y), feet_.z});
        feet_.y = std::min(floor->height, feet_.y);
        const std::optional<Vec3> slope = slope_of(*floor, feet_);
        on_slope_ = slope.has_value();
        // Between two steep slopes there is no way down, and then it has a foothold to jump from.
        if (slope && own_.progress.stalled < kWedgedTicks) {
            own_.footing = Footing::kSliding;
            own_.velocity = along_surface(own_.velocity, *slope);
        } else {
            own_.footing = Footing::kGround;
            own_.velocity.y = 0;
        }
    }

    void note_progress(Vec3 wish) {
        constexpr double kNowhere = 1e-3;
        const bool stalls = on_slope_ ? feet_.y > -kNowhere : wish != Vec3{} && length(feet_) < kNowhere;
        own_.progress.stalled = stalls ? std::min(own_.progress.stalled + 1, kWedgedTicks) : 0;
        if (grounded() && length(feet_) < kNowhere) own_.velocity = {};
    }

    void animate(Vec3 wish) {
        const double moved = length(level_part(feet_));
        const bool swims = own_.footing == Footing::kSwimming;
        const double effort = std::sqrt(moved / (std::max(own_.desc.speed, 1.0) * kTickSeconds));
        own_.progress.swing += (std::clamp(effort, swims ? 0.5 : 0, 1.4) - own_.progress.swing) * 0.2;
        const double cycles =
            swims ? kTickSeconds * 0.8
                  : (grounded() ? moved * kPlayerHeight / (kCellsPerCycle * own_.desc.height) : 0);
        own_.progress.stride =
            portable::wrap_angle(own_.progress.stride + cycles * kTurn / std::max(own_.progress.swing, 1.0));
        own_.progress.lag *= 0.8;
        if (wish == Vec3{}) return;
        own_.progress.heading = turned(own_.progress.heading, yaw_of(wish), 0.2);
    }

    Walker own_;
    const Surroundings& around_;
    double wet_;
    Vec3 current_;
    Vec3 feet_;  ///< Counted from where the tick began.
    bool on_path_ = false;
    bool blocked_ = false;
    bool on_slope_ = false;
    std::vector<Push> pushes_;
};

}  // namespace

Aabb extent_of(Vec3 feet, const CharacterDesc& desc) {
    return {feet - Vec3{desc.radius, 0, desc.radius}, feet + Vec3{desc.radius, desc.height, desc.radius}};
}

Intent intent_of(const Steering& steering, double yaw, double pitch, const CharacterDesc& desc) {
    const Vec3 ahead = way_of(yaw);
    const Vec3 way = ahead * steering.forward + cross(ahead, kUpward) * steering.right;
    const double along_sight = std::abs(pitch) > 0.4 ? steering.forward * portable::sin(pitch) : 0;
    const double stroke = along_sight + (steering.jump ? 1 : 0) - (steering.dive ? 1 : 0);
    return {.velocity =
                is_finite(way) ? at_most(way, 1) * (desc.speed * (steering.run ? kRunFactor : 1)) : Vec3{},
            .jump = steering.jump,
            .stroke = std::isfinite(stroke) ? std::clamp(stroke, -1.0, 1.0) : 0};
}

Aabb reach_of(Vec3 feet, Vec3 velocity, const CharacterDesc& desc, int ticks) {
    const double seconds = ticks * kTickSeconds;
    Aabb reach = extent_of(feet, desc).swept(at_most(velocity, kMaxSpeed) * seconds);
    reach.high.y += desc.step;
    reach.low.y -= std::max(desc.step - kStepHeight, 0.0);
    return reach.grown(feelers_of(desc) + std::max(desc.speed, kWalkSpeed) * kRunFactor * seconds);
}

// Liquid does not flow into a character, so the cells beside it count too.
double wet_share_of(Vec3 at, const CharacterDesc& desc, const Colliders& colliders) {
    const double beside = desc.radius + 0.75;
    const std::array<Vec3, 4> places{at + Vec3{beside, 0, 0}, at - Vec3{beside, 0, 0},
                                     at + Vec3{0, 0, beside}, at - Vec3{0, 0, beside}};
    const double level = colliders.liquid_level(places, at.y, at.y + desc.height).value_or(at.y);
    return std::max(colliders.wet_share(at, desc.height), std::clamp((level - at.y) / desc.height, 0.0, 1.0));
}

bool is_buried(const Walker& own, const Surroundings& terrain, const Colliders& colliders) {
    // Whatever is farther from the axis shows the trunk a face, which pushes it away.
    const double core_radius = std::max(own.desc.radius - 0.5, 0.5);
    Box columns = extent_of(own.position, own.desc).cells();
    const int end = cell_of(own.position + kUpward * (own.desc.height + 0.25)).y;
    columns.min.y = -cell_of(-own.position - kUpward * (std::max(own.desc.step - 0.48, 0.0) - 0.5)).y;
    columns.max.y = columns.min.y + 1;
    bool buried = false;
    for_each_in(columns, [&](Int3 cell) {
        const Vec3 center = level_part(to_vec3(cell) + Vec3{0.5, 0, 0.5} - own.position);
        buried =
            buried || (dot(center, center) < core_radius * core_radius && colliders.has_solid(cell, end));
    });
    if (buried) return true;

    Vec3 feet;
    for (int i = 0; i < 8; ++i) {
        const auto wall = terrain.wall(feet);
        if (!wall || wall->depth < 0.8) return false;
        feet = feet + wall->normal * wall->depth;
    }
    return true;
}

void stand_up(const Walker& own, const Surroundings& around) {
    const auto floor = around.floor({}, 0);
    // Under a low ceiling this buries it, and so it finds a way out.
    if (!floor || floor->height <= 1e-6) return;
    own.position.y += floor->height;
    own.progress.lag = std::clamp(own.progress.lag - floor->height, -own.desc.step, 1.0);
}

std::vector<Push> walk(const Walker& own, const Intent& intent, const Surroundings& around,
                       const Colliders& colliders) {
    const double wet = wet_share_of(own.position, own.desc, colliders);
    return Walk(own, around, wet, wet > 0 ? current_around(own, wet, colliders) : Vec3{}).run(intent);
}

void shove(const Walker& own, Vec3 by, const Surroundings& around) { Walk(own, around, 0).shove(by); }

BodyId body_under(const Walker& own, Vec3 feet, const Surroundings& around) {
    constexpr double kGap = 0.25;
    const auto floor = own.footing == Footing::kGround ? around.floor(feet, kGap) : std::nullopt;
    return floor ? floor->body : 0;
}

}  // namespace scree::physics
