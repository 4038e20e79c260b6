// The C API's one kind of ticket, which stands for the engine's typed ones.
#pragma once

#include <scree/ticket.h>

#include <any>
#include <functional>
#include <memory>
#include <utility>

#include "c_api/arguments.h"
#include "c_api/registry.h"

namespace scree::c_api {

class TicketObject : public Object {
public:
    static constexpr const char* kName = "ticket";

    /// `ready` never blocks. `finish` waits for the work, and returns its result or throws its error.
    TicketObject(std::function<bool()> ready, std::function<std::any()> finish)
        : ready_(std::move(ready)), finish_(std::move(finish)) {}
    /// For work that is done already.
    explicit TicketObject(std::any result) : result_(std::move(result)) {}

    [[nodiscard]] bool ready() const { return !ready_ || ready_(); }
    /// Waits for the work. Throws its error, at each call.
    const std::any& wait();

    /// Waits, and throws unless the result is a T, which the message calls `name`.
    template <class T>
    const T& result(const char* name) {
        const T* const value = std::any_cast<T>(&wait());
        if (value == nullptr) reject("this ticket is from a call that gives no {}", name);
        return *value;
    }

private:
    std::function<bool()> ready_;  ///< Both are dropped, with what they hold, once there is a result.
    std::function<std::any()> finish_;
    std::any result_;
};

/// Gives the caller a ticket for queued work, unless `id` is null. `convert` makes the ticket's result from
/// the work's. Work that was refused at once throws instead.
template <class T, class Convert>
void issue(Object& owner, const Ticket<T>& work, ScreeTicketId* id, const Convert& convert) {
    if (work.ready()) value_of(work.wait());
    if (id == nullptr) return;
    *id = owner.add_child(std::make_unique<TicketObject>(
        [work] { return work.ready(); },
        [work, convert = convert] { return std::any(convert(value_of(work.wait()))); }));
}

/// The same, for work that has no result.
void issue(Object& owner, const Ticket<>& work, ScreeTicketId* id);

/// The frame of a scree_ticket_get_*() function whose result is a T, and is copied.
template <class T>
ScreeStatus get_value(ScreeTicketId ticket, T* output, const char* name) noexcept {
    return with<TicketObject>(ticket, [&](TicketObject& own) {
        T& value = required(output, name);
        value = own.result<T>(name);
    });
}

/// The frame of one whose result is a std::vector<T>, and is pointed to.
template <class T>
// NOLINTNEXTLINE(readability-non-const-parameter): the check does not see ArrayOutput write to `count`.
ScreeStatus get_array(ScreeTicketId ticket, const T** items, size_t* count, const char* name) noexcept {
    return with<TicketObject>(ticket, [&](TicketObject& own) {
        const ArrayOutput output(items, count, name);
        output.set(own.result<std::vector<T>>(name));
    });
}

}  // namespace scree::c_api
