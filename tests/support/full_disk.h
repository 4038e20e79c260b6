#pragma once

// Windows has no such limit.
#ifndef _WIN32

#include <sys/resource.h>

#include <csignal>
#include <cstdint>

namespace scree::test {

/// While it lives, no file can grow past `bytes`. A write that tries fails, or kills the process.
class FullDisk {
public:
    enum class Outcome : uint8_t { kFails, kKills };

    explicit FullDisk(rlim_t bytes, Outcome outcome = Outcome::kFails)
        : old_handler_(std::signal(SIGXFSZ, outcome == Outcome::kFails ? SIG_IGN : die)) {
        getrlimit(RLIMIT_FSIZE, &old_limit_);
        const rlimit limit{bytes, old_limit_.rlim_max};
        setrlimit(RLIMIT_FSIZE, &limit);
    }
    FullDisk(const FullDisk&) = delete;
    FullDisk& operator=(const FullDisk&) = delete;
    ~FullDisk() {
        setrlimit(RLIMIT_FSIZE, &old_limit_);
        std::signal(SIGXFSZ, old_handler_);
    }

private:
    static void die(int /*signal*/) { std::raise(SIGKILL); }

    void (*old_handler_)(int);
    rlimit old_limit_{};
};

}  // namespace scree::test

#endif
