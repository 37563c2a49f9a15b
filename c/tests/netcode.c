// Snapshots, replay and looking ahead, on a character that has a move written in C.
#include "check.h"

typedef struct Jetpack {
    float burnt;
} Jetpack;

static bool has_thrust(void *user, const SurefootMoveCall *call) {
    return call->character_input->sprint && ((Jetpack *)call->state)->burnt < *(const float *)user;
}

static bool burn(void *user, const SurefootMoveCall *call) {
    if (!has_thrust(user, call)) return false;
    OK(move_steer, call);
    call->intent->velocity.y = 3 + *(const float *)call->input;
    call->intent->gravity_scale = 0;
    ((Jetpack *)call->state)->burnt += call->now->dt;
    return true;
}

static void cut_out(void *user, const SurefootMoveCall *call, SurefootMoveExit reason) {
    (void)user, (void)reason;
    SurefootSweep down = SUREFOOT_SWEEP_INIT;
    down.origin = call->now->feet;
    down.direction = vec(0, -1, 0);
    down.length = 100;
    SurefootHit hit = SUREFOOT_HIT_INIT;
    OK(move_cast, call, &down, &hit);
    OK(move_emit, call, (uint64_t)lroundf(100 * hit.distance));
}

static SurefootCharacter pilot(SurefootWorld *world) {
    static float fuel = 0.495F;
    const SurefootCharacter hero = spawn(world, &DEFAULTS, at(0, 0, 0));
    SurefootMove jetpack = SUREFOOT_MOVE_INIT;
    jetpack.user = &fuel;
    jetpack.state_size = sizeof(Jetpack);
    jetpack.start = has_thrust;
    jetpack.drive = burn;
    jetpack.exit = cut_out;
    OK(character_add_move, world, hero, &jetpack);
    return hero;
}

static SurefootInput flying(void) {
    SurefootInput input = towards(1, 0);
    input.sprint = true;
    return input;
}

static SurefootStatus fly(void *user, SurefootWorld *alone, SurefootCharacter hero, uint32_t number) {
    (void)user, (void)number;
    const SurefootInput input = flying();
    return CALL(character_update, alone, hero, &input, DT);
}

static void a_move_steers_and_tells_the_game(SurefootWorld *world, SurefootCharacter hero) {
    const float boost = 1;
    OK(character_set_move_input, world, hero, 0, &boost, sizeof boost);
    NEAR(play(world, hero, flying(), 30).y, 2, 0.01);
    CHECK(state(world, hero).mode == SUREFOOT_MODE_CUSTOM && state(world, hero).active_move.is_set);
    play(world, hero, flying(), 1);
    SurefootMoveEvent event = SUREFOOT_MOVE_EVENT_INIT;
    OK(character_move_event, world, hero, 0, &event);
    CHECK(event.value == 200 && !state(world, hero).active_move.is_set);
}

static void a_tick_that_fails_leaves_the_moves_state(SurefootWorld *world, SurefootCharacter hero) {
    const SurefootInput input = flying();
    const float boost = NAN;
    OK(character_set_move_input, world, hero, 0, &boost, sizeof boost);
    FAILS(INVALID_VALUE, "NaN", character_update, world, hero, &input, DT);
    Jetpack jetpack = {-1};
    OK(character_move_state, world, hero, 0, &jetpack, sizeof jetpack);
    CHECK(jetpack.burnt == 0);
    FAILS(INVALID_VALUE, "below 1", character_move_state, world, hero, 1, &jetpack, sizeof jetpack);
}

static void all_ways_to_the_future_agree(SurefootWorld *world, SurefootCharacter hero) {
    add_box(world, at(7, 0, 0), vec(3, 0.3F, 3));
    play(world, hero, flying(), 10);
    const Saved saved = save(world, hero);
    const SurefootInput input = flying();
    SurefootSample samples[80] = {SUREFOOT_SAMPLE_INIT};
    OK(character_look_ahead, world, hero, &input, 1, DT, samples, 80);
    const SurefootPoint end = play(world, hero, input, 80);
    NEAR(end.y, 0.3, 0.01);
    CHECK(is_same(samples[79].feet, end));
    const Saved later = save(world, hero);

    OK(character_restore, world, hero, saved.bytes, saved.length);
    CHECK(is_same(play(world, hero, input, 80), end));

    Saved compact = {0};
    Saved expanded = {0};
    OK(snapshot_compact, saved.bytes, saved.length, compact.bytes, sizeof compact.bytes, &compact.length);
    CHECK(compact.length < saved.length);
    OK(snapshot_expand, compact.bytes, compact.length, expanded.bytes, sizeof expanded.bytes, &expanded.length);
    OK(character_restore, world, hero, expanded.bytes, expanded.length);
    NEAR(play(world, hero, input, 80).x, end.x, 1e-4);
    FAILS(INVALID_VALUE, "whole compact", snapshot_expand, compact.bytes, 9, NULL, 0, &expanded.length);

    OK(character_teleport, world, hero, at(-20, 0, 0));
    const SurefootReplay replay = {sizeof replay, NULL, 80, DT, fly};
    OK(character_replay, world, hero, saved.bytes, saved.length, &replay);
    const Saved replayed = save(world, hero);
    bool matches = false;
    OK(snapshots_match, later.bytes, later.length, replayed.bytes, replayed.length, 0, &matches);
    CHECK(matches);
    OK(snapshots_match, later.bytes, later.length, saved.bytes, saved.length, 0.1F, &matches);
    CHECK(!matches);

    const SurefootCharacter plain = spawn(world, &DEFAULTS, at(-5, 0, 0));
    FAILS(INVALID_VALUE, "states of 1 moves", character_restore, world, plain, saved.bytes, saved.length);
}

// Every later release has to open this file as it is. Its pilot has burnt a third of its fuel.
static void a_stored_snapshot_plays_on(SurefootWorld *world, SurefootCharacter hero) {
    Saved stored = {0};
    FILE *file = fopen(SAMPLES "/snapshot-3.bin", "rb");
    CHECK(file != NULL);
    stored.length = fread(stored.bytes, 1, sizeof stored.bytes, file);
    CHECK(fclose(file) == 0);
    OK(character_restore, world, hero, stored.bytes, stored.length);
    const SurefootPoint top = play(world, hero, flying(), 20);
    NEAR(top.x, 2.5, 0.01);
    NEAR(top.y, 1.5, 0.01);
    play(world, hero, flying(), 1);
    CHECK(!state(world, hero).active_move.is_set);
}

int main(void) {
    void (*const tests[])(SurefootWorld *, SurefootCharacter) = {
        a_move_steers_and_tells_the_game, a_tick_that_fails_leaves_the_moves_state, all_ways_to_the_future_agree,
        a_stored_snapshot_plays_on};
    for (size_t index = 0; index < sizeof tests / sizeof *tests; ++index) {
        SurefootWorld *world = flat_world();
        tests[index](world, pilot(world));
        OK(world_destroy, &world);
    }
}
