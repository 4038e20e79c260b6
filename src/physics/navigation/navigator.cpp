#include "physics/navigation/navigator.h"

#include <chrono>
#include <thread>

#include "core/try.h"
#include "physics/character/crowd.h"
#include "physics/rigid/shape/body_shape.h"
#include "voxel/store.h"

namespace scree::physics {
namespace {

constexpr uint64_t kLeastSearchTicks = 8;
/// About a millisecond's work.
constexpr uint64_t kNodesPerTick = 4000;
/// From the end of one search to the start of the next, unless a character has no path at all.
constexpr uint32_t kTicksBetweenSearches = 16;
constexpr size_t kMaxGraphs = 8;
constexpr std::chrono::microseconds kTimeBetweenLooks{50};

}  // namespace

/// What searches keep from one to the next. It changes their speed, never a result. One search at a time uses
/// it.
class Navigator::Worker {
public:
    Answer run(const FloorReading& reading, std::span<const Rubble> rubble,
               const std::vector<Request>& requests, SearchWork& work) {
        floors_.update(reading, rubble);
        // Those who wait for a way ask the same again and again.
        if (floors_.revision() == answered_revision_ && requests == answered_) return answer_;
        std::map<std::tuple<const NavProfile&, double, double, double>, std::vector<size_t>> groups;
        for (size_t i = 0; i < requests.size(); ++i)
            groups[{requests[i].profile, requests[i].to.x, requests[i].to.y, requests[i].to.z}].push_back(i);
        answer_.paths.assign(requests.size(), {});
        for (const auto& [key, members] : groups) {
            const Request& first = requests[members.front()];
            if (graphs_.size() >= kMaxGraphs && !graphs_.contains(first.profile)) graphs_.clear();
            NavGraph& graph = graphs_.try_emplace(first.profile, floors_, first.profile).first->second;
            graph.refresh();
            std::vector<Vec3> starts(members.size());
            std::ranges::transform(members, starts.begin(), [&](size_t i) { return requests[i].from; });
            std::vector<std::optional<Path>> paths = find_paths(graph, starts, first.to, work);
            for (size_t i = 0; i < members.size(); ++i) answer_.paths[members[i]] = std::move(paths[i]);
        }
        answer_.nodes = work.nodes;
        answered_ = requests;
        answered_revision_ = work.cancelled ? 0 : floors_.revision();
        return answer_;
    }

private:
    FloorMap floors_;
    std::map<NavProfile, NavGraph> graphs_;
    std::vector<Request> answered_;
    uint64_t answered_revision_ = 0;
    Answer answer_;
};

Navigator::Navigator(WorldStore& world, PhysicsWorld& movers)
    : world_(world), movers_(movers), reader_(world), worker_(std::make_shared<Worker>()) {}

Navigator::~Navigator() {
    if (search_) search_->work->cancelled = true;
}

uint64_t Navigator::Search::due_age() const {
    const Result<Answer>& found = answer.wait();
    return due.value_or(
        std::max(kLeastSearchTicks, found ? (found->nodes + kNodesPerTick - 1) / kNodesPerTick : 0));
}

std::vector<Navigator::Request> Navigator::requests(
    const std::function<bool(const CharacterState&)>& wants) const {
    const std::vector<std::optional<Vec3>> targets = targets_of(movers_.state());
    std::vector<Request> all;
    const CharacterDesc* last = nullptr;
    for (size_t i = 0; i < targets.size(); ++i) {
        const CharacterState& one = movers_.state().characters[i];
        const std::optional<Vec3>& target = targets[i];
        if (!target || !wants(one)) continue;
        const bool is_alike = last != nullptr && *last == one.desc;
        all.push_back({one.id,
                       is_alike ? all.back().profile : NavProfile::of(one.desc, world_.desc().materials),
                       one.position, *target});
        last = &one.desc;
    }
    return all;
}

Ticket<Navigator::Answer> Navigator::answer(Ticket<FloorReading> reading, std::vector<Rubble> rubble,
                                            std::vector<Request> requests, std::shared_ptr<SearchWork> work,
                                            std::optional<Ticket<Answer>> previous) {
    const uint64_t failures = failures_;
    if (previous) co_await *previous;
    previous.reset();
    const Result<FloorReading>& read = co_await reading;
    // A reading has only what has changed, so after one is lost the next ones are of no use either.
    if (!read || read->gap_count() > read->capacity || failures != failures_) {
        reader_.forget();
        ++failures_;
        co_return read ? fail("the world has gained too many floors at once for a search") : read.error();
    }
    const std::function<Result<Answer>()> search = [&, worker = worker_] {
        return worker->run(*read, rubble, requests, *work);
    };
    const Ticket<Answer> found = in_background(search);
    co_return co_await found;
}

Ticket<Queued<Navigator::Answer>> Navigator::start(Turn& turn, Box bounds, std::vector<Request> requests,
                                                   std::shared_ptr<SearchWork> work) {
    std::vector<Rubble> rubble;
    const std::vector<BodyState>& bodies = movers_.state().bodies;
    for (size_t i = 0; i < bodies.size(); ++i) {
        const BodyState& body = bodies[i];
        if (body.asleep || length(body.velocity) + 16 * length(body.spin) < 2)
            rubble.push_back({body.model, movers_.bodies().world_from_model(i), cells_around(body)});
    }
    SCREE_AWAIT_INTO(const Queued<FloorReading> reading, reader_.read(turn, bounds));
    last_ = answer(reading.done, std::move(rubble), std::move(requests), std::move(work), last_);
    co_return Queued<Answer>{*last_};
}

Ticket<> Navigator::deliver_if_due() {
    Search& search = search_.value();
    const bool is_ready = search.answer.ready();
    if (++search.age < search.due.value_or(kLeastSearchTicks)) co_return {};
    const auto is_far_from_due = [&] { return search.work->nodes > search.age * kNodesPerTick; };
    const auto is_decided = [&] { return is_far_from_due() || poll_of(search.answer)(false); };
    // Waiting for the answer itself would hold this tick back for the whole search.
    const Poll decided = [&](bool wait) {
        if (wait && !is_decided()) std::this_thread::sleep_for(kTimeBetweenLooks);
        return is_decided();
    };
    if (!is_ready && !decided(false)) co_await decided;
    if (is_far_from_due() || search.age < search.due_age()) co_return {};
    const Search done = std::move(*std::exchange(search_, std::nullopt));
    const Result<Answer>& found = done.answer.wait();
    if (!found) world_.warnings()->add("characters got no new paths: " + found.error().message);
    std::map<CharacterId, const std::optional<Path>*> paths;
    for (size_t i = 0; found && i < done.characters.size(); ++i) paths[done.characters[i]] = &found->paths[i];
    for (CharacterState& one : movers_.characters()) {
        if (std::exchange(one.awaits_path, false) && paths.contains(one.id))
            take_path(one, paths[one.id]->value_or(Path{}).points);
    }
    movers_.search().cooldown = kTicksBetweenSearches;
    co_return {};
}

Ticket<> Navigator::tick(Turn& turn, Box bounds) {
    if (search_) SCREE_AWAIT(deliver_if_due());
    if (search_ || movers_.characters().empty()) co_return {};
    uint32_t& cooldown = movers_.search().cooldown;
    cooldown -= std::min(cooldown, 1U);
    const auto wants = [&](const CharacterState& one) {
        return one.status == PathStatus::kSearching ||
               (cooldown == 0 && (one.status == PathStatus::kWalking || one.status == PathStatus::kNoWay));
    };
    if (std::ranges::none_of(movers_.characters(), wants)) co_return {};
    // Once a search is needed, it costs little more to serve them all.
    cooldown = 0;
    std::vector<Request> all = requests(wants);
    if (all.empty()) co_return {};
    std::vector<CharacterId> characters(all.size());
    std::ranges::transform(all, characters.begin(), &Request::character);
    auto asking = characters.begin();
    for (CharacterState& one : movers_.characters()) {
        one.awaits_path = asking != characters.end() && *asking == one.id;
        if (one.awaits_path) ++asking;
    }
    const auto work = std::make_shared<SearchWork>();
    SCREE_AWAIT_INTO(const Queued<Answer> started, start(turn, bounds, std::move(all), work));
    search_ = Search{std::move(characters), work, started.done};
    co_return {};
}

Ticket<Queued<std::optional<Path>>> Navigator::find_path(Turn& turn, Box bounds, Vec3 from, Vec3 to,
                                                         CharacterDesc desc) {
    std::vector<Request> one(1, Request{0, NavProfile::of(desc, world_.desc().materials), from, to});
    const auto work = std::make_shared<SearchWork>();
    SCREE_AWAIT_INTO(const Queued<Answer> started, start(turn, bounds, std::move(one), work));
    co_return Queued<std::optional<Path>>{first_path(started.done)};
}

Ticket<std::optional<Path>> Navigator::first_path(Ticket<Answer> answer) {
    SCREE_AWAIT_INTO(const Answer& found, answer);
    co_return found.paths.front();
}

Ticket<bool> Navigator::has_new_way(Turn& turn, Box bounds) {
    std::vector<Request> waiting =
        requests([](const CharacterState& one) { return one.status == PathStatus::kNoWay; });
    if (waiting.empty()) co_return false;
    const auto work = std::make_shared<SearchWork>();
    SCREE_AWAIT_INTO(const Queued<Answer> started, start(turn, bounds, std::move(waiting), work));
    SCREE_AWAIT_INTO(const Answer& found, started.done);
    co_return std::ranges::any_of(found.paths, &std::optional<Path>::has_value);
}

Ticket<> Navigator::finished() const {
    if (!search_) co_return {};
    const Ticket<Answer> own = search_->answer;
    co_await own;
    co_return {};
}

void Navigator::describe(MoverState& state) const {
    if (!search_) return;
    state.search.due_in = static_cast<uint32_t>(search_->due_age() - search_->age);
    const Result<Answer>& found = search_->answer.wait();
    for (CharacterState& one : state.characters) {
        const auto asked = std::ranges::find(search_->characters, one.id);
        one.awaits_path = one.awaits_path && found && asked != search_->characters.end();
        if (one.awaits_path)
            one.next_path = found->paths[asked - search_->characters.begin()].value_or(Path{}).points;
    }
}

void Navigator::restore() {
    if (search_) search_->work->cancelled = true;
    search_.reset();
    reader_.forget();
    std::vector<CharacterId> characters;
    Answer found;
    for (CharacterState& one : movers_.characters()) {
        characters.push_back(one.id);
        found.paths.emplace_back(Path{std::exchange(one.next_path, {})});
    }
    if (const uint32_t due = std::exchange(movers_.search().due_in, 0); due > 0)
        search_ =
            Search{std::move(characters), std::make_shared<SearchWork>(), Result(std::move(found)), 0, due};
}

}  // namespace scree::physics
