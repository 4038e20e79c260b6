// The nth instance of a model follows the nth of the last frame. A model that is new follows one that is
// gone, if the two have nearly the same pose: a body that burns or splits gets new models in the same
// coordinates.
#include "render/geometry/instances/pose_history.h"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <utility>

namespace scree {
namespace {

using DrawnPose = PoseHistory::Pose;

/// In cells: the farthest that a changed model is believed to move in one frame.
constexpr double kMaxChangedTravel = 16;
/// The cosine of half the largest angle by which it is believed to turn: about 30 degrees.
constexpr double kMinChangedAlignment = 0.966;
/// How far from its own place in the list of changed models the search for its predecessor goes.
constexpr size_t kPredecessorWindow = 32;

/// Where an offset within the model at `now` pointed at `then`.
Vec3 turned_back(const DrawnPose& now, const DrawnPose& then, Vec3 offset) {
    return then.rotation * (now.rotation.inverse() * offset) * (then.scale / now.scale);
}

/// Null if there is none.
const DrawnPose* predecessor_among(std::span<const DrawnPose* const> gone, const DrawnPose& now) {
    const DrawnPose* best = nullptr;
    double nearest = HUGE_VAL;
    for (const DrawnPose* then : gone) {
        const double apart = length(then->center - now.center);
        if (apart >= std::min(nearest, then->radius + kMaxChangedTravel) || then->scale != now.scale ||
            std::abs((then->rotation * now.rotation.inverse()).w) < kMinChangedAlignment)
            continue;
        const Vec3 was = then->origin + turned_back(now, *then, now.center - now.origin);
        if (length(was - now.center) > kMaxChangedTravel) continue;
        best = then;
        nearest = apart;
    }
    return best;
}

/// The indices of `poses`, sorted by model.
std::vector<size_t> order_by_model(std::span<const DrawnPose> poses) {
    std::vector<size_t> order(poses.size());
    std::iota(order.begin(), order.end(), size_t{0});
    std::ranges::stable_sort(order, {}, [&](size_t index) { return poses[index].model; });
    return order;
}

/// For each of `poses`, its counterpart in `past`, or null.
std::vector<const DrawnPose*> match_poses(std::span<const DrawnPose> poses, std::span<const DrawnPose> past) {
    std::vector<const DrawnPose*> matches(poses.size());
    std::vector<const DrawnPose*> gone(past.size());
    std::ranges::transform(past, gone.begin(), [](const DrawnPose& pose) { return &pose; });
    const std::vector<size_t> past_order = order_by_model(past);
    auto next = past_order.begin();
    for (const size_t index : order_by_model(poses)) {
        while (next != past_order.end() && past[*next].model < poses[index].model) ++next;
        if (next != past_order.end() && past[*next].model == poses[index].model)
            matches[index] = std::exchange(gone[*next++], nullptr);
    }
    std::erase(gone, nullptr);

    // Both lists keep the order of the bodies, so the search starts where the last one succeeded.
    size_t place = 0;
    for (size_t index = 0; index < poses.size(); ++index) {
        if (matches[index] != nullptr) continue;
        const size_t first = place - std::min(place, kPredecessorWindow);
        const auto nearby =
            std::span(gone).subspan(first, std::min(gone.size() - first, 2 * kPredecessorWindow));
        matches[index] = predecessor_among(nearby, poses[index]);
        if (matches[index] != nullptr)
            place = first + (std::ranges::find(nearby, matches[index]) - nearby.begin());
    }
    return matches;
}

}  // namespace

std::vector<Motion> PoseHistory::advance(std::vector<Pose> poses, Vec3 eye) {
    const std::vector<const Pose*> matches = match_poses(poses, past_);
    std::vector<Motion> motions;
    motions.reserve(poses.size());
    bool moved = false;
    for (size_t index = 0; index < poses.size(); ++index) {
        const Pose& now = poses[index];
        const Pose& then = matches[index] != nullptr ? *matches[index] : now;
        moved =
            moved || then.origin != now.origin || then.rotation != now.rotation || then.scale != now.scale;
        const auto back = [&](Vec3 offset) { return turned_back(now, then, offset); };
        motions.push_back({to_floats(back({1, 0, 0})), to_floats(back({0, 1, 0})), to_floats(back({0, 0, 1})),
                           to_floats(then.origin - eye - back(now.origin - eye))});
    }
    past_ = std::move(poses);
    if (!moved) motions.clear();
    return motions;
}

}  // namespace scree
