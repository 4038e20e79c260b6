// All of Scree's calls to the operating system's processes.
#pragma once

#include <scree/result.h>
#include <sys/types.h>

#include <cstddef>
#include <span>
#include <string>
#include <vector>

#include "platform/disk.h"

namespace scree::io {

/// Another program, fed through its standard input. Destroyed before finish(), it is killed.
class Subprocess {
public:
    /// The name under which the child finds its output.
    static constexpr const char* kOutputPath = "/dev/fd/3";

    Subprocess() = default;
    Subprocess(const Subprocess&) = delete;
    Subprocess& operator=(const Subprocess&) = delete;
    ~Subprocess();

    /// Looks for `arguments[0]` on the PATH. No shell reads the arguments.
    Result<> start(std::vector<std::string> arguments, const OutputFile& output);
    /// If the child has ended, the error is that of finish().
    Result<> write(std::span<const std::byte> bytes);
    /// Ends its input, and waits for it. An error quotes what it printed.
    Result<> finish();

private:
    std::string name_;
    pid_t id_ = 0;
    int input_ = -1;
    int printed_ = -1;
};

}  // namespace scree::io
