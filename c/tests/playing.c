// Settings, readings, commands and the helpers of a frame, in the built-in world.
#include "check.h"

static void settings(void) {
    SurefootConfig config = DEFAULTS, reread = DEFAULTS;
    double value = 0;
    CHECK(CALL(config_get, &config, "dash.distance", &value) == SUREFOOT_NOTHING);
    OK(config_preset, &config, "platformer");
    OK(config_set, &config, "dash.distance", 6);
    OK(config_unset, &config, "feel.acceleration");
    for (SurefootFormat format = 0; format <= SUREFOOT_FORMAT_JSON; ++format) {
        char text[8192];
        size_t length = 0;
        OK(config_to_text, &config, format, text, sizeof text, &length);
        CHECK(strlen(text) + 1 == length);
        OK(config_from_text, &reread, text, format);
        OK(config_get, &reread, "dash.distance", &value);
        CHECK(value == 6 && CALL(config_get, &reread, "feel.acceleration", &value) == SUREFOOT_NOTHING);
    }
}

static void events_and_contacts(SurefootWorld *world, SurefootCharacter hero) {
    const SurefootId wall = add_box(world, at(3, 2, 0), vec(0.5F, 2, 5));
    SurefootInput input = towards(1, 0);
    int jumps = 0, landings = 0, bumps = 0;
    for (int tick = 0; tick < 120; ++tick) {
        input.jump = tick == 5;
        play(world, hero, input, 1);
        SurefootEvent event = SUREFOOT_EVENT_INIT;
        for (size_t index = 0; CALL(character_event, world, hero, index, &event) == SUREFOOT_OK; ++index) {
            jumps += event.kind == SUREFOOT_EVENT_JUMPED;
            landings += event.kind == SUREFOOT_EVENT_LANDED && event.impact_speed > 5;
        }
        SurefootTouchEvent touch = SUREFOOT_TOUCH_EVENT_INIT;
        for (size_t index = 0; CALL(character_touch_event, world, hero, index, &touch) == SUREFOOT_OK; ++index)
            bumps += touch.has_begun && touch.contact.body == wall;
    }
    CHECK(jumps == 1 && landings == 1 && bumps == 1);
    SurefootCharacterContact contact;
    OK(character_contact, world, hero, 0, &contact);
    CHECK(contact.kind == SUREFOOT_CONTACT_GROUND);
    OK(character_blocked_by, world, hero, &contact);
    NEAR(contact.point.x, 2.5, 0.01);
}

static void commands(SurefootWorld *world, SurefootCharacter hero) {
    const SurefootId wall = add_box(world, at(23, 2, 0), vec(0.5F, 2, 5));
    OK(character_teleport, world, hero, at(20, 0, 0));
    NEAR(play(world, hero, towards(1, 0), 60).x, 22.1, 0.03);
    OK(character_set_ignored, world, hero, wall, true);
    OK(character_set_time_scale, world, hero, 0.5F);
    NEAR(play(world, hero, towards(1, 0), 60).x, 24.6, 0.05);
    OK(character_set_time_scale, world, hero, 1);
    OK(character_launch, world, hero, vec(0, 9.81F, 0));
    NEAR(play(world, hero, IDLE, 60).y, 4.905, 0.05);
    SurefootMoveTo order = SUREFOOT_MOVE_TO_INIT;
    order.target = at(30, 0, 4);
    order.seconds = 1;
    OK(character_move_to, world, hero, &order);
    NEAR(play(world, hero, IDLE, 70).z, 4, 0.01);
}

static void moves_and_marks(SurefootWorld *world, SurefootCharacter hero) {
    SurefootConfig config = DEFAULTS;
    OK(config_set, &config, "ladder", 1);
    OK(character_set_config, world, hero, &config);
    const SurefootMark ladder = {SUREFOOT_MARK_LADDER, 1, {0, 0, 0}};
    OK(builtin_set_mark, world, add_box(world, at(2, 5, 0), vec(0.5F, 5, 1)), &ladder);
    CHECK(play(world, hero, towards(1, 0), 90).y > 1.5 && state(world, hero).mode == SUREFOOT_MODE_LADDER);
}

static void platforms_and_triggers(SurefootWorld *world, SurefootCharacter hero) {
    const SurefootId deck = add_box(world, at(0, 1, 0), vec(2, 0.1F, 2));
    SurefootCollider gate = SUREFOOT_COLLIDER_INIT;
    gate.position = at(0, 2, 1.5);
    gate.shape.half_extents = vec(1, 1, 0.1F);
    gate.is_trigger = true;
    OK(builtin_add, world, &gate, NULL);
    OK(character_teleport, world, hero, at(0, 1.1, 0));
    play(world, hero, IDLE, 5);
    int crossings = 0;
    for (int tick = 1; tick <= 60; ++tick) {
        OK(builtin_set_pose, world, deck, at(0, 1, tick * 0.05), (SurefootQuat){0, 0, 0, 1});
        play(world, hero, IDLE, 1);
        SurefootTriggerEvent event = SUREFOOT_TRIGGER_EVENT_INIT;
        crossings += CALL(builtin_trigger_event, world, 0, &event) == SUREFOOT_OK;
    }
    NEAR(feet(world, hero).z, 3, 0.01);
    CHECK(crossings == 2);
}

