// Module: core
#pragma once

#include <functional>
#include <string_view>

namespace scree {

/// A callback that receives the current task of a long operation and its progress, from 0 to 1. May be empty.
using Progress = std::function<void(std::string_view task, double fraction)>;

}  // namespace scree
