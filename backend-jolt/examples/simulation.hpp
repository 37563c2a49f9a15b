// What any game on Jolt has already: its start-up, its layers and its `PhysicsSystem`. Nothing here is Surefoot's.
#pragma once

#include <Jolt/Jolt.h>

#include <Jolt/Core/Factory.h>
#include <Jolt/Core/JobSystemSingleThreaded.h>
#include <Jolt/Core/TempAllocator.h>
#include <Jolt/Physics/Body/BodyCreationSettings.h>
#include <Jolt/Physics/Collision/BroadPhase/BroadPhaseLayerInterfaceTable.h>
#include <Jolt/Physics/Collision/BroadPhase/ObjectVsBroadPhaseLayerFilterTable.h>
#include <Jolt/Physics/Collision/ObjectLayerPairFilterTable.h>
#include <Jolt/Physics/Collision/Shape/BoxShape.h>
#include <Jolt/Physics/PhysicsSystem.h>
#include <Jolt/RegisterTypes.h>

#include <optional>

/// Make one before anything else of Jolt's.
struct JoltLibrary {
    JoltLibrary() {
        JPH::RegisterDefaultAllocator();
        JPH::Factory::sInstance = new JPH::Factory;
        JPH::RegisterTypes();
    }

    ~JoltLibrary() {
        JPH::UnregisterTypes();
        delete JPH::Factory::sInstance;
    }
};

/// Characters pass through the scenery that is on `PROPS_ONLY`.
enum Layer : JPH::ObjectLayer { SCENERY, PROPS_ONLY, MOVING, CHARACTERS, LAYER_COUNT };

struct Simulation {
    static constexpr JPH::uint MOST_BODIES = 16384;

    JPH::ObjectLayerPairFilterTable pairs{LAYER_COUNT};
    JPH::BroadPhaseLayerInterfaceTable trees{LAYER_COUNT, 2};
    std::optional<JPH::ObjectVsBroadPhaseLayerFilterTable> tree_filter;
    JPH::TempAllocatorImpl memory{32 << 20};
    JPH::JobSystemSingleThreaded jobs{JPH::cMaxPhysicsJobs};
    JPH::PhysicsSystem system;

    Simulation() {
        for (JPH::ObjectLayer layer = 0; layer < LAYER_COUNT; ++layer) {
            trees.MapObjectToBroadPhaseLayer(layer, JPH::BroadPhaseLayer(layer < MOVING ? 0 : 1));
            pairs.EnableCollision(layer, MOVING);
            if (layer != PROPS_ONLY) pairs.EnableCollision(layer, CHARACTERS);
        }
        system.Init(MOST_BODIES, 0, MOST_BODIES, MOST_BODIES, trees, tree_filter.emplace(trees, 2, pairs, LAYER_COUNT),
                    pairs);
    }

    JPH::BodyInterface &bodies() { return system.GetBodyInterface(); }

    JPH::BodyID add(const JPH::Shape *shape, JPH::RVec3Arg at, JPH::EMotionType motion = JPH::EMotionType::Static) {
        const Layer layer = motion == JPH::EMotionType::Static ? SCENERY : MOVING;
        return bodies().CreateAndAddBody({shape, at, JPH::Quat::sIdentity(), motion, layer},
                                         JPH::EActivation::Activate);
    }

    /// Returns whether Jolt had room for all pairs and contacts.
    bool step(float dt, int collision_steps = 1) {
        return system.Update(dt, collision_steps, &memory, &jobs) == JPH::EPhysicsUpdateError::None;
    }
};
