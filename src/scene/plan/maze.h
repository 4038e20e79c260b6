#pragma once

#include "scene/plan/plan.h"

namespace scree::scene {

/// Gives a plan that has a [maze] the size, entries, player and lamp that it stands for.
Result<> expand_maze(Plan& plan);

}  // namespace scree::scene
