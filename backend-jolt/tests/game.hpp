// A small game for tests: a floor at the height 0, and a character on it.
#pragma once

#include "../examples/simulation.hpp"

#include <surefoot/jolt.hpp>

#include <cmath>
#include <functional>

constexpr float DT = 1.0F / 60;

inline int failures = 0;

inline void expect(double value, double expected, double slack, const char *what, const char *test, int line) {
    if (std::abs(value - expected) <= slack) return;
    std::printf("%s, line %d: %s is %.9g, not %.9g\n", test, line, what, value, expected);
    ++failures;
}

#define NEAR(value, expected, slack) expect(value, expected, slack, #value, __func__, __LINE__)
#define CHECK(condition) NEAR(bool(condition), 1, 0)

inline JPH::Ref<JPH::BoxShape> box(float x, float y, float z) { return new JPH::BoxShape(JPH::Vec3(x, y, z)); }

inline surefoot::Input towards(float x, float z = 0) {
    surefoot::Input input;
    input.movement = {x, 0, z};
    return input;
}

struct Game : Simulation {
    JPH::BodyID floor = add(box(100, 0.5F, 100), JPH::RVec3(0, -0.5F, 0));
    surefoot::JoltBackend backend{system, CHARACTERS};
    surefoot::World world = surefoot::World::create(backend.table()).value();
    surefoot::Character hero = world.spawn({}, {0, 0, 0}).value();
    /// What the game does at the start of each tick.
    std::function<void()> before = [] {};
    int collision_steps = 1;

    JPH::BodyID body() const { return surefoot::to_body(hero.body().value()); }

    JPH::BodyID add_prop(JPH::ConvexShape *shape, JPH::RVec3Arg at, float mass) {
        shape->SetDensity(mass / shape->GetVolume());
        return add(shape, at, JPH::EMotionType::Dynamic);
    }

    /// Returns where the feet are then.
    surefoot::Point play(const surefoot::Input &input, int ticks) {
        for (int tick = 0; tick < ticks; ++tick) {
            before();
            hero.update(input, DT).value();
            CHECK(step(DT, collision_steps));
            world.sync().value();
        }
        return hero.feet().value();
    }
};
