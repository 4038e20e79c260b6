// Turns the C API's statuses into exceptions, which native_class.cpp catches before they can reach Godot.
#pragma once

#include <scree/scree_c.h>

#include <stdexcept>
#include <utility>

namespace scree_godot {

inline void check(ScreeStatus status) {
    if (status != SCREE_OK) throw std::runtime_error(scree_last_error());
}

/// Owns an object of the C API, once a call has written its id to `out()`.
template <ScreeStatus (*Destroy)(uint64_t)>
class Owned {
public:
    Owned() = default;
    Owned(const Owned&) = delete;
    Owned& operator=(const Owned&) = delete;
    ~Owned() { reset(); }

    void reset() {
        if (id_ != 0) Destroy(std::exchange(id_, 0));
    }
    [[nodiscard]] uint64_t* out() { return &id_; }
    [[nodiscard]] uint64_t id() const { return id_; }

private:
    uint64_t id_ = 0;
};

using Ticket = Owned<scree_ticket_destroy>;

}  // namespace scree_godot
