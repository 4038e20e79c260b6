// Changes to the models that a scene adds.
#pragma once

#include <scree/model.h>

#include "scene/plan/plan.h"

namespace scree::scene {

/// `model` in a box that is only `box`, with its coordinates kept.
Result<Model> cropped(const Model& model, const Box& box);

/// The same, with its materials changed to their `ids`.
Result<Model> renumbered(const Model& model, const Box& box, const MaterialMap& ids);

/// `model` with its materials changed to their `ids` in `table`, and then with the materials and the color
/// that `entry` gives its cells. Warns of each mapping that no cell matches.
Result<Model> restyled(const Model& model, const MaterialMap& ids, const FileEntry& entry,
                       const MaterialTable& table, std::vector<std::string>& warnings);

}  // namespace scree::scene
