// What the backend knows beside Jolt's own bodies.
#pragma once

#include <surefoot/jolt.hpp>

#include <Jolt/Physics/Body/Body.h>
#include <Jolt/Physics/PhysicsStepListener.h>

#include <algorithm>
#include <array>
#include <vector>

namespace surefoot::jolt {

/// The triangles of a mesh within a box, in the mesh's scaled axes. Jolt takes long to unpack them.
struct Patch {
    JPH::RefConst<JPH::Shape> shape;
    JPH::Vec3 scale = JPH::Vec3::sZero();
    JPH::AABox box;
    /// How far beyond a search it reaches, in metres. That is less in a fine mesh.
    float slack = 0.5F;
    std::vector<std::array<JPH::Float3, 3>> triangles;
};

/// A body that is a character's.
struct Capsule {
    /// In the body's axes.
    JPH::Vec3 axis = JPH::Vec3::sAxisY();
    bool is_solid = true;
    bool is_released = false;
    bool passes_one_way = false;
    JPH::Array<JPH::BodyID> ignored;

    /// What the game's forces have added to its velocity in the last step, and no tick has seen. The core estimates
    /// what contacts did, and would take a force that moved the body for the floor's push.
    JPH::Vec3 forced = JPH::Vec3::sZero();

    /// Whether its tick has found a body that can move.
    bool is_near_mover = false;
    /// That of the lightest such body.
    float most_inverse_mass = 0;
    /// Whether it will touch no scenery, if it goes from `start` at `velocity`.
    bool is_clear = false;
    JPH::RVec3 start = JPH::RVec3::sZero();
    JPH::Vec3 velocity = JPH::Vec3::sZero();

    /// The latest comes first. Only the thread that plans this character touches them.
    std::vector<Patch> patches;

    bool ignores(JPH::BodyID body) const { return std::find(ignored.begin(), ignored.end(), body) != ignored.end(); }
};

struct Record {
    /// Jolt uses the index of a destroyed body again.
    JPH::BodyID id;
    std::optional<Mark> mark;
    std::unique_ptr<Capsule> capsule;
};

/// Each function of `SurefootBackend` is a method of the same name, which is handed its body.
class Physics final : public JPH::PhysicsStepListener {
public:
    Physics(JPH::PhysicsSystem &system, JPH::ObjectLayer layer);
    ~Physics() override;

    JPH::Body *find(Id id) const { return system.GetBodyLockInterfaceNoLock().TryGetBody(to_body(id)); }
    void set_mark(JPH::Body &body, const Mark &mark);
    void save_state(JPH::StateRecorder &stream) const;
    void restore_state(JPH::StreamIn &stream);

    // queries.cpp
    SurefootStatus gather(const SurefootSearch &search, SurefootPieces *pieces) const;
    void body_state(const JPH::Body &body, SurefootBodyState *state) const;
    void surface(const JPH::Body &body, Point point, float dt, SurefootSurface *surface) const;

    // bodies.cpp
    SurefootStatus spawn_capsule(const SurefootCapsuleBody &size, Id *id);
    SurefootStatus set_capsule(JPH::Body &body, const SurefootCapsuleBody *size);
    void release_capsule(JPH::Body &body);
    void set_upright(JPH::Body &body, Vec3 up);
    void set_linear_velocity(JPH::Body &body, Vec3 velocity);
    void set_angular_velocity(JPH::Body &body, Vec3 spin);
    void set_position(JPH::Body &body, Point position);
    void despawn(JPH::Body &body);

    // solver.cpp
    void set_load(Id character, const SurefootLoad *load);
    void set_passes_one_way(JPH::Body &body, bool passes);
    void set_ignored(JPH::Body &body, Id other, bool is_collider, bool is_ignored);
    void set_solid(JPH::Body &body, bool is_solid);
    void note_move(JPH::Body &body, bool is_clear);
    void OnStep(const JPH::PhysicsStepListenerContext &context) override;

    JPH::PhysicsSystem &system;

private:
    JPH::BodyInterface &bodies() { return system.GetBodyInterfaceNoLock(); }

    const Record *record(const JPH::Body &body) const {
        const JPH::uint32 index = body.GetID().GetIndex();
        return index < records.size() && records[index].id == body.GetID() ? &records[index] : nullptr;
    }

    Capsule *capsule(const JPH::Body &body) const {
        const Record *known = record(body);
        return known != nullptr ? known->capsule.get() : nullptr;
    }

    /// Whether it is a character's, and not handed to the game.
    bool is_driven(const JPH::Body &body) const {
        const Capsule *character = capsule(body);
        return character != nullptr && !character->is_released;
    }

    const Mark *mark(const JPH::Body &body) const {
        const Record *known = record(body);
        return known != nullptr && known->mark ? &*known->mark : nullptr;
    }

    const JPH::Shape *shape_of(const SurefootCapsuleBody &size, JPH::Vec3Arg axis);
    Record &edit(const JPH::Body &body);
    /// Its capsule, for a change to what it collides with.
    Capsule &edit_capsule(const JPH::Body &body);
    void begin_update();
    /// Keeps what rests on `body` from falling asleep in mid-air when that shrinks or goes.
    void wake_around(const JPH::Body &body);
    /// Whether the solver lets `own` through `other`.
    bool passes(const JPH::Body &own, const JPH::Body &other) const;

    JPH::ObjectLayer layer;
    std::vector<Record> records;
    /// The latest capsule's, which a crowd shares, and its radius, height, offset and axis.
    JPH::RefConst<JPH::Shape> latest_shape;
    std::array<float, 6> latest_size{};
    /// The bodies whose records have a capsule, and some that were destroyed since.
    std::vector<JPH::BodyID> characters;
    /// What the game's forces on characters come to, in the update that is running.
    std::vector<std::pair<Capsule *, JPH::Vec3>> accelerations;
    /// By the character that puts each on.
    std::vector<std::pair<Id, SurefootLoad>> loads;
    JPH::PhysicsSystem::SimCollideBodyVsBody games_collide;
};

/// A character's friction. Its sign tells a rule for two materials, which is handed nothing else, that the body is one.
constexpr float NO_FRICTION = -0.0F;

/// Hands over the leaves of `body` that may lie in the box. A `capsule` keeps the triangles for its later searches.
SurefootStatus add_shapes(const JPH::Body &body, const SurefootSearch &search, const JPH::AABox &box, Capsule *capsule,
                          SurefootPiece &piece, SurefootPieces *pieces);

} // namespace surefoot::jolt
