#include "physics/rigid/dynamics.h"

#include <btBulletDynamicsCommon.h>

#include <deque>

namespace scree::physics {
namespace {

/// Bullet's tolerances suit meters.
constexpr double kMetersPerCell = 0.125;
constexpr btScalar kMargin = 0.005F;
constexpr btScalar kFriction = 0.8F;

btVector3 to_bullet(Vec3 v, double scale = kMetersPerCell) {
    const vec3 floats = to_floats(v * scale);
    return {floats.x, floats.y, floats.z};
}

Vec3 from_bullet(const btVector3& v, double scale = 1 / kMetersPerCell) {
    return Vec3{v.x(), v.y(), v.z()} * scale;
}

/// Hands Bullet the colliders' triangles as it asks for them.
class Ground final : public btConcaveShape {
public:
    Ground(const Colliders& colliders, Vec3 origin) : colliders_(colliders), origin_(origin) {
        // Bullet takes CUSTOM_CONCAVE_SHAPE_TYPE for a distance field. It has no class of its own for this
        // type.
        m_shapeType = FAST_CONCAVE_MESH_PROXYTYPE;
        m_collisionMargin = kMargin;
    }

    void processAllTriangles(btTriangleCallback* callback, const btVector3& low,
                             const btVector3& high) const override {
        const Aabb wanted{origin_ + from_bullet(low), origin_ + from_bullet(high)};
        colliders_.for_each_triangle(wanted, [&](const Triangle& triangle) {
            const Vec3 area = cross(triangle[1] - triangle[0], triangle[2] - triangle[0]);
            if (dot(area, area) < 1e-6) return;
            std::array<btVector3, 3> corners;
            for (int i = 0; i < 3; ++i) corners[i] = to_bullet(triangle[i] - origin_);
            callback->processTriangle(corners.data(), 0, index_of(normalize(area)));
        });
    }

    /// Whether a contact pushes along the surface or into it, as one with an edge between two triangles does.
    [[nodiscard]] bool is_false(const btVector3& point, const btVector3& normal, int triangle) const {
        const Vec3 face =
            Vec3{(triangle & 255) - 127.0, (triangle >> 8 & 255) - 127.0, (triangle >> 16) - 127.0} *
            (1.0 / 127);
        const Vec3 push = from_bullet(normal, 1);
        const double agreement = dot(face, push);
        if (agreement > 0.95) return false;
        const Vec3 beside =
            origin_ + from_bullet(point) + normalize(push - face * agreement) * 0.3 - face * 0.3;
        return agreement < -0.1 || colliders_.is_solid(cell_of(beside));
    }

    void getAabb(const btTransform& /*place*/, btVector3& low, btVector3& high) const override {
        high = btVector3(1e5F, 1e5F, 1e5F);
        low = -high;
    }
    void setLocalScaling(const btVector3& /*scaling*/) override {}
    [[nodiscard]] const btVector3& getLocalScaling() const override { return scaling_; }
    void calculateLocalInertia(btScalar /*mass*/, btVector3& inertia) const override { inertia.setZero(); }
    [[nodiscard]] const char* getName() const override { return "ground"; }

private:
    /// A contact keeps its triangle's index, so the normal travels as that.
    static int index_of(Vec3 normal) {
        const auto byte = [](double part) { return static_cast<int>(std::lround(part * 127)) + 127; };
        return byte(normal.x) | byte(normal.y) << 8 | byte(normal.z) << 16;
    }

    const Colliders& colliders_;
    Vec3 origin_;
    btVector3 scaling_{1, 1, 1};
};

class Dispatcher final : public btCollisionDispatcher {
public:
    Dispatcher(btCollisionConfiguration* configuration, const Ground& ground)
        : btCollisionDispatcher(configuration), ground_(ground) {}

    void dispatchAllCollisionPairs(btOverlappingPairCache* pairs, const btDispatcherInfo& info,
                                   btDispatcher* dispatcher) override {
        btCollisionDispatcher::dispatchAllCollisionPairs(pairs, info, dispatcher);
        for (int i = 0; i < getNumManifolds(); ++i) drop_false_contacts(*getManifoldByIndexInternal(i));
    }

private:
    void drop_false_contacts(btPersistentManifold& manifold) const {
        const bool first = manifold.getBody0()->getCollisionShape() == &ground_;
        if (!first && manifold.getBody1()->getCollisionShape() != &ground_) return;
        for (int i = manifold.getNumContacts() - 1; i >= 0; --i) {
            const btManifoldPoint& contact = manifold.getContactPoint(i);
            if (first ? ground_.is_false(contact.m_positionWorldOnA, -contact.m_normalWorldOnB,
                                         contact.m_index0)
                      : ground_.is_false(contact.m_positionWorldOnB, contact.m_normalWorldOnB,
                                         contact.m_index1)) {
                manifold.removeContactPoint(i);
            }
        }
    }

