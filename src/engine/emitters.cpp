#include "engine/emitters.h"

#include <algorithm>

#include "core/try.h"
#include "worldgen/plans.h"

namespace scree {

Result<Schedule::value_type> Emitters::scheduled(const Emitter& emitter) const {
    SCREE_ASSIGN(EditPlan plan, plan_addition(store_, emitter.what));
    auto edit = std::make_shared<ScheduledEdit>(
        ScheduledEdit{std::move(plan), emitter.every, emitter.start, emitter.stop});
    if (backlog_) {
        // The backlog shares the edit, so the edit must not keep the backlog alive.
        edit->on_firing = [weak = std::weak_ptr(backlog_), emitter,
                           own = std::weak_ptr(edit)](const Box& window) {
            const std::shared_ptr<ScheduledEdit> fired = own.lock();
            if (const auto backlog = weak.lock()) backlog->note(emitter, {fired, &fired->plan}, window);
        };
    }
    return edit;
}

const std::vector<Emitter>& Emitters::list() {
    for (size_t i = 0; i < list_.size(); ++i) list_[i].start = schedule_[i]->start;
    return list_;
}

Result<EmitterId> Emitters::add(Emitter emitter) {
    if (emitter.stop <= emitter.start)
        return fail("an emitter's stop, {}, is not after its start, {}, so it would never fire", emitter.stop,
                    emitter.start);
    emitter.id = last_id_ + 1;
    SCREE_ASSIGN(auto edit, scheduled(emitter));
    schedule_.push_back(std::move(edit));
    ++last_id_;
    list_.push_back(std::move(emitter));
    return last_id_;
}

Result<> Emitters::remove(EmitterId id) {
    const auto found = std::ranges::find(list_, id, &Emitter::id);
    if (found == list_.end()) return fail("this world has no emitter {}", id);
    schedule_.erase(schedule_.begin() + (found - list_.begin()));
    list_.erase(found);
    return {};
}

Result<Emitters::Prepared> Emitters::prepare(std::vector<Emitter> list) {
    for (const Emitter& emitter : list) reserve_id(emitter.id);
    Schedule schedule;
    for (Emitter& emitter : list) {
        if (emitter.id == 0) emitter.id = ++last_id_;
        const auto present = std::ranges::find(list_, emitter.id, &Emitter::id);
        if (present != list_.end() && schedule_[present - list_.begin()]->start == emitter.start) {
            schedule.push_back(schedule_[present - list_.begin()]);
        } else {
            SCREE_ASSIGN(schedule.emplace_back(), scheduled(emitter));
        }
    }
    return Prepared{std::move(list), std::move(schedule)};
}

void Emitters::adopt(Prepared prepared) {
    list_ = std::move(prepared.list);
    schedule_ = std::move(prepared.schedule);
}

}  // namespace scree
