#include "c_api/tickets.h"

namespace scree::c_api {

const std::any& TicketObject::wait() {
    if (finish_) {
        result_ = finish_();
        ready_ = nullptr;
        finish_ = nullptr;
    }
    return result_;
}

void issue(Object& owner, const Ticket<>& work, ScreeTicketId* id) {
    if (work.ready()) check(work.wait());
    if (id == nullptr) return;
    const auto finish = [work] {
        check(work.wait());
        return std::any();
    };
    *id = owner.add_child(std::make_unique<TicketObject>([work] { return work.ready(); }, finish));
}

}  // namespace scree::c_api

using namespace scree::c_api;

ScreeStatus scree_ticket_poll(ScreeTicketId ticket) {
    bool pending = false;
    const ScreeStatus status = with<TicketObject>(ticket, [&](TicketObject& own) {
        pending = !own.ready();
        if (!pending) own.wait();
    });
    return pending ? SCREE_PENDING : status;
}

ScreeStatus scree_ticket_wait(ScreeTicketId ticket) {
    return with<TicketObject>(ticket, [](TicketObject& own) { own.wait(); });
}

ScreeStatus scree_ticket_destroy(ScreeTicketId ticket) { return destroy<TicketObject>(ticket); }
