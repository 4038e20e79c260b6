#pragma once

#include <scree/material.h>

#include <cstdint>
#include <vector>

namespace scree {

/// Compiles a material table into the first kTableWords words of the simulation's buffer.
Result<std::vector<uint32_t>> compile_rules(const MaterialTable& table);

/// The shift of the block grid in a tick, with a bit for each axis.
uint32_t shift_at(uint64_t seed, uint64_t tick);

/// What a tick adds to the hash of a block's position.
uint32_t salt_at(uint64_t seed, uint64_t tick);

}  // namespace scree
