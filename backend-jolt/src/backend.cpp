// The table of functions.
#include "physics.hpp"

#include <Jolt/Physics/StateRecorder.h>

#include <cmath>
#include <type_traits>

namespace surefoot {
namespace {

using jolt::Physics;

Physics &physics_of(void *user) { return *static_cast<Physics *>(user); }

/// A function of the table that looks its body up, and hands that to a method.
template <auto method, class... Arguments> SurefootStatus on_body(void *user, Id id, Arguments... arguments) {
    Physics &physics = physics_of(user);
    JPH::Body *body = physics.find(id);
    if (body == nullptr) return SUREFOOT_UNKNOWN_BODY;
    if constexpr (std::is_void_v<decltype((physics.*method)(*body, arguments...))>) {
        (physics.*method)(*body, arguments...);
        return SUREFOOT_OK;
    } else {
        return (physics.*method)(*body, arguments...);
    }
}

template <class... Arguments> Error refusal(SurefootStatus status, const char *format, Arguments... arguments) {
    Error error{status, {}};
    static_cast<void>(std::snprintf(error.message, sizeof error.message, format, arguments...));
    return error;
}

} // namespace

JoltBackend::JoltBackend(JPH::PhysicsSystem &system, JPH::ObjectLayer layer)
    : physics(std::make_unique<Physics>(system, layer)) {}

JoltBackend::~JoltBackend() = default;

SurefootBackend JoltBackend::table() {
    SurefootBackend table;
    table.user = physics.get();
    table.has_double_precision = std::is_same_v<JPH::Real, double>;
    table.contact_range = physics->system.GetPhysicsSettings().mSpeculativeContactDistance;
    table.body_state = on_body<&Physics::body_state>;
    table.surface = on_body<&Physics::surface>;
    table.set_linear_velocity = on_body<&Physics::set_linear_velocity>;
    table.set_angular_velocity = on_body<&Physics::set_angular_velocity>;
    table.set_capsule = on_body<&Physics::set_capsule>;
    table.set_position = on_body<&Physics::set_position>;
    table.release_capsule = on_body<&Physics::release_capsule>;
    table.set_passes_one_way = on_body<&Physics::set_passes_one_way>;
    table.set_upright = on_body<&Physics::set_upright>;
    table.set_ignored = on_body<&Physics::set_ignored>;
    table.set_solid = on_body<&Physics::set_solid>;
    table.despawn = on_body<&Physics::despawn>;
    table.note_move = [](void *user, Id body, bool is_clear) { on_body<&Physics::note_move>(user, body, is_clear); };
    table.gather = [](void *user, const SurefootSearch *search, SurefootPieces *pieces) {
        return physics_of(user).gather(*search, pieces);
    };
    table.spawn_capsule = [](void *user, const SurefootCapsuleBody *size, Id *body) {
        return physics_of(user).spawn_capsule(*size, body);
    };
    table.gravity = [](void *user, Vec3 *gravity) -> SurefootStatus {
        *gravity = to_vec3(physics_of(user).system.GetGravity());
        return SUREFOOT_OK;
    };
    table.set_load = [](void *user, Id character, const SurefootLoad *load) -> SurefootStatus {
        physics_of(user).set_load(character, load);
        return SUREFOOT_OK;
    };
    return table;
}

void JoltBackend::save_state(JPH::StateRecorder &stream) const { physics->save_state(stream); }

void JoltBackend::restore_state(JPH::StateRecorder &stream) { physics->restore_state(stream); }

Result<> JoltBackend::set_mark(JPH::BodyID body, const Mark &mark) {
    JPH::Body *found = physics->find(to_id(body));
    if (found == nullptr)
        return refusal(SUREFOOT_UNKNOWN_BODY, "body %#x is not in the physics world: was it removed?",
                       body.GetIndexAndSequenceNumber());
    if (mark.kind > SUREFOOT_MARK_CLIMBABLE)
        return refusal(SUREFOOT_INVALID_VALUE, "the mark's kind is %u, but must be a SUREFOOT_MARK_ constant",
                       mark.kind);
    if (!(mark.grip >= 0 && mark.grip <= 1))
        return refusal(SUREFOOT_INVALID_VALUE, "the mark's grip is %g, but must be from 0 to 1", double{mark.grip});
    if (const double speed = to_jolt(mark.conveyor).Length(); !std::isfinite(speed))
        return refusal(SUREFOOT_INVALID_VALUE, "the speed of the mark's conveyor is %g, but must be finite", speed);
    physics->set_mark(*found, mark);
    return std::monostate{};
}

} // namespace surefoot
