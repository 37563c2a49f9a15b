// A null, a stale handle or a bad number gives a status and a message, and changes nothing.
#include "check.h"

static void nulls(SurefootWorld *world, SurefootCharacter hero) {
    SurefootCharacter other;
    SurefootConfig config = DEFAULTS;
    FAILS(NULL, "`world`", character_update, NULL, hero, &IDLE, DT);
    FAILS(NULL, "`input`", character_update, world, hero, NULL, DT);
    FAILS(NULL, "`config`", character_spawn, world, NULL, at(0, 0, 0), &other);
    FAILS(NULL, "`character`", character_spawn, world, &config, at(0, 0, 0), NULL);
    FAILS(NULL, "`pose`", character_pose, world, hero, 1, NULL);
    FAILS(NULL, "`key`", config_set, &config, NULL, 1);
    FAILS(NULL, "`snapshot`", character_restore, world, hero, NULL, 10);
    FAILS(NULL, "`world`", builtin_create, NULL);
    const SurefootBackend empty = SUREFOOT_BACKEND_INIT;
    SurefootWorld *none = NULL;
    FAILS(NULL, "`body_state`", world_create, &empty, &none);
    OK(world_destroy, &none);
    CHECK(surefoot_character_update(NULL, hero, &IDLE, DT, NULL) == SUREFOOT_NULL);
}

static void handles(SurefootWorld *world, SurefootCharacter hero) {
    const SurefootCharacter gone = spawn(world, &DEFAULTS, at(9, 0, 0));
    OK(character_destroy, world, gone);
    const SurefootCharacter heir = spawn(world, &DEFAULTS, at(9, 0, 0));
    FAILS(STALE_HANDLE, "destroyed", character_update, world, gone, &IDLE, DT);
    FAILS(STALE_HANDLE, "destroyed", character_destroy, world, gone);
    FAILS(STALE_HANDLE, "destroyed", character_dismount, world, (SurefootCharacter){0});
    OK(character_destroy, world, heir);

    SurefootWorld *second = flat_world();
    spawn(second, &DEFAULTS, at(0, 0, 0));
    FAILS(STALE_HANDLE, "another world", character_update, second, hero, &IDLE, DT);
    OK(world_destroy, &second);
    FAILS(NULL, "`world`", world_step, second, DT);

    SurefootHelper clock;
    OK(fixed_step_create, world, DT, 4, &clock);
    FAILS(STALE_HANDLE, "another kind", controls_set, world, clock, &IDLE);
    FAILS(UNKNOWN_BODY, "", builtin_despawn, world, 12345);
}

static void numbers(SurefootWorld *world, SurefootCharacter hero) {
    const SurefootInput broken = towards(NAN, 0);
    FAILS(INVALID_VALUE, "NaN", character_update, world, hero, &broken, DT);
    FAILS(INVALID_VALUE, "-1", character_update, world, hero, &IDLE, -1);
    FAILS(INVALID_VALUE, "inf", character_teleport, world, hero, at(1e300, 0, 0));
    FAILS(INVALID_VALUE, "NaN", character_launch, world, hero, vec(0, NAN, 0));
    FAILS(REFUSED, "no plan", character_commit, world, hero);

    SurefootConfig config = DEFAULTS;
    FAILS(INVALID_VALUE, "coyote_time", config_set, &config, "jump.coyote", 1);
    FAILS(INVALID_VALUE, "shooter", config_preset, &config, "doom");
    FAILS(INVALID_VALUE, "sped", config_from_text, &config, "sped = 3", SUREFOOT_FORMAT_TOML);
    FAILS(INVALID_VALUE, "7", config_from_text, &config, "", 7);
    OK(config_set, &config, "mass", -3);
    FAILS(INVALID_VALUE, "mass", character_set_config, world, hero, &config);
    memset(&config.opaque, 0x41, sizeof config.opaque);
    FAILS(INVALID_VALUE, "`config`", config_validate, &config);

    const SurefootVec3 points[] = {{0, 0, 0}, {0, 0, 1}, {1, 0, 0}};
    const uint32_t indices[] = {0, 1, 3};
    SurefootCollider mesh = SUREFOOT_COLLIDER_INIT;
    mesh.shape = (SurefootShape){
        .kind = SUREFOOT_SHAPE_MESH, .points = points, .point_count = 3, .indices = indices, .index_count = 3};
    FAILS(INVALID_VALUE, "the index 3", builtin_add, world, &mesh, NULL);
    mesh.shape.kind = 99;
    FAILS(INVALID_VALUE, "99", builtin_add, world, &mesh, NULL);
}

static void damaged_snapshots(SurefootWorld *world, SurefootCharacter hero) {
    Saved saved = save(world, hero);
    size_t length = 0;
    FAILS(WRONG_SIZE, "capacity is 3", character_snapshot, world, hero, saved.bytes, 3, &length);
    FAILS(INVALID_VALUE, "cut short", character_restore, world, hero, saved.bytes, saved.length - 1);
    FAILS(INVALID_VALUE, "cut short", character_restore, world, hero, saved.bytes, 0);

    SurefootWorld *spare = flat_world();
    const SurefootCharacter twin = spawn(spare, &DEFAULTS, at(0, 0, 0));
    for (size_t bit = 0; bit < 8 * saved.length; ++bit) {
        saved.bytes[bit / 8] ^= 1U << bit % 8;
        CHECK(CALL(character_restore, spare, twin, saved.bytes, saved.length) != SUREFOOT_INTERNAL_ERROR);
        CHECK(CALL(character_update, spare, twin, &IDLE, DT) != SUREFOOT_INTERNAL_ERROR);
        saved.bytes[bit / 8] ^= 1U << bit % 8;
    }
    OK(world_destroy, &spare);
}

static SurefootStatus meddle(void *user, SurefootWorld *alone, SurefootCharacter hero, uint32_t number) {
    FAILS(BUSY, "in use", world_destroy, (SurefootWorld **)user);
    FAILS(BUSY, "in use", character_destroy, *(SurefootWorld **)user, hero);
    FAILS(REFUSED, "replay", world_destroy, &alone);
    FAILS(REFUSED, "replay", character_destroy, alone, hero);
    const SurefootInput input = towards(1, 0);
    return number < 3 ? CALL(character_update, alone, hero, &input, DT) : SUREFOOT_CALLBACK_FAILED;
}

static void calls_from_a_callback(SurefootWorld *world, SurefootCharacter hero) {
    const Saved saved = save(world, hero);
    const SurefootReplay replay = {sizeof replay, &world, 5, DT, meddle};
    FAILS(CALLBACK_FAILED, "tick 3", character_replay, world, hero, saved.bytes, saved.length, &replay);
}

int main(void) {
    void (*const misuses[])(SurefootWorld *, SurefootCharacter) = {nulls, handles, numbers, damaged_snapshots,
                                                                   calls_from_a_callback};
    for (size_t index = 0; index < sizeof misuses / sizeof *misuses; ++index) {
        SurefootWorld *world = flat_world();
        const SurefootCharacter hero = spawn(world, &DEFAULTS, at(0, 0, 0));
        play(world, hero, towards(1, 0), 10);
        const Saved before = save(world, hero);
        misuses[index](world, hero);
        const Saved after = save(world, hero);
        CHECK(before.length == after.length && memcmp(before.bytes, after.bytes, after.length) == 0);
        NEAR(play(world, hero, towards(1, 0), 50).x, 5, 0.01);
        OK(world_destroy, &world);
    }
}
