// A backend by casts, on an engine of doubles that has one body and a few planes.
#include "check.h"

typedef struct Plane {
    SurefootVec3 normal;
    /// It passes through the place that is so far along X from the engine's `home`.
    double from;
} Plane;

/// A floor, a ramp of 3 in 4, and a wall.
static const Plane PLANES[] = {{{0, 1, 0}, 0}, {{-0.6F, 0.8F, 0}, 150}, {{-1, 0, 0}, 154}};

typedef struct Engine {
    SurefootPoint home, position;
    SurefootVec3 velocity;
    SurefootStatus answer;
} Engine;

static float dot(SurefootVec3 a, SurefootVec3 b) { return a.x * b.x + a.y * b.y + a.z * b.z; }

static SurefootPoint along(SurefootPoint from, SurefootVec3 way, double far) {
    return at(from.x + way.x * far, from.y + way.y * far, from.z + way.z * far);
}

/// The gap between a plane and a capsule, and the capsule's nearest point.
static double gap(const Engine *engine, Plane plane, SurefootPoint *center, SurefootVec3 half_axis, float radius) {
    *center = along(along(*center, half_axis, dot(half_axis, plane.normal) > 0 ? -1 : 1), plane.normal, -radius);
    return (center->x - engine->home.x - plane.from) * plane.normal.x + (center->y - engine->home.y) * plane.normal.y;
}

static SurefootStatus cast(void *user, const SurefootSweep *sweep, SurefootHit *hit) {
    SurefootStatus status = SUREFOOT_NOTHING;
    for (SurefootId id = 0; id < 3; ++id) {
        SurefootPoint nearest = sweep->origin;
        const double closing = -dot(sweep->direction, PLANES[id].normal);
        const double distance = fmax(0, gap(user, PLANES[id], &nearest, sweep->half_axis, sweep->radius) / closing);
        if (closing < 1e-6 || distance > (status == SUREFOOT_OK ? hit->distance : sweep->length)) continue;
        hit->distance = (float)distance;
        hit->point = along(nearest, sweep->direction, distance);
        hit->normal = PLANES[id].normal;
        hit->collider = id;
        hit->feature = SUREFOOT_FEATURE_FACE;
        status = ((Engine *)user)->answer;
    }
    return status;
}

static SurefootStatus find_contacts(void *user, const SurefootContactQuery *query, SurefootContacts *contacts) {
    for (SurefootId id = 0; id < 3; ++id) {
        SurefootCapsuleContact contact = SUREFOOT_CAPSULE_CONTACT_INIT;
        contact.point = query->center;
        contact.gap = (float)gap(user, PLANES[id], &contact.point, query->half_axis, query->radius);
        contact.normal = PLANES[id].normal;
        contact.point = along(contact.point, contact.normal, -contact.gap);
        contact.collider = id;
        if (contact.gap <= query->margin) OK(contacts_add, contacts, &contact, false);
    }
    return SUREFOOT_OK;
}

static SurefootStatus body_state(void *user, SurefootId body, SurefootBodyState *read) {
    read->position = ((Engine *)user)->position;
    read->velocity = ((Engine *)user)->velocity;
    return body == 7 ? SUREFOOT_OK : SUREFOOT_UNKNOWN_BODY;
}

static SurefootStatus set_linear_velocity(void *user, SurefootId body, SurefootVec3 velocity) {
    ((Engine *)user)->velocity = velocity;
    return body == 7 ? SUREFOOT_OK : SUREFOOT_UNKNOWN_BODY;
}

static SurefootStatus spawn_capsule(void *user, const SurefootCapsuleBody *capsule, SurefootId *body) {
    ((Engine *)user)->position = capsule->position;
    *body = 7;
    return SUREFOOT_OK;
}

static SurefootStatus step(void *user, float dt) {
    Engine *engine = user;
    engine->position = along(engine->position, engine->velocity, dt);
    return SUREFOOT_OK;
}

static void walk(SurefootPoint home, int optional_functions) {
    Engine engine = {.home = home};
    SurefootBackend backend = SUREFOOT_BACKEND_INIT;
    backend.user = &engine;
    backend.has_double_precision = true;
    backend.body_state = body_state;
    backend.cast_ray = cast;
    backend.cast_shape = optional_functions > 0 ? cast : NULL;
    backend.find_contacts = optional_functions > 1 ? find_contacts : NULL;
    backend.set_linear_velocity = set_linear_velocity;
    backend.spawn_capsule = spawn_capsule;
    backend.step = step;
    SurefootWorld *world = NULL;
    OK(world_create, &backend, &world);
    const SurefootCharacter hero = spawn(world, &DEFAULTS, home);

    // It passes from one origin to the next on the way.
    for (int tick = 1; tick <= 1740; ++tick) {
        const SurefootPoint now = play(world, hero, towards(1, 0), 1);
        NEAR(now.x - home.x, 5.0 * DT * tick, 1e-3);
        NEAR(now.y - home.y, 0, 1e-3);
    }
    const SurefootPoint end = play(world, hero, towards(1, 0), 180);
    NEAR(end.x - home.x, 153.6, 0.02);
    NEAR(end.y - home.y, 2.8, 0.03);
    CHECK(state(world, hero).jump_state == SUREFOOT_JUMP_STATE_GROUNDED);

    FAILS(UNSUPPORTED, "set_position", character_teleport, world, hero, home);
    CHECK(is_same(feet(world, hero), end));
    engine.answer = SUREFOOT_CALLBACK_FAILED;
    const SurefootInput back = towards(-1, 0);
    FAILS(CALLBACK_FAILED, "cast_", character_update, world, hero, &back, DT);
    OK(world_destroy, &world);
}

int main(void) {
    for (int optional_functions = 0; optional_functions < 3; ++optional_functions) {
        walk(at(0, 0, 0), optional_functions);
        walk(at(1e5, -3e4, -1e7), optional_functions);
    }
}
