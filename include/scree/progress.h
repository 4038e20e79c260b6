// Module: core
#pragma once

#include <functional>
#include <string_view>

namespace scree {

/// Hears what long work is doing and how far it has come, from 0 to 1. May be empty.
using Progress = std::function<void(std::string_view task, double fraction)>;

}  // namespace scree
