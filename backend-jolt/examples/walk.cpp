// A character on Jolt walks up some stairs, jumps off them, and pushes a crate.
#include "simulation.hpp"

#include <surefoot/jolt.hpp>

#include <cstdio>

int main() {
    constexpr float DT = 1.0F / 60;

    // The game's own world.
    const JoltLibrary library;
    Simulation game;
    game.add(new JPH::BoxShape(JPH::Vec3(50, 0.5F, 50)), JPH::RVec3(0, -0.5F, 0));
    for (const float stair : {1.0F, 2.0F, 3.0F, 4.0F})
        game.add(new JPH::BoxShape(JPH::Vec3(0.25F, 0.1F * stair, 2)), JPH::RVec3(2 + stair / 2, 0.1F * stair, 0));
    const JPH::Ref<JPH::BoxShape> box = new JPH::BoxShape(JPH::Vec3::sReplicate(0.6F));
    box->SetDensity(20);
    const JPH::BodyID crate = game.add(box, JPH::RVec3(14, 0.6F, 0), JPH::EMotionType::Dynamic);

    // Surefoot on that. `value()` aborts with a message where a call has failed.
    surefoot::JoltBackend backend(game.system, CHARACTERS);
    surefoot::World world = surefoot::World::create(backend.table()).value();
    surefoot::Config config;
    config.set("speed", 4).value();
    config.set("jump.strength.height", 1).value();
    surefoot::Character hero = world.spawn(config, {0, 0, 0}).value();

    for (int tick = 0; tick < 300; ++tick) {
        surefoot::Input input;
        input.movement = {1, 0, 0};
        input.jump = tick == 58;

        hero.update(input, DT).value();
        game.step(DT); // PhysicsSystem::Update
        world.sync().value();

        for (const surefoot::Event &event : hero.events().value())
            if (event.kind == SUREFOOT_EVENT_LANDED && tick > 0)
                std::printf("Landed at %.1f m/s\n", event.impact_speed);
        for (const surefoot::TouchEvent &touch : hero.touch_events().value())
            if (touch.has_begun && surefoot::to_body(touch.contact.body) == crate) std::puts("Ran into the crate");
    }

    const surefoot::Pose pose = hero.pose().value();
    const double pushed = game.bodies().GetPosition(crate).GetX() - 14;
    std::printf("The feet are at x = %.1f, and the crate has gone %.1f m\n", pose.feet.x, pushed);
    return pushed > 3 ? 0 : 1;
}
