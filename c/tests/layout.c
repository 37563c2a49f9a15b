// The compiler lays the header's structs out as the library does, and as it did in each earlier release.
#include "check.h"

#if UINTPTR_MAX == UINT64_MAX
#define AT(type, field, offset) _Static_assert(offsetof(type, field) == (offset), #type "." #field);
#define GROWS_FROM(type, bytes) _Static_assert(sizeof(type) >= (bytes), #type);
#define FROZEN_AT(type, bytes) _Static_assert(sizeof(type) == (bytes), #type);
#define IS(name, value) _Static_assert((name) == (value), #name);
#include "layout.inc"
#endif

/// As much of a struct as a program has whose header ended before `field`, with nothing after it.
#define OLDER(whole, type, field) older(whole, offsetof(type, field))

static void *older(const void *whole, size_t bytes) {
    uint32_t *start = malloc(bytes);
    memcpy(start, whole, bytes);
    *start = (uint32_t)bytes;
    return start;
}

int main(void) {
    SurefootWorld *world = flat_world();
    const SurefootCharacter hero = spawn(world, &DEFAULTS, at(0, 0, 0));

    SurefootInput whole = towards(1, 0);
    SurefootInput *input = OLDER(&whole, SurefootInput, destination);
    for (int tick = 0; tick < 60; ++tick) {
        OK(character_update, world, hero, input, DT);
        OK(world_step, world, DT);
    }
    NEAR(feet(world, hero).x, 5, 0.01);

    const SurefootPose blank = SUREFOOT_POSE_INIT;
    SurefootPose *pose = OLDER(&blank, SurefootPose, eye);
    OK(character_pose, world, hero, 1, pose);
    CHECK(pose->size == offsetof(SurefootPose, eye));
    NEAR(pose->feet.x, 5, 0.01);

    // The items of an array are as far apart as the older struct is long.
    struct {
        uint32_t size;
        float time;
        SurefootPoint feet;
    } samples[3] = {{sizeof samples[0], 0, {0, 0, 0}}};
    OK(character_look_ahead, world, hero, input, 1, DT, (SurefootSample *)samples, 3);
    NEAR(samples[2].feet.x, 5.25, 0.01);

    const uint32_t wrong[] = {0, 4, sizeof whole - 1, sizeof whole + 8, UINT32_MAX};
    for (size_t index = 0; index < sizeof wrong / sizeof *wrong; ++index) {
        whole.size = wrong[index];
        FAILS(WRONG_SIZE, "the size of `input`", character_update, world, hero, &whole, DT);
    }
    free(input);
    free(pose);
    OK(world_destroy, &world);
}
