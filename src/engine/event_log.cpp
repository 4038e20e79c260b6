#include "engine/event_log.h"

#include "core/try.h"
#include "physics/character/cylinders.h"
#include "voxel/query/touch_job.h"

namespace scree {
namespace {

/// In cells a second. What is slower makes no splash, and is no blow.
constexpr double kLeastEventSpeed = 8;

template <class Event>
void add_event(TickEvents& events, std::vector<Event>& list, const Event& event) {
    if (list.size() < kMaxEvents) {
        list.push_back(event);
    } else {
        events.overflowed = true;
    }
}

}  // namespace

Result<> EventLog::check(const EventDesc& desc) {
    if (desc.sensors.size() > kMaxSensors)
        return fail("there are {} sensors; the limit is {}", desc.sensors.size(), kMaxSensors);
    for (const Box& box : desc.sensors) {
        if (box.empty()) return fail("a sensor's max must be above its min on every axis");
        for (int axis = 0; axis < 3; ++axis) {
            if (int64_t{box.max[axis]} - box.min[axis] > kMaxSensorSide)
                return fail("a sensor must be at most {} cells long", kMaxSensorSide);
        }
    }
    return {};
}

bool EventLog::is_on() const {
    return desc_.reactions || desc_.contacts || desc_.pieces || desc_.splashes || desc_.touches ||
           !desc_.sensors.empty();
}

void EventLog::note_start() {
    falls_.clear();
    if (!desc_.splashes) return;
    for (const BodyState& body : movers_.state().bodies)
        falls_.push_back(body.wet ? 0 : length(body.velocity));
}

void EventLog::note_bodies() {
    for (const physics::Impact& impact : movers_.impacts()) {
        if (desc_.contacts && impact.speed >= kLeastEventSpeed)
            add_event(present_, present_.contacts,
                      {impact.body, 0, impact.point, impact.normal, impact.impulse, impact.speed});
    }
    const std::vector<BodyState>& bodies = movers_.state().bodies;
    for (size_t i = 0; i < std::min(falls_.size(), bodies.size()); ++i) {
        if (bodies[i].wet && falls_[i] >= kLeastEventSpeed)
            add_event(present_, present_.splashes, {bodies[i].id, 0, bodies[i].position, falls_[i]});
    }
}

void EventLog::note_moves() {
    if (!desc_.contacts && !desc_.splashes) return;
    note_bodies();
    size_t index = 0;
    physics::for_each_cylinder(movers_.state(), [&](const physics::Cylinder& one) {
        const physics::CharacterProxy& proxy = movers_.locomotion().proxies()[index];
        const double splash = movers_.locomotion().moves()[index++].splash;
        const bool is_crushed = length(proxy.crush) > length(proxy.kick);
        const Vec3 blow = is_crushed ? proxy.crush : proxy.kick;
        if (const double speed = length(blow); desc_.contacts && speed >= kLeastEventSpeed)
            add_event(present_, present_.contacts,
                      {0, one.id, one.feet + physics::kUpward * (proxy.height / 2), normalize(blow),
                       is_crushed ? proxy.crush_impulse : speed * physics::mass_of(proxy), speed});
        if (desc_.splashes && splash >= kLeastEventSpeed)
            add_event(present_, present_.splashes, {0, one.id, one.feet, splash});
    });
}

std::optional<Ticket<>> EventLog::note_end(Turn& turn, const Ticket<TickReport>& cells) {
    if (!is_on()) return std::nullopt;
    const MoverState& state = movers_.state();
    for (const BodyState& body :
         desc_.pieces&& state.pieces != pieces_ ? std::span(state.bodies) : std::span<const BodyState>()) {
        if (body.id >= physics::kFirstPieceId + pieces_)
            add_event(present_, present_.pieces,
                      {body.id, body.position, movers_.bodies().frame_of(body).shape->mass_of(body)});
    }
    pieces_ = state.pieces;
    std::vector<Box> boxes;
    physics::for_each_cylinder(state, [&](const physics::Cylinder& one) {
        if (!desc_.touches || !is_finite(one.feet)) return;
        present_.touches.push_back({.character = one.id});
        boxes.push_back(physics::extent_of(one.feet, *one.desc).grown(0.5).cells());
    });
    for (size_t i = 0; i < desc_.sensors.size(); ++i) {
        present_.touches.push_back({.sensor = i});
        boxes.push_back(desc_.sensors[i]);
    }
    Ticket<std::vector<MaterialSet>> materials = Result(std::vector<MaterialSet>());
    const bool queries = !boxes.empty();
    if (queries) materials = turn.push(touch_job(std::move(boxes)));
    pending_.push_back({std::exchange(present_, {}), cells, materials});
    if (pending_.size() > kMaxEventTicks) collect();
    return queries ? std::optional(without_value(materials)) : std::nullopt;
}

void EventLog::collect() {
    for (; !pending_.empty() && pending_.front().cells.ready() && pending_.front().materials.ready();
         pending_.pop_front()) {
        auto& [events, cells, materials] = pending_.front();
        // A tick that failed did not happen.
        if (!cells.wait() || !materials.wait()) continue;
        const TickReport& report = *cells.wait();
        events.tick = report.tick;
        events.overflowed = events.overflowed || !report.tallies;
        for (const ReactionTally& tally : report.tallies.value_or(std::vector<ReactionTally>()))
            events.reactions.push_back({tally.from, tally.to, tally.count, tally.center});
        std::vector<TouchEvent> touches = std::exchange(events.touches, {});
        for (size_t i = 0; i < touches.size(); ++i) {
            touches[i].materials = (*materials.wait())[i];
            if (touches[i].materials != MaterialSet()) add_event(events, events.touches, touches[i]);
        }
        if (events.overflowed || events.reactions.size() + events.contacts.size() + events.pieces.size() +
                                         events.splashes.size() + events.touches.size() >
                                     0)
            finished_.push_back(std::move(events));
        if (finished_.size() > kMaxEventTicks) finished_.pop_front();
    }
}

void EventLog::forget_after(uint64_t tick) {
    collect();
    std::erase_if(finished_, [&](const TickEvents& events) { return events.tick > tick; });
}

std::vector<TickEvents> EventLog::take() {
    collect();
    std::vector<TickEvents> all(std::make_move_iterator(finished_.begin()),
                                std::make_move_iterator(finished_.end()));
    finished_.clear();
    return all;
}

}  // namespace scree
