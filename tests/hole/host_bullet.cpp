// A whole host on Bullet, written from hole.h alone.
#include "host.h"

#include <btBulletDynamicsCommon.h>

#include <algorithm>
#include <cmath>
#include <map>
#include <memory>
#include <vector>

namespace
{

constexpr btScalar tick = 1.0f / TICK_RATE;
enum class Role {
    ground,
    piece,
    prop
};

struct Object {
    Role role;
    std::vector<std::unique_ptr<btCollisionShape>> hulls;
    std::unique_ptr<btCollisionShape> shape;
    std::unique_ptr<btRigidBody> body;
    gw_body_id id = 0;
    btVector3 center{0, 0, 0}; // Of mass, from the origin of its shape.
    uint32_t phase = GW_BODY_CLEAR;
    bool in_use = true;
    bool inside = false;
};

btVector3 to_bullet(gw_vec3 v)
{
    return {v.x, v.y, v.z};
}

gw_vec3 from_bullet(const btVector3 &v)
{
    return {float(v.x()), float(v.y()), float(v.z())};
}

const Object &object_of(const btCollisionObject *body)
{
    return *static_cast<const Object *>(body->getUserPointer());
}

std::unique_ptr<btCollisionShape> make_shape(uint32_t shape, gw_vec3 extent)
{
    btVector3 half = to_bullet(extent) / 2;
    if (shape == GW_SHAPE_SPHERE) {
        return std::make_unique<btSphereShape>(half.x());
    }
    if (shape == GW_SHAPE_CAPSULE) {
        return std::make_unique<btCapsuleShape>(half.x(), extent.y - extent.x);
    }
    if (shape == GW_SHAPE_CYLINDER) {
        return std::make_unique<btCylinderShape>(half);
    }
    return std::make_unique<btBoxShape>(half);
}

std::unique_ptr<btCollisionShape> make_hull(const gw_hulls *hulls, uint32_t index,
                                            const btVector3 &center)
{
    gw_vec3 points[GW_MAX_HULL_POINTS];
    uint32_t count = 0;
    gw_hulls_get_points(hulls, index, points, GW_MAX_HULL_POINTS, &count, nullptr);
    auto hull = std::make_unique<btConvexHullShape>();
    hull->setMargin(0.01f);
    for (uint32_t i = 0; i < count; i++) {
        hull->addPoint(to_bullet(points[i]) - center);
    }
    hull->initializePolyhedralFeatures();
    return hull;
}

gw_body_collisions collisions_of(const Object &prop)
{
    gw_body_collisions collisions{};
    gw_body_phase_get_collisions(prop.phase, &collisions, nullptr);
    return collisions;
}

bool collides_with(const Object &prop, const Object &other)
{
    gw_body_collisions collisions = collisions_of(prop);
    return other.phase == GW_BODY_CLEAR ? collisions.clear_bodies : collisions.other_bodies;
}

// Decides which pairs collide, and which of their contacts count.
struct Dispatcher : btCollisionDispatcher {
    using btCollisionDispatcher::btCollisionDispatcher;
    const gw_hole_system *system = nullptr;
    bool filters_contacts = true;
    btVector3 origin{0, 0, 0};

    bool meets(const Object &prop, const Object &other) const
    {
        switch (other.role) {
        case Role::piece:
            return other.in_use && (collisions_of(prop).pieces ||
                                    (filters_contacts && prop.phase == GW_BODY_AT_RIM));
        case Role::ground:
            return filters_contacts || collisions_of(prop).ground;
        default:
            return filters_contacts || (collides_with(prop, other) && collides_with(other, prop));
        }
    }

    bool pair_meets(const Object &a, const Object &b) const
    {
        return a.role == Role::prop ? meets(a, b) : b.role == Role::prop && meets(b, a);
    }

    bool needsCollision(const btCollisionObject *a, const btCollisionObject *b) override
    {
        return pair_meets(object_of(a), object_of(b)) &&
               btCollisionDispatcher::needsCollision(a, b);
    }

    bool drops(const Object &a, const Object &b, const btManifoldPoint &contact) const
    {
        uint32_t drop = !pair_meets(a, b);
        if (drop || !filters_contacts) {
            return drop;
        }
        if (a.role == Role::piece || b.role == Role::piece) {
            drop = !a.inside && !b.inside && std::abs(contact.m_normalWorldOnB.y()) < 0.5f;
        } else {
            gw_vec3 point = from_bullet(contact.getPositionWorldOnB() + origin);
            gw_body_drops_contact(system, std::max(a.id, b.id), std::min(a.id, b.id), point, &drop,
                                  nullptr);
        }
        return drop;
    }

