#pragma once

#include <scree/result.h>

#include <cstddef>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "platform/disk.h"

namespace scree::io {

/// Another program, fed through its standard input. Destroyed before finish(), it is killed.
class Subprocess {
public:
    Subprocess() = default;
    Subprocess(const Subprocess&) = delete;
    Subprocess& operator=(const Subprocess&) = delete;
    ~Subprocess();

    /// Looks for `arguments[0]` on the PATH. No shell reads the arguments. The program gets one
    /// more: a path at which to write `output`.
    Result<> start(std::vector<std::string> arguments, OutputFile& output);
    /// If the child has ended, the error is that of finish().
    Result<> write(std::span<const std::byte> bytes);
    /// Ends its input, and waits for it. An error quotes what it printed.
    Result<> finish();

private:
    std::string name_;
    std::optional<os::Child> child_;
    os::File log_;  ///< All that it prints.
};

}  // namespace scree::io
