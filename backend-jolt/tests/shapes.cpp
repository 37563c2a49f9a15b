// A character stands on each of Jolt's shapes where Jolt's own ray meets that.
#include "game.hpp"

#include <Jolt/Physics/Collision/CastResult.h>
#include <Jolt/Physics/Collision/RayCast.h>
#include <Jolt/Physics/Collision/Shape/CapsuleShape.h>
#include <Jolt/Physics/Collision/Shape/ConvexHullShape.h>
#include <Jolt/Physics/Collision/Shape/CylinderShape.h>
#include <Jolt/Physics/Collision/Shape/EmptyShape.h>
#include <Jolt/Physics/Collision/Shape/HeightFieldShape.h>
#include <Jolt/Physics/Collision/Shape/MeshShape.h>
#include <Jolt/Physics/Collision/Shape/MutableCompoundShape.h>
#include <Jolt/Physics/Collision/Shape/OffsetCenterOfMassShape.h>
#include <Jolt/Physics/Collision/Shape/PlaneShape.h>
#include <Jolt/Physics/Collision/Shape/RotatedTranslatedShape.h>
#include <Jolt/Physics/Collision/Shape/ScaledShape.h>
#include <Jolt/Physics/Collision/Shape/SphereShape.h>
#include <Jolt/Physics/Collision/Shape/TaperedCapsuleShape.h>
#include <Jolt/Physics/Collision/Shape/TaperedCylinderShape.h>
#include <Jolt/Physics/Collision/Shape/TriangleShape.h>
#include <Jolt/Physics/SoftBody/SoftBodyCreationSettings.h>

namespace {

using namespace JPH;

RefConst<Shape> made(const ShapeSettings &settings) { return settings.Create().Get(); }

void stands_on(const char *name, const Shape *shape) {
    Game game;
    const Quat turn = Quat::sRotation(Vec3(1, 4, 0).Normalized(), 0.4F);
    game.bodies().CreateAndAddBody({shape, RVec3(20, 10, 0), turn, EMotionType::Static, SCENERY},
                                   EActivation::DontActivate);
    game.hero.teleport({20.2, 20, -0.1}).value();
    game.play({}, 120);
    const SurefootOptionalGround ground = game.hero.state().value().ground;
    const Vec3 normal = surefoot::to_jolt(ground.value.normal);
    RayCastResult hit;
    game.system.GetNarrowPhaseQuery().CastRay({surefoot::to_jolt(ground.value.point) + 0.5F * normal, -normal}, hit, {},
                                              SpecifiedObjectLayerFilter(SCENERY));
    expect(ground.is_set && ground.value.point.y > 5 ? hit.mFraction : 0, 0.5, 0.005, "the ray's length", name,
           __LINE__);
}

void every_shape() {
    const Array<Vec3> corners = {{-4, 0, -4}, {5, 0, -3}, {0, 0, 6}, {-3, 2, -3}, {4, 2.5F, -3}, {0, 2, 5}};
    const Array<float> heights = {0, 0, 0, 0, 0, 1, 1.5F, 0, 0, 1.2F, 1, 0, 0, 0, 0, 0};
    const TriangleList triangles = {{corners[3], corners[5], corners[4]}};
    MutableCompoundShapeSettings compound;
    compound.AddShape(Vec3(0, 1, 0), Quat::sRotation(Vec3::sAxisZ(), 0.2F), box(3, 1, 3));
    compound.AddShape(Vec3(7, 0, 0), Quat::sIdentity(), new SphereShape(2));
    compound.AddShape(Vec3(0, 4, 0), Quat::sIdentity(), new EmptyShape);
    const std::pair<const char *, RefConst<Shape>> shapes[] = {
        {"box", box(3, 1, 3).GetPtr()},
        {"sphere", new SphereShape(3)},
        {"capsule", new CapsuleShape(1, 3)},
        {"cylinder", new CylinderShape(1, 3)},
        {"tapered capsule", made(TaperedCapsuleShapeSettings(1, 2, 3))},
        {"tapered cylinder", made(TaperedCylinderShapeSettings(1, 2, 3))},
        {"hull", made(ConvexHullShapeSettings(corners))},
        {"triangle", new TriangleShape(corners[3], corners[5], corners[4])},
        {"mesh", made(MeshShapeSettings(triangles))},
        {"heightfield", made(HeightFieldShapeSettings(heights.data(), Vec3(-6, 0, -6), Vec3(4, 1, 4), 4))},
        {"plane", new PlaneShape(Plane(Vec3(0.1F, 1, 0).Normalized(), -2), nullptr, 15)},
        {"compound", made(compound)},
    };
    for (const auto &[name, shape] : shapes) {
        stands_on(name, shape);
        stands_on(name, new OffsetCenterOfMassShape(shape, Vec3(1, 2, 3)));
        stands_on(name, new RotatedTranslatedShape(Vec3(0.3F, 1, 0), Quat::sRotation(Vec3::sAxisY(), 2), shape));
        for (const Vec3 scale : {Vec3(1.5F, 0.7F, 1.2F), Vec3(-1.5F, 1.5F, 1.5F)})
            stands_on(name, new ScaledShape(shape, shape->MakeScaleValid(scale)));
    }
}

void a_floor_that_changes() {
    Game game;
    const auto deck = [](float height) {
        return made(MeshShapeSettings({{Vec3(-9, height, -9), Vec3(0, height, 9), Vec3(9, height, -9)}}));
    };
    const BodyID body = game.add(deck(4), RVec3::sZero());
    game.hero.teleport({0, 4, 0}).value();
    NEAR(game.play({}, 30).y, 4, 0.001);
    game.bodies().SetShape(body, deck(3), false, EActivation::DontActivate);
    NEAR(game.play({}, 60).y, 3, 0.001);
    game.bodies().SetPosition(body, RVec3(0, -1, 0), EActivation::DontActivate);
    NEAR(game.play({}, 60).y, 2, 0.001);
    game.bodies().RemoveBody(body);
    game.bodies().DestroyBody(body);
    NEAR(game.play({}, 60).y, 0, 0.001);
}

/// Cloth gives way to a character, as it does to any rigid body.
void a_curtain() {
    Game game;
    const Ref<SoftBodySharedSettings> cloth = new SoftBodySharedSettings;
    constexpr uint32 SIDE = 12;
    for (uint32 row = 0; row < SIDE; ++row) {
        for (uint32 column = 0; column < SIDE; ++column) {
            const Float3 place(0, 2.5F - 0.2F * float(row), 0.2F * float(column) - 1.1F);
            cloth->mVertices.emplace_back(place, Float3(0, 0, 0), row == 0 ? 0 : 50);
            const uint32 own = row * SIDE + column;
            if (row > 0 && column > 0) cloth->AddFace({own, own - 1, own - SIDE});
            if (row > 0 && column > 0) cloth->AddFace({own - 1, own - SIDE - 1, own - SIDE});
        }
    }
    const SoftBodySharedSettings::VertexAttributes attributes;
    cloth->CreateConstraints(&attributes, 1);
    cloth->Optimize();
    game.bodies().CreateAndAddSoftBody({cloth, RVec3(2, 0, 0), Quat::sIdentity(), MOVING}, EActivation::Activate);
    NEAR(game.play(towards(1), 120).x, 10, 1);
}

} // namespace

int main() {
    const JoltLibrary library;
    every_shape();
    a_floor_that_changes();
    a_curtain();
    return failures == 0 ? 0 : 1;
}
