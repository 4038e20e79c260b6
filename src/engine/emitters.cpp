#include "engine/emitters.h"

#include <algorithm>

#include "core/try.h"
#include "worldgen/plans.h"

namespace scree {

Result<Emitters::Entry> Emitters::entry_for(Emitter emitter) const {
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
    return Entry{std::move(emitter), std::move(edit)};
}

std::vector<Emitters::Entry> Emitters::active() const {
    std::vector<Entry> entries = active_;
    for (Entry& entry : entries) entry.emitter.start = entry.edit->start;
    return entries;
}

const std::vector<Emitter>& Emitters::list() {
    std::vector<Emitter> all;
    for (Entry& entry : active()) all.push_back(std::move(entry.emitter));
    for (const Entry& change : waiting_) {
        if (change.edit) all.push_back(change.emitter);
        if (!change.edit) std::erase_if(all, [&](const Emitter& one) { return one.id == change.emitter.id; });
    }
    // Copying keeps the iterators of an earlier call valid if nothing has changed.
    return listed_ = all;
}

void Emitters::submit(Entry change) {
    waiting_.push_back(std::move(change));
    timeline_.then([this] {
        Entry next = std::move(waiting_.front());
        waiting_.pop_front();
        const auto found = next.edit ? active_.end()
                                     : std::ranges::find(active_, next.emitter.id,
                                                         [](const Entry& one) { return one.emitter.id; });
        if (next.edit) {
            schedule_.push_back(next.edit);
            active_.push_back(std::move(next));
        } else if (found != active_.end()) {
            schedule_.erase(schedule_.begin() + (found - active_.begin()));
            active_.erase(found);
        }
    });
}

Result<EmitterId> Emitters::add(Emitter emitter) {
    if (emitter.stop <= emitter.start)
        return fail("an emitter's stop, {}, is not after its start, {}, so it would never fire", emitter.stop,
                    emitter.start);
    if (emitter.id == 0 || emitter.id == UINT64_MAX ||
        std::ranges::count(list(), emitter.id, &Emitter::id) > 0)
        emitter.id = last_id_ + 1;
    const EmitterId id = emitter.id;
    SCREE_ASSIGN(Entry entry, entry_for(std::move(emitter)));
    submit(std::move(entry));
    reserve_id(id);
    return id;
}

Result<> Emitters::remove(EmitterId id) {
    if (std::ranges::count(list(), id, &Emitter::id) == 0) return fail("this world has no emitter {}", id);
    submit({{.id = id}});
    return {};
}

Result<std::vector<Emitters::Entry>> Emitters::prepare(std::vector<Emitter> list) {
    for (const Emitter& emitter : list) reserve_id(emitter.id);
    std::vector<Entry> entries;
    for (Emitter& emitter : list) {
        if (emitter.id == 0) emitter.id = ++last_id_;
        SCREE_ASSIGN(entries.emplace_back(), entry_for(std::move(emitter)));
    }
    return entries;
}

void Emitters::restore(std::vector<Entry> entries) {
    active_ = std::move(entries);
    schedule_.clear();
    for (const Entry& entry : active_) schedule_.emplace_back(entry.edit)->start = entry.emitter.start;
}

}  // namespace scree
