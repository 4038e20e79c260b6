#include "physics/character/crowd.h"

#include <unordered_map>

#include "core/work_sharing.h"
#include "physics/character/cylinders.h"
#include "physics/rig.h"

namespace scree::physics {
namespace {

/// One that has arrived sets out again when it is this much farther from its target.
constexpr double kLeash = 5;
/// A chaser stops this far from the other's side.
constexpr double kChaseGap = 2;
/// The speed at which two part, for each cell by which they overlap.
constexpr double kPartingRate = 14;
constexpr uint32_t kTicksBeforeHop = 12;
constexpr size_t kCharactersPerChunk = 8;

struct Neighbor {
    Vec3 feet;
    Vec3 velocity;  ///< Level.
    double radius = 0;
    double height = 0;
    const CharacterState* character = nullptr;  ///< Null for the player and animals, who do not give way.
    double remaining = 0;                       ///< Whoever has less of a path left goes first.
};

double length_of(Vec3 from, std::span<const PathPoint> path) {
    double sum = 0;
    for (const PathPoint& point : path) sum += length(point.position - std::exchange(from, point.position));
    return sum;
}

/// Everyone, as they stood when the tick began, sorted into squares.
class NeighborGrid {
public:
    explicit NeighborGrid(const MoverState& state) {
        for_each_cylinder(state, [&](const Cylinder& one) {
            all_.push_back({one.feet, is_finite(one.velocity) ? level_part(one.velocity) : Vec3{},
                            one.desc->radius, one.desc->height});
            edge_ = std::max(edge_, 2 * one.desc->radius + 1);
        });
        for (size_t i = 0; i < state.characters.size(); ++i) {
            const CharacterState& own = state.characters[i];
            Neighbor& entry = all_[state.animals.size() + i];
            entry.character = &own;
            // Those who stand let everyone pass.
            entry.remaining = own.status == PathStatus::kWalking ? length_of(own.position, own.path) : 1e18;
        }
        for (uint32_t i = 0; i < all_.size(); ++i) {
            if (is_finite(all_[i].feet)) sorted_.emplace_back(key_of(all_[i].feet, 0, 0), i);
        }
        std::ranges::sort(sorted_);
    }

    [[nodiscard]] const Neighbor& at(size_t index) const { return all_[index]; }

    /// Visits the others that are less than a cell from its side.
    template <class Visit>
    void for_each_near(const Neighbor& own, Visit visit) const {
        for (int z = -1; z <= 1; ++z) {
            const int64_t last = key_of(own.feet, 1, z);
            for (auto it = std::ranges::lower_bound(sorted_, std::pair(key_of(own.feet, -1, z), 0U));
                 it != sorted_.end() && it->first <= last; ++it) {
                const Neighbor& other = all_[it->second];
                const Vec3 gap = other.feet - own.feet;
                const double reach = own.radius + other.radius + 1;
                // Most are too far, which the square shows more cheaply than the length.
                if (gap.x * gap.x + gap.z * gap.z > 1.001 * reach * reach) continue;
                if (&other != &own && gap.y < own.height && -gap.y < other.height &&
                    length(level_part(gap)) < reach)
                    visit(other);
            }
        }
    }

private:
    [[nodiscard]] int64_t key_of(Vec3 feet, int x, int z) const {
        const Int3 square = cell_of(feet * (1 / edge_));
        return (int64_t{square.z} + z) * (int64_t{1} << 32) + square.x + x;
    }