    void dispatchAllCollisionPairs(btOverlappingPairCache *pairs, const btDispatcherInfo &info,
                                   btDispatcher *dispatcher) override
    {
        btCollisionDispatcher::dispatchAllCollisionPairs(pairs, info, dispatcher);
        for (int i = 0; i < getNumManifolds(); i++) {
            btPersistentManifold &manifold = *getManifoldByIndexInternal(i);
            for (int k = manifold.getNumContacts(); k-- > 0;) {
                if (drops(object_of(manifold.getBody0()), object_of(manifold.getBody1()),
                          manifold.getContactPoint(k))) {
                    manifold.removeContactPoint(k);
                }
            }
        }
    }
};

class Engine
{
  public:
    Engine(const test_mesh &mesh, const gw_level *level, gw_hole_system *holes, bool filters)
        : system(holes)
    {
        // Bullet works in floats, so its origin is the level's centre.
        gw_level_info info;
        gw_level_get_info(level, &info, nullptr);
        btVector3 origin = (to_bullet(info.bounds.min) + to_bullet(info.bounds.max)) / 2;
        dispatcher.system = system;
        dispatcher.filters_contacts = filters;
        dispatcher.origin = origin;
        // With Bullet's defaults, thin boxes sink through a triangle mesh that has no hole in it.
        world.getSolverInfo().m_splitImpulse = false;
        for (const gw_vec3 *c = mesh.corners; c < mesh.corners + 3 * mesh.count; c += 3) {
            add_triangle(to_bullet(c[0]) - origin, to_bullet(c[1]) - origin,
                         to_bullet(c[2]) - origin);
        }
        world.setGravity({0, -9.81f, 0});
        world.setForceUpdateAllAabbs(false);
        ground = make(Role::ground, std::make_unique<btBvhTriangleMeshShape>(&triangles, true), 0);
        world.addRigidBody(ground->body.get());
    }

    ~Engine()
    {
        while (world.getNumCollisionObjects()) {
            world.removeCollisionObject(
                world.getCollisionObjectArray()[world.getNumCollisionObjects() - 1]);
        }
    }

    gw_body_id add(const gw_hulls *hulls, const gw_body_params &params, const gw_pose &pose)
    {
        auto prop = hulls ? make_compound(hulls) : make_primitive(params);
        if (hulls) {
            gw_body_add_hulls(system, hulls, &params, &pose, &prop->id, nullptr);
        } else {
            gw_body_add(system, &params, &pose, &prop->id, nullptr);
        }
        set_pose(*prop, pose);
        world.addRigidBody(prop->body.get());
        gw_body_id id = prop->id;
        props[id] = std::move(prop);
        return id;
    }

    void remove(gw_body_id id)
    {
        gw_body_remove(system, id, nullptr);
        world.removeRigidBody(props.at(id)->body.get());
        props.erase(id);
    }

    void put(gw_body_id id, const gw_pose &pose)
    {
        btRigidBody &body = *props.at(id)->body;
        set_pose(*props.at(id), pose);
        body.setLinearVelocity({0, 0, 0});
        body.setAngularVelocity({0, 0, 0});
        body.activate();
    }

    bool is_awake(gw_body_id id) const
    {
        return props.count(id) && props.at(id)->body->isActive();
    }

    void step()
    {
        std::vector<gw_body_order> orders = fetch(gw_hole_get_orders);
        place_pieces(std::any_of(orders.begin(), orders.end(),
                                 [](const gw_body_order &order) { return order.inside; }));
        std::map<gw_body_id, gw_body_motion> before;
        for (const gw_body_order &order : orders) {
            if (order.phase == GW_BODY_SWALLOWED) {
                remove(order.body);
            } else {
                obey(order);
                before[order.body] = motion_of(*props.at(order.body));
            }
        }
        const int substeps = count_substeps();
        for (int i = 0; i < substeps; i++) {
            world.stepSimulation(tick / btScalar(substeps), 0);
        }
        for (const auto &[id, motion] : before) {
            correct(*props.at(id), motion);
        }
        report_poses();
    }

