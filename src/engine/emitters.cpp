#include "engine/emitters.h"

#include <algorithm>

#include "core/try.h"
#include "terrain/plans.h"

namespace scree {

Result<Schedule::value_type> Emitters::scheduled(const Emitter& emitter) const {
    SCREE_ASSIGN(EditPlan plan, plan_addition(store_, emitter.what));
    return std::make_shared<const ScheduledEdit>(
        ScheduledEdit{std::move(plan), emitter.every, emitter.start, emitter.stop});
}

Result<EmitterId> Emitters::add(Emitter emitter) {
    SCREE_ASSIGN(auto edit, scheduled(emitter));
    schedule_.push_back(std::move(edit));
    emitter.id = ++last_id_;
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
    for (const Emitter& emitter : list) last_id_ = std::max(last_id_, emitter.id);
    Schedule schedule;
    for (Emitter& emitter : list) {
        if (emitter.id == 0) emitter.id = ++last_id_;
        const auto present = std::ranges::find(list_, emitter.id, &Emitter::id);
        if (present != list_.end()) {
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
