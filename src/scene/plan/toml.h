// Scene files are read with the TOML tools of src/io.
#pragma once

#include "formats/toml/toml_reader.h"

namespace scree::scene {

using io::Keys;
using io::kMaxValueDepth;
using io::Names;
using io::nearest;
using io::parse_toml;
using io::Place;
using io::Reader;
using io::Value;

}  // namespace scree::scene
