// Plans that are made on the game's threads give what updates on one thread do.
#include "check.h"

#include <pthread.h>

enum { THREADS = 4, EACH = 8, TICKS = 120 };

typedef struct Share {
    const SurefootWorld *world;
    SurefootCharacter characters[EACH];
    SurefootInput input;
} Share;

static void *plan(void *user) {
    const Share *share = user;
    for (int one = 0; one < EACH; ++one) OK(character_plan, share->world, share->characters[one], &share->input, DT);
    return NULL;
}

static void run(bool has_threads, SurefootPoint ends[THREADS][EACH]) {
    SurefootWorld *world = flat_world();
    add_box(world, at(20, 0, 0), vec(15, 0.3F, 100));
    Share shares[THREADS];
    for (int thread = 0; thread < THREADS; ++thread) {
        shares[thread] = (Share){.world = world, .input = towards(0.7F + 0.1F * (float)thread, 0)};
        for (int one = 0; one < EACH; ++one)
            shares[thread].characters[one] = spawn(world, &DEFAULTS, at(0, 0, 2 * (thread * EACH + one)));
    }
    for (int tick = 0; tick < TICKS; ++tick) {
        pthread_t threads[THREADS];
        for (int thread = 0; has_threads && thread < THREADS; ++thread)
            CHECK(pthread_create(&threads[thread], NULL, plan, &shares[thread]) == 0);
        for (int thread = 0; has_threads && thread < THREADS; ++thread) CHECK(pthread_join(threads[thread], NULL) == 0);
        for (const Share *share = shares; share < shares + THREADS; ++share) {
            for (const SurefootCharacter *one = share->characters; one < share->characters + EACH; ++one) {
                if (has_threads) OK(character_commit, world, *one);
                if (!has_threads) OK(character_update, world, *one, &share->input, DT);
            }
        }
        OK(world_step, world, DT);
    }
    for (int thread = 0; thread < THREADS; ++thread)
        for (int one = 0; one < EACH; ++one) ends[thread][one] = feet(world, shares[thread].characters[one]);
    OK(world_destroy, &world);
}

int main(void) {
    SurefootPoint alone[THREADS][EACH], shared[THREADS][EACH];
    run(false, alone);
    run(true, shared);
    for (int thread = 0; thread < THREADS; ++thread)
        for (int one = 0; one < EACH; ++one)
            CHECK(is_same(alone[thread][one], shared[thread][one]) && shared[thread][one].y > 0.29);
}