    double edge_ = 2;
    std::vector<Neighbor> all_;
    std::vector<std::pair<int64_t, uint32_t>> sorted_;
};

bool has_reached(const CharacterState& own, double slack) {
    const PathPoint& next = own.path.front();
    const Vec3 to = next.position - own.position;
    const bool swims = own.footing == Footing::kSwimming;
    if (next.jump ? to.y > 1 : !swims && std::abs(to.y) > own.desc.step + 2.5) return false;
    const double distance = length(level_part(to));
    if (own.path.size() == 1) return distance < (own.footing == Footing::kGround ? 0.05 : 1);
    // In a crowd it is pushed past a point, and must not turn back for that.
    const bool has_passed =
        distance < 2 * own.desc.radius + 2 && dot(level_part(to), own.path[1].position - next.position) < 0;
    return distance < 0.3 + slack || (has_passed && slack > 0) ||
           (own.footing != Footing::kGround && distance < 1);
}

Intent follow_path(CharacterState& own, bool is_crowded) {
    while (!own.path.empty() && has_reached(own, is_crowded ? own.desc.radius / 2 : 0))
        own.path.erase(own.path.begin());
    if (own.path.empty()) return {.precise = true};
    const Vec3 to = own.path.front().position - own.position;
    const bool takes_off = own.path.front().jump && to.y > own.desc.step && length(level_part(to)) < 3;
    // Rubble that is still moving is on no path, and a hop clears most of it.
    return {.velocity = at_most(level_part(to) * (1 / kTickSeconds), own.desc.speed),
            .jump = own.desc.jump > 0 && (takes_off || (own.stalled >= kTicksBeforeHop && !is_crowded)),
            .on_path = true,
            .precise = true};
}

void arrive(CharacterState& own, double distance) {
    own.status = PathStatus::kArrived;
    own.arrived_within = distance;
    own.path.clear();
    own.awaits_path = false;
}

/// `is_queued` says that it touches one who has arrived with the same order, near enough.
void update_status(CharacterState& own, const std::optional<Vec3>& target, double target_radius,
                   bool is_queued) {
    if (!target) {
        own.status = PathStatus::kIdle;
        own.path.clear();
        return;
    }
    const double distance = length(*target - own.position);
    const bool is_beside = own.order.chase != 0 && distance < own.desc.radius + target_radius + kChaseGap;
    if (own.status == PathStatus::kIdle ||
        (own.status == PathStatus::kArrived && distance > own.arrived_within + kLeash))
        own.status = PathStatus::kSearching;
    if (own.status == PathStatus::kArrived) return;
    const bool has_ended = own.status == PathStatus::kWalking && own.path.empty();
    if (is_beside || is_queued || (has_ended && (own.order.chase == 0 || distance < own.desc.height))) {
        arrive(own, distance);
    } else if (has_ended) {
        own.status = PathStatus::kSearching;
    }
}

/// Whether there is ground or liquid a little way from it, so that making room takes it over no edge.
bool has_ground(const CharacterState& own, Vec3 way, const Colliders& colliders) {
    Int3 cell = cell_of(own.position + way * (own.desc.radius / 2) + kUpward * own.desc.step);
    for (int i = 0; i <= 2 * own.desc.step + own.desc.radius + 1; ++i, --cell.y) {
        if (colliders.is_firm(cell)) return true;
    }
    return own.footing != Footing::kGround;
}

/// Turns a velocity aside from those who go first, and parts it from those that it overlaps.
Vec3 keep_clear(const Neighbor& own, Vec3 velocity, const NeighborGrid& grid, const Colliders& colliders) {
    const Vec3 wanted = velocity;
    Vec3 parting;
    grid.for_each_near(own, [&](const Neighbor& other) {
        const Vec3 gap = level_part(own.feet - other.feet);
        // Two on one spot part along a line that follows from their order.
        const Vec3 away = length(gap) > 1e-6 ? normalize(gap)
                                             : way_of(2.4 * static_cast<double>(std::abs(&own - &other))) *
                                                   (&own < &other ? 1 : -1);
        const bool yields =
            other.character == nullptr || std::pair(other.remaining, &other) < std::pair(own.remaining, &own);
        const double overlap = own.radius + other.radius - length(gap);
        if (overlap > 0.1) parting = parting + away * (overlap * kPartingRate * (yields ? 1.5 : 0.5));
        // One who walks away as fast is no obstacle.
        const double closing = std::min(dot(other.velocity, away), 0.0) - dot(velocity, away);
        if (closing <= 0) return;
        const Vec3 side = cross(away, kUpward) * (dot(cross(away, kUpward), wanted) < 0 ? -1 : 1);
        velocity = velocity + (away + side * 0.7) * (closing * (yields ? 1 : 0.5));
    });
    const CharacterDesc& desc = own.character->desc;
    const Vec3 change = at_most(velocity, length(wanted)) + parting - wanted;
    if (change == Vec3{}) return wanted;
    const Vec3 steered = at_most(wanted + change, std::max(desc.speed, 8.0));
    return length(steered) < 1e-9 || has_ground(*own.character, normalize(steered), colliders) ? steered
                                                                                               : wanted;
}

/// Of the others it reads only `grid`, so all can be steered at once.
Intent steer(CharacterState& own, const Neighbor& entry, const NeighborGrid& grid,
             const Colliders& colliders) {
    if (own.order.steering) return intent_of(*own.order.steering, own.yaw, 0, own.desc);
    bool is_crowded = false;
    grid.for_each_near(entry, [&](const Neighbor& /*other*/) { is_crowded = true; });
    Intent intent = follow_path(own, is_crowded);
    if (is_crowded) intent.velocity = keep_clear(entry, intent.velocity, grid, colliders);
    return intent;
}

std::unordered_map<CharacterId, Cylinder> chased_in(const MoverState& state) {
    std::unordered_map<CharacterId, Cylinder> chased;
    for (const CharacterState& one : state.characters) chased.try_emplace(one.order.chase);
    for_each_cylinder(state, [&](const Cylinder& one) {
        if (const auto found = chased.find(one.id); found != chased.end() && is_finite(one.feet))
            found->second = one;
    });
    return chased;
}

std::optional<Vec3> target_of(const Order& order, const Cylinder& chased) {
    if (order.steering) return std::nullopt;
    if (order.chase == 0) return order.goal;
    return chased.desc != nullptr ? std::optional(chased.feet) : std::nullopt;
}

}  // namespace

std::vector<std::optional<Vec3>> targets_of(const MoverState& state) {
    const auto chased = chased_in(state);
    std::vector<std::optional<Vec3>> targets;
    targets.reserve(state.characters.size());
    for (const CharacterState& one : state.characters)
        targets.push_back(target_of(one.order, chased.at(one.order.chase)));
    return targets;
}

void take_path(CharacterState& character, std::vector<PathPoint> path) {
    character.status = path.empty() ? PathStatus::kNoWay : PathStatus::kWalking;
    // It goes on from the nearest stretch. One on another floor counts as far.
    size_t next = 0;
    double least = INFINITY;
    for (size_t i = 1; i < path.size(); ++i) {
        const Vec3 along = path[i].position - path[i - 1].position;
        const Vec3 from = character.position - path[i - 1].position;
        const Vec3 gap =
            from - along * std::clamp(dot(from, along) / std::max(dot(along, along), 1e-9), 0.0, 1.0);
        const double distance = length(level_part(gap)) + 2 * std::abs(gap.y);
        if (distance >= least) continue;
        least = distance;
        next = i;
    }
    path.erase(path.begin(), path.begin() + static_cast<ptrdiff_t>(next));
    character.path = std::move(path);
}

void add_character_intents(MoverState& state, const Colliders& colliders, std::vector<Intent>& intents) {
    if (state.characters.empty()) return;
    const NeighborGrid grid(state);
    const auto chased = chased_in(state);
    // The radius of a heap of them all, in radii.
    const double heap = 1.5 * std::sqrt(static_cast<double>(state.characters.size())) + 1;
    // Each sees who has arrived before it, so they take turns.
    for (size_t i = 0; i < state.characters.size(); ++i) {
        CharacterState& own = state.characters[i];
        const Neighbor& entry = grid.at(state.animals.size() + i);
        bool is_queued = false;
        if (entry.remaining < heap * own.desc.radius) {
            grid.for_each_near(entry, [&](const Neighbor& other) {
                is_queued = is_queued ||
                            (other.character != nullptr && other.character->status == PathStatus::kArrived &&
                             other.character->order == own.order);
            });
        }
        const Cylinder& quarry = chased.at(own.order.chase);
        update_status(own, target_of(own.order, quarry), quarry.desc != nullptr ? quarry.desc->radius : 0,
                      is_queued);
    }
    const size_t before = intents.size();
    intents.resize(before + state.characters.size());
    for_each_chunk(state.characters.size(), kCharactersPerChunk, sharing_threads(),
                   [&](size_t, size_t first, size_t end) {
                       for (size_t i = first; i < end; ++i)
                           intents[before + i] =
                               steer(state.characters[i], grid.at(state.animals.size() + i), grid, colliders);
                   });
}

void add_character_models(std::span<const CharacterState> characters, std::vector<PosedModel>& models) {
    for (const CharacterState& one : characters)
        add_posed(one.desc, {one.position + kUpward * one.lag, one.heading, one.stride, one.swing}, models);
}

}  // namespace scree::physics
