// All that ticks keep about the player, bodies and animals. It is plain data, which checkpoints and saves
// hold. A game sees only the parts that movers.h declares.
#pragma once

#include <scree/movers.h>

#include <optional>
#include <vector>

namespace scree {

struct PlayerProgress {
    double heading = 0;     ///< Where its figure faces, measured as `yaw` is.
    double stride = 0;      ///< The phase of its walk cycle, in radians.
    double swing = 0;       ///< How far its limbs swing: 0 at rest, 1 at a walk.
    double lag = 0;         ///< How far its eyes and figure trail above `position` after a step.
    uint32_t stalled = 0;   ///< Ticks for which it has walked or slid, and got nowhere.
    int search_radius = 0;  ///< Above 0 while it is buried, and looks for a free place.
    bool resting = false;   ///< The last tick left it where it was.
};
struct PlayerState : Player, PlayerProgress {};

struct BodyProgress {
    bool fresh = true;     ///< It has yet to be checked for rock.
    bool outside = false;  ///< Of an endless world's window.
    int search_radius = 0;
    double calm_seconds = 0;  ///< For how long it has been slow enough to sleep.
};
struct BodyState : Body, BodyProgress {};

struct AnimalProgress {
    uint64_t rng = 0;
    double goal = 0;  ///< The heading that it wants,
    double urge = 0;  ///< and the speed.
    double speed = 0;
    double stride = 0;
    double grazing = 0;     ///< From 0 to 1.
    uint32_t patience = 0;  ///< Ticks until its next choice.
};
struct AnimalState : Animal, AnimalProgress {};

/// The search for places where wild animals can come.
struct WildlifeProgress {
    uint64_t searches = 0;
    int ticks_to_search = 0;
    uint64_t arrivals = 0;
};

struct MoverState {
    std::optional<PlayerState> player;
    std::optional<Steering> steering;
    std::vector<BodyState> bodies;
    std::vector<AnimalState> animals;
    int wildlife = 0;
    WildlifeProgress wildlife_progress;
};

}  // namespace scree