static void heights(SurefootWorld *world, SurefootCharacter hero) {
    // It rises along X alone.
    const float rows[] = {1, 2, 3, 1, 2, 3};
    SurefootCollider hill = SUREFOOT_COLLIDER_INIT;
    hill.shape = (SurefootShape){
        .kind = SUREFOOT_SHAPE_HEIGHTFIELD, .heights = rows, .columns = 3, .rows = 2, .half_extents = {10, 0, 5}};
    OK(builtin_add, world, &hill, NULL);
    OK(character_teleport, world, hero, at(5, 4, 3));
    NEAR(play(world, hero, IDLE, 60).y, 2.5, 0.01);
}

static void crowds_and_riding(SurefootWorld *world, SurefootCharacter hero) {
    const SurefootCharacter horse = spawn(world, &DEFAULTS, at(2, 0, 0));
    const SurefootCrowdRule ghosts = {sizeof ghosts, SUREFOOT_MEETING_PASS_THROUGH, true};
    OK(crowd_set_pair_rule, world, hero, horse, &ghosts);
    for (int tick = 0; tick < 60; ++tick) {
        OK(crowd_update, world);
        OK(character_update, world, horse, &IDLE, DT);
        play(world, hero, towards(1, 0), 1);
    }
    NEAR(feet(world, hero).x, 5, 0.01);
    NEAR(feet(world, horse).x, 2, 0.001);

    const SurefootSeat seat = {sizeof seat, {0, 1.5F, 0}, {0, 0, -1}};
    OK(character_mount, world, hero, horse, &seat);
    for (int tick = 0; tick < 60; ++tick) {
        OK(character_update, world, hero, &IDLE, DT);
        play(world, horse, towards(0, 1), 1);
    }
    NEAR(feet(world, hero).z, 5, 0.02);
    NEAR(feet(world, hero).y, 1.5, 0.02);
}

static void a_frame(SurefootWorld *world, SurefootCharacter hero) {
    SurefootHelper clock, controls, arm, feet_ik;
    OK(fixed_step_create, world, DT, 4, &clock);
    OK(controls_create, world, &controls);
    OK(camera_arm_create, world, &arm);
    OK(foot_ik_create, world, 0, 0, &feet_ik);
    add_box(world, at(0, 2, 2.5), vec(5, 2, 0.5F));
    play(world, hero, IDLE, 1);

    SurefootPose pose = SUREFOOT_POSE_INIT;
    OK(character_pose, world, hero, 1, &pose);
    SurefootCameraArm camera = SUREFOOT_CAMERA_ARM_INIT;
    camera.pivot = pose.eye;
    SurefootPoint place;
    OK(camera_arm_update, world, arm, hero, &camera, DT, &place);
    NEAR(place.z, 2 - camera.radius, 0.02);

    add_box(world, at(0.7, 0, 0), vec(0.2F, 0.2F, 1));
    const SurefootPoint animated[] = {{-0.2, 0, 0}, {0.6, 0, 0}};
    SurefootPlacedFoot placed[2] = {SUREFOOT_PLACED_FOOT_INIT};
    SurefootVec3 hips;
    OK(foot_ik_update, world, feet_ik, hero, &pose, animated, 2, DT, placed, &hips);
    NEAR(placed[1].position.y - placed[0].position.y, 0.2, 0.01);

    // A tap in a frame that has no tick.
    SurefootInput input = IDLE;
    input.jump = true;
    uint32_t due = 0, ticks = 0;
    for (int frame = 0; frame < 121; ++frame, input = IDLE) {
        float alpha = 0;
        OK(controls_set, world, controls, &input);
        OK(fixed_step_advance, world, clock, 1.0F / 240, &due, &alpha);
        for (ticks += due; due > 0; --due) {
            OK(controls_take, world, controls, &input);
            play(world, hero, input, 1);
        }
    }
    CHECK(ticks == 30 && feet(world, hero).y > 1.4);
}

static void teams(SurefootWorld *world, SurefootCharacter hero) {
    const SurefootCharacter guard = spawn(world, &DEFAULTS, at(2, 0, 0));
    const SurefootCrowdRule walls = {sizeof walls, SUREFOOT_MEETING_BLOCK, true};
    OK(crowd_set_team, world, hero, 1);
    OK(crowd_set_team, world, guard, 2);
    OK(crowd_set_team_rule, world, 1, 2, &walls);
    for (int tick = 0; tick < 60; ++tick) {
        OK(crowd_update, world);
        OK(character_update, world, guard, &IDLE, DT);
        play(world, hero, towards(1, 0), 1);
    }
    NEAR(feet(world, hero).x, 1.2, 0.03);
    NEAR(feet(world, guard).x, 2, 0.001);
}

static void a_jump_goes_on_through_a_shift(SurefootWorld *world, SurefootCharacter hero) {
    SurefootInput leap = towards(1, 0);
    leap.jump = true;
    play(world, hero, leap, 20);
    OK(builtin_shift_origin, world, vec(-500, 30, 0));
    OK(character_shift_origin, world, hero, vec(-500, 30, 0));
    NEAR(play(world, hero, towards(1, 0), 10).y, 31.52, 0.01);
    const SurefootPoint end = play(world, hero, towards(1, 0), 60);
    NEAR(end.x, -492.5, 0.01);
    NEAR(end.y, 30, 0.01);
}

int main(void) {
    settings();
    void (*const tests[])(SurefootWorld *, SurefootCharacter) = {
        events_and_contacts, commands, moves_and_marks, platforms_and_triggers,        heights,
        crowds_and_riding,   a_frame,  teams,           a_jump_goes_on_through_a_shift};
    for (size_t index = 0; index < sizeof tests / sizeof *tests; ++index) {
        SurefootWorld *world = flat_world();
        tests[index](world, spawn(world, &DEFAULTS, at(0, 0, 0)));
        OK(world_destroy, &world);
    }
}
