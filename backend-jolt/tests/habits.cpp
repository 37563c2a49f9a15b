// What games do with Jolt, with a character in the midst of it.
#include "game.hpp"

#include <Jolt/Core/JobSystemThreadPool.h>
#include <Jolt/Physics/Collision/GroupFilterTable.h>
#include <Jolt/Physics/Constraints/HingeConstraint.h>
#include <Jolt/Physics/StateRecorderImpl.h>

#include <set>
#include <thread>

namespace {

using namespace JPH;

void the_games_listener_and_rules_stay() {
    struct Listener final : ContactListener {
        std::set<BodyID> touched;
        void OnContactAdded(const Body &a, const Body &b, const ContactManifold &, ContactSettings &) override {
            touched.insert({a.GetID(), b.GetID()});
        }
    } listener;
    Game game;
    game.system.SetContactListener(&listener);
    game.system.SetCombineFriction(
        [](const Body &, const SubShapeID &, const Body &, const SubShapeID &) { return 1.0F; });
    BodyCreationSettings gate(box(0.2F, 1, 9), RVec3(1, 1, 0), Quat::sIdentity(), EMotionType::Static, SCENERY);
    gate.mIsSensor = true;
    const BodyID sensor = game.bodies().CreateAndAddBody(gate, EActivation::DontActivate);
    const BodyID wall = game.add(box(0.5F, 2, 20), RVec3(3, 2, 0));
    game.bodies().SetRestitution(wall, 1);
    const BodyID puck = game.add_prop(box(0.5F, 0.1F, 0.5F), RVec3(-9, 0.1F, 0), 5);
    game.bodies().SetLinearVelocity(puck, Vec3(0, 0, 6));

    const surefoot::Point end = game.play(towards(0.8F, 0.6F), 120);
    NEAR(end.x, 2.1, 0.01);
    NEAR(end.z, 6, 0.05);
    NEAR(game.bodies().GetPosition(puck).GetZ(), 6 * 6 / (2 * 9.81), 0.15);
    CHECK(listener.touched.count(sensor) == 1 && listener.touched.count(wall) == 1);
}

void layers_and_groups_filter() {
    Game game;
    const BodyID net = game.add(box(0.5F, 2, 9), RVec3(2, 2, 0)), kin = game.add(box(0.5F, 2, 9), RVec3(4, 2, 0));
    game.add(box(0.5F, 2, 9), RVec3(6, 2, 0));
    game.bodies().SetObjectLayer(net, PROPS_ONLY);
    const Ref<GroupFilterTable> filter = new GroupFilterTable(2);
    filter->DisableCollision(0, 1);
    game.bodies().SetCollisionGroup(game.body(), {filter, 7, 0});
    game.bodies().SetCollisionGroup(kin, {filter, 7, 1});
    NEAR(game.play(towards(1), 120).x, 5.1, 0.01);
}

void a_platform_under_move_kinematic(int collision_steps) {
    Game game;
    game.collision_steps = collision_steps;
    const BodyID deck = game.add(box(3, 0.2F, 3), RVec3(0, 3, 0), EMotionType::Kinematic);
    game.hero.teleport({2, 3.2, 0}).value();
    game.play({}, 60);
    float time = 0;
    game.before = [&] {
        time += DT;
        const RVec3 place(5 * (1 - std::cos(time)), 4 - std::cos(2 * time), 0);
        game.bodies().MoveKinematic(deck, place, Quat::sRotation(Vec3::sAxisY(), time), DT);
    };
    const RVec3 feet = surefoot::to_jolt(game.play({}, 600));
    NEAR((feet - game.bodies().GetWorldTransform(deck) * Vec3(2, 0.2F, 0)).Length(), 0, 0.01);
}

void a_seesaw_that_sleeps_takes_its_weight() {
    Game game;
    const BodyID plank = game.add_prop(box(3, 0.1F, 1), RVec3(0, 0.7F, 5), 40);
    HingeConstraintSettings hinge;
    hinge.mPoint1 = hinge.mPoint2 = RVec3(0, 0.7F, 5);
    hinge.mHingeAxis1 = hinge.mHingeAxis2 = Vec3::sAxisZ();
    game.system.AddConstraint(game.bodies().CreateConstraint(&hinge, game.floor, plank));
    game.play({}, 90);
    CHECK(!game.bodies().IsActive(plank));
    game.hero.teleport({2, 0.8, 5}).value();
    NEAR(game.play({}, 180).y, 0.4, 0.06);
}

void it_pushes_as_hard_as_its_setting(float mass, float friction) {
    Game game;
    const BodyID crate = game.add_prop(box(0.6F, 0.5F, 0.6F), RVec3(1.2F, 0.5F, 0), mass);
    for (const BodyID body : {game.floor, crate}) game.bodies().SetFriction(body, friction);
    game.play(towards(1), 240);
    NEAR(game.bodies().GetLinearVelocity(crate).GetX(), mass * friction * 9.81F < 700 ? 5 : 0, 0.1);
}

void an_impulse_throws_it() {
    Game game;
    game.play({}, 30);
    game.bodies().AddImpulse(game.body(), 70 * Vec3(0, 9.81F, 0));
    NEAR(game.play({}, 60).y, 4.905, 0.1);
}

void a_force_lifts_it(int collision_steps) {
    Game game;
    game.collision_steps = collision_steps;
    game.play({}, 30);
    game.before = [&] { game.bodies().AddForce(game.body(), 70 * Vec3(0, 2 * 9.81F, 0)); };
    NEAR(game.play({}, 60).y, 4.905, 0.3);
}

void a_crate_on_its_head_falls_when_it_goes() {
    Game game;
    const BodyID crate = game.add_prop(box(0.5F, 0.25F, 0.5F), RVec3(0, 2.26F, 0), 5);
    game.play({}, 120);
    NEAR(game.bodies().GetPosition(crate).GetY(), 2.25, 0.03);
    game.hero.teleport({9, 0, 0}).value();
    game.play({}, 90);
    NEAR(game.bodies().GetPosition(crate).GetY(), 0.25, 0.03);
}

void a_body_of_the_games_becomes_one_and_a_ragdoll() {
    Game game;
    const BodyID body = game.add_prop(box(0.3F, 1, 0.3F), RVec3(9, 1, 0), 5);
    game.bodies().SetUserData(body, 42);
    game.bodies().SetMotionQuality(body, EMotionQuality::LinearCast);
    game.hero = game.world.attach({}, surefoot::to_id(body)).value();
    NEAR(game.play(towards(1), 60).x, 14, 0.01);
    CHECK(game.bodies().GetUserData(body) == 42 && game.system.GetNumBodies() == 2);
    CHECK(game.world.attach({}, surefoot::to_id(game.floor)).status() == SUREFOOT_REFUSED);

    game.hero.call(surefoot_character_disable).value();
    game.bodies().AddAngularImpulse(body, Vec3(0, 0, -100));
    game.play({}, 180);
    CHECK(game.bodies().GetPosition(body).GetY() < 0.5F);
    game.hero.call(surefoot_character_resume).value();
    const surefoot::Point start = game.play({}, 30), end = game.play(towards(0, 1), 60);
    NEAR(end.z - start.z, 5, 0.01);
    NEAR(end.y, 0, 0.001);
    NEAR((game.bodies().GetRotation(body) * Vec3::sAxisY()).GetY(), 1, 1e-4);
}

void the_game_takes_its_body_out() {
    Game game;
    const BodyID body = game.body();
    game.play(towards(1), 12);
    game.bodies().RemoveBody(body);
    NEAR(game.play(towards(1), 30).x, 1, 0.001);
    game.bodies().AddBody(body, EActivation::DontActivate);
    NEAR(game.play(towards(1), 12).x, 2, 0.1);
    game.bodies().RemoveBody(body);
    game.bodies().DestroyBody(body);
    game.add_prop(box(1, 1, 1), RVec3(9, 1, 0), 5);
    CHECK(game.hero.update({}, DT).status() == SUREFOOT_UNKNOWN_BODY);
    game.hero = {};
    CHECK(game.system.GetNumBodies() == 2);
}

void rollback_is_exact_and_a_replay_near() {
    Game game;
    game.add(box(1, 0.3F, 3), RVec3(3, 0, 0));
    game.add_prop(box(0.6F, 0.6F, 0.6F), RVec3(7, 0.6F, 0.3F), 30);
    game.play(towards(1), 10);
    StateRecorderImpl saved;
    game.system.SaveState(saved);
    game.backend.save_state(saved);
    const surefoot::Snapshot snapshot = game.hero.snapshot().value();
    const surefoot::Point on_the_step = game.play(towards(1), 30);
    const auto tick = [](surefoot::CharacterView alone, uint32_t) { return alone.update(towards(1), DT); };
    const RVec3 end = surefoot::to_jolt(game.play(towards(1), 90));

    game.hero.call(surefoot_character_set_ignored, surefoot::to_id(game.floor), true).value();
    CHECK(game.system.RestoreState(saved));
    game.backend.restore_state(saved);
    game.hero.restore(snapshot).value();
    CHECK(surefoot::to_jolt(game.play(towards(1), 120)) == end && end.GetX() > 8);
    game.hero.replay(snapshot, 30, DT, tick).value();
    NEAR(game.hero.feet().value().x, on_the_step.x, 0.001);
    NEAR(game.hero.feet().value().y, 0.3, 0.001);
}

/// Where a crowd ends up that runs into some crates and into itself.
std::vector<RVec3> crowd_on(int threads) {
    Game game;
    JobSystemThreadPool jobs(cMaxPhysicsJobs, cMaxPhysicsBarriers, threads - 1);
    std::vector<surefoot::Character> crowd;
    for (int one = 0; one < 32; ++one) {
        crowd.push_back(game.world.spawn({}, {-5, 0, 1.0 * one - 16}).value());
        game.add_prop(box(0.3F, 0.3F, 0.3F), RVec3(-3, 0.3F, float(one) - 16), 10);
    }
    for (int tick = 0; tick < 120; ++tick) {
        std::vector<std::thread> planners(threads);
        for (int first = 0; first < threads; ++first) {
            planners[first] = std::thread([&, first] {
                for (int one = first; one < 32; one += threads)
                    crowd[one].plan(towards(0.9F, one < 16 ? 0.4F : -0.4F), DT).value();
            });
        }
        for (std::thread &planner : planners) planner.join();
        for (surefoot::Character &one : crowd) one.commit().value();
        game.system.Update(DT, 1, &game.memory, &jobs);
    }
    std::vector<RVec3> ends;
    ends.reserve(crowd.size());
    for (const surefoot::Character &one : crowd) ends.push_back(surefoot::to_jolt(one.feet().value()));
    CHECK(ends.front().GetX() > 0);
    return ends;
}

/// Its way up some stairs, onto a moving deck and off it, from `home`.
std::vector<Vec3> way_from(RVec3Arg home) {
    Game game;
    game.bodies().SetPosition(game.floor, home - Vec3(0, 0.5F, 0), EActivation::DontActivate);
    for (int stair = 1; stair <= 5; ++stair)
        game.add(box(0.2F, 0.1F * float(stair), 2), home + Vec3(63 + 0.4F * float(stair), 0.1F * float(stair), 0));
    const BodyID deck = game.add(box(2, 0.1F, 30), home + Vec3(67.2F, 0.9F, 0), EMotionType::Kinematic);
    game.bodies().SetLinearVelocity(deck, Vec3(0, 0, 1));
    game.hero.teleport(surefoot::to_point(home + Vec3(20, 0, 0))).value();
    std::vector<Vec3> way(720);
    for (Vec3 &place : way) place = Vec3(surefoot::to_jolt(game.play(towards(1), 1)) - home);
    return way;
}

[[maybe_unused]] void far_out_it_walks_as_at_the_origin() {
    const std::vector<Vec3> near = way_from(RVec3::sZero()), far = way_from(RVec3(1e5, -2e3, -1e5));
    float widest = 0;
    for (size_t tick = 0; tick < near.size(); ++tick) widest = std::max(widest, (near[tick] - far[tick]).Length());
    NEAR(widest, 0, 0.002);
    CHECK(near.back().GetX() > 75 && near.back().GetZ() > 0.5F);
}

} // namespace

int main() {
    const JoltLibrary library;
    the_games_listener_and_rules_stay();
    layers_and_groups_filter();
    for (const int collision_steps : {1, 2, 4}) a_platform_under_move_kinematic(collision_steps);
    a_seesaw_that_sleeps_takes_its_weight();
    for (const float mass : {5.0F, 40.0F, 500.0F})
        for (const float friction : {0.2F, 0.5F, 1.0F}) it_pushes_as_hard_as_its_setting(mass, friction);
    an_impulse_throws_it();
    for (const int collision_steps : {1, 3}) a_force_lifts_it(collision_steps);
    a_crate_on_its_head_falls_when_it_goes();
    a_body_of_the_games_becomes_one_and_a_ragdoll();
    the_game_takes_its_body_out();
    rollback_is_exact_and_a_replay_near();
    CHECK(crowd_on(1) == crowd_on(4));
    if constexpr (std::is_same_v<Real, double>) far_out_it_walks_as_at_the_origin();
    return failures == 0 ? 0 : 1;
}
