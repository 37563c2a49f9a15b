// What is near a character, and how that moves.
#include "physics.hpp"

#include <Jolt/Core/STLLocalAllocator.h>
#include <Jolt/Physics/SoftBody/SoftBodyMotionProperties.h>

namespace surefoot::jolt {
namespace {

/// A broad phase finds bodies in no fixed order.
struct Near final : JPH::CollideShapeBodyCollector {
    JPH::Array<JPH::BodyID, JPH::STLLocalAllocator<JPH::BodyID, 64>> bodies;

    Near() { bodies.reserve(64); }
    void AddHit(const JPH::BodyID &body) override { bodies.push_back(body); }
};

/// It is no smaller than the search, though it has floats.
JPH::AABox box_of(const SurefootSearch &search) {
    const auto floats = [](Point point) { return JPH::DVec3(point.x, point.y, point.z); };
    return {floats(search.min).ToVec3RoundDown(), floats(search.max).ToVec3RoundUp()};
}

/// A body that is pinned, as a seesaw or a curtain is, has no inverse mass.
float mass_of(const JPH::Body &body) {
    const JPH::MotionProperties &motion = *body.GetMotionProperties();
    if (motion.GetInverseMass() > 0) return 1 / motion.GetInverseMass();
    if (body.IsRigidBody()) return body.GetShape()->GetMassProperties().mMass;
    float mass = 0;
    for (const JPH::SoftBodyVertex &vertex : static_cast<const JPH::SoftBodyMotionProperties &>(motion).GetVertices())
        mass += vertex.mInvMass > 0 ? 1 / vertex.mInvMass : 0;
    return mass;
}

} // namespace

SurefootStatus Physics::gather(const SurefootSearch &search, SurefootPieces *pieces) const {
    const JPH::Body *caster = find(search.caster);
    if (caster == nullptr && search.caster != SUREFOOT_NO_ID) return SUREFOOT_UNKNOWN_BODY;
    Capsule *own = caster != nullptr ? capsule(*caster) : nullptr;
    Capsule *ticking = search.dt > 0 ? own : nullptr;
    const JPH::AABox box = box_of(search);

    Near found;
    if (caster != nullptr) {
        const JPH::ObjectLayer on = caster->GetObjectLayer();
        system.GetBroadPhaseQuery().CollideAABox(box, found, system.GetDefaultBroadPhaseLayerFilter(on),
                                                 system.GetDefaultLayerFilter(on));
    } else {
        system.GetBroadPhaseQuery().CollideAABox(box, found);
    }
    std::sort(found.bodies.begin(), found.bodies.end());

    for (const JPH::BodyID id : found.bodies) {
        const JPH::Body *body = find(to_id(id));
        if (body == nullptr || body == caster || !body->GetWorldSpaceBounds().Overlaps(box)) continue;
        const Capsule *other = capsule(*body);
        if ((other != nullptr && !other->is_solid) || (own != nullptr && own->ignores(id))) continue;
        if (caster != nullptr && (!caster->GetCollisionGroup().CanCollide(body->GetCollisionGroup()) ||
                                  (other != nullptr && other->ignores(caster->GetID()))))
            continue;
        if (ticking != nullptr && !body->IsStatic() && !body->IsSensor()) {
            const float inverse = body->IsDynamic() ? body->GetMotionProperties()->GetInverseMass() : 0;
            ticking->is_near_mover = true;
            ticking->most_inverse_mass = std::max(ticking->most_inverse_mass, inverse);
        }

        const Mark *marked = mark(*body);
        SurefootPiece piece;
        piece.collider = piece.body = to_id(id);
        piece.min = to_point(JPH::RVec3(body->GetWorldSpaceBounds().mMin));
        piece.max = to_point(JPH::RVec3(body->GetWorldSpaceBounds().mMax));
        piece.mark = marked != nullptr ? marked->kind : piece.mark;
        piece.is_sensor = body->IsSensor();
        piece.is_scenery = body->IsStatic() && marked == nullptr;
        if (const SurefootStatus status = add_shapes(*body, search, box, ticking, piece, pieces)) return status;
    }
    return SUREFOOT_OK;
}

void Physics::body_state(const JPH::Body &body, SurefootBodyState *state) const {
    state->position = to_point(body.GetPosition());
    const Capsule *own = capsule(body);
    state->velocity = to_vec3(own != nullptr ? body.GetLinearVelocity() + own->forced : body.GetLinearVelocity());
    state->is_disabled = !body.IsInBroadPhase();
    state->rotation = {true, to_quat(body.GetRotation())};
}

void Physics::surface(const JPH::Body &body, Point, float, SurefootSurface *surface) const {
    surface->body = to_id(body.GetID());
    if (const Mark *marked = mark(body)) {
        surface->mark = *marked;
        surface->mark.conveyor = to_vec3(body.GetRotation() * to_jolt(marked->conveyor));
    }
    if (body.IsStatic()) return;
    surface->kind = SUREFOOT_BODY_KINEMATIC;
    surface->center = to_point(body.GetCenterOfMassPosition());
    surface->linear_velocity = to_vec3(body.GetLinearVelocity());
    surface->angular_velocity = to_vec3(body.GetAngularVelocity());
    if (body.IsKinematic()) return;
    surface->kind = is_driven(body) ? SUREFOOT_BODY_CHARACTER : SUREFOOT_BODY_DYNAMIC;
    surface->mass = mass_of(body);
}

} // namespace surefoot::jolt
