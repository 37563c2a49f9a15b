// What the tests of the C library share.
#ifndef CHECK_H
#define CHECK_H

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <surefoot.h>

#define DT (1.0F / 60)

static _Thread_local SurefootError error;

static inline void check(bool holds, const char *what, const char *file, int line) {
    if (holds) return;
    (void)fprintf(stderr, "%s:%d: %s\n    the latest message: %s\n", file, line, what, error.message);
    abort();
}

static inline void near(double value, double expected, double slack, const char *what, const char *file, int line) {
    if (!(fabs(value - expected) <= slack)) (void)fprintf(stderr, "it is %.9g, not %.9g\n", value, expected);
    check(fabs(value - expected) <= slack, what, file, line);
}

#define CHECK(condition) check(condition, #condition, __FILE__, __LINE__)
#define NEAR(value, expected, slack) near(value, expected, slack, #value, __FILE__, __LINE__)
/// Calls `surefoot_NAME` with all its arguments but the error.
#define CALL(name, ...) surefoot_##name(__VA_ARGS__, &error)
#define OK(...) CHECK(CALL(__VA_ARGS__) == SUREFOOT_OK)
/// The call fails with this status, and with a message that has these words in it.
#define FAILS(code, words, ...)                                                                                        \
    CHECK(CALL(__VA_ARGS__) == SUREFOOT_##code && error.status == SUREFOOT_##code && strstr(error.message, words))

static const SurefootConfig DEFAULTS = SUREFOOT_CONFIG_INIT;
static const SurefootInput IDLE = SUREFOOT_INPUT_INIT;

static inline SurefootPoint at(double x, double y, double z) { return (SurefootPoint){x, y, z}; }
static inline SurefootVec3 vec(float x, float y, float z) { return (SurefootVec3){x, y, z}; }

static inline SurefootInput towards(float x, float z) {
    SurefootInput input = IDLE;
    input.movement = vec(x, 0, z);
    return input;
}

static inline SurefootId add_box(SurefootWorld *world, SurefootPoint center, SurefootVec3 half_extents) {
    SurefootCollider box = SUREFOOT_COLLIDER_INIT;
    box.position = center;
    box.shape.half_extents = half_extents;
    SurefootId body = 0;
    OK(builtin_add, world, &box, &body);
    return body;
}

/// A built-in world with a floor at the height 0.
static inline SurefootWorld *flat_world(void) {
    SurefootWorld *world = NULL;
    OK(builtin_create, &world);
    add_box(world, at(0, -0.5, 0), vec(100, 0.5F, 100));
    return world;
}

static inline SurefootCharacter spawn(SurefootWorld *world, const SurefootConfig *config, SurefootPoint feet) {
    SurefootCharacter character;
    OK(character_spawn, world, config, feet, &character);
    return character;
}

static inline SurefootPoint feet(const SurefootWorld *world, SurefootCharacter character) {
    SurefootPoint point;
    OK(character_feet, world, character, &point);
    return point;
}

static inline SurefootState state(const SurefootWorld *world, SurefootCharacter character) {
    SurefootState read = SUREFOOT_STATE_INIT;
    OK(character_state, world, character, &read);
    return read;
}

/// Plays some ticks, and returns where the feet are then.
static inline SurefootPoint play(SurefootWorld *world, SurefootCharacter character, SurefootInput input, int ticks) {
    for (int tick = 0; tick < ticks; ++tick) {
        OK(character_update, world, character, &input, DT);
        OK(world_step, world, DT);
        OK(world_sync, world);
    }
    return feet(world, character);
}

static inline bool is_same(SurefootPoint a, SurefootPoint b) { return a.x == b.x && a.y == b.y && a.z == b.z; }

typedef struct Saved {
    unsigned char bytes[4096];
    size_t length;
} Saved;

static inline Saved save(const SurefootWorld *world, SurefootCharacter character) {
    Saved saved = {0};
    OK(character_snapshot, world, character, saved.bytes, sizeof saved.bytes, &saved.length);
    return saved;
}

#endif
