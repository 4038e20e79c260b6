// The [[material]] and [[reaction]] tables of a scene file, and of the built-in set.
#pragma once

#include <scree/material.h>

#include "formats/toml/toml_reader.h"

namespace scree::io {

/// The text of materials.toml, which the build embeds.
extern const std::string_view kBuiltInMaterials;

/// Adds the materials and reactions of `root` to `table`. They may name one another in any order. An empty
/// table numbers its materials from 0, and any other from kFirstGameMaterial.
void read_materials(Reader& read, const Value& root, MaterialTable& table);

}  // namespace scree::io