  private:
    // Bullet has no continuous collision for compounds, so a lamp post that topples would put its
    // arm through the ground.
    int count_substeps() const
    {
        btScalar fastest = 0;
        for (const auto &[id, prop] : props) {
            btVector3 center;
            btScalar reach = 0;
            prop->shape->getBoundingSphere(center, reach);
            btScalar tip = prop->body->getLinearVelocity().length() +
                           prop->body->getAngularVelocity().length() * reach;
            fastest = prop->hulls.empty() || prop->phase > GW_BODY_TIPPING ? fastest
                                                                           : std::max(fastest, tip);
        }
        return std::min(1 + int(fastest * tick / 0.03f), 6);
    }

    // Bullet's contacts with a triangle go wrong when it is much larger than the body.
    void add_triangle(const btVector3 &a, const btVector3 &b, const btVector3 &c)
    {
        if (std::max({a.distance(b), b.distance(c), c.distance(a)}) < 5) {
            triangles.addTriangle(a, b, c);
            return;
        }
        btVector3 ab = (a + b) / 2, bc = (b + c) / 2, ca = (c + a) / 2;
        add_triangle(a, ab, ca);
        add_triangle(b, bc, ab);
        add_triangle(c, ca, bc);
        add_triangle(ab, bc, ca);
    }

    static std::unique_ptr<Object> make(Role role, std::unique_ptr<btCollisionShape> shape,
                                        btScalar mass)
    {
        btVector3 inertia(0, 0, 0);
        if (mass > 0) {
            shape->calculateLocalInertia(mass, inertia);
        }
        auto object = std::make_unique<Object>();
        object->role = role;
        object->body = std::make_unique<btRigidBody>(mass, nullptr, shape.get(), inertia);
        object->shape = std::move(shape);
        object->body->setUserPointer(object.get());
        object->body->setFriction(role == Role::piece ? 0 : 0.8f);
        return object;
    }

    static std::unique_ptr<Object> make_primitive(const gw_body_params &params)
    {
        auto prop = make(Role::prop, make_shape(params.shape, params.extent), 1);
        prop->body->setDamping(0, params.shape == GW_SHAPE_BOX ? 0.1f : 0.9f);
        prop->body->setRollingFriction(params.shape == GW_SHAPE_SPHERE ? 0.05f * params.extent.x
                                                                       : 0);
        if (params.shape == GW_SHAPE_BOX) {
            // Gives a whole face of contacts at once, where Bullet would find one a step.
            static_cast<btBoxShape &>(*prop->shape).initializePolyhedralFeatures();
        }
        return prop;
    }

    static std::unique_ptr<Object> make_compound(const gw_hulls *hulls)
    {
        gw_hulls_info info;
        gw_hulls_get_info(hulls, &info, nullptr);
        auto compound = std::make_unique<btCompoundShape>();
        std::vector<std::unique_ptr<btCollisionShape>> children;
        for (uint32_t i = 0; i < info.hull_count; i++) {
            children.push_back(make_hull(hulls, i, to_bullet(info.center)));
            compound->addChildShape(btTransform::getIdentity(), children.back().get());
        }
        auto prop = make(Role::prop, std::move(compound), 1);
        prop->hulls = std::move(children);
        prop->center = to_bullet(info.center);
        prop->body->setDamping(0, 0.9f);
        return prop;
    }

    template <typename Item>
    std::vector<Item> fetch(gw_result (*get)(const gw_hole_system *, Item *, uint32_t, uint32_t *,
                                             gw_error *)) const
    {
        uint32_t count = 0;
        get(system, nullptr, 0, &count, nullptr);
        std::vector<Item> items(count);
        get(system, items.data(), count, &count, nullptr);
        return items;
    }

    btTransform transform_of(const gw_pose &pose) const
    {
        gw_quat q = pose.rotation;
        return btTransform({q.x, q.y, q.z, q.w}, to_bullet(pose.position) - dispatcher.origin);
    }

    void set_pose(const Object &prop, const gw_pose &pose) const
    {
        prop.body->setCenterOfMassTransform(transform_of(pose) *
                                            btTransform(btQuaternion::getIdentity(), prop.center));
    }

