#include "scenery.hpp"

#include <Jolt/Physics/Collision/Shape/ConvexHullShape.h>
#include <Jolt/Physics/Collision/Shape/CylinderShape.h>
#include <Jolt/Physics/Collision/Shape/HeightFieldShape.h>
#include <Jolt/Physics/Collision/Shape/MeshShape.h>
#include <Jolt/Physics/Collision/Shape/SphereShape.h>
#include <Jolt/Physics/Collision/Shape/StaticCompoundShape.h>

#include <map>

namespace {

using namespace JPH;
using surefoot::to_jolt;

struct TestWorld {
    Simulation game;
    surefoot::JoltBackend backend{game.system, CHARACTERS};
};

/// The kit hands back the `user` of the backend, which is not the test's to look into.
std::map<void *, std::unique_ptr<TestWorld>> worlds;

Ref<ShapeSettings> heightfield_of(const SurefootShape &shape) {
    const uint32 side = std::max({shape.columns, shape.rows, 4U});
    Array<float> heights(size_t{side} * side, HeightFieldShapeConstants::cNoCollisionValue);
    for (size_t row = 0; row < shape.rows; ++row)
        std::copy_n(shape.heights + row * shape.columns, shape.columns, &heights[row * side]);
    const Vec3 half = to_jolt(shape.half_extents);
    const Vec3 cell(2 * half.GetX() / float(shape.columns - 1), 1, 2 * half.GetZ() / float(shape.rows - 1));
    auto *settings = new HeightFieldShapeSettings(heights.data(), -half, cell, side);
    settings->mBitsPerSample = 16;
    return settings;
}

/// Null for a shape that Jolt lacks. Only a box can have a margin, as its convex radius.
Ref<ShapeSettings> settings_of(const SurefootShape &shape) {
    const Vec3 half = to_jolt(shape.half_extents);
    if (shape.kind == SUREFOOT_SHAPE_BOX && shape.margin > 0)
        return new BoxShapeSettings(half + Vec3::sReplicate(shape.margin), shape.margin);
    if (shape.margin > 0 || shape.is_one_sided) return nullptr;
    switch (shape.kind) {
    case SUREFOOT_SHAPE_BOX:
        return new BoxShapeSettings(half, std::min(cDefaultConvexRadius, half.ReduceMin()));
    case SUREFOOT_SHAPE_BALL:
        return new SphereShapeSettings(shape.radius);
    case SUREFOOT_SHAPE_CYLINDER:
        return new CylinderShapeSettings(shape.half_height, shape.radius,
                                         std::min({cDefaultConvexRadius, shape.half_height, shape.radius}));
    case SUREFOOT_SHAPE_HULL: {
        auto *hull = new ConvexHullShapeSettings;
        hull->mMaxConvexRadius = cDefaultConvexRadius;
        for (size_t index = 0; index < shape.point_count; ++index)
            hull->mPoints.push_back(to_jolt(shape.points[index]));
        return hull;
    }
    case SUREFOOT_SHAPE_MESH: {
        VertexList vertices;
        IndexedTriangleList triangles;
        for (const SurefootVec3 *point = shape.points; point < shape.points + shape.point_count; ++point)
            vertices.emplace_back(point->x, point->y, point->z);
        for (const uint32_t *first = shape.indices; first < shape.indices + shape.index_count; first += 3)
            triangles.emplace_back(first[0], first[1], first[2], 0);
        return new MeshShapeSettings(vertices, triangles);
    }
    case SUREFOOT_SHAPE_HEIGHTFIELD:
        return heightfield_of(shape);
    default:
        return nullptr;
    }
}

Ref<ShapeSettings> settings_of(const SurefootCollider &collider) {
    if (collider.part_count == 0) return settings_of(collider.shape);
    const Ref<StaticCompoundShapeSettings> compound = new StaticCompoundShapeSettings;
    for (const SurefootPart *part = collider.parts; part < collider.parts + collider.part_count; ++part) {
        const Ref<ShapeSettings> shape = settings_of(part->shape);
        if (shape == nullptr) return nullptr;
        compound->AddShape(to_jolt(part->offset), to_jolt(part->rotation), shape.GetPtr());
    }
    return compound.GetPtr();
}

SurefootStatus add(void *user, const SurefootProp *prop, SurefootId *id) {
    TestWorld &world = *worlds[user];
    const SurefootCollider &collider = *prop->collider;
    const Ref<ShapeSettings> shape = settings_of(collider);
    if (shape == nullptr) return SUREFOOT_UNSUPPORTED;
    const Shape::ShapeResult made = shape->Create();
    if (made.HasError()) return SUREFOOT_INVALID_VALUE;

    const bool is_dynamic = prop->kind == SUREFOOT_BODY_DYNAMIC;
    BodyCreationSettings body(made.Get(), to_jolt(collider.position), to_jolt(collider.rotation).Normalized(),
                              EMotionType::Static, collider.mask == 0 ? PROPS_ONLY : SCENERY);
    if (prop->kind != SUREFOOT_BODY_STATIC) {
        body.mMotionType = is_dynamic ? EMotionType::Dynamic : EMotionType::Kinematic;
        body.mObjectLayer = MOVING;
        body.mLinearVelocity = to_jolt(prop->velocity);
        body.mLinearDamping = body.mAngularDamping = 0;
        body.mAllowSleeping = is_dynamic;
        // A mesh has no inertia of its own.
        body.mOverrideMassProperties =
            is_dynamic ? EOverrideMassProperties::CalculateInertia : EOverrideMassProperties::MassAndInertiaProvided;
        body.mMassPropertiesOverride.SetMassAndInertiaOfSolidBox(Vec3::sOne(), 1);
        if (is_dynamic) body.mMassPropertiesOverride.mMass = prop->mass;
    }
    body.mIsSensor = collider.is_trigger;
    body.mFriction = prop->friction;
    body.mRestitution = prop->restitution;
    const BodyID added = world.game.bodies().CreateAndAddBody(body, EActivation::Activate);
    *id = surefoot::to_id(added);
    return world.backend.set_mark(added, collider.mark).status();
}

} // namespace

SurefootScenery jolt_scenery() {
    SurefootScenery scenery;
    scenery.create = [](void *, SurefootVec3 gravity, SurefootBackend *table) -> SurefootStatus {
        auto world = std::make_unique<TestWorld>();
        world->game.system.SetGravity(to_jolt(gravity));
        *table = world->backend.table();
        table->step = [](void *user, float dt) -> SurefootStatus {
            return worlds[user]->game.step(dt) ? SUREFOOT_OK : SUREFOOT_CALLBACK_FAILED;
        };
        worlds[table->user] = std::move(world);
        return SUREFOOT_OK;
    };
    scenery.destroy = [](void *user) { worlds.erase(user); };
    scenery.add = add;
    scenery.set_motion = [](void *user, SurefootId body, SurefootVec3 velocity, SurefootVec3 spin) -> SurefootStatus {
        worlds[user]->game.bodies().SetLinearAndAngularVelocity(surefoot::to_body(body), to_jolt(velocity),
                                                                to_jolt(spin));
        return SUREFOOT_OK;
    };
    return scenery;
}
