#pragma once

#include "formats/save/save.h"
#include "scene/plan/override.h"

namespace scree::scene {

/// Adds to `root` the part of a save that `change` leads into, unless it is there, so that the change alters
/// one key of it and lists keep their items. Its tables have a `saved_index`, and hold only the points that
/// an index can lead into further.
void add_saved_keys(Value& root, const io::SavedWorld& saved, const Override& change);

}  // namespace scree::scene
