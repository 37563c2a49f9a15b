// A character walks up a step and jumps, in the built-in world.
#include <stdio.h>
#include <surefoot.h>

static SurefootStatus play(SurefootWorld *world, SurefootError *error) {
    SurefootCollider floor = SUREFOOT_COLLIDER_INIT, step = SUREFOOT_COLLIDER_INIT;
    floor.shape.half_extents = (SurefootVec3){50, 0.5F, 50};
    floor.position = (SurefootPoint){0, -0.5, 0};
    step.shape.half_extents = (SurefootVec3){10, 0.5F, 10};
    step.position = (SurefootPoint){13, -0.2, 0};
    SurefootConfig config = SUREFOOT_CONFIG_INIT;
    SurefootCharacter hero;
    if (surefoot_builtin_add(world, &floor, NULL, error) || surefoot_builtin_add(world, &step, NULL, error) ||
        surefoot_config_set(&config, "speed", 4, error) ||
        surefoot_character_spawn(world, &config, (SurefootPoint){0, 0, 0}, &hero, error))
        return error->status;

    for (int tick = 0; tick < 180; ++tick) {
        SurefootInput input = SUREFOOT_INPUT_INIT;
        input.movement.x = 1;
        input.jump = tick == 60;
        SurefootPose pose = SUREFOOT_POSE_INIT;
        if (surefoot_character_update(world, hero, &input, 1.0F / 60, error) ||
            surefoot_world_step(world, 1.0F / 60, error) || surefoot_world_sync(world, error) ||
            surefoot_character_pose(world, hero, 1, &pose, error))
            return error->status;

        SurefootEvent event = SUREFOOT_EVENT_INIT;
        for (size_t index = 0; surefoot_character_event(world, hero, index, &event, error) == SUREFOOT_OK; ++index)
            if (event.kind == SUREFOOT_EVENT_LANDED) printf("Landed at x = %.1f, y = %.1f\n", pose.feet.x, pose.feet.y);
    }
    return SUREFOOT_OK;
}

int main(void) {
    SurefootError error;
    SurefootWorld *world = NULL;
    const bool has_failed = surefoot_builtin_create(&world, &error) || play(world, &error);
    if (has_failed) puts(error.message);
    surefoot_world_destroy(&world, NULL);
    return has_failed;
}
