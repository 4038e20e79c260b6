#include "physics/physics_world.h"

#include "core/access.h"
#include "core/try.h"
#include "physics/rig.h"
#include "voxel/store.h"

namespace scree {
namespace physics {
namespace {

/// From the eyes to the third-person camera, in cells.
constexpr double kBoom = 34;
/// What the camera keeps clear of walls.
constexpr double kCameraRadius = 0.7;

Vec3 boom_of(const Player& player) { return normalize(kUpward * 0.16 - player.sight()); }

}  // namespace

void PhysicsWorld::request(int ticks) {
    std::vector<Box> boxes;
    if (player_ && is_finite(player_->position)) {
        boxes.push_back(reach_of(*player_, ticks).cells());
        if (depenetration_.under_way()) boxes.push_back(depenetration_.needs(extent_of(*player_)));
        // All around, because the view may swing anywhere before the answer comes.
        const Aabb eye{player_->eye(), player_->eye()};
        if (player_->view == PlayerView::kThirdPerson) boxes.push_back(eye.grown(kBoom + 3).cells());
    }
    bodies_.add_needs(ticks, store_->desc().bounds, boxes);
    herd_.add_needs(ticks, boxes);
    colliders_.request(boxes);
}

Result<> PhysicsWorld::collect(bool wait) {
    SCREE_ASSIGN(const std::vector<Box> changed, colliders_.collect(wait));
    for (const Box& cells : changed) bodies_.wake_near(cells);
    return herd_.collect(wait);
}

Surroundings PhysicsWorld::surroundings(const Player& player) const {
    Surroundings around(player.position);
    const Aabb reach = reach_of(player);
    colliders_.for_each_triangle(reach, [&](const Triangle& triangle) { around.add(triangle); });
    bodies_.add_faces(reach, around);
    return around;
}

void PhysicsWorld::move_player(Player& player) {
    const Box& world = store_->desc().bounds;
    const Box reach = reach_of(player).cells();
    if (!colliders_.knows(reach) || (store_->desc().endless && intersect(reach, world) != reach)) return;
    if (depenetration_.under_way() || is_buried(player, colliders_)) {
        player.position =
            player.position + depenetration_.attempt(colliders_, world, extent_of(player), true);
        player.velocity = {};
        return;
    }
    const Vec3 start = player.position;
    Surroundings around = surroundings(player);
    stand_up(player, around);
    if (player.position != start) around = surroundings(player);
    for (const Push& push : walk(player, steering_, around, colliders_)) bodies_.push(push);
    const bool settled = player.footing != Footing::kAloft && length(player.position - start) < 1e-4;
    if (settled) rested_at_ = player.position;
}

Result<BodyId> PhysicsWorld::restore_body(const Body& body) {
    return bodies_.add(body, store_->desc().materials);
}

Result<> PhysicsWorld::free_player() {
    constexpr int kMaxAttempts = 1024;
    for (int i = 0; player_ && i < kMaxAttempts; ++i) {
        if (store_->desc().endless && !store_->desc().bounds.contains(cell_of(player_->position))) break;
        request(1);
        SCREE_TRY(collect(true));
        if (!colliders_.knows(reach_of(*player_).cells())) continue;
        if (!depenetration_.under_way() && !is_buried(*player_, colliders_)) break;
        player_->position = player_->position + depenetration_.attempt(colliders_, store_->desc().bounds,
                                                                       extent_of(*player_), true);
    }
    return {};
}

void PhysicsWorld::tick() {
    rested_at_.reset();
    if (player_ && is_finite(player_->position) && is_finite(player_->velocity)) move_player(*player_);
    bodies_.tick(store_->desc().bounds, store_->desc().endless);
    herd_.tick(player_ ? std::optional(player_->position) : std::nullopt);
}

}  // namespace physics

Physics::Physics(World& world) : impl_(std::make_unique<physics::PhysicsWorld>(store_of(world))) {}
Physics::~Physics() = default;

std::optional<Player>& Physics::player() { return impl_->player_; }
const std::optional<Player>& Physics::player() const { return impl_->player_; }
void Physics::steer(const std::optional<Steering>& steering) { impl_->steering_ = steering; }
Result<> Physics::remove_body(BodyId id) { return impl_->bodies_.remove(id); }
std::vector<Body> Physics::bodies() const { return impl_->bodies_.list(); }
std::vector<Animal>& Physics::animals() { return impl_->herd_.animals(); }
int& Physics::wildlife() { return impl_->herd_.wildlife(); }

Result<BodyId> Physics::add_body(const Body& body) {
    Body added = body;
    added.id = 0;
    SCREE_ASSIGN(const BodyId id, impl_->restore_body(added));
    const Int3 world = impl_->store_->desc().bounds.size();
    const Vec3 size = physics::size_of(body);
    if (size.x < world.x + 0.5 && size.y < world.y + 0.5 && size.z < world.z + 0.5) return id;
    SCREE_TRY(remove_body(id));
    return fail("a body that spans {:.0f} x {:.0f} x {:.0f} cells does not fit a world of {} x {} x {}",
                size.x, size.y, size.z, world.x, world.y, world.z);
}

Camera Physics::camera() const {
    const Player& own = player().value();
    Vec3 position = own.eye();
    if (own.view == PlayerView::kThirdPerson) {
        const Vec3 boom = physics::boom_of(own);
        const Camera::Axes axes = Camera{.look_at = boom}.axes();
        double clear = physics::kBoom;
        for (const Vec3 side : {Vec3{}, axes.right, -axes.right, axes.up, -axes.up}) {
            clear = impl_->colliders_.clearance(position + side * physics::kCameraRadius, boom, clear);
        }
        position = position + boom * std::max(clear - physics::kCameraRadius, 0.0);
    }
    return {.position = position, .look_at = position + own.sight() * physics::kBoom, .fov = 70};
}

std::vector<PosedModel> Physics::models() const {
    std::vector<PosedModel> all;
    impl_->bodies_.add_models(all);
    impl_->herd_.add_models(all);
    const std::optional<Player>& own = player();
    if (own && (own->view == PlayerView::kScene || length(camera().position - own->eye()) > 5)) {
        const physics::Pose pose{
            own->position + Vec3{0, own->lag, 0}, own->heading, own->stride, own->swing, own->pitch, true};
        physics::add_posed(physics::player_rig(), pose, all);
    }
    return all;
}

std::vector<Sphere> Physics::footprints() const {
    std::vector<Sphere> prints;
    if (player()) prints.push_back({player()->position, kPlayerRadius + 0.5});
    impl_->bodies_.add_footprints(prints);
    impl_->herd_.add_footprints(prints);
    return prints;
}

bool Physics::at_rest() const {
    return impl_->bodies_.at_rest() && (!player() || impl_->rested_at_ == player()->position);
}

}  // namespace scree