    const Ground& ground_;
};

void push(btRigidBody& rigid, const DynamicBody::Impulse& impulse, Vec3 origin) {
    // What is light goes no faster than a brisk walk for it.
    const Vec3 given = at_most(impulse.momentum, 0.5 * kWalkSpeed * rigid.getMass());
    rigid.applyImpulse(to_bullet(given), to_bullet(level_part(impulse.point - origin -
                                                              from_bullet(rigid.getCenterOfMassPosition()))));
}

void buoy(btRigidBody& rigid, double lift, double wet) {
    // Liquid takes this share of a body's speed in a tick.
    constexpr double kDrag = 0.0645;
    const double kept = 1 - kDrag * wet;
    const Vec3 velocity =
        from_bullet(rigid.getLinearVelocity()) * kept + kUpward * (kGravity * lift * kTickSeconds);
    rigid.setLinearVelocity(to_bullet(at_most(velocity, kMaxSpeed)));
    rigid.setAngularVelocity(rigid.getAngularVelocity() * static_cast<btScalar>(kept));
}

btRigidBody::btRigidBodyConstructionInfo construction_of(const Body& body, const BodyShape& shape,
                                                         btCollisionShape& collision, Vec3 origin) {
    constexpr double kCellVolume = kMetersPerCell * kMetersPerCell * kMetersPerCell;
    const double mass = shape.volume * kCellVolume * (body.density > 0 ? body.density : shape.density);
    btRigidBody::btRigidBodyConstructionInfo info(
        static_cast<btScalar>(mass), nullptr, &collision,
        to_bullet(shape.inertia, mass * kMetersPerCell * kMetersPerCell));
    const btVector3 axis = to_bullet(body.rotation.xyz, 1);
    info.m_startWorldTransform =
        btTransform(btQuaternion(axis.x(), axis.y(), axis.z(), static_cast<btScalar>(body.rotation.w)),
                    to_bullet(body.position + body.rotation * shape.to_mass - origin));
    info.m_friction = kFriction;
    info.m_angularDamping = 0.1F;
    info.m_linearSleepingThreshold = 0.1F;
    info.m_angularSleepingThreshold = 0.25F;
    return info;
}

void read_back(const btRigidBody& rigid, const BodyShape& shape, Vec3 origin, BodyState& body) {
    if (body.asleep && !rigid.isActive()) return;
    const btQuaternion turn = rigid.getOrientation().normalized();
    body.rotation = {{turn.x(), turn.y(), turn.z()}, turn.w()};
    body.position = origin + from_bullet(rigid.getCenterOfMassPosition()) - body.rotation * shape.to_mass;
    body.asleep = !rigid.isActive();
    body.velocity = body.asleep ? Vec3{} : from_bullet(rigid.getLinearVelocity());
    body.spin = body.asleep ? Vec3{} : from_bullet(rigid.getAngularVelocity(), 1);
    body.calm_seconds = rigid.getDeactivationTime();
}

}  // namespace

struct CollisionShape {
    std::vector<std::unique_ptr<btBoxShape>> boxes;
    btCompoundShape whole;
};

std::shared_ptr<CollisionShape> make_collision_shape(const BodyShape& shape) {
    auto made = std::make_shared<CollisionShape>();
    for (const Aabb& box : shape.boxes) {
        // A little play lets a body into a hole of just its size.
        btBoxShape& own = *made->boxes.emplace_back(
            std::make_unique<btBoxShape>(to_bullet((box.high - box.low) * 0.5 - Vec3{0.04, 0.04, 0.04})));
        own.setMargin(kMargin);
        own.initializePolyhedralFeatures();
        made->whole.addChildShape(
            btTransform(btQuaternion::getIdentity(), to_bullet((box.low + box.high) * 0.5)), &own);
    }
    return made;
}

/// Its pools of memory are slow to make.
struct Dynamics::Impl {
    btDefaultCollisionConfiguration configuration;
};

Dynamics::Dynamics() = default;
Dynamics::~Dynamics() = default;

void Dynamics::tick(std::span<const DynamicBody> bodies, const Colliders& colliders, Vec3 origin,
                    int substeps) {
    if (!impl_) impl_ = std::make_unique<Impl>();
    Ground ground(colliders, origin);
    btRigidBody ground_body(0, nullptr, &ground);
    std::deque<btRigidBody> rigids;
    Dispatcher dispatcher(&impl_->configuration, ground);
    // Bullet's tree sorts its nodes by their addresses, so its order of pairs would differ from run to run.
    btSimpleBroadphase broadphase(static_cast<int>(bodies.size()) + 2);
    btSequentialImpulseConstraintSolver solver;
    btDiscreteDynamicsWorld world(&dispatcher, &broadphase, &solver, &impl_->configuration);
    // No contact lasts from the tick before, so a face must give all its corners at once.
    world.getDispatchInfo().m_enableSatConvex = true;
    world.setGravity(to_bullet(kUpward * -kGravity));
    ground_body.setFriction(kFriction);
    world.addRigidBody(&ground_body);
    for (const DynamicBody& body : bodies) {
        btRigidBody& rigid =
            rigids.emplace_back(construction_of(*body.state, *body.shape, body.collision->whole, origin));
        rigid.setLinearVelocity(to_bullet(body.state->velocity));
        rigid.setAngularVelocity(to_bullet(at_most(body.state->spin, 50), 1));
        world.addRigidBody(&rigid);
        rigid.setDeactivationTime(static_cast<btScalar>(body.state->calm_seconds));
        if (body.state->asleep) rigid.setActivationState(ISLAND_SLEEPING);
        for (const DynamicBody::Impulse& impulse : body.impulses) push(rigid, impulse, origin);
        buoy(rigid, body.lift, body.wet);
    }
    for (int i = 0; i < substeps; ++i)
        world.stepSimulation(static_cast<btScalar>(kTickSeconds / substeps), 0);
    for (size_t i = 0; i < bodies.size(); ++i)
        read_back(rigids[i], *bodies[i].shape, origin, *bodies[i].state);
}

}  // namespace scree::physics