    gw_body_motion motion_of(const Object &prop) const
    {
        const btRigidBody &body = *prop.body;
        btQuaternion q = body.getOrientation();
        return {{from_bullet(body.getCenterOfMassTransform() * -prop.center + dispatcher.origin),
                 {float(q.x()), float(q.y()), float(q.z()), float(q.w())}},
                from_bullet(body.getLinearVelocity()),
                from_bullet(body.getAngularVelocity())};
    }

    void place_pieces(bool have_load)
    {
        std::vector<gw_hole_piece> wanted = fetch(gw_hole_get_pieces);
        while (pieces.size() < wanted.size()) {
            pieces.push_back(make(Role::piece, make_shape(GW_SHAPE_BOX, {1, 1, 1}), 0));
            btRigidBody *body = pieces.back()->body.get();
            pieces.back()->shape->setMargin(0.005f);
            body->setCollisionFlags(btCollisionObject::CF_KINEMATIC_OBJECT);
            world.addRigidBody(body);
        }
        for (size_t i = 0; i < pieces.size(); i++) {
            Object &piece = *pieces[i];
            piece.in_use = i < wanted.size() && wanted[i].hole;
            if (piece.in_use) {
                piece.shape->setLocalScaling(to_bullet(wanted[i].extent));
                piece.body->setWorldTransform(transform_of(wanted[i].pose));
                // Left asleep, it keeps this velocity and wakes nothing by itself.
                piece.body->setLinearVelocity(to_bullet(wanted[i].velocity) * (have_load ? 1 : 0));
                world.updateSingleAabb(piece.body.get());
            }
        }
    }

    void obey(const gw_body_order &order)
    {
        Object &prop = *props.at(order.body);
        btRigidBody &body = *prop.body;
        prop.phase = order.phase;
        prop.inside = order.inside;
        if (order.wake) {
            body.activate();
        }
        btVector3 center = body.getCenterOfMassPosition();
        body.applyImpulse(to_bullet(order.pull) * body.getMass() * tick,
                          to_bullet(order.pull_point) - dispatcher.origin - center);
    }

    void correct(const Object &prop, const gw_body_motion &before)
    {
        gw_body_motion after = motion_of(prop);
        gw_body_correction fix{};
        gw_body_correct_motion(system, prop.id, &before, &after, tick, &fix, nullptr);
        if (fix.set_pose) {
            set_pose(prop, fix.motion.pose);
            world.updateSingleAabb(prop.body.get());
        }
        if (fix.set_velocity) {
            prop.body->setLinearVelocity(to_bullet(fix.motion.velocity));
            prop.body->setAngularVelocity(to_bullet(fix.motion.spin));
        }
    }

    void report_poses()
    {
        for (const auto &[id, prop] : props) {
            gw_pose pose = motion_of(*prop).pose;
            gw_body_set_pose(system, id, &pose, nullptr);
        }
    }

    gw_hole_system *system;
    btDefaultCollisionConfiguration configuration;
    Dispatcher dispatcher{&configuration};
    btDbvtBroadphase broadphase;
    btSequentialImpulseConstraintSolver solver;
    btDiscreteDynamicsWorld world{&dispatcher, &broadphase, &solver, &configuration};
    btTriangleMesh triangles;
    std::unique_ptr<Object> ground;
    std::vector<std::unique_ptr<Object>> pieces;
    std::map<gw_body_id, std::unique_ptr<Object>> props;
};

template <bool filters> constexpr host make_host(const char *name)
{
    return {
        name,
        [](const test_mesh *mesh, const gw_level *level, gw_hole_system *system) -> void * {
            return new Engine(*mesh, level, system, filters);
        },
        [](void *engine) { delete static_cast<Engine *>(engine); },
        [](void *engine, const gw_hulls *hulls, const gw_body_params *params, const gw_pose *pose) {
            return static_cast<Engine *>(engine)->add(hulls, *params, *pose);
        },
        [](void *engine, gw_body_id body) { static_cast<Engine *>(engine)->remove(body); },
        [](void *engine, gw_body_id body, const gw_pose *pose) {
            static_cast<Engine *>(engine)->put(body, *pose);
        },
        [](void *engine) { static_cast<Engine *>(engine)->step(); },
        [](const void *engine, gw_body_id body) {
            return static_cast<const Engine *>(engine)->is_awake(body);
        }};
}

} // namespace

const host bullet_host = make_host<true>("Bullet");
const host bullet_groups_host = make_host<false>("Bullet by groups");
