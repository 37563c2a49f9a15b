// Surefoot on a Jolt `PhysicsSystem` that the game has made and steps. docs/jolt.md is the guide.
#pragma once

#include <Jolt/Jolt.h>

#include <Jolt/Physics/PhysicsSystem.h>
#include <surefoot/surefoot.hpp>

#include <memory>

namespace surefoot {

namespace jolt {
class Physics;
}

/// It has to outlive the worlds and the characters that are on it, and `system` has to outlive it. It takes no body
/// locks: use it and them between two calls of `PhysicsSystem::Update`, while no other thread changes a body.
class JoltBackend {
public:
    /// New characters are on `layer`, which has to be one for moving bodies.
    JoltBackend(JPH::PhysicsSystem &system, JPH::ObjectLayer layer);
    JoltBackend(const JoltBackend &) = delete;
    JoltBackend &operator=(const JoltBackend &) = delete;
    ~JoltBackend();

    /// For `World::create`.
    SurefootBackend table();

    /// Marks a body as ice, a conveyor, a ladder, water and so on. `Mark{}` takes that off.
    Result<> set_mark(JPH::BodyID body, const Mark &mark);

    /// Saves what each character ignores. To roll back, call these two after those of the `PhysicsSystem`, on the same
    /// stream.
    void save_state(JPH::StateRecorder &stream) const;
    void restore_state(JPH::StateRecorder &stream);

private:
    std::unique_ptr<jolt::Physics> physics;
};

inline Id to_id(JPH::BodyID body) { return body.IsInvalid() ? SUREFOOT_NO_ID : body.GetIndexAndSequenceNumber(); }

/// The body that a character's state, a contact or a hit names. A collider has the id of its body.
inline JPH::BodyID to_body(Id id) {
    return id < JPH::BodyID::cBroadPhaseBit ? JPH::BodyID(static_cast<JPH::uint32>(id)) : JPH::BodyID();
}

inline Vec3 to_vec3(JPH::Vec3Arg vector) { return {vector.GetX(), vector.GetY(), vector.GetZ()}; }
inline Point to_point(JPH::RVec3Arg point) { return {point.GetX(), point.GetY(), point.GetZ()}; }
inline SurefootQuat to_quat(JPH::QuatArg turn) { return {turn.GetX(), turn.GetY(), turn.GetZ(), turn.GetW()}; }
inline JPH::Vec3 to_jolt(Vec3 vector) { return {vector.x, vector.y, vector.z}; }
inline JPH::Quat to_jolt(SurefootQuat turn) { return {turn.x, turn.y, turn.z, turn.w}; }
inline JPH::RVec3 to_jolt(Point point) {
    return {static_cast<JPH::Real>(point.x), static_cast<JPH::Real>(point.y), static_cast<JPH::Real>(point.z)};
}

} // namespace surefoot
