#include "physics/physics_front.h"

#include <set>

#include "core/try.h"
#include "physics/character/crowd.h"
#include "physics/rig.h"

namespace scree {
namespace physics {
namespace {

/// From the eyes to the third-person camera, in cells.
constexpr double kBoom = 34;
/// What the camera keeps clear of walls.
constexpr double kCameraRadius = 0.7;

Vec3 boom_of(const Player& player) { return normalize(kUpward * 0.16 - player.sight()); }
Vec3 drawn_eye(const PlayerState& player) { return player.eye() + kUpward * player.lag; }

}  // namespace

void PhysicsFront::submit(Command command) {
    if (listener_) listener_(command);
    waiting_.push_back(std::move(command));
    in_order_([this] {
        world_.apply(waiting_.front());
        waiting_.pop_front();
    });
}

void PhysicsFront::flush_animals(std::vector<Command>& commands) {
    std::set<uint64_t> kept;
    for (Animal& animal : view_.animals) {
        const auto before = std::ranges::find(flushed_.animals, animal.id, &Animal::id);
        if (before == flushed_.animals.end() || !kept.insert(animal.id).second) {
            animal.id = ++last_character_id_;
            commands.emplace_back(SetAnimal{std::nullopt, animal});
        } else if (*before != animal) {
            commands.emplace_back(SetAnimal{*before, animal});
        }
    }
    for (const Animal& before : flushed_.animals) {
        if (!kept.contains(before.id)) commands.emplace_back(SetAnimal{before, std::nullopt});
    }
}

void PhysicsFront::flush() {
    std::vector<Command> commands;
    if (view_.player != flushed_.player) commands.emplace_back(SetPlayer{flushed_.player, view_.player});
    if (view_.animals != flushed_.animals) flush_animals(commands);
    if (view_.wildlife != flushed_.wildlife) commands.emplace_back(SetWildlife{view_.wildlife});
    if (commands.empty()) return;
    flushed_ = view_;
    if (listener_) std::ranges::for_each(commands, listener_);
    // All of them wait before the first is applied, since that may run ticks, which publish.
    std::ranges::move(commands, std::back_inserter(waiting_));
    in_order_([this, count = commands.size()] {
        for (size_t i = 0; i < count; ++i, waiting_.pop_front()) world_.apply(waiting_.front());
    });
}

void PhysicsFront::publish() {
    flush();
    const MoverState& state = world_.state();
    std::optional<PlayerState> player = state.player;
    std::vector<AnimalState> animals = state.animals;
    view_.wildlife = state.wildlife;
    steering_ = state.steering;
    for (const Command& command : waiting_) {
        if (const auto* set = std::get_if<SetPlayer>(&command)) apply(*set, player);
        if (const auto* set = std::get_if<SetAnimal>(&command)) apply(*set, animals);
        if (const auto* set = std::get_if<SetWildlife>(&command)) view_.wildlife = set->count;
        if (const auto* set = std::get_if<Steer>(&command)) steering_ = set->steering;
    }
    view_.player = player;
    view_.animals.assign(animals.begin(), animals.end());
    flushed_ = view_;
}

Result<BodyId> PhysicsFront::restore_body(Body body) {
    SCREE_TRY(world_.bodies().check(body));
    // A waiting command adds one at most, so the slow, exact count is needed only near the limit.
    if (world_.state().bodies.size() + waiting_.size() >= kMaxBodies && bodies().size() >= kMaxBodies)
        return fail("a world holds at most {} bodies", kMaxBodies);
    if (body.id == 0 || this->body(body.id)) body.id = last_body_id_ + 1;
    if (body.id < kFirstPieceId) last_body_id_ = std::max(last_body_id_, body.id);
    flush();
    submit(AddBody{body});
    return body.id;
}

Result<> PhysicsFront::restore(MoverState state) {
    static_assert(kFirstPieceId == kFirstWildId);
    const auto number = [](auto& movers, uint64_t& last_id) {
        std::set<uint64_t> ids{0};
        for (const auto& mover : movers) last_id = std::max(last_id, mover.id < kFirstWildId ? mover.id : 0);
        for (auto& mover : movers) mover.id = ids.insert(mover.id).second ? mover.id : ++last_id;
    };
    number(state.bodies, last_body_id_);
    number(state.joints, last_joint_id_);
    number(state.animals, last_character_id_);
    number(state.characters, last_character_id_);
    SCREE_TRY(world_.restore(std::move(state)));
    publish();
    return {};
}

PlayerState PhysicsFront::drawn_player() const {
    const std::optional<PlayerState>& last = world_.state().player;
    return {view_.player.value(),
            last ? static_cast<const WalkProgress&>(*last) : WalkProgress{.heading = view_.player->yaw}};
}

std::vector<Int3> PhysicsFront::camera_tiles() const {
    constexpr double kSecondsAhead = 0.2;
    const std::optional<Player>& player = view_.player;
    if (!player || player->view != PlayerView::kThirdPerson || !is_finite(player->position)) return {};
    // All around, because the view may swing anywhere before the answer comes.
    const Vec3 ahead =
        is_finite(player->velocity) ? at_most(player->velocity * kSecondsAhead, kBoom) : Vec3{};
    const Box around = Aabb{player->eye(), player->eye()}.swept(ahead).grown(kBoom + 3).cells();
    return tiles_touching({&around, 1});
}

}  // namespace physics

Physics::Physics(std::unique_ptr<physics::PhysicsFront> impl) : impl_(std::move(impl)) {}
Physics::~Physics() = default;

std::optional<Player>& Physics::player() { return impl_->view_.player; }
const std::optional<Player>& Physics::player() const { return impl_->view_.player; }
std::vector<Body> Physics::bodies() const { return impl_->bodies(); }
std::vector<Animal>& Physics::animals() { return impl_->view_.animals; }
int& Physics::wildlife() { return impl_->view_.wildlife; }

void Physics::steer(const std::optional<Steering>& steering) {
    if (std::exchange(impl_->steering_, steering) != steering) impl_->submit(physics::Steer{steering});
}

Result<BodyId> Physics::add_body(const Body& body) {
    SCREE_TRY(impl_->world_.bodies().check(body));
    const Int3 world = impl_->desc_.bounds.size();
    const Vec3 size = physics::size_of(body);
    if (size.x >= world.x + 0.5 || size.y >= world.y + 0.5 || size.z >= world.z + 0.5) {
        return fail("a body that spans {:.0f} x {:.0f} x {:.0f} cells does not fit a world of {} x {} x {}",
                    size.x, size.y, size.z, world.x, world.y, world.z);
    }
    Body added = body;
    added.id = 0;
    return impl_->restore_body(std::move(added));
}

Result<> Physics::remove_body(BodyId id) {
    SCREE_TRY(body(id));
    impl_->submit(physics::RemoveBody{id});
    return {};
}

Camera Physics::camera() const {
    const PlayerState own = impl_->drawn_player();
    Vec3 position = physics::drawn_eye(own);
    if (own.view == PlayerView::kThirdPerson) {
        const Vec3 boom = physics::boom_of(own);
        const Camera::Axes axes = Camera{.look_at = boom}.axes();
        double clear = physics::kBoom;
        for (const Vec3 side : {Vec3{}, axes.right, -axes.right, axes.up, -axes.up}) {
            clear = impl_->camera_colliders_.clearance(position + side * physics::kCameraRadius, boom, clear);
        }
        position = position + boom * std::max(clear - physics::kCameraRadius, 0.0);
    }
    return {.position = position, .look_at = position + own.sight() * physics::kBoom, .fov = 70};
}

std::vector<PosedModel> Physics::models() const {
    std::vector<PosedModel> all;
    for (const Body& body : bodies()) all.push_back(impl_->world_.bodies().posed(body));
    impl_->flush();
    impl_->world_.herd().add_models(all);
    physics::add_character_models(impl_->world_.state().characters, all);
    if (!player()) return all;
    const PlayerState own = impl_->drawn_player();
    if (own.view == PlayerView::kScene || length(camera().position - physics::drawn_eye(own)) > 5) {
        const physics::Pose pose{
            own.position + Vec3{0, own.lag, 0}, own.heading, own.stride, own.swing, own.pitch, true};
        physics::add_posed(own.desc, pose, all);
    }
    return all;
}

std::vector<Sphere> Physics::footprints() const {
    std::vector<Sphere> prints;
    if (player()) prints.push_back({player()->position, player()->desc.radius + 0.5});
    for (const Character& one : impl_->world_.state().characters)
        prints.push_back({one.position, one.desc.radius + 0.5});
    impl_->world_.bodies().add_footprints(prints);
    impl_->world_.herd().add_footprints(prints);
    return prints;
}

bool Physics::at_rest() const {
    impl_->flush();
    return impl_->waiting_.empty() && impl_->world_.at_rest();
}

}  // namespace scree
