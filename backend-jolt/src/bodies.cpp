// Makes and changes the bodies of characters.
#include "physics.hpp"

#include <Jolt/Physics/Body/BodyCreationSettings.h>
#include <Jolt/Physics/Collision/Shape/CapsuleShape.h>
#include <Jolt/Physics/Collision/Shape/RotatedTranslatedShape.h>
#include <Jolt/Physics/Collision/Shape/SphereShape.h>

namespace surefoot::jolt {
namespace {

/// Jolt would cut a character down to 500 m/s.
constexpr float FASTEST = 1e6F;
constexpr JPH::EAllowedDOFs UPRIGHT =
    JPH::EAllowedDOFs::TranslationX | JPH::EAllowedDOFs::TranslationY | JPH::EAllowedDOFs::TranslationZ;

void set_mass(JPH::Body &body, JPH::EAllowedDOFs freedom, float mass) {
    JPH::MassProperties properties = body.GetShape()->GetMassProperties();
    properties.ScaleToMass(mass);
    body.GetMotionProperties()->SetMassProperties(freedom, properties);
}

} // namespace

const JPH::Shape *Physics::shape_of(const SurefootCapsuleBody &size, JPH::Vec3Arg axis) {
    const float half = size.cylinder_height / 2;
    const std::array<float, 6> asked = {size.radius, half, size.offset, axis.GetX(), axis.GetY(), axis.GetZ()};
    if (std::exchange(latest_size, asked) == asked) return latest_shape;
    const JPH::RefConst<JPH::Shape> round = half > 0
                                                ? static_cast<JPH::Shape *>(new JPH::CapsuleShape(half, size.radius))
                                                : new JPH::SphereShape(size.radius);
    const JPH::Quat turn = JPH::Quat::sFromTo(JPH::Vec3::sAxisY(), axis);
    return latest_shape = new JPH::RotatedTranslatedShape(axis * size.offset, turn, round);
}

SurefootStatus Physics::spawn_capsule(const SurefootCapsuleBody &size, Id *id) {
    const JPH::BodyCreationSettings settings(shape_of(size, to_jolt(size.up)), to_jolt(size.position),
                                             JPH::Quat::sIdentity(), JPH::EMotionType::Dynamic, layer);
    JPH::Body *body = bodies().CreateBody(settings);
    if (body == nullptr) return SUREFOOT_REFUSED;
    bodies().AddBody(body->GetID(), JPH::EActivation::Activate);
    *id = to_id(body->GetID());
    return set_capsule(*body, &size);
}

SurefootStatus Physics::set_capsule(JPH::Body &body, const SurefootCapsuleBody *size) {
    if (!body.IsRigidBody() || !body.CanBeKinematicOrDynamic()) return SUREFOOT_REFUSED;
    Capsule &own = edit_capsule(body);
    own.axis = body.GetRotation().InverseRotate(to_jolt(size->up));
    own.is_released = false;
    own.passes_one_way = size->passes_one_way;
    const JPH::EActivation wakes = body.IsInBroadPhase() ? JPH::EActivation::Activate : JPH::EActivation::DontActivate;
    bodies().SetShape(body.GetID(), shape_of(*size, own.axis), false, JPH::EActivation::DontActivate);
    set_mass(body, UPRIGHT, size->mass);
    bodies().SetMotionType(body.GetID(), JPH::EMotionType::Dynamic, JPH::EActivation::DontActivate);
    bodies().SetMotionQuality(body.GetID(), JPH::EMotionQuality::Discrete);
    bodies().SetPosition(body.GetID(), to_jolt(size->position), wakes);
    body.SetAngularVelocity(JPH::Vec3::sZero());
    body.SetFriction(NO_FRICTION);
    body.SetRestitution(0);
    body.SetAllowSleeping(false);
    JPH::MotionProperties &motion = *body.GetMotionProperties();
    motion.SetGravityFactor(0);
    motion.SetLinearDamping(0);
    motion.SetMaxLinearVelocity(FASTEST);
    return SUREFOOT_OK;
}

void Physics::release_capsule(JPH::Body &body) {
    if (!body.IsDynamic()) return;
    const JPH::BodyCreationSettings usual;
    Capsule &own = edit_capsule(body);
    own.is_released = true;
    own.passes_one_way = own.is_clear = false;
    JPH::MotionProperties &motion = *body.GetMotionProperties();
    set_mass(body, JPH::EAllowedDOFs::All, 1 / motion.GetInverseMass());
    motion.SetGravityFactor(usual.mGravityFactor);
    motion.SetLinearDamping(usual.mLinearDamping);
    motion.SetMaxLinearVelocity(usual.mMaxLinearVelocity);
    motion.SetNumVelocityStepsOverride(0);
    motion.SetNumPositionStepsOverride(0);
    body.SetLinearVelocityClamped(body.GetLinearVelocity() + std::exchange(own.forced, JPH::Vec3::sZero()));
    body.SetFriction(usual.mFriction);
    body.SetAllowSleeping(true);
}

void Physics::set_upright(JPH::Body &body, Vec3 up) {
    const Capsule *own = capsule(body);
    if (own == nullptr) return;
    const JPH::Quat turn = JPH::Quat::sFromTo(body.GetRotation() * own->axis, to_jolt(up));
    bodies().SetRotation(body.GetID(), (turn * body.GetRotation()).Normalized(), JPH::EActivation::DontActivate);
}

void Physics::set_linear_velocity(JPH::Body &body, Vec3 velocity) {
    if (Capsule *own = capsule(body)) own->forced = JPH::Vec3::sZero();
    if (body.IsActive())
        body.SetLinearVelocityClamped(to_jolt(velocity));
    else
        bodies().SetLinearVelocity(body.GetID(), to_jolt(velocity));
}

void Physics::set_angular_velocity(JPH::Body &body, Vec3 spin) {
    bodies().SetAngularVelocity(body.GetID(), to_jolt(spin));
}

void Physics::set_position(JPH::Body &body, Point position) {
    wake_around(body);
    const JPH::EActivation wakes = body.IsInBroadPhase() ? JPH::EActivation::Activate : JPH::EActivation::DontActivate;
    bodies().SetPosition(body.GetID(), to_jolt(position), wakes);
}

void Physics::despawn(JPH::Body &body) {
    const JPH::BodyID id = body.GetID();
    set_load(to_id(id), nullptr);
    wake_around(body);
    edit(body) = Record{};
    if (body.IsInBroadPhase()) bodies().RemoveBody(id);
    bodies().DestroyBody(id);
}

} // namespace surefoot::jolt
