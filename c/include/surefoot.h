// Surefoot, a 3D character controller that is a real dynamic rigid body. docs/c.md is the guide to this header.
//
// - Units are metres, seconds and kilograms. Places in the world are doubles, and all else is floats.
// - Every function returns a status. Its last argument gets a message when it fails, and may be null. A call that is
//   refused changes nothing.
// - Start each struct from its `SUREFOOT_..._INIT`, also one that a function fills in. In C++ it starts so by itself.
//   That sets its `size`, by which a later library knows which fields your program has.
// - The library keeps no pointer of yours but `user`, and has no global state.
// - Calls that take a `const SurefootWorld *` can run on several threads at once, each on a character of its own.
//   Any other call needs the world to itself, and gives SUREFOOT_BUSY if it does not have that.
// - No exception or `longjmp` may leave a callback.
//
// This file is written by `cargo run -p surefoot-c --example header`.

#ifndef SUREFOOT_H
#define SUREFOOT_H
// clang-format off
// NOLINTBEGIN

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
#define SUREFOOT_DEFAULT(...) = __VA_ARGS__
extern "C" {
#else
#define SUREFOOT_DEFAULT(...)
#endif

// ---- Types

/// How a call has ended. Your callbacks return one too.
typedef uint32_t SurefootStatus;
enum {
    /// It has done what was asked.
    SUREFOOT_OK = 0,
    /// There is no such thing: a cast has missed, or an index is past the end. It is no error.
    SUREFOOT_NOTHING = 1,
    /// A number, a key or a text is not allowed.
    SUREFOOT_INVALID_VALUE = 2,
    /// A pointer that is needed is null.
    SUREFOOT_NULL = 3,
    /// A struct's `size` is wrong, or a buffer is too small.
    SUREFOOT_WRONG_SIZE = 4,
    /// A handle was destroyed, or belongs to another world.
    SUREFOOT_STALE_HANDLE = 5,
    /// A body was removed.
    SUREFOOT_UNKNOWN_BODY = 6,
    /// The backend lacks what this needs.
    SUREFOOT_UNSUPPORTED = 7,
    /// A callback of yours has failed.
    SUREFOOT_CALLBACK_FAILED = 8,
    /// The character has no room now. The same call can succeed later.
    SUREFOOT_NO_ROOM = 9,
    /// It cannot be done as things are. The message says why.
    SUREFOOT_REFUSED = 10,
    /// Another call is using the world or the character, on another thread or further up the stack.
    SUREFOOT_BUSY = 11,
    /// A fault in Surefoot. Please report it.
    SUREFOOT_INTERNAL_ERROR = 12,
};

/// Why a call has failed, as UTF-8 that ends in a zero. A call that succeeds leaves it alone.
typedef struct SurefootError {
    SurefootStatus status;
    char message[508];
} SurefootError;

/// Only the library reads this, and only the release that wrote it.
typedef struct SurefootConfigData {
    float numbers[511];
} SurefootConfigData;

/// A character's settings, which start as the defaults. Copy them freely. Their keys are at the end of this header.
typedef struct SurefootConfig {
    uint32_t size SUREFOOT_DEFAULT(sizeof(SurefootConfig));
    SurefootConfigData opaque SUREFOOT_DEFAULT({{0}});
} SurefootConfig;
#define SUREFOOT_CONFIG_INIT \
    {sizeof(SurefootConfig), {{0}}}

/// A text format for settings.
typedef uint32_t SurefootFormat;
enum {
    SUREFOOT_FORMAT_TOML = 0,
    SUREFOOT_FORMAT_RON = 1,
    SUREFOOT_FORMAT_JSON = 2,
};

/// A backend's name for a body or for a collider. What the bits mean is the backend's business.
typedef uint64_t SurefootId;
#define SUREFOOT_NO_ID UINT64_MAX

/// A place in the world.
typedef struct SurefootPoint {
    double x, y, z;
} SurefootPoint;

/// A direction, a velocity or an offset.
typedef struct SurefootVec3 {
    float x, y, z;
} SurefootVec3;

/// A rotation, of length 1.
typedef struct SurefootQuat {
    float x, y, z, w;
} SurefootQuat;

typedef struct SurefootOptionalQuat {
    bool is_set;
    SurefootQuat value;
} SurefootOptionalQuat;

/// Where a body is and how it moves.
typedef struct SurefootBodyState {
    uint32_t size SUREFOOT_DEFAULT(sizeof(SurefootBodyState));
    /// Its origin; for a character, the centre of the standing capsule.
    SurefootPoint position SUREFOOT_DEFAULT({0.0, 0.0, 0.0});
    /// In m/s.
    SurefootVec3 velocity SUREFOOT_DEFAULT({0.0F, 0.0F, 0.0F});
    /// Whether the game has taken it out of the simulation. A character then waits for it.
    bool is_disabled SUREFOOT_DEFAULT(false);
    /// Without it, a seat does not turn with its body, nor a held prop with its holder.
    SurefootOptionalQuat rotation SUREFOOT_DEFAULT({false, {0.0F, 0.0F, 0.0F, 1.0F}});
} SurefootBodyState;
#define SUREFOOT_BODY_STATE_INIT \
    {sizeof(SurefootBodyState), {0.0, 0.0, 0.0}, {0.0F, 0.0F, 0.0F}, false, {false, {0.0F, 0.0F, 0.0F, 1.0F}}}

/// Where to look for shapes, and for whom.
typedef struct SurefootSearch {
    uint32_t size SUREFOOT_DEFAULT(sizeof(SurefootSearch));
    /// The least corner of a box.
    SurefootPoint min SUREFOOT_DEFAULT({0.0, 0.0, 0.0});
    /// Its greatest corner.
    SurefootPoint max SUREFOOT_DEFAULT({0.0, 0.0, 0.0});
    /// Leave out this body, and all that it would neither collide with nor set off as a sensor.
    SurefootId caster SUREFOOT_DEFAULT(SUREFOOT_NO_ID);
    /// The length of the coming step if this is the caster's own tick, and otherwise 0.
    float dt SUREFOOT_DEFAULT(0.0F);
} SurefootSearch;
#define SUREFOOT_SEARCH_INIT \
    {sizeof(SurefootSearch), {0.0, 0.0, 0.0}, {0.0, 0.0, 0.0}, SUREFOOT_NO_ID, 0.0F}

/// Takes the pieces of one search. It lasts until the callback that was handed it returns.
typedef struct SurefootPieces SurefootPieces;

/// What moves a body: nothing, the game, forces, or another character's controller.
typedef uint32_t SurefootBodyKind;
enum {
    SUREFOOT_BODY_STATIC = 0,
    SUREFOOT_BODY_KINEMATIC = 1,
    SUREFOOT_BODY_DYNAMIC = 2,
    SUREFOOT_BODY_CHARACTER = 3,
};

/// What a game says that a collider is.
typedef uint32_t SurefootMarkKind;
enum {
    SUREFOOT_MARK_SOLID = 0,
    SUREFOOT_MARK_ONE_WAY = 1,
    SUREFOOT_MARK_WATER = 2,
    SUREFOOT_MARK_LADDER = 3,
    SUREFOOT_MARK_UNWALKABLE = 4,
    SUREFOOT_MARK_CLIMBABLE = 5,
};

/// What a game says about a collider.
typedef struct SurefootMark {
    /// What it is.
    SurefootMarkKind kind SUREFOOT_DEFAULT(SUREFOOT_MARK_SOLID);
    /// How well feet hold on it, from 0 to 1. Ice is about 0.1.
    float grip SUREFOOT_DEFAULT(1.0F);
    /// The velocity of a belt or a current. It is in the collider's own axes when attached, and in the world's in a
    /// hit.
    SurefootVec3 conveyor SUREFOOT_DEFAULT({0.0F, 0.0F, 0.0F});
} SurefootMark;
#define SUREFOOT_MARK_INIT \
    {SUREFOOT_MARK_SOLID, 1.0F, {0.0F, 0.0F, 0.0F}}

/// What was hit, and how it will move in the coming step. The default is scenery.
typedef struct SurefootSurface {
    /// Its body, if it has one.
    SurefootId body SUREFOOT_DEFAULT(SUREFOOT_NO_ID);
    /// What moves it.
    SurefootBodyKind kind SUREFOOT_DEFAULT(SUREFOOT_BODY_STATIC);
    /// In kg, if it is dynamic.
    float mass SUREFOOT_DEFAULT(0.0F);
    /// Its centre of mass.
    SurefootPoint center SUREFOOT_DEFAULT({0.0, 0.0, 0.0});
    /// That of the centre, in m/s.
    SurefootVec3 linear_velocity SUREFOOT_DEFAULT({0.0F, 0.0F, 0.0F});
    /// In rad/s.
    SurefootVec3 angular_velocity SUREFOOT_DEFAULT({0.0F, 0.0F, 0.0F});
    /// The collider's mark.
    SurefootMark mark SUREFOOT_DEFAULT({SUREFOOT_MARK_SOLID, 1.0F, {0.0F, 0.0F, 0.0F}});
    /// The part of its velocity that only takes it to a pose which the game has written. A jump does not keep that.
    SurefootVec3 catch_up SUREFOOT_DEFAULT({0.0F, 0.0F, 0.0F});
} SurefootSurface;
#define SUREFOOT_SURFACE_INIT \
    {SUREFOOT_NO_ID, SUREFOOT_BODY_STATIC, 0.0F, {0.0, 0.0, 0.0}, {0.0F, 0.0F, 0.0F}, {0.0F, 0.0F, 0.0F}, \
    {SUREFOOT_MARK_SOLID, 1.0F, {0.0F, 0.0F, 0.0F}}, {0.0F, 0.0F, 0.0F}}

typedef struct SurefootOptionalFloat {
    bool is_set;
    float value;
} SurefootOptionalFloat;

/// A ray, or a sphere or a capsule whose centre travels along one.
typedef struct SurefootSweep {
    uint32_t size SUREFOOT_DEFAULT(sizeof(SurefootSweep));
    /// Where it starts.
    SurefootPoint origin SUREFOOT_DEFAULT({0.0, 0.0, 0.0});
    /// Of length 1.
    SurefootVec3 direction SUREFOOT_DEFAULT({0.0F, -1.0F, 0.0F});
    /// In metres.
    float length SUREFOOT_DEFAULT(0.0F);
    /// The body that it is cast for. It skips that, sensors, and whatever that body would not collide with.
    SurefootId caster SUREFOOT_DEFAULT(SUREFOOT_NO_ID);
    /// The length of the coming step, if that is known.
    SurefootOptionalFloat dt SUREFOOT_DEFAULT({false, 0.0F});
    /// Whether it passes through what is marked as one-way.
    bool skips_one_way SUREFOOT_DEFAULT(false);
    /// 0 for a ray.
    float radius SUREFOOT_DEFAULT(0.0F);
    /// From the centre to the centre of one end; zero for a sphere.
    SurefootVec3 half_axis SUREFOOT_DEFAULT({0.0F, 0.0F, 0.0F});
} SurefootSweep;
#define SUREFOOT_SWEEP_INIT \
    {sizeof(SurefootSweep), {0.0, 0.0, 0.0}, {0.0F, -1.0F, 0.0F}, 0.0F, SUREFOOT_NO_ID, {false, 0.0F}, false, 0.0F, \
    {0.0F, 0.0F, 0.0F}}

/// The part of a shape that was touched. Give a face or an edge only if the point and the normal are exact.
typedef uint32_t SurefootFeature;
enum {
    SUREFOOT_FEATURE_UNKNOWN = 0,
    SUREFOOT_FEATURE_FACE = 1,
    SUREFOOT_FEATURE_EDGE = 2,
};

/// The first thing that a ray or a sweep meets.
typedef struct SurefootHit {
    uint32_t size SUREFOOT_DEFAULT(sizeof(SurefootHit));
    /// How far the cast went, in metres.
    float distance SUREFOOT_DEFAULT(0.0F);
    /// On the obstacle.
    SurefootPoint point SUREFOOT_DEFAULT({0.0, 0.0, 0.0});
    /// Out of the obstacle, of length 1.
    SurefootVec3 normal SUREFOOT_DEFAULT({0.0F, 0.0F, 0.0F});
    /// The collider, if the backend can tell.
    SurefootId collider SUREFOOT_DEFAULT(SUREFOOT_NO_ID);
    /// The part that a sweep touched.
    SurefootFeature feature SUREFOOT_DEFAULT(SUREFOOT_FEATURE_UNKNOWN);
    /// The obstacle.
    SurefootSurface surface SUREFOOT_DEFAULT({SUREFOOT_NO_ID, SUREFOOT_BODY_STATIC, 0.0F, {0.0, 0.0, 0.0}, {0.0F, 0.0F, 0.0F}, {0.0F, 0.0F, 0.0F}, {SUREFOOT_MARK_SOLID, 1.0F, {0.0F, 0.0F, 0.0F}}, {0.0F, 0.0F, 0.0F}});
} SurefootHit;
#define SUREFOOT_HIT_INIT \
    {sizeof(SurefootHit), 0.0F, {0.0, 0.0, 0.0}, {0.0F, 0.0F, 0.0F}, SUREFOOT_NO_ID, SUREFOOT_FEATURE_UNKNOWN, \
    {SUREFOOT_NO_ID, SUREFOOT_BODY_STATIC, 0.0F, {0.0, 0.0, 0.0}, {0.0F, 0.0F, 0.0F}, {0.0F, 0.0F, 0.0F}, \
    {SUREFOOT_MARK_SOLID, 1.0F, {0.0F, 0.0F, 0.0F}}, {0.0F, 0.0F, 0.0F}}}

/// A capsule at rest, and how far around it to look. It skips what a sweep skips.
typedef struct SurefootContactQuery {
    uint32_t size SUREFOOT_DEFAULT(sizeof(SurefootContactQuery));
    /// The capsule's centre.
    SurefootPoint center SUREFOOT_DEFAULT({0.0, 0.0, 0.0});
    /// Its radius.
    float radius SUREFOOT_DEFAULT(0.0F);
    /// From its centre to the centre of one end.
    SurefootVec3 half_axis SUREFOOT_DEFAULT({0.0F, 0.0F, 0.0F});
    /// The widest gap that is of interest, in metres.
    float margin SUREFOOT_DEFAULT(0.0F);
    /// As in a sweep.
    SurefootId caster SUREFOOT_DEFAULT(SUREFOOT_NO_ID);
    /// As in a sweep.
    SurefootOptionalFloat dt SUREFOOT_DEFAULT({false, 0.0F});
    /// As in a sweep.
    bool skips_one_way SUREFOOT_DEFAULT(false);
} SurefootContactQuery;
#define SUREFOOT_CONTACT_QUERY_INIT \
    {sizeof(SurefootContactQuery), {0.0, 0.0, 0.0}, 0.0F, {0.0F, 0.0F, 0.0F}, 0.0F, SUREFOOT_NO_ID, {false, 0.0F}, \
    false}

/// Takes the contacts of one query. It lasts until the callback that was handed it returns.
typedef struct SurefootContacts SurefootContacts;

/// What the solver did to a character's body in the latest step.
typedef struct SurefootStepReport {
    uint32_t size SUREFOOT_DEFAULT(sizeof(SurefootStepReport));
    /// The sum of its contacts' impulses, over its mass.
    SurefootVec3 contact_delta_v SUREFOOT_DEFAULT({0.0F, 0.0F, 0.0F});
    /// Whether a joint holds it.
    bool has_joint SUREFOOT_DEFAULT(false);
    /// The speed that the engine cuts every body down to, if it does.
    SurefootOptionalFloat speed_limit SUREFOOT_DEFAULT({false, 0.0F});
    /// Whether the game has given it a solid collider besides its capsule.
    bool has_extra_collider SUREFOOT_DEFAULT(false);
} SurefootStepReport;
#define SUREFOOT_STEP_REPORT_INIT \
    {sizeof(SurefootStepReport), {0.0F, 0.0F, 0.0F}, false, {false, 0.0F}, false}

/// A character's weight on the dynamic body under it.
typedef struct SurefootLoad {
    uint32_t size SUREFOOT_DEFAULT(sizeof(SurefootLoad));
    /// The body that bears it.
    SurefootId body SUREFOOT_DEFAULT(0);
    /// In newtons.
    SurefootVec3 force SUREFOOT_DEFAULT({0.0F, 0.0F, 0.0F});
    /// Where it acts.
    SurefootPoint point SUREFOOT_DEFAULT({0.0, 0.0, 0.0});
} SurefootLoad;
#define SUREFOOT_LOAD_INIT \
    {sizeof(SurefootLoad), 0, {0.0F, 0.0F, 0.0F}, {0.0, 0.0, 0.0}}

/// The body of a character: a dynamic capsule with no rotation, friction, bounce, damping, sleep or gravity.
typedef struct SurefootCapsuleBody {
    uint32_t size SUREFOOT_DEFAULT(sizeof(SurefootCapsuleBody));
    /// The body's origin.
    SurefootPoint position SUREFOOT_DEFAULT({0.0, 0.0, 0.0});
    /// The collider's axis, of length 1.
    SurefootVec3 up SUREFOOT_DEFAULT({0.0F, 1.0F, 0.0F});
    /// The collider's radius.
    float radius SUREFOOT_DEFAULT(0.4F);
    /// The length of its straight part, which can be 0.
    float cylinder_height SUREFOOT_DEFAULT(1.2F);
    /// How far its centre lies above the origin.
    float offset SUREFOOT_DEFAULT(0.0F);
    /// How far its bottom is above the feet.
    float clearance SUREFOOT_DEFAULT(0.0F);
    /// In kg.
    float mass SUREFOOT_DEFAULT(70.0F);
    /// Whether the solver must let it through what is marked as one-way.
    bool passes_one_way SUREFOOT_DEFAULT(false);
} SurefootCapsuleBody;
#define SUREFOOT_CAPSULE_BODY_INIT \
    {sizeof(SurefootCapsuleBody), {0.0, 0.0, 0.0}, {0.0F, 1.0F, 0.0F}, 0.4F, 1.2F, 0.0F, 0.0F, 70.0F, false}

/// A physics engine. It needs `body_state`, `set_linear_velocity`, and either `cast_ray` or `gather` and `surface`.
/// Each other function may be null or return SUREFOOT_UNSUPPORTED, and docs/custom-backend.md says what that costs.
/// A function returns SUREFOOT_UNKNOWN_BODY for a body or a caster that was removed. Those up to `gravity` run on
/// every thread that plans.
typedef struct SurefootBackend {
    uint32_t size SUREFOOT_DEFAULT(sizeof(SurefootBackend));
    /// The first argument of each function.
    void *user SUREFOOT_DEFAULT(0);
    /// Whether the engine keeps places as doubles. Each character is then worked out about an origin near itself.
    bool has_double_precision SUREFOOT_DEFAULT(false);
    /// From how far a step holds a body off scenery, in metres. A replay does the same.
    float contact_range SUREFOOT_DEFAULT(0.02F);
    /// Where a body is now, with what was written since the last step.
    SurefootStatus (*body_state)(void *user, SurefootId body, SurefootBodyState *state) SUREFOOT_DEFAULT(0);
    /// The way in by shapes: calls `surefoot_pieces_add` with each piece that may lie in the box, new ones too, and
    /// in an order that does not depend on the box. The library then makes every cast itself.
    SurefootStatus (*gather)(void *user, const SurefootSearch *search, SurefootPieces *pieces) SUREFOOT_DEFAULT(0);
    /// What a collider of those is at `point`, and how it will move in the coming step of `dt`, which is 0 if it is
    /// not known.
    SurefootStatus (*surface)(void *user, SurefootId collider, SurefootPoint point, float dt, SurefootSurface *surface) SUREFOOT_DEFAULT(0);
    /// The way in by casts: the nearest thing along a ray, or SUREFOOT_NOTHING.
    SurefootStatus (*cast_ray)(void *user, const SurefootSweep *ray, SurefootHit *hit) SUREFOOT_DEFAULT(0);
    /// Likewise for a sphere or a capsule. An overlap at the start is a hit only if the move leads deeper.
    SurefootStatus (*cast_shape)(void *user, const SurefootSweep *sweep, SurefootHit *hit) SUREFOOT_DEFAULT(0);
    /// Likewise for the nearest collider with this mark, sensors too. A ray that starts in one hits it at 0.
    SurefootStatus (*cast_marked)(void *user, const SurefootSweep *ray, SurefootMarkKind kind, SurefootHit *hit) SUREFOOT_DEFAULT(0);
    /// Calls `surefoot_contacts_add` with the nearest place of each solid, convex piece within the margin.
    SurefootStatus (*find_contacts)(void *user, const SurefootContactQuery *query, SurefootContacts *contacts) SUREFOOT_DEFAULT(0);
    /// Likewise for bodies that move, and for sensors that have no mark.
    SurefootStatus (*find_overlaps)(void *user, const SurefootContactQuery *query, SurefootContacts *contacts) SUREFOOT_DEFAULT(0);
    /// What the solver did to a character's body in the latest step.
    SurefootStatus (*step_report)(void *user, SurefootId body, SurefootStepReport *report) SUREFOOT_DEFAULT(0);
    /// The world's, in m/s^2.
    SurefootStatus (*gravity)(void *user, SurefootVec3 *gravity) SUREFOOT_DEFAULT(0);
    /// Unless it meets something, the next step has to move a character's body by exactly this velocity.
    SurefootStatus (*set_linear_velocity)(void *user, SurefootId body, SurefootVec3 velocity) SUREFOOT_DEFAULT(0);
    /// For a prop that a character holds.
    SurefootStatus (*set_angular_velocity)(void *user, SurefootId body, SurefootVec3 spin) SUREFOOT_DEFAULT(0);
    /// Replaces the force that a character puts on a body in the next step. A null `load` takes it off.
    SurefootStatus (*set_load)(void *user, SurefootId character, const SurefootLoad *load) SUREFOOT_DEFAULT(0);
    /// Makes a body what `spawn_capsule` would have made. Its id, its velocity and its layers stay. It returns
    /// SUREFOOT_REFUSED for a body that cannot be dynamic.
    SurefootStatus (*set_capsule)(void *user, SurefootId body, const SurefootCapsuleBody *capsule) SUREFOOT_DEFAULT(0);
    /// Puts a body's origin here, without travelling there.
    SurefootStatus (*set_position)(void *user, SurefootId body, SurefootPoint position) SUREFOOT_DEFAULT(0);
    /// Makes a character's body an ordinary one, which falls and tumbles, until the next `set_capsule`.
    SurefootStatus (*release_capsule)(void *user, SurefootId body) SUREFOOT_DEFAULT(0);
    /// Whether such a body passes through one-way platforms.
    SurefootStatus (*set_passes_one_way)(void *user, SurefootId body, bool passes) SUREFOOT_DEFAULT(0);
    /// Turns such a body by the least that stands its capsule along `up`.
    SurefootStatus (*set_upright)(void *user, SurefootId body, SurefootVec3 up) SUREFOOT_DEFAULT(0);
    /// Whether the solver and a character's casts skip another body, or one collider.
    SurefootStatus (*set_ignored)(void *user, SurefootId character, SurefootId other, bool is_collider, bool is_ignored) SUREFOOT_DEFAULT(0);
    /// A body that is not solid passes through everything, and no cast sees it.
    SurefootStatus (*set_solid)(void *user, SurefootId body, bool is_solid) SUREFOOT_DEFAULT(0);
    /// Tells whether a character's coming move is clear of walls and steps. It is only a chance to save work.
    void (*note_move)(void *user, SurefootId body, bool is_clear) SUREFOOT_DEFAULT(0);
    /// Adds a character's body, at rest. Casts see it at once. It returns SUREFOOT_REFUSED if the engine is full.
    SurefootStatus (*spawn_capsule)(void *user, const SurefootCapsuleBody *capsule, SurefootId *body) SUREFOOT_DEFAULT(0);
    /// Removes a body, and its load.
    SurefootStatus (*despawn)(void *user, SurefootId body) SUREFOOT_DEFAULT(0);
    /// Takes one step of exactly `dt` seconds. Only `surefoot_world_step` and the conformance kit call it.
    SurefootStatus (*step)(void *user, float dt) SUREFOOT_DEFAULT(0);
} SurefootBackend;
#define SUREFOOT_BACKEND_INIT \
    {sizeof(SurefootBackend), 0, false, 0.02F, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, \
    0}

/// A physics world as Surefoot sees it, and all the characters in it.
typedef struct SurefootWorld SurefootWorld;

/// Each names the fields of a `SurefootShape` that it uses. All are about their origin, and those with an axis
/// stand along Y.
typedef uint32_t SurefootShapeKind;
enum {
    /// `half_extents`.
    SUREFOOT_SHAPE_BOX = 0,
    /// `radius`.
    SUREFOOT_SHAPE_BALL = 1,
    /// `radius`, and the `half_height` of its straight part.
    SUREFOOT_SHAPE_CAPSULE = 2,
    /// `radius` and `half_height`.
    SUREFOOT_SHAPE_CYLINDER = 3,
    /// The convex hull of the `points`.
    SUREFOOT_SHAPE_HULL = 4,
    /// Triangles: `points`, `indices` and `is_one_sided`. With no indices, each three points are one.
    SUREFOOT_SHAPE_MESH = 5,
    /// `heights`, `columns` and `rows`, reaching `half_extents` along X and Z. Not for a backend's pieces.
    SUREFOOT_SHAPE_HEIGHTFIELD = 6,
    /// `cells`, each of `half_extents`. The cell 0, 0, 0 has its least corner at the origin. Not for a backend's
    /// pieces.
    SUREFOOT_SHAPE_VOXELS = 7,
    /// All that is behind the plane with this `normal`. Only for a backend's pieces.
    SUREFOOT_SHAPE_HALF_SPACE = 8,
    /// Any convex shape, by its `support`. Only for a backend's pieces.
    SUREFOOT_SHAPE_CONVEX = 9,
};

/// The furthest point of a convex shape along a direction. It is handed the shape's `user` and `half_extents`.
typedef SurefootVec3 (*SurefootSupport)(void *user, SurefootVec3 half_extents, SurefootVec3 direction);

/// A shape in its own axes. Its arrays are copied by the call that it is given to.
typedef struct SurefootShape {
    /// Which of the other fields count.
    SurefootShapeKind kind SUREFOOT_DEFAULT(SUREFOOT_SHAPE_BOX);
    SurefootVec3 half_extents SUREFOOT_DEFAULT({0.0F, 0.0F, 0.0F});
    float radius SUREFOOT_DEFAULT(0.0F);
    float half_height SUREFOOT_DEFAULT(0.0F);
    /// How much it is grown on every side, whatever its kind.
    float margin SUREFOOT_DEFAULT(0.0F);
    SurefootVec3 normal SUREFOOT_DEFAULT({0.0F, 1.0F, 0.0F});
    const SurefootVec3 *points SUREFOOT_DEFAULT(0);
    size_t point_count SUREFOOT_DEFAULT(0);
    /// Three for each triangle, counter-clockwise from outside.
    const uint32_t *indices SUREFOOT_DEFAULT(0);
    size_t index_count SUREFOOT_DEFAULT(0);
    /// Whether everything passes through its triangles from behind.
    bool is_one_sided SUREFOOT_DEFAULT(false);
    /// One row for each step along Z, with a height for each step along X. A NaN makes a hole.
    const float *heights SUREFOOT_DEFAULT(0);
    uint32_t columns SUREFOOT_DEFAULT(0);
    uint32_t rows SUREFOOT_DEFAULT(0);
    /// The x, y and z of each cell that is filled.
    const int32_t *cells SUREFOOT_DEFAULT(0);
    size_t cell_count SUREFOOT_DEFAULT(0);
    SurefootSupport support SUREFOOT_DEFAULT(0);
    void *user SUREFOOT_DEFAULT(0);
} SurefootShape;
#define SUREFOOT_SHAPE_INIT \
    {SUREFOOT_SHAPE_BOX, {0.0F, 0.0F, 0.0F}, 0.0F, 0.0F, 0.0F, {0.0F, 1.0F, 0.0F}, 0, 0, 0, 0, false, 0, 0, 0, 0, 0, \
    0, 0}

/// One part of a collider.
typedef struct SurefootPart {
    uint32_t size SUREFOOT_DEFAULT(sizeof(SurefootPart));
    /// Its place in the collider.
    SurefootVec3 offset SUREFOOT_DEFAULT({0.0F, 0.0F, 0.0F});
    SurefootQuat rotation SUREFOOT_DEFAULT({0.0F, 0.0F, 0.0F, 1.0F});
    SurefootShape shape SUREFOOT_DEFAULT({SUREFOOT_SHAPE_BOX, {0.0F, 0.0F, 0.0F}, 0.0F, 0.0F, 0.0F, {0.0F, 1.0F, 0.0F}, 0, 0, 0, 0, false, 0, 0, 0, 0, 0, 0, 0});
} SurefootPart;
#define SUREFOOT_PART_INIT \
    {sizeof(SurefootPart), {0.0F, 0.0F, 0.0F}, {0.0F, 0.0F, 0.0F, 1.0F}, {SUREFOOT_SHAPE_BOX, {0.0F, 0.0F, 0.0F}, \
    0.0F, 0.0F, 0.0F, {0.0F, 1.0F, 0.0F}, 0, 0, 0, 0, false, 0, 0, 0, 0, 0, 0, 0}}

/// A piece of a level.
typedef struct SurefootCollider {
    uint32_t size SUREFOOT_DEFAULT(sizeof(SurefootCollider));
    SurefootPoint position SUREFOOT_DEFAULT({0.0, 0.0, 0.0});
    SurefootQuat rotation SUREFOOT_DEFAULT({0.0F, 0.0F, 0.0F, 1.0F});
    SurefootMark mark SUREFOOT_DEFAULT({SUREFOOT_MARK_SOLID, 1.0F, {0.0F, 0.0F, 0.0F}});
    /// Whether it stops nothing, and tells of the characters in it.
    bool is_trigger SUREFOOT_DEFAULT(false);
    /// The layers that it is on.
    uint32_t member SUREFOOT_DEFAULT(4294967295);
    /// The layers that it meets.
    uint32_t mask SUREFOOT_DEFAULT(4294967295);
    /// Shapes that move as one, in place of `shape`.
    const SurefootPart *parts SUREFOOT_DEFAULT(0);
    size_t part_count SUREFOOT_DEFAULT(0);
    SurefootShape shape SUREFOOT_DEFAULT({SUREFOOT_SHAPE_BOX, {0.0F, 0.0F, 0.0F}, 0.0F, 0.0F, 0.0F, {0.0F, 1.0F, 0.0F}, 0, 0, 0, 0, false, 0, 0, 0, 0, 0, 0, 0});
} SurefootCollider;
#define SUREFOOT_COLLIDER_INIT \
    {sizeof(SurefootCollider), {0.0, 0.0, 0.0}, {0.0F, 0.0F, 0.0F, 1.0F}, {SUREFOOT_MARK_SOLID, 1.0F, {0.0F, 0.0F, \
    0.0F}}, false, 4294967295, 4294967295, 0, 0, {SUREFOOT_SHAPE_BOX, {0.0F, 0.0F, 0.0F}, 0.0F, 0.0F, 0.0F, {0.0F, \
    1.0F, 0.0F}, 0, 0, 0, 0, false, 0, 0, 0, 0, 0, 0, 0}}

/// A character has entered or left a trigger of the built-in world.
typedef struct SurefootTriggerEvent {
    uint32_t size SUREFOOT_DEFAULT(sizeof(SurefootTriggerEvent));
    /// It can have been removed, which is one way to leave it.
    SurefootId trigger SUREFOOT_DEFAULT(SUREFOOT_NO_ID);
    /// The character's body.
    SurefootId character SUREFOOT_DEFAULT(SUREFOOT_NO_ID);
    bool has_entered SUREFOOT_DEFAULT(false);
} SurefootTriggerEvent;
#define SUREFOOT_TRIGGER_EVENT_INIT \
    {sizeof(SurefootTriggerEvent), SUREFOOT_NO_ID, SUREFOOT_NO_ID, false}

/// A character in a world. A handle that was destroyed, or is 0, is refused.
typedef struct SurefootCharacter {
    uint64_t handle;
} SurefootCharacter;

typedef struct SurefootOptionalVec3 {
    bool is_set;
    SurefootVec3 value;
} SurefootOptionalVec3;

typedef struct SurefootOptionalPoint {
    bool is_set;
    SurefootPoint value;
} SurefootOptionalPoint;

/// How an animation moves a character in one tick.
typedef struct SurefootRootMotion {
    /// In metres and world axes.
    SurefootVec3 displacement SUREFOOT_DEFAULT({0.0F, 0.0F, 0.0F});
    /// In radians, counter-clockwise from above.
    float turn SUREFOOT_DEFAULT(0.0F);
    /// Whether it is added to walking, and does not replace that.
    bool is_additive SUREFOOT_DEFAULT(false);
    /// Only then does the displacement's vertical part count.
    bool ignores_gravity SUREFOOT_DEFAULT(false);
} SurefootRootMotion;
#define SUREFOOT_ROOT_MOTION_INIT \
    {{0.0F, 0.0F, 0.0F}, 0.0F, false, false}

typedef struct SurefootOptionalRootMotion {
    bool is_set;
    SurefootRootMotion value;
} SurefootOptionalRootMotion;

/// The water where a character is, for waves and rivers.
typedef struct SurefootWater {
    /// A point on its surface. Only its height counts.
    SurefootPoint surface SUREFOOT_DEFAULT({0.0, 0.0, 0.0});
    /// Its current in m/s.
    SurefootVec3 flow SUREFOOT_DEFAULT({0.0F, 0.0F, 0.0F});
} SurefootWater;
#define SUREFOOT_WATER_INIT \
    {{0.0, 0.0, 0.0}, {0.0F, 0.0F, 0.0F}}

typedef struct SurefootOptionalWater {
    bool is_set;
    SurefootWater value;
} SurefootOptionalWater;

/// What a character is asked to do in one tick. Buttons are as they are held.
typedef struct SurefootInput {
    uint32_t size SUREFOOT_DEFAULT(sizeof(SurefootInput));
    /// In world axes. Length 1 is full speed.
    SurefootVec3 movement SUREFOOT_DEFAULT({0.0F, 0.0F, 0.0F});
    /// The jump button.
    bool jump SUREFOOT_DEFAULT(false);
    /// The sprint button.
    bool sprint SUREFOOT_DEFAULT(false);
    /// The dash button.
    bool dash SUREFOOT_DEFAULT(false);
    /// The crouch button. In water it dives.
    bool crouch SUREFOOT_DEFAULT(false);
    /// The button that drops through a one-way platform.
    bool drop_down SUREFOOT_DEFAULT(false);
    /// Whether it lies down.
    bool prone SUREFOOT_DEFAULT(false);
    /// Whether it takes hold of walls.
    bool climb SUREFOOT_DEFAULT(false);
    /// Whether it flies.
    bool fly SUREFOOT_DEFAULT(false);
    /// Whether it flies through everything.
    bool noclip SUREFOOT_DEFAULT(false);
    /// Up (1) or down (-1), in water, in flight, on a ladder and at a ledge.
    float vertical SUREFOOT_DEFAULT(0.0F);
    /// In place of the setting.
    SurefootOptionalVec3 up SUREFOOT_DEFAULT({false, {0.0F, 0.0F, 0.0F}});
    /// In place of the world's.
    SurefootOptionalVec3 gravity SUREFOOT_DEFAULT({false, {0.0F, 0.0F, 0.0F}});
    /// The direction to face, in place of that of the movement.
    SurefootOptionalVec3 look SUREFOOT_DEFAULT({false, {0.0F, 0.0F, 0.0F}});
    /// A place to walk straight to and stop at, in place of the movement.
    SurefootOptionalPoint destination SUREFOOT_DEFAULT({false, {0.0, 0.0, 0.0}});
    /// What an animation does in this tick.
    SurefootOptionalRootMotion root_motion SUREFOOT_DEFAULT({false, {{0.0F, 0.0F, 0.0F}, 0.0F, false, false}});
    /// In place of marked water.
    SurefootOptionalWater water SUREFOOT_DEFAULT({false, {{0.0, 0.0, 0.0}, {0.0F, 0.0F, 0.0F}}});
} SurefootInput;
#define SUREFOOT_INPUT_INIT \
    {sizeof(SurefootInput), {0.0F, 0.0F, 0.0F}, false, false, false, false, false, false, false, false, false, 0.0F, \
    {false, {0.0F, 0.0F, 0.0F}}, {false, {0.0F, 0.0F, 0.0F}}, {false, {0.0F, 0.0F, 0.0F}}, {false, {0.0, 0.0, 0.0}}, \
    {false, {{0.0F, 0.0F, 0.0F}, 0.0F, false, false}}, {false, {{0.0, 0.0, 0.0}, {0.0F, 0.0F, 0.0F}}}}

/// Whether it stands, rises in a jump, or falls.
typedef uint32_t SurefootJumpState;
enum {
    SUREFOOT_JUMP_STATE_GROUNDED = 0,
    SUREFOOT_JUMP_STATE_JUMPING = 1,
    SUREFOOT_JUMP_STATE_FALLING = 2,
};

/// What a character is doing.
typedef uint32_t SurefootMode;
enum {
    SUREFOOT_MODE_GROUND = 0,
    SUREFOOT_MODE_AIR = 1,
    SUREFOOT_MODE_DASH = 2,
    SUREFOOT_MODE_WALL_SLIDE = 3,
    SUREFOOT_MODE_MANTLE = 4,
    SUREFOOT_MODE_LADDER = 5,
    SUREFOOT_MODE_SWIM = 6,
    SUREFOOT_MODE_CUSTOM = 7,
    SUREFOOT_MODE_ROOT_MOTION = 8,
    SUREFOOT_MODE_MOVE_TO = 9,
    SUREFOOT_MODE_FLY = 10,
    SUREFOOT_MODE_NOCLIP = 11,
    SUREFOOT_MODE_SLIDE = 12,
    SUREFOOT_MODE_HANG = 13,
    SUREFOOT_MODE_WALL_RUN = 14,
    SUREFOOT_MODE_PRONE = 15,
    SUREFOOT_MODE_RIDE = 16,
    SUREFOOT_MODE_CLIMB = 17,
    SUREFOOT_MODE_SLOPE_SLIDE = 18,
};

/// Why a move stops being active.
typedef uint32_t SurefootMoveExit;
enum {
    SUREFOOT_MOVE_EXIT_FINISHED = 0,
    SUREFOOT_MOVE_EXIT_REPLACED = 1,
    SUREFOOT_MOVE_EXIT_JUMPED = 2,
    SUREFOOT_MOVE_EXIT_KNOCKED_BACK = 3,
    SUREFOOT_MOVE_EXIT_LAUNCHED = 4,
    SUREFOOT_MOVE_EXIT_TELEPORTED = 5,
};

typedef struct SurefootOptionalMoveExit {
    bool is_set;
    SurefootMoveExit value;
} SurefootOptionalMoveExit;

/// What lies within the margin of a character's feet.
typedef struct SurefootGround {
    /// Whether it is too steep to stand on.
    bool is_too_steep SUREFOOT_DEFAULT(false);
    /// The point of contact.
    SurefootPoint point SUREFOOT_DEFAULT({0.0, 0.0, 0.0});
    /// That of the surface, also at its edge.
    SurefootVec3 normal SUREFOOT_DEFAULT({0.0F, 0.0F, 0.0F});
    /// How far the character can sink before it touches.
    float distance SUREFOOT_DEFAULT(0.0F);
    /// The body underfoot.
    SurefootId body SUREFOOT_DEFAULT(SUREFOOT_NO_ID);
    /// The collider underfoot.
    SurefootId collider SUREFOOT_DEFAULT(SUREFOOT_NO_ID);
    /// That of the surface there.
    SurefootVec3 velocity SUREFOOT_DEFAULT({0.0F, 0.0F, 0.0F});
} SurefootGround;
#define SUREFOOT_GROUND_INIT \
    {false, {0.0, 0.0, 0.0}, {0.0F, 0.0F, 0.0F}, 0.0F, SUREFOOT_NO_ID, SUREFOOT_NO_ID, {0.0F, 0.0F, 0.0F}}

typedef struct SurefootOptionalGround {
    bool is_set;
    SurefootGround value;
} SurefootOptionalGround;

/// A character at the start of a tick, as a move of your own sees it.
typedef struct SurefootSituation {
    uint32_t size SUREFOOT_DEFAULT(sizeof(SurefootSituation));
    /// The input's movement as the game gave it, with its vertical part.
    SurefootVec3 raw_movement SUREFOOT_DEFAULT({0.0F, 0.0F, 0.0F});
    /// Of length 1.
    SurefootVec3 up SUREFOOT_DEFAULT({0.0F, 0.0F, 0.0F});
    /// That which acts on it.
    SurefootVec3 gravity SUREFOOT_DEFAULT({0.0F, 0.0F, 0.0F});
    /// The bottom of its capsule.
    SurefootPoint feet SUREFOOT_DEFAULT({0.0, 0.0, 0.0});
    /// The horizontal direction that it faces.
    SurefootVec3 facing SUREFOOT_DEFAULT({0.0F, 0.0F, 0.0F});
    /// Its whole velocity, without what obstacles have taken.
    SurefootVec3 velocity SUREFOOT_DEFAULT({0.0F, 0.0F, 0.0F});
    /// That at which it moved in the last tick.
    SurefootVec3 last_velocity SUREFOOT_DEFAULT({0.0F, 0.0F, 0.0F});
    /// The part of its momentum that it has from what it stands on or holds on to, or last did.
    SurefootVec3 ride SUREFOOT_DEFAULT({0.0F, 0.0F, 0.0F});
    /// That of its capsule.
    float radius SUREFOOT_DEFAULT(0.0F);
    /// Less in a crouch.
    float height SUREFOOT_DEFAULT(0.0F);
    /// At full input, with sprinting and other modifiers in it.
    float speed SUREFOOT_DEFAULT(0.0F);
    /// The seconds since it last stood or held on.
    float air_time SUREFOOT_DEFAULT(0.0F);
    /// The length of the tick.
    float dt SUREFOOT_DEFAULT(0.0F);
    /// Whether it crouches.
    bool is_crouching SUREFOOT_DEFAULT(false);
    /// False for a moment after it has pushed off, or has been knocked back or launched.
    bool can_grab SUREFOOT_DEFAULT(false);
    /// Whether it stands, rises in a jump, or falls.
    SurefootJumpState jump_state SUREFOOT_DEFAULT(SUREFOOT_JUMP_STATE_FALLING);
    /// What it did in the last tick.
    SurefootMode mode SUREFOOT_DEFAULT(SUREFOOT_MODE_AIR);
    /// The knockback, launch or teleport since the last tick.
    SurefootOptionalMoveExit interruption SUREFOOT_DEFAULT({false, SUREFOOT_MOVE_EXIT_FINISHED});
    /// What is under its feet.
    SurefootOptionalGround ground SUREFOOT_DEFAULT({false, {false, {0.0, 0.0, 0.0}, {0.0F, 0.0F, 0.0F}, 0.0F, SUREFOOT_NO_ID, SUREFOOT_NO_ID, {0.0F, 0.0F, 0.0F}}});
} SurefootSituation;
#define SUREFOOT_SITUATION_INIT \
    {sizeof(SurefootSituation), {0.0F, 0.0F, 0.0F}, {0.0F, 0.0F, 0.0F}, {0.0F, 0.0F, 0.0F}, {0.0, 0.0, 0.0}, {0.0F, \
    0.0F, 0.0F}, {0.0F, 0.0F, 0.0F}, {0.0F, 0.0F, 0.0F}, {0.0F, 0.0F, 0.0F}, 0.0F, 0.0F, 0.0F, 0.0F, 0.0F, false, \
    false, SUREFOOT_JUMP_STATE_FALLING, SUREFOOT_MODE_AIR, {false, SUREFOOT_MOVE_EXIT_FINISHED}, {false, {false, \
    {0.0, 0.0, 0.0}, {0.0F, 0.0F, 0.0F}, 0.0F, SUREFOOT_NO_ID, SUREFOOT_NO_ID, {0.0F, 0.0F, 0.0F}}}}

/// What a character means to do in this tick. It arrives as what would happen without the move.
typedef struct SurefootIntent {
    uint32_t size SUREFOOT_DEFAULT(sizeof(SurefootIntent));
    /// Its own velocity. An upward part lifts it off the ground.
    SurefootVec3 velocity SUREFOOT_DEFAULT({0.0F, 0.0F, 0.0F});
    /// What a platform, a launch or an impulse gave it, which input does not erase.
    SurefootVec3 momentum SUREFOOT_DEFAULT({0.0F, 0.0F, 0.0F});
    /// A further move in this tick alone, in metres.
    SurefootVec3 displacement SUREFOOT_DEFAULT({0.0F, 0.0F, 0.0F});
    /// How much of gravity acts.
    float gravity_scale SUREFOOT_DEFAULT(1.0F);
    /// In m/s.
    float fastest_fall SUREFOOT_DEFAULT(3.4028235e38F);
    /// A further turn of its facing, in radians.
    float turn SUREFOOT_DEFAULT(0.0F);
    /// Whether something holds it up, as a ladder does.
    bool holds_on SUREFOOT_DEFAULT(false);
    /// Whether it follows its ground down slopes and over steps.
    bool keeps_to_ground SUREFOOT_DEFAULT(true);
    /// Whether walls and bodies stop it.
    bool collides SUREFOOT_DEFAULT(true);
    /// Whether the velocity is that of a thrown body, and not a wish.
    bool is_inertial SUREFOOT_DEFAULT(false);
    /// The direction to turn to.
    SurefootOptionalVec3 facing SUREFOOT_DEFAULT({false, {0.0F, 0.0F, 0.0F}});
} SurefootIntent;
#define SUREFOOT_INTENT_INIT \
    {sizeof(SurefootIntent), {0.0F, 0.0F, 0.0F}, {0.0F, 0.0F, 0.0F}, {0.0F, 0.0F, 0.0F}, 1.0F, 3.4028235e38F, 0.0F, \
    false, true, true, false, {false, {0.0F, 0.0F, 0.0F}}}

/// The tick in which the function of a move runs.
typedef struct SurefootTick SurefootTick;

/// What the function of a move is handed. It lasts until that returns.
typedef struct SurefootMoveCall {
    uint32_t size SUREFOOT_DEFAULT(sizeof(SurefootMoveCall));
    /// What the move remembers: `state_size` bytes, which start as zeros. If the tick fails, a change is undone.
    void *state SUREFOOT_DEFAULT(0);
    /// What `surefoot_character_set_move_input` has last given the move, or zeros.
    const void *input SUREFOOT_DEFAULT(0);
    /// Whether it is the active move.
    bool is_active SUREFOOT_DEFAULT(false);
    /// The character's input, with a movement that is horizontal. It is null where `now` is.
    const SurefootInput *character_input SUREFOOT_DEFAULT(0);
    /// The character. It is null in `moved` and `on_event`.
    const SurefootSituation *now SUREFOOT_DEFAULT(0);
    /// For `drive`, `adjust` and `exit` to change. It is null elsewhere.
    SurefootIntent *intent SUREFOOT_DEFAULT(0);
    /// For the functions that start with `surefoot_move_`.
    const SurefootTick *tick SUREFOOT_DEFAULT(0);
} SurefootMoveCall;
#define SUREFOOT_MOVE_CALL_INIT \
    {sizeof(SurefootMoveCall), 0, 0, false, 0, 0, 0, 0}

/// Something to jump off in the air.
typedef struct SurefootFoothold {
    /// The horizontal velocity with which a jump leaves it.
    SurefootVec3 push SUREFOOT_DEFAULT({0.0F, 0.0F, 0.0F});
    /// Its own velocity.
    SurefootVec3 velocity SUREFOOT_DEFAULT({0.0F, 0.0F, 0.0F});
} SurefootFoothold;
#define SUREFOOT_FOOTHOLD_INIT \
    {{0.0F, 0.0F, 0.0F}, {0.0F, 0.0F, 0.0F}}

typedef struct SurefootOptionalFoothold {
    bool is_set;
    SurefootFoothold value;
} SurefootOptionalFoothold;

/// What moves change about a character for one tick, active or not.
typedef struct SurefootModifiers {
    uint32_t size SUREFOOT_DEFAULT(sizeof(SurefootModifiers));
    /// The factor on its speed. Multiply it.
    float speed SUREFOOT_DEFAULT(1.0F);
    /// Whether it can jump.
    bool can_jump SUREFOOT_DEFAULT(true);
    /// Whether a change of height in the air moves the feet, and not the head.
    bool tucks_feet SUREFOOT_DEFAULT(false);
    /// Whether it stretches out along its facing. It needs the setting `prone`.
    bool lies_down SUREFOOT_DEFAULT(false);
    /// The total height to crouch to.
    SurefootOptionalFloat height SUREFOOT_DEFAULT({false, 0.0F});
    /// The deepest drop that it walks down.
    SurefootOptionalFloat max_drop SUREFOOT_DEFAULT({false, 0.0F});
    /// In place of the input's.
    SurefootOptionalVec3 movement SUREFOOT_DEFAULT({false, {0.0F, 0.0F, 0.0F}});
    /// Something to jump off in the air.
    SurefootOptionalFoothold foothold SUREFOOT_DEFAULT({false, {{0.0F, 0.0F, 0.0F}, {0.0F, 0.0F, 0.0F}}});
} SurefootModifiers;
#define SUREFOOT_MODIFIERS_INIT \
    {sizeof(SurefootModifiers), 1.0F, true, false, false, {false, 0.0F}, {false, 0.0F}, {false, {0.0F, 0.0F, 0.0F}}, \
    {false, {{0.0F, 0.0F, 0.0F}, {0.0F, 0.0F, 0.0F}}}}

/// What the jump button does during a move.
typedef uint32_t SurefootOnJump;
enum {
    /// It jumps if it could without the move, and that ends the move.
    SUREFOOT_ON_JUMP_ENDS = 0,
    /// It jumps if it could without the move, and the move goes on.
    SUREFOOT_ON_JUMP_CONTINUES = 1,
    /// A press waits in the jump buffer.
    SUREFOOT_ON_JUMP_WAITS = 2,
    /// The move has its own use for the button.
    SUREFOOT_ON_JUMP_TAKEN = 3,
    /// Any new press jumps, with the horizontal velocity `push`, and ends the move.
    SUREFOOT_ON_JUMP_PUSHES_OFF = 4,
};

/// What has happened to a character.
typedef uint32_t SurefootEventKind;
enum {
    SUREFOOT_EVENT_CROUCHED = 0,
    SUREFOOT_EVENT_STOOD_UP = 1,
    SUREFOOT_EVENT_SPRINT_BEGAN = 2,
    SUREFOOT_EVENT_SPRINT_ENDED = 3,
    SUREFOOT_EVENT_MODE_ENDED = 4,
    SUREFOOT_EVENT_MODE_BEGAN = 5,
    SUREFOOT_EVENT_JUMPED = 6,
    SUREFOOT_EVENT_AIR_JUMPED = 7,
    SUREFOOT_EVENT_WALL_JUMPED = 8,
    SUREFOOT_EVENT_DROPPED_DOWN = 9,
    SUREFOOT_EVENT_LEFT_GROUND = 10,
    SUREFOOT_EVENT_HIT_HEAD = 11,
    SUREFOOT_EVENT_LANDED = 12,
    SUREFOOT_EVENT_CRUSHED = 13,
    SUREFOOT_EVENT_STOPPED_AT_LEDGE = 14,
    SUREFOOT_EVENT_ARRIVED = 15,
    SUREFOOT_EVENT_DROPPED = 16,
};

/// Something that has happened to a character.
typedef struct SurefootEvent {
    uint32_t size SUREFOOT_DEFAULT(sizeof(SurefootEvent));
    /// What it is.
    SurefootEventKind kind SUREFOOT_DEFAULT(SUREFOOT_EVENT_CROUCHED);
    /// The mode that has begun or ended.
    SurefootMode mode SUREFOOT_DEFAULT(SUREFOOT_MODE_AIR);
    /// How fast it has landed, in m/s.
    float impact_speed SUREFOOT_DEFAULT(0.0F);
} SurefootEvent;
#define SUREFOOT_EVENT_INIT \
    {sizeof(SurefootEvent), SUREFOOT_EVENT_CROUCHED, SUREFOOT_MODE_AIR, 0.0F}

/// A way to move other than walking, such as a glider. One move at a time is active, and steers. Each function may
/// be null. They run on the thread that plans, and again in a replay or a look ahead, so they must change nothing
/// but their state.
typedef struct SurefootMove {
    uint32_t size SUREFOOT_DEFAULT(sizeof(SurefootMove));
    /// The first argument of each function: the place for the move's settings.
    void *user SUREFOOT_DEFAULT(0);
    /// It can replace only a move of a lower one.
    int32_t priority SUREFOOT_DEFAULT(500);
    /// The bytes that it remembers, up to 256. They are copied as they are, and go into snapshots.
    uint32_t state_size SUREFOOT_DEFAULT(0);
    /// Whether it stays active through a knockback or a launch.
    bool survives_hits SUREFOOT_DEFAULT(false);
    /// Runs in every tick, active or not: the place for timers, presses, speed and height.
    void (*update)(void *user, const SurefootMoveCall *call, SurefootModifiers *modifiers) SUREFOOT_DEFAULT(0);
    /// Returns whether it becomes active now. It then drives in this very tick.
    bool (*start)(void *user, const SurefootMoveCall *call) SUREFOOT_DEFAULT(0);
    /// Steers for one tick, and returns whether it goes on. If not, the tick goes to the next move or to walking.
    bool (*drive)(void *user, const SurefootMoveCall *call) SUREFOOT_DEFAULT(0);
    /// Runs in every tick, after whatever steers: the place to add wind or recoil.
    void (*adjust)(void *user, const SurefootMoveCall *call) SUREFOOT_DEFAULT(0);
    /// Runs in every tick, with the motion that obstacles have left.
    void (*moved)(void *user, const SurefootMoveCall *call, SurefootVec3 motion) SUREFOOT_DEFAULT(0);
    /// What the jump button does while it is active. Without it, a jump ends the move.
    SurefootOnJump (*on_jump)(void *user, const SurefootMoveCall *call, SurefootVec3 *push) SUREFOOT_DEFAULT(0);
    /// Runs once for each start. The character goes on with the intent's velocity and momentum.
    void (*exit)(void *user, const SurefootMoveCall *call, SurefootMoveExit reason) SUREFOOT_DEFAULT(0);
    /// Runs at the end of a tick, for each thing that has happened in it.
    void (*on_event)(void *user, const SurefootMoveCall *call, const SurefootEvent *event) SUREFOOT_DEFAULT(0);
    /// Adds `offset` to each place in the world that `state` holds.
    void (*shift_origin)(void *user, void *state, SurefootVec3 offset) SUREFOOT_DEFAULT(0);
} SurefootMove;
#define SUREFOOT_MOVE_INIT \
    {sizeof(SurefootMove), 0, 500, 0, false, 0, 0, 0, 0, 0, 0, 0, 0, 0}

typedef struct SurefootOptionalIndex {
    bool is_set;
    uint8_t value;
} SurefootOptionalIndex;

/// What a character is doing, as of its latest tick.
typedef struct SurefootState {
    uint32_t size SUREFOOT_DEFAULT(sizeof(SurefootState));
    /// In m/s.
    SurefootVec3 velocity SUREFOOT_DEFAULT({0.0F, 0.0F, 0.0F});
    /// Relative to the platform that it rides.
    SurefootVec3 relative_velocity SUREFOOT_DEFAULT({0.0F, 0.0F, 0.0F});
    /// The horizontal direction that it faces.
    SurefootVec3 facing SUREFOOT_DEFAULT({0.0F, 0.0F, 0.0F});
    /// The part of the latest root motion that obstacles have let it make.
    SurefootVec3 root_motion_made SUREFOOT_DEFAULT({0.0F, 0.0F, 0.0F});
    /// Whether it stands, rises in a jump, or falls.
    SurefootJumpState jump_state SUREFOOT_DEFAULT(SUREFOOT_JUMP_STATE_FALLING);
    /// The move that it is in.
    SurefootMode mode SUREFOOT_DEFAULT(SUREFOOT_MODE_AIR);
    /// The seconds since it last stood or held on.
    float air_time SUREFOOT_DEFAULT(0.0F);
    /// How fast its time runs.
    float time_scale SUREFOOT_DEFAULT(0.0F);
    /// Whether it crouches.
    bool is_crouching SUREFOOT_DEFAULT(false);
    /// Whether it sprints.
    bool is_sprinting SUREFOOT_DEFAULT(false);
    /// Whether its ledge guard is holding it back.
    bool is_at_ledge SUREFOOT_DEFAULT(false);
    /// Whether it stands at the input's destination.
    bool has_arrived SUREFOOT_DEFAULT(false);
    /// Whether the body is the game's for now.
    bool is_disabled SUREFOOT_DEFAULT(false);
    /// The place, among its own moves, of the one that is active.
    SurefootOptionalIndex active_move SUREFOOT_DEFAULT({false, 0});
    /// The body that it rides.
    SurefootId riding SUREFOOT_DEFAULT(SUREFOOT_NO_ID);
    /// The prop that it holds.
    SurefootId held SUREFOOT_DEFAULT(SUREFOOT_NO_ID);
    /// What is under its feet.
    SurefootOptionalGround ground SUREFOOT_DEFAULT({false, {false, {0.0, 0.0, 0.0}, {0.0F, 0.0F, 0.0F}, 0.0F, SUREFOOT_NO_ID, SUREFOOT_NO_ID, {0.0F, 0.0F, 0.0F}}});
} SurefootState;
#define SUREFOOT_STATE_INIT \
    {sizeof(SurefootState), {0.0F, 0.0F, 0.0F}, {0.0F, 0.0F, 0.0F}, {0.0F, 0.0F, 0.0F}, {0.0F, 0.0F, 0.0F}, \
    SUREFOOT_JUMP_STATE_FALLING, SUREFOOT_MODE_AIR, 0.0F, 0.0F, false, false, false, false, false, {false, 0}, \
    SUREFOOT_NO_ID, SUREFOOT_NO_ID, {false, {false, {0.0, 0.0, 0.0}, {0.0F, 0.0F, 0.0F}, 0.0F, SUREFOOT_NO_ID, \
    SUREFOOT_NO_ID, {0.0F, 0.0F, 0.0F}}}}

/// Where to draw a character.
typedef struct SurefootPose {
    uint32_t size SUREFOOT_DEFAULT(sizeof(SurefootPose));
    /// The centre of the standing capsule.
    SurefootPoint center SUREFOOT_DEFAULT({0.0, 0.0, 0.0});
    /// The place for a model. It is on the ground, and glides over steps.
    SurefootPoint feet SUREFOOT_DEFAULT({0.0, 0.0, 0.0});
    /// The place for a camera. It glides over steps and into a crouch.
    SurefootPoint eye SUREFOOT_DEFAULT({0.0, 0.0, 0.0});
    /// The capsule's axis.
    SurefootVec3 up SUREFOOT_DEFAULT({0.0F, 0.0F, 0.0F});
    /// Less in a crouch.
    float height SUREFOOT_DEFAULT(0.0F);
    /// The horizontal direction to turn a model to.
    SurefootVec3 facing SUREFOOT_DEFAULT({0.0F, 0.0F, 0.0F});
    /// How far to raise the nose of a long body, or of one that lies down, in radians.
    float pitch SUREFOOT_DEFAULT(0.0F);
} SurefootPose;
#define SUREFOOT_POSE_INIT \
    {sizeof(SurefootPose), {0.0, 0.0, 0.0}, {0.0, 0.0, 0.0}, {0.0, 0.0, 0.0}, {0.0F, 0.0F, 0.0F}, 0.0F, {0.0F, 0.0F, \
    0.0F}, 0.0F}

/// What a collider is to the character that touches it.
typedef uint32_t SurefootContactKind;
enum {
    SUREFOOT_CONTACT_GROUND = 0,
    SUREFOOT_CONTACT_WALL = 1,
    SUREFOOT_CONTACT_CEILING = 2,
};

/// Something that a character touches.
typedef struct SurefootCharacterContact {
    /// Its body, if it has one.
    SurefootId body SUREFOOT_DEFAULT(SUREFOOT_NO_ID);
    /// The collider, if the backend can tell.
    SurefootId collider SUREFOOT_DEFAULT(SUREFOOT_NO_ID);
    /// Ground, a wall or a ceiling.
    SurefootContactKind kind SUREFOOT_DEFAULT(SUREFOOT_CONTACT_GROUND);
    /// On the collider.
    SurefootPoint point SUREFOOT_DEFAULT({0.0, 0.0, 0.0});
    /// Towards the character.
    SurefootVec3 normal SUREFOOT_DEFAULT({0.0F, 0.0F, 0.0F});
    /// How fast the two would have closed along the normal. At the first touch it is the speed of the impact.
    float closing_speed SUREFOOT_DEFAULT(0.0F);
} SurefootCharacterContact;
#define SUREFOOT_CHARACTER_CONTACT_INIT \
    {SUREFOOT_NO_ID, SUREFOOT_NO_ID, SUREFOOT_CONTACT_GROUND, {0.0, 0.0, 0.0}, {0.0F, 0.0F, 0.0F}, 0.0F}

/// A touch that has begun or ended.
typedef struct SurefootTouchEvent {
    uint32_t size SUREFOOT_DEFAULT(sizeof(SurefootTouchEvent));
    /// Whether it has begun.
    bool has_begun SUREFOOT_DEFAULT(false);
    /// Of one that has ended, only the body, the collider and the kind are known.
    SurefootCharacterContact contact SUREFOOT_DEFAULT({SUREFOOT_NO_ID, SUREFOOT_NO_ID, SUREFOOT_CONTACT_GROUND, {0.0, 0.0, 0.0}, {0.0F, 0.0F, 0.0F}, 0.0F});
} SurefootTouchEvent;
#define SUREFOOT_TOUCH_EVENT_INIT \
    {sizeof(SurefootTouchEvent), false, {SUREFOOT_NO_ID, SUREFOOT_NO_ID, SUREFOOT_CONTACT_GROUND, {0.0, 0.0, 0.0}, \
    {0.0F, 0.0F, 0.0F}, 0.0F}}

/// What a move of your own has told the game.
typedef struct SurefootMoveEvent {
    uint32_t size SUREFOOT_DEFAULT(sizeof(SurefootMoveEvent));
    /// The move's place among the character's own.
    uint32_t index SUREFOOT_DEFAULT(0);
    /// What it gave to `surefoot_move_emit`.
    uint64_t value SUREFOOT_DEFAULT(0);
} SurefootMoveEvent;
#define SUREFOOT_MOVE_EVENT_INIT \
    {sizeof(SurefootMoveEvent), 0, 0}

/// Takes a character's feet to a place in a set time.
typedef struct SurefootMoveTo {
    uint32_t size SUREFOOT_DEFAULT(sizeof(SurefootMoveTo));
    /// It moves and turns with the ground there.
    SurefootPoint target SUREFOOT_DEFAULT({0.0, 0.0, 0.0});
    /// How long it takes.
    float seconds SUREFOOT_DEFAULT(0.0F);
    /// How far it rises above the straight line at half time.
    float arc_height SUREFOOT_DEFAULT(0.0F);
    /// A body for the target to go with instead.
    SurefootId body SUREFOOT_DEFAULT(SUREFOOT_NO_ID);
} SurefootMoveTo;
#define SUREFOOT_MOVE_TO_INIT \
    {sizeof(SurefootMoveTo), {0.0, 0.0, 0.0}, 0.0F, 0.0F, SUREFOOT_NO_ID}

/// A rider's place. On a rigid body it is in that body's axes. On a character it is from the feet, with -Z ahead.
typedef struct SurefootSeat {
    uint32_t size SUREFOOT_DEFAULT(sizeof(SurefootSeat));
    /// Where the rider's feet are.
    SurefootVec3 offset SUREFOOT_DEFAULT({0.0F, 0.0F, 0.0F});
    /// The way that the rider faces.
    SurefootVec3 facing SUREFOOT_DEFAULT({0.0F, 0.0F, -1.0F});
} SurefootSeat;
#define SUREFOOT_SEAT_INIT \
    {sizeof(SurefootSeat), {0.0F, 0.0F, 0.0F}, {0.0F, 0.0F, -1.0F}}

/// How a character holds a prop.
typedef struct SurefootHold {
    uint32_t size SUREFOOT_DEFAULT(sizeof(SurefootHold));
    /// The prop's place: from the feet, with +X to the right, +Y up and -Z ahead.
    SurefootVec3 offset SUREFOOT_DEFAULT({0.0F, 0.0F, 0.0F});
    /// The hardest that it pulls, in newtons, in place of its push force.
    SurefootOptionalFloat max_force SUREFOOT_DEFAULT({false, 0.0F});
    /// How far the prop may be from its place before it is dropped.
    float reach SUREFOOT_DEFAULT(2.5F);
    /// Whether the place swings up and down with the input's look.
    bool follows_look SUREFOOT_DEFAULT(false);
} SurefootHold;
#define SUREFOOT_HOLD_INIT \
    {sizeof(SurefootHold), {0.0F, 0.0F, 0.0F}, {false, 0.0F}, 2.5F, false}

/// What two characters do when they meet.
typedef uint32_t SurefootMeeting;
enum {
    SUREFOOT_MEETING_PUSH = 0,
    SUREFOOT_MEETING_BLOCK = 1,
    SUREFOOT_MEETING_SEPARATE = 2,
    SUREFOOT_MEETING_PASS_THROUGH = 3,
};

/// How two characters meet.
typedef struct SurefootCrowdRule {
    uint32_t size SUREFOOT_DEFAULT(sizeof(SurefootCrowdRule));
    SurefootMeeting meeting SUREFOOT_DEFAULT(SUREFOOT_MEETING_PUSH);
    /// Whether one can stand on the other's head. If not, it slides off.
    bool stands_on_heads SUREFOOT_DEFAULT(true);
} SurefootCrowdRule;
#define SUREFOOT_CROWD_RULE_INIT \
    {sizeof(SurefootCrowdRule), SUREFOOT_MEETING_PUSH, true}

/// Plays the ticks of a replay.
typedef struct SurefootReplay {
    uint32_t size SUREFOOT_DEFAULT(sizeof(SurefootReplay));
    /// The first argument of `tick`.
    void *user SUREFOOT_DEFAULT(0);
    /// How many ticks ago the snapshot was taken.
    uint32_t ticks SUREFOOT_DEFAULT(0);
    /// Their length.
    float dt SUREFOOT_DEFAULT(0.016666668F);
    /// Is called with the number of each tick, from 0. It has to update the character by `dt` in the world `alone`,
    /// where it has the same handle, and can also command and read it there. That world lasts until this returns.
    SurefootStatus (*tick)(void *user, SurefootWorld *alone, SurefootCharacter character, uint32_t number) SUREFOOT_DEFAULT(0);
} SurefootReplay;
#define SUREFOOT_REPLAY_INIT \
    {sizeof(SurefootReplay), 0, 0, 0.016666668F, 0}

/// A character at the end of one tick of a look ahead.
typedef struct SurefootSample {
    uint32_t size SUREFOOT_DEFAULT(sizeof(SurefootSample));
    /// The seconds from now.
    float time SUREFOOT_DEFAULT(0.0F);
    SurefootPoint feet SUREFOOT_DEFAULT({0.0, 0.0, 0.0});
    SurefootVec3 velocity SUREFOOT_DEFAULT({0.0F, 0.0F, 0.0F});
    SurefootVec3 facing SUREFOOT_DEFAULT({0.0F, 0.0F, 0.0F});
    SurefootMode mode SUREFOOT_DEFAULT(SUREFOOT_MODE_GROUND);
    /// Whether it lands in that tick.
    bool has_landed SUREFOOT_DEFAULT(false);
} SurefootSample;
#define SUREFOOT_SAMPLE_INIT \
    {sizeof(SurefootSample), 0.0F, {0.0, 0.0, 0.0}, {0.0F, 0.0F, 0.0F}, {0.0F, 0.0F, 0.0F}, SUREFOOT_MODE_GROUND, \
    false}

/// Says which ids of this world those in a snapshot stand for. A function that is null leaves its ids as they are.
typedef struct SurefootIdMap {
    uint32_t size SUREFOOT_DEFAULT(sizeof(SurefootIdMap));
    /// The first argument of each function.
    void *user SUREFOOT_DEFAULT(0);
    SurefootId (*body)(void *user, SurefootId body) SUREFOOT_DEFAULT(0);
    SurefootId (*collider)(void *user, SurefootId collider) SUREFOOT_DEFAULT(0);
} SurefootIdMap;
#define SUREFOOT_ID_MAP_INIT \
    {sizeof(SurefootIdMap), 0, 0, 0}

/// A clock, controls, a camera arm, a lean or foot IK. It lives in a world, until it or that is destroyed.
typedef struct SurefootHelper {
    uint64_t handle;
} SurefootHelper;

/// The directions that a player calls forward and right, in right-handed axes.
typedef struct SurefootHeading {
    uint32_t size SUREFOOT_DEFAULT(sizeof(SurefootHeading));
    SurefootVec3 forward SUREFOOT_DEFAULT({0.0F, 0.0F, -1.0F});
    SurefootVec3 right SUREFOOT_DEFAULT({1.0F, 0.0F, 0.0F});
    SurefootVec3 up SUREFOOT_DEFAULT({0.0F, 1.0F, 0.0F});
} SurefootHeading;
#define SUREFOOT_HEADING_INIT \
    {sizeof(SurefootHeading), {0.0F, 0.0F, -1.0F}, {1.0F, 0.0F, 0.0F}, {0.0F, 1.0F, 0.0F}}

/// A third-person camera, for one frame.
typedef struct SurefootCameraArm {
    uint32_t size SUREFOOT_DEFAULT(sizeof(SurefootCameraArm));
    /// What it looks at, such as the pose's eye.
    SurefootPoint pivot SUREFOOT_DEFAULT({0.0, 0.0, 0.0});
    /// The way that it looks.
    SurefootVec3 forward SUREFOOT_DEFAULT({0.0F, 0.0F, -1.0F});
    /// How far it is from the pivot with nothing in the way.
    float length SUREFOOT_DEFAULT(4.0F);
    /// How far it keeps from walls.
    float radius SUREFOOT_DEFAULT(0.2F);
    /// How long it takes to get two thirds of the way back out, in seconds.
    float ease_time SUREFOOT_DEFAULT(0.25F);
} SurefootCameraArm;
#define SUREFOOT_CAMERA_ARM_INIT \
    {sizeof(SurefootCameraArm), {0.0, 0.0, 0.0}, {0.0F, 0.0F, -1.0F}, 4.0F, 0.2F, 0.25F}

/// What to lean and tilt a model by.
typedef struct SurefootLean {
    uint32_t size SUREFOOT_DEFAULT(sizeof(SurefootLean));
    /// Horizontal, and relative to what carries the character. In a bend it points inward.
    SurefootVec3 acceleration SUREFOOT_DEFAULT({0.0F, 0.0F, 0.0F});
    /// In rad/s, counter-clockwise from above.
    float turn_rate SUREFOOT_DEFAULT(0.0F);
    /// That of the ground that it stands or slides on, or else its up.
    SurefootVec3 ground_normal SUREFOOT_DEFAULT({0.0F, 1.0F, 0.0F});
} SurefootLean;
#define SUREFOOT_LEAN_INIT \
    {sizeof(SurefootLean), {0.0F, 0.0F, 0.0F}, 0.0F, {0.0F, 1.0F, 0.0F}}

/// Where a foot goes.
typedef struct SurefootPlacedFoot {
    uint32_t size SUREFOOT_DEFAULT(sizeof(SurefootPlacedFoot));
    /// The target for its leg's IK.
    SurefootPoint position SUREFOOT_DEFAULT({0.0, 0.0, 0.0});
    /// That of the ground under it.
    SurefootVec3 normal SUREFOOT_DEFAULT({0.0F, 0.0F, 0.0F});
    /// Whether it has ground within reach.
    bool has_ground SUREFOOT_DEFAULT(false);
} SurefootPlacedFoot;
#define SUREFOOT_PLACED_FOOT_INIT \
    {sizeof(SurefootPlacedFoot), {0.0, 0.0, 0.0}, {0.0F, 0.0F, 0.0F}, false}

/// A collider, or a part of one, in its place.
typedef struct SurefootPiece {
    uint32_t size SUREFOOT_DEFAULT(sizeof(SurefootPiece));
    /// Several pieces can share one.
    SurefootId collider SUREFOOT_DEFAULT(SUREFOOT_NO_ID);
    /// Its body, if it has one.
    SurefootId body SUREFOOT_DEFAULT(SUREFOOT_NO_ID);
    /// Where its shape is.
    SurefootPoint position SUREFOOT_DEFAULT({0.0, 0.0, 0.0});
    SurefootQuat rotation SUREFOOT_DEFAULT({0.0F, 0.0F, 0.0F, 1.0F});
    /// The corners of a box that holds it, which only saves time. If they are the same, it can be anywhere.
    SurefootPoint min SUREFOOT_DEFAULT({0.0, 0.0, 0.0});
    SurefootPoint max SUREFOOT_DEFAULT({0.0, 0.0, 0.0});
    /// The kind of its mark.
    SurefootMarkKind mark SUREFOOT_DEFAULT(SUREFOOT_MARK_SOLID);
    /// Whether it stops nothing.
    bool is_sensor SUREFOOT_DEFAULT(false);
    /// Whether it stands still and has no mark, which saves the call of `surface`.
    bool is_scenery SUREFOOT_DEFAULT(false);
    /// Of a large mesh, give only the triangles that may lie in the box, always in the same order.
    SurefootShape shape SUREFOOT_DEFAULT({SUREFOOT_SHAPE_BOX, {0.0F, 0.0F, 0.0F}, 0.0F, 0.0F, 0.0F, {0.0F, 1.0F, 0.0F}, 0, 0, 0, 0, false, 0, 0, 0, 0, 0, 0, 0});
} SurefootPiece;
#define SUREFOOT_PIECE_INIT \
    {sizeof(SurefootPiece), SUREFOOT_NO_ID, SUREFOOT_NO_ID, {0.0, 0.0, 0.0}, {0.0F, 0.0F, 0.0F, 1.0F}, {0.0, 0.0, \
    0.0}, {0.0, 0.0, 0.0}, SUREFOOT_MARK_SOLID, false, false, {SUREFOOT_SHAPE_BOX, {0.0F, 0.0F, 0.0F}, 0.0F, 0.0F, \
    0.0F, {0.0F, 1.0F, 0.0F}, 0, 0, 0, 0, false, 0, 0, 0, 0, 0, 0, 0}}

/// The place where one convex piece of the world, such as a triangle, is nearest to a capsule.
typedef struct SurefootCapsuleContact {
    uint32_t size SUREFOOT_DEFAULT(sizeof(SurefootCapsuleContact));
    /// In metres; negative in an overlap.
    float gap SUREFOOT_DEFAULT(0.0F);
    /// On the obstacle.
    SurefootPoint point SUREFOOT_DEFAULT({0.0, 0.0, 0.0});
    /// From there towards the capsule's axis, of length 1.
    SurefootVec3 normal SUREFOOT_DEFAULT({0.0F, 0.0F, 0.0F});
    /// The collider, if the backend can tell.
    SurefootId collider SUREFOOT_DEFAULT(SUREFOOT_NO_ID);
    /// The part that is nearest.
    SurefootFeature feature SUREFOOT_DEFAULT(SUREFOOT_FEATURE_UNKNOWN);
    /// The obstacle.
    SurefootSurface surface SUREFOOT_DEFAULT({SUREFOOT_NO_ID, SUREFOOT_BODY_STATIC, 0.0F, {0.0, 0.0, 0.0}, {0.0F, 0.0F, 0.0F}, {0.0F, 0.0F, 0.0F}, {SUREFOOT_MARK_SOLID, 1.0F, {0.0F, 0.0F, 0.0F}}, {0.0F, 0.0F, 0.0F}});
} SurefootCapsuleContact;
#define SUREFOOT_CAPSULE_CONTACT_INIT \
    {sizeof(SurefootCapsuleContact), 0.0F, {0.0, 0.0, 0.0}, {0.0F, 0.0F, 0.0F}, SUREFOOT_NO_ID, \
    SUREFOOT_FEATURE_UNKNOWN, {SUREFOOT_NO_ID, SUREFOOT_BODY_STATIC, 0.0F, {0.0, 0.0, 0.0}, {0.0F, 0.0F, 0.0F}, \
    {0.0F, 0.0F, 0.0F}, {SUREFOOT_MARK_SOLID, 1.0F, {0.0F, 0.0F, 0.0F}}, {0.0F, 0.0F, 0.0F}}}

/// One body of a test world, with no damping.
typedef struct SurefootProp {
    uint32_t size SUREFOOT_DEFAULT(sizeof(SurefootProp));
    /// Static, kinematic or dynamic.
    SurefootBodyKind kind SUREFOOT_DEFAULT(SUREFOOT_BODY_STATIC);
    /// If it is dynamic.
    float mass SUREFOOT_DEFAULT(0.0F);
    float friction SUREFOOT_DEFAULT(0.5F);
    float restitution SUREFOOT_DEFAULT(0.0F);
    /// At the start.
    SurefootVec3 velocity SUREFOOT_DEFAULT({0.0F, 0.0F, 0.0F});
    /// Its shape, place and mark. One whose `mask` is 0 has to be on a layer that characters pass through. A margin
    /// stands for the rounding of a box, and on any other shape for a distance that the solver keeps everything off
    /// it.
    const SurefootCollider *collider SUREFOOT_DEFAULT(0);
} SurefootProp;
#define SUREFOOT_PROP_INIT \
    {sizeof(SurefootProp), SUREFOOT_BODY_STATIC, 0.0F, 0.5F, 0.0F, {0.0F, 0.0F, 0.0F}, 0}

/// What the conformance kit needs to build test worlds on your engine.
typedef struct SurefootScenery {
    uint32_t size SUREFOOT_DEFAULT(sizeof(SurefootScenery));
    /// The first argument of `create`. The other functions get the `user` of the backend that `create` has filled
    /// in.
    void *user SUREFOOT_DEFAULT(0);
    /// Makes an empty world with the engine's default settings, and fills in its backend, `step` too.
    SurefootStatus (*create)(void *user, SurefootVec3 gravity, SurefootBackend *backend) SUREFOOT_DEFAULT(0);
    /// Frees that world.
    void (*destroy)(void *user) SUREFOOT_DEFAULT(0);
    /// Adds a body that casts see at once. It returns SUREFOOT_UNSUPPORTED for a shape that the engine lacks.
    SurefootStatus (*add)(void *user, const SurefootProp *prop, SurefootId *body) SUREFOOT_DEFAULT(0);
    /// Sets a kinematic body's velocity and spin, which hold until they are set again.
    SurefootStatus (*set_motion)(void *user, SurefootId body, SurefootVec3 velocity, SurefootVec3 spin) SUREFOOT_DEFAULT(0);
} SurefootScenery;
#define SUREFOOT_SCENERY_INIT \
    {sizeof(SurefootScenery), 0, 0, 0, 0, 0}

/// The kit's tests. A broken rule often breaks scenes, so put the rules right first.
typedef uint32_t SurefootSuite;
enum {
    /// The contract of a backend's functions.
    SUREFOOT_SUITE_RULES = 0,
    /// The standard scenes.
    SUREFOOT_SUITE_COURSE = 1,
    /// Moves, other sizes and tick rates, and past faults.
    SUREFOOT_SUITE_EXTRAS = 2,
};

/// How a backend has done in a test.
typedef uint32_t SurefootVerdict;
enum {
    SUREFOOT_VERDICT_PASSED = 0,
    /// It lacks what the test needs.
    SUREFOOT_VERDICT_SKIPPED = 1,
    SUREFOOT_VERDICT_FAILED = 2,
};

/// Takes what the kit has to tell. Its texts last until the function returns.
typedef struct SurefootKitListener {
    uint32_t size SUREFOOT_DEFAULT(sizeof(SurefootKitListener));
    /// The first argument of each function.
    void *user SUREFOOT_DEFAULT(0);
    /// Is called for each test. `reason` says why it was skipped, or what was seen and the likely cause.
    void (*verdict)(void *user, const char *name, SurefootVerdict verdict, const char *reason) SUREFOOT_DEFAULT(0);
    /// Is called with the trace of a scene, as CSV.
    void (*trace)(void *user, const char *csv) SUREFOOT_DEFAULT(0);
} SurefootKitListener;
#define SUREFOOT_KIT_LISTENER_INIT \
    {sizeof(SurefootKitListener), 0, 0, 0}

/// The priorities of the built-in moves. A move replaces only one of a lower priority.
enum {
    SUREFOOT_PRIORITY_NOCLIP = 2147483647,
    SUREFOOT_PRIORITY_RIDE = 2147483646,
    SUREFOOT_PRIORITY_DEFAULT = 500,
    SUREFOOT_PRIORITY_MOVE_TO = 460,
    SUREFOOT_PRIORITY_ROOT_MOTION = 450,
    SUREFOOT_PRIORITY_FLY = 420,
    SUREFOOT_PRIORITY_PRONE = 410,
    SUREFOOT_PRIORITY_DASH = 400,
    SUREFOOT_PRIORITY_MANTLE = 400,
    SUREFOOT_PRIORITY_HANG = 350,
    SUREFOOT_PRIORITY_LADDER = 300,
    SUREFOOT_PRIORITY_CLIMB = 250,
    SUREFOOT_PRIORITY_SWIM = 200,
    SUREFOOT_PRIORITY_WALL_RUN = 150,
    SUREFOOT_PRIORITY_WALL_SLIDE = 100,
    SUREFOOT_PRIORITY_SLOPE_SLIDE = 75,
    SUREFOOT_PRIORITY_SLIDE = 50,
    SUREFOOT_PRIORITY_LOWEST = 0,
};

// ---- Settings

/// Fills in the settings that are called "default", "shooter", "platformer", "quake" or "crowd".
SurefootStatus surefoot_config_preset(SurefootConfig *config, const char *name, SurefootError *error);

/// Sets one setting by its key, such as "jump.coyote_time". A flag, or a move such as "dash", is 1 for on and 0 for
/// off. A key within a move turns that on. Ranges are checked when a character is given the settings.
SurefootStatus surefoot_config_set(SurefootConfig *config, const char *key, double value, SurefootError *error);

/// Leaves out a setting that is optional, such as "feel.acceleration".
SurefootStatus surefoot_config_unset(SurefootConfig *config, const char *key, SurefootError *error);

/// Reads one setting. It gives SUREFOOT_NOTHING for one that is unset, or is in a move that is off.
SurefootStatus surefoot_config_get(const SurefootConfig *config, const char *key, double *value,
    SurefootError *error);

/// Checks that a character can have these settings.
SurefootStatus surefoot_config_validate(const SurefootConfig *config, SurefootError *error);

/// Reads settings from text. What that leaves out has its default.
SurefootStatus surefoot_config_from_text(SurefootConfig *config, const char *text, SurefootFormat format,
    SurefootError *error);

/// Reads settings from a file that ends in .toml, .ron or .json, such as the playground saves.
SurefootStatus surefoot_config_load(SurefootConfig *config, const char *path, SurefootError *error);

/// Writes every setting as text, with a zero at its end that `length` counts. With a null `text`, it only tells the
/// length.
SurefootStatus surefoot_config_to_text(const SurefootConfig *config, SurefootFormat format, char *text,
    size_t capacity, size_t *length, SurefootError *error);

// ---- Worlds

/// Makes a world on your physics engine. It keeps a copy of the table.
SurefootStatus surefoot_world_create(const SurefootBackend *backend, SurefootWorld **world,
    SurefootError *error);

/// Frees a world and all its handles, and sets your pointer to null. It does not call the backend, so the bodies of
/// its characters stay in your engine. A pointer that is null already is left so.
SurefootStatus surefoot_world_destroy(SurefootWorld **world, SurefootError *error);

/// Takes one step of the physics. On an engine, you can as well step that yourself.
SurefootStatus surefoot_world_step(SurefootWorld *world, float dt, SurefootError *error);

/// Reads where the step has left every character, for `surefoot_character_pose`, and turns riders with their
/// mounts. A character that fails does not hold up the others, and the first failure is returned.
SurefootStatus surefoot_world_sync(SurefootWorld *world, SurefootError *error);

/// The first solid thing on the way of a ray or a sweep, or SUREFOOT_NOTHING.
SurefootStatus surefoot_world_cast(const SurefootWorld *world, const SurefootSweep *sweep, SurefootHit *hit,
    SurefootError *error);

/// The first collider along a ray that has this kind of mark, or SUREFOOT_NOTHING.
SurefootStatus surefoot_world_cast_marked(const SurefootWorld *world, const SurefootSweep *ray,
    SurefootMarkKind kind, SurefootHit *hit, SurefootError *error);

/// Where any body or any collider of the built-in world is, and how it moves.
SurefootStatus surefoot_world_body_state(const SurefootWorld *world, SurefootId body, SurefootBodyState *state,
    SurefootError *error);

// ---- The built-in world, which needs no engine

/// Makes one. It has colliders, platforms and characters, but no loose props, and it keeps places as floats.
SurefootStatus surefoot_builtin_create(SurefootWorld **world, SurefootError *error);

/// Adds a collider. `body` may be null.
SurefootStatus surefoot_builtin_add(SurefootWorld *world, const SurefootCollider *collider, SurefootId *body,
    SurefootError *error);

/// Removes one.
SurefootStatus surefoot_builtin_despawn(SurefootWorld *world, SurefootId body, SurefootError *error);

/// It starts as 9.81 m/s^2 along -Y.
SurefootStatus surefoot_builtin_set_gravity(SurefootWorld *world, SurefootVec3 gravity, SurefootError *error);

/// Replaces a collider's mark. A null one takes it off.
SurefootStatus surefoot_builtin_set_mark(SurefootWorld *world, SurefootId body, const SurefootMark *mark,
    SurefootError *error);

/// Sets the layers that a collider or a character's body is on, and those that it meets.
SurefootStatus surefoot_builtin_set_layers(SurefootWorld *world, SurefootId body, uint32_t member,
    uint32_t mask, SurefootError *error);

/// Makes a collider a platform with this velocity and spin.
SurefootStatus surefoot_builtin_set_velocity(SurefootWorld *world, SurefootId body, SurefootVec3 velocity,
    SurefootVec3 spin, SurefootError *error);

/// Sends a collider to a pose in the coming step, with its riders. One that is over 2 m away is there at once, and
/// leaves them.
SurefootStatus surefoot_builtin_set_pose(SurefootWorld *world, SurefootId body, SurefootPoint position,
    SurefootQuat rotation, SurefootError *error);

/// The same for a collider that you move once a frame, and not in each tick. Call `surefoot_builtin_note_frame`
/// first.
SurefootStatus surefoot_builtin_set_frame_pose(SurefootWorld *world, SurefootId body, SurefootPoint position,
    SurefootQuat rotation, SurefootError *error);

/// Tells that a frame of `elapsed` seconds has passed, so that a jump keeps the speed of such a collider.
SurefootStatus surefoot_builtin_note_frame(SurefootWorld *world, float elapsed, SurefootError *error);

/// Moves everything by `offset`. Call `surefoot_character_shift_origin` for each character next.
SurefootStatus surefoot_builtin_shift_origin(SurefootWorld *world, SurefootVec3 offset, SurefootError *error);

/// The trigger events of the latest step, from `index` 0 until it gives SUREFOOT_NOTHING.
SurefootStatus surefoot_builtin_trigger_event(SurefootWorld *world, size_t index, SurefootTriggerEvent *event,
    SurefootError *error);

// ---- Characters

/// Adds a character with a new body, standing with its feet here.
SurefootStatus surefoot_character_spawn(SurefootWorld *world, const SurefootConfig *config, SurefootPoint feet,
    SurefootCharacter *character, SurefootError *error);

/// Makes a character of a body of yours. Its shape becomes the capsule, with its origin as the centre.
SurefootStatus surefoot_character_attach(SurefootWorld *world, const SurefootConfig *config, SurefootId body,
    SurefootCharacter *character, SurefootError *error);

/// Ends a character, and removes its body unless you have.
SurefootStatus surefoot_character_destroy(SurefootWorld *world, SurefootCharacter character,
    SurefootError *error);

/// Ends a character, and leaves its body to you: as an ordinary one, if the backend can release it. That still
/// passes through what the character was told to ignore, so end those first.
SurefootStatus surefoot_character_detach(SurefootWorld *world, SurefootCharacter character,
    SurefootError *error);

/// Runs one tick. Step the physics by the same `dt` afterwards, and then call `surefoot_world_sync`.
SurefootStatus surefoot_character_update(SurefootWorld *world, SurefootCharacter character,
    const SurefootInput *input, float dt, SurefootError *error);

/// The first half of an update, which only reads the physics. Plan many characters at once on your own threads.
SurefootStatus surefoot_character_plan(const SurefootWorld *world, SurefootCharacter character,
    const SurefootInput *input, float dt, SurefootError *error);

/// The second half, which carries the plan out. Any change to the character in between spoils the plan.
SurefootStatus surefoot_character_commit(SurefootWorld *world, SurefootCharacter character,
    SurefootError *error);

/// Replaces its settings. A new size keeps the feet in place.
SurefootStatus surefoot_character_set_config(SurefootWorld *world, SurefootCharacter character,
    const SurefootConfig *config, SurefootError *error);

/// Gives it a move of your own, of up to 12. They are numbered from 0, in the order in which they were added.
SurefootStatus surefoot_character_add_move(SurefootWorld *world, SurefootCharacter character,
    const SurefootMove *table, SurefootError *error);

/// Tells one of those moves up to 256 bytes, which it sees in every tick until they are set again.
SurefootStatus surefoot_character_set_move_input(const SurefootWorld *world, SurefootCharacter character,
    uint32_t index, const void *input, size_t length, SurefootError *error);

/// Replaces what one of them remembers.
SurefootStatus surefoot_character_set_move_state(SurefootWorld *world, SurefootCharacter character,
    uint32_t index, const void *state, size_t length, SurefootError *error);

// ---- Reading a character

/// Its rigid body.
SurefootStatus surefoot_character_body(const SurefootWorld *world, SurefootCharacter character,
    SurefootId *body, SurefootError *error);

/// The bottom of its capsule, as of its latest tick.
SurefootStatus surefoot_character_feet(const SurefootWorld *world, SurefootCharacter character,
    SurefootPoint *feet, SurefootError *error);

/// What it is doing.
SurefootStatus surefoot_character_state(const SurefootWorld *world, SurefootCharacter character,
    SurefootState *state, SurefootError *error);

/// Where to draw it, at `alpha` of the way through the latest tick: from 0 to 1.
SurefootStatus surefoot_character_pose(const SurefootWorld *world, SurefootCharacter character, float alpha,
    SurefootPose *pose, SurefootError *error);

/// Its settings.
SurefootStatus surefoot_character_config(const SurefootWorld *world, SurefootCharacter character,
    SurefootConfig *config, SurefootError *error);

/// What has happened in its latest tick, from `index` 0 until it gives SUREFOOT_NOTHING.
SurefootStatus surefoot_character_event(const SurefootWorld *world, SurefootCharacter character, size_t index,
    SurefootEvent *event, SurefootError *error);

/// All that it touches, the ground first, likewise.
SurefootStatus surefoot_character_contact(const SurefootWorld *world, SurefootCharacter character, size_t index,
    SurefootCharacterContact *contact, SurefootError *error);

/// The touches that have ended in its latest tick, and then those that have begun, likewise.
SurefootStatus surefoot_character_touch_event(const SurefootWorld *world, SurefootCharacter character,
    size_t index, SurefootTouchEvent *touch, SurefootError *error);

/// What its own moves have emitted in its latest tick, likewise.
SurefootStatus surefoot_character_move_event(const SurefootWorld *world, SurefootCharacter character,
    size_t index, SurefootMoveEvent *event, SurefootError *error);

/// What one of its own moves remembers.
SurefootStatus surefoot_character_move_state(const SurefootWorld *world, SurefootCharacter character,
    uint32_t index, void *state, size_t capacity, SurefootError *error);

/// The wall that it presses on hardest if walls leave it under a quarter of the speed that it wants, or
/// SUREFOOT_NOTHING.
SurefootStatus surefoot_character_blocked_by(const SurefootWorld *world, SurefootCharacter character,
    SurefootCharacterContact *wall, SurefootError *error);

/// Whether it would fit with its feet here and this size.
SurefootStatus surefoot_character_fits(const SurefootWorld *world, SurefootCharacter character,
    SurefootPoint feet, float radius, float total_height, bool *fits, SurefootError *error);

/// The nearest place for its feet at which it fits with this size, within about three radii of `center`, or
/// SUREFOOT_NOTHING.
SurefootStatus surefoot_character_find_room(const SurefootWorld *world, SurefootCharacter character,
    SurefootPoint center, float radius, float total_height, SurefootPoint *feet, SurefootError *error);

// ---- Commands

/// Puts it at rest with its feet here.
SurefootStatus surefoot_character_teleport(SurefootWorld *world, SurefootCharacter character,
    SurefootPoint feet, SurefootError *error);

/// Adds a velocity that wears off.
SurefootStatus surefoot_character_knockback(SurefootWorld *world, SurefootCharacter character,
    SurefootVec3 velocity, SurefootError *error);

/// Replaces its velocity, as a jump pad does.
SurefootStatus surefoot_character_launch(SurefootWorld *world, SurefootCharacter character,
    SurefootVec3 velocity, SurefootError *error);

/// Takes its feet to a place in a set time.
SurefootStatus surefoot_character_move_to(SurefootWorld *world, SurefootCharacter character,
    const SurefootMoveTo *order, SurefootError *error);

/// Turns it at once.
SurefootStatus surefoot_character_set_facing(SurefootWorld *world, SurefootCharacter character,
    SurefootVec3 direction, SurefootError *error);

/// Runs its time at `scale` of the world's: from 0.01 to 4, or 0 for a hit-stop.
SurefootStatus surefoot_character_set_time_scale(SurefootWorld *world, SurefootCharacter character, float scale,
    SurefootError *error);

/// Keeps it in the upright plane through its feet that has this normal, for a 2.5D game.
SurefootStatus surefoot_character_lock_to_plane(SurefootWorld *world, SurefootCharacter character,
    SurefootVec3 normal, SurefootError *error);

/// Lets it out of that plane.
SurefootStatus surefoot_character_unlock_from_plane(SurefootWorld *world, SurefootCharacter character,
    SurefootError *error);

/// Sets whether it passes through a body. Others still collide with that.
SurefootStatus surefoot_character_set_ignored(SurefootWorld *world, SurefootCharacter character,
    SurefootId body, bool is_ignored, SurefootError *error);

/// The same for one collider.
SurefootStatus surefoot_character_set_collider_ignored(SurefootWorld *world, SurefootCharacter character,
    SurefootId collider, bool is_ignored, SurefootError *error);

/// Hands the body to you, for a ragdoll or a cutscene. It falls and tumbles, and updates only follow it.
SurefootStatus surefoot_character_disable(SurefootWorld *world, SurefootCharacter character,
    SurefootError *error);

/// Takes the body back, and stands it up at the nearest place with room.
SurefootStatus surefoot_character_resume(SurefootWorld *world, SurefootCharacter character,
    SurefootError *error);

/// Moves it by `offset` together with its whole world, in mid-jump or mid-move. It moves the body too, unless you
/// have.
SurefootStatus surefoot_character_shift_origin(SurefootWorld *world, SurefootCharacter character,
    SurefootVec3 offset, SurefootError *error);

/// Seats it on another character. It then goes with that, and passes through everything. Keep updating it.
SurefootStatus surefoot_character_mount(SurefootWorld *world, SurefootCharacter character,
    SurefootCharacter mount, const SurefootSeat *seat, SurefootError *error);

/// Seats it on any other body.
SurefootStatus surefoot_character_mount_body(SurefootWorld *world, SurefootCharacter character, SurefootId body,
    const SurefootSeat *seat, SurefootError *error);

/// Gets it off beside its mount, if there is room.
SurefootStatus surefoot_character_dismount(SurefootWorld *world, SurefootCharacter character,
    SurefootError *error);

/// Holds a dynamic body, which follows its place until something stops it.
SurefootStatus surefoot_character_hold(SurefootWorld *world, SurefootCharacter character, SurefootId prop,
    const SurefootHold *hold, SurefootError *error);

/// Lets go of that.
SurefootStatus surefoot_character_release(SurefootWorld *world, SurefootCharacter character,
    SurefootError *error);

/// Lets go of it, and gives it `velocity` on top of the character's own.
SurefootStatus surefoot_character_throw(SurefootWorld *world, SurefootCharacter character,
    SurefootVec3 velocity, SurefootError *error);

// ---- How characters meet. The rule of a pair wins, then that of their teams, then their own. A null rule takes one away

/// Applies the rules. If you have set any, call it in each tick before you update the characters.
SurefootStatus surefoot_crowd_update(SurefootWorld *world, SurefootError *error);

/// The rule for those that have no other. At first they push each other.
SurefootStatus surefoot_crowd_set_default(SurefootWorld *world, const SurefootCrowdRule *rule,
    SurefootError *error);

/// A character's own rule.
SurefootStatus surefoot_crowd_set_rule(SurefootWorld *world, SurefootCharacter character,
    const SurefootCrowdRule *rule, SurefootError *error);

/// Puts a character in a team, or in none if that is negative.
SurefootStatus surefoot_crowd_set_team(SurefootWorld *world, SurefootCharacter character, int32_t team,
    SurefootError *error);

/// The rule between two teams. Name one twice for the rule within it.
SurefootStatus surefoot_crowd_set_team_rule(SurefootWorld *world, uint32_t first, uint32_t second,
    const SurefootCrowdRule *rule, SurefootError *error);

/// The rule between two characters.
SurefootStatus surefoot_crowd_set_pair_rule(SurefootWorld *world, SurefootCharacter first,
    SurefootCharacter second, const SurefootCrowdRule *rule, SurefootError *error);

// ---- Snapshots, replay and looking ahead

/// Writes the character as bytes, between a step and the next update. With a null `buffer`, it only tells their
/// length. They open in later releases too, and in Rust.
SurefootStatus surefoot_character_snapshot(const SurefootWorld *world, SurefootCharacter character,
    void *buffer, size_t capacity, size_t *length, SurefootError *error);

/// Makes a character what a snapshot was taken of, which may have been another. Restore your physics first.
SurefootStatus surefoot_character_restore(SurefootWorld *world, SurefootCharacter character,
    const void *snapshot, size_t length, SurefootError *error);

/// Makes a character what a snapshot was taken of, and plays the ticks since then again, against the world as it
/// stands. It touches no other body, and does not step the physics.
SurefootStatus surefoot_character_replay(SurefootWorld *world, SurefootCharacter character,
    const void *snapshot, size_t length, const SurefootReplay *replay, SurefootError *error);

/// Where it will be after each of the next `count` ticks. Each tick takes the next of the `inputs`, and the last is
/// held. It changes nothing. Of an array of structs, only the first needs its `size`.
SurefootStatus surefoot_character_look_ahead(const SurefootWorld *world, SurefootCharacter character,
    const SurefootInput *inputs, size_t input_count, float dt, SurefootSample *samples, size_t count,
    SurefootError *error);

/// Whether two snapshots are alike, to within `tolerance` in metres and m/s: if so, a prediction needs no
/// correction.
SurefootStatus surefoot_snapshots_match(const void *first, size_t first_length, const void *second,
    size_t second_length, float tolerance, bool *matches, SurefootError *error);

/// Writes a snapshot in fewer bytes, to send to a peer that has the same release. They leave out the contacts and
/// the ground, which the next tick senses anew.
SurefootStatus surefoot_snapshot_compact(const void *snapshot, size_t snapshot_length, void *buffer,
    size_t capacity, size_t *length, SurefootError *error);

/// Makes a snapshot of those fewer bytes again.
SurefootStatus surefoot_snapshot_expand(const void *compact, size_t compact_length, void *buffer,
    size_t capacity, size_t *length, SurefootError *error);

/// Writes a snapshot again with other ids, for one that comes from a world whose bodies were made in another order.
SurefootStatus surefoot_snapshot_map_ids(const void *snapshot, size_t snapshot_length, const SurefootIdMap *map,
    void *buffer, size_t capacity, size_t *length, SurefootError *error);

// ---- Frames, input, the camera and animation

/// Ends any helper.
SurefootStatus surefoot_helper_destroy(SurefootWorld *world, SurefootHelper helper, SurefootError *error);

/// Makes the next update of a camera arm, a lean or foot IK go straight to its place, as after a teleport.
SurefootStatus surefoot_helper_reset(const SurefootWorld *world, SurefootHelper helper, SurefootError *error);

/// Makes a fixed step: a clock that turns frames into ticks of `dt` seconds, at most `max_steps` in a frame.
SurefootStatus surefoot_fixed_step_create(SurefootWorld *world, float dt, uint32_t max_steps,
    SurefootHelper *helper, SurefootError *error);

/// Lets `elapsed` seconds pass. It tells how many ticks are due, and the `alpha` to draw with after those.
SurefootStatus surefoot_fixed_step_advance(const SurefootWorld *world, SurefootHelper clock, float elapsed,
    uint32_t *ticks, float *alpha, SurefootError *error);

/// Makes controls, which carry input from frames to ticks: a tap between two ticks reaches the next one, once.
SurefootStatus surefoot_controls_create(SurefootWorld *world, SurefootHelper *helper, SurefootError *error);

/// Sets what is held now.
SurefootStatus surefoot_controls_set(const SurefootWorld *world, SurefootHelper controls,
    const SurefootInput *input, SurefootError *error);

/// The input for the next tick.
SurefootStatus surefoot_controls_take(const SurefootWorld *world, SurefootHelper controls, SurefootInput *input,
    SurefootError *error);

/// The heading of a camera that looks along `forward`, with `top` towards the top of the screen. The movement for a
/// stick is its `right` and its `forward`, each times that axis of the stick.
SurefootStatus surefoot_heading_from_camera(SurefootHeading *heading, SurefootVec3 forward, SurefootVec3 top,
    SurefootVec3 up, SurefootError *error);

/// Carries a heading along to `up`, by the least turn, and turns it about that by `yaw` radians, counter-clockwise
/// from above. Keep it from tick to tick, and holding forward goes right round a planet.
SurefootStatus surefoot_heading_turn(SurefootHeading *heading, float yaw, SurefootVec3 up,
    SurefootError *error);

/// Makes an arm that keeps a camera out of walls: it comes in at once, and eases back out.
SurefootStatus surefoot_camera_arm_create(SurefootWorld *world, SurefootHelper *helper, SurefootError *error);

/// The place for the camera after a frame of `elapsed` seconds. It passes through characters, and through all that
/// this one does.
SurefootStatus surefoot_camera_arm_update(const SurefootWorld *world, SurefootHelper arm,
    SurefootCharacter character, const SurefootCameraArm *camera, float elapsed, SurefootPoint *position,
    SurefootError *error);

/// Makes smooth readings to lean a model by. They get two thirds of the way to a new value in `smoothing` seconds,
/// such as 0.12.
SurefootStatus surefoot_lean_create(SurefootWorld *world, float smoothing, SurefootHelper *helper,
    SurefootError *error);

/// Takes in a frame of `elapsed` seconds, in which the character is drawn at `pose`.
SurefootStatus surefoot_lean_update(const SurefootWorld *world, SurefootHelper lean,
    SurefootCharacter character, const SurefootPose *pose, float elapsed, SurefootLean *readings,
    SurefootError *error);

/// Makes foot IK. Feet get two thirds of the way to their places in `smoothing` seconds, such as 0.05, and are
/// raised or lowered by at most `reach`. With 0, that is one and a half step heights.
SurefootStatus surefoot_foot_ik_create(SurefootWorld *world, float smoothing, float reach,
    SurefootHelper *helper, SurefootError *error);

/// Places up to eight feet on the ground, from where the animation has them. `hips` gets what to add to the model's
/// place.
SurefootStatus surefoot_foot_ik_update(const SurefootWorld *world, SurefootHelper foot_ik,
    SurefootCharacter character, const SurefootPose *pose, const SurefootPoint *animated, size_t count,
    float elapsed, SurefootPlacedFoot *placed, SurefootVec3 *hips, SurefootError *error);

// ---- For a backend's functions, and for those of a move

/// Hands over a piece in `gather`. If it is refused, so is the call that has asked for it.
SurefootStatus surefoot_pieces_add(SurefootPieces *pieces, const SurefootPiece *piece, SurefootError *error);

/// Hands over a contact in `find_contacts` or `find_overlaps`, likewise. Only the second has sensors.
SurefootStatus surefoot_contacts_add(SurefootContacts *contacts, const SurefootCapsuleContact *contact,
    bool is_sensor, SurefootError *error);

/// Tells the game something, once the tick is committed: see `surefoot_character_move_event`.
SurefootStatus surefoot_move_emit(const SurefootMoveCall *call, uint64_t value, SurefootError *error);

/// The first thing on the way of a ray or a sweep that the character would collide with, or SUREFOOT_NOTHING.
SurefootStatus surefoot_move_cast(const SurefootMoveCall *call, const SurefootSweep *sweep, SurefootHit *hit,
    SurefootError *error);

/// The first collider along a ray that has this kind of mark, or SUREFOOT_NOTHING.
SurefootStatus surefoot_move_cast_marked(const SurefootMoveCall *call, const SurefootSweep *ray,
    SurefootMarkKind kind, SurefootHit *hit, SurefootError *error);

/// What is within `margin` of the character, from `index` 0 until it gives SUREFOOT_NOTHING.
SurefootStatus surefoot_move_find_contact(const SurefootMoveCall *call, float margin, size_t index,
    SurefootCapsuleContact *contact, SurefootError *error);

/// The ground within `range` below these feet, or SUREFOOT_NOTHING.
SurefootStatus surefoot_move_ground_at(const SurefootMoveCall *call, SurefootPoint feet, float range,
    SurefootGround *ground, SurefootError *error);

/// A top to stand on in `direction`, between two heights above the feet, or SUREFOOT_NOTHING.
SurefootStatus surefoot_move_find_ledge(const SurefootMoveCall *call, SurefootVec3 direction, float lowest,
    float highest, SurefootPoint *feet, SurefootSurface *surface, SurefootError *error);

/// Whether the character could grow to this total height.
SurefootStatus surefoot_move_has_headroom(const SurefootMoveCall *call, float height, bool *has_headroom,
    SurefootError *error);

/// Whether it would fit with its feet here.
SurefootStatus surefoot_move_fits(const SurefootMoveCall *call, SurefootPoint feet, bool *fits,
    SurefootError *error);

/// Where a body is, or SUREFOOT_NOTHING if that was removed.
SurefootStatus surefoot_move_body_state(const SurefootMoveCall *call, SurefootId body, SurefootBodyState *state,
    SurefootError *error);

/// Makes the intent hang at rest, with no gravity, at this `point` of a surface that may move.
SurefootStatus surefoot_move_hold_on(const SurefootMoveCall *call, const SurefootSurface *surface,
    SurefootPoint point, SurefootError *error);

/// Changes the intent's velocity by `by`, at no more than `rate` m/s^2. It covers the same distance at every tick
/// rate.
SurefootStatus surefoot_move_accelerate(const SurefootMoveCall *call, SurefootVec3 by, float rate,
    SurefootError *error);

/// Turns the horizontal speed beyond what the input asks for into momentum, so that the character flies on after
/// the move.
SurefootStatus surefoot_move_coast(const SurefootMoveCall *call, SurefootError *error);

/// Steers the intent as the character does with no move.
SurefootStatus surefoot_move_steer(const SurefootMoveCall *call, SurefootError *error);

// ---- The conformance kit, which tests a backend

/// Runs each test of a suite whose name has `filter` in it. A test that fails is told to the listener, and is no
/// error.
SurefootStatus surefoot_kit_check(const SurefootScenery *scenery, SurefootSuite suite, const char *filter,
    const SurefootKitListener *listener, SurefootError *error);

/// Plays the scene in a file, and hands the listener its trace. docs/scenes.md describes both.
SurefootStatus surefoot_kit_replay(const SurefootScenery *scenery, const char *path,
    const SurefootKitListener *listener, SurefootError *error);

// ---- The keys of the settings
//
//     capsule.radius
//         The capsule's radius in metres.
//     capsule.total_height
//         From the feet to the top of the head, in metres.
//     mass
//         The mass in kg. Default: 70. Too low, and props push it about.
//     up.x, up.y, up.z
//         The direction from the feet to the head, of any length, unless the input gives one. Default: +Y. If it
//         does not oppose gravity, jumps drift sideways.
//     speed
//         The horizontal speed at full input, in m/s. Default: 5. Past a radius a tick, it cuts corners on stairs.
//     max_slope_degrees
//         The steepest ground that it stands on, from 0 to 90 degrees. Default: 45. Too low, and it slides off
//         ramps; too high, and it walks up cliffs.
//     step_height
//         The highest step that it walks up or down, in metres. Default (unset): 17.5% of the height, 0.35 m at 2
//         m. Too low, and stairs stop it; too high, and it walks over tables.
//     ground_margin
//         How far past the feet ground is reported, in metres. Default (unset): 7.5% of the height, 0.15 m at 2 m.
//         Too high, and `Ground` is reported in mid-jump.
//     clearance
//         How far the collider's bottom is raised above the feet, in metres and at most by a radius. Default
//         (unset): 6% of the radius, and more on a small capsule. Too low, and seams trip it; too high, and it
//         cannot push low props, though the engine has less to do.
//     sweep_interval
//         How far it may go on the strength of one sweep that found nothing, in metres. Default: 0, a sweep in
//         every tick. While it runs, it does not feel for the ground in between either. Too far, and it bumps into
//         moving things before it sees them, and overshoots crests.
//     push_force
//         The hardest that it pushes a dynamic body or another character, in newtons. Default (unset): 10 for each
//         kg of its mass. Too low, and crates are walls; too high, and it pushes cars.
//     shove_braking
//         How fast a shove (speed from a knockback, an impulse or a collision) wears off on the ground, in m/s².
//         Default: 20. Too low, and it skates after a hit; too high, and hits do nothing.
//     shove_drag
//         How fast a shove wears off in the air, as a rate of decay in 1/s. Default: 0.5. Too high, and blasts do
//         not carry it.
//     eye_height
//         The height of the eye above the capsule's centre, in metres. Default (unset): 30% of the height, 0.6 m at
//         2 m. Near the top of the head, the camera clips ceilings.
//     eye_smoothing
//         How long the eye takes to catch up after a step or a crouch, in seconds; 0 is at once. Default: 0.08. Too
//         low, and stairs shake the view; too high, and the view trails.
//     turn_rate_degrees
//         How fast it turns to face the way it goes, in degrees a second. Default: 720. Too low, and a model walks
//         sideways. Movement does not wait for it.
//     jump.strength.speed or jump.strength.height
//         How strong it is; 0 turns jumping off. Default: 5.5 m/s, which is 1.54 m on Earth. Too strong, and it
//         hangs in the air: raise `fall_gravity` with it.
//     jump.coyote_time
//         How long after walking off an edge a jump still works, in seconds. Default: 0.1. Too low, and jumps at an
//         edge are lost; too high, and it jumps from thin air.
//     jump.buffer_time
//         How long before landing a press still counts, in seconds. Default: 0.1. Too low, and quick hops are lost;
//         too high, and it jumps when no longer meant to.
//     jump.repeat
//         Whether a held button jumps again on each landing. Default: true. With it, a long press hops twice.
//     jump.release_gravity
//         The factor on gravity while it rises with the button up. Default: 1. Above 1, a tap jumps lower; far
//         above, a tap barely leaves the ground.
//     jump.fall_gravity
//         The factor on gravity while it falls. Default: 1. Too high, and landings cannot be aimed.
//     jump.air_jumps
//         How many more jumps it has before it lands, each on a new press. Default: 0. Too many, and no wall keeps
//         it in.
//     feel.acceleration
//         How fast it speeds up and turns on the ground, in m/s². Default (unset): at once. Too low, and it steers
//         like a boat.
//     feel.braking
//         How fast it stops on the ground with no input, in m/s². Default (unset): at once. Too low, and it slides
//         off ledges.
//     feel.air_control
//         How fast input changes its velocity in the air, in m/s². Default (unset): at once. Too low, and a jump
//         from rest cannot reach a ledge.
//     feel.air_damping
//         How fast its speed fades in the air with no input, as a rate of decay in 1/s. Default: 0, which keeps the
//         speed unless `air_control` is at once. Too high, and jumps stall.
//     feel.terminal_speed
//         The fastest that it falls, in m/s. Default (unset): no limit. Too low, and it floats.
//     platforms.momentum
//         What it keeps of the ground's velocity in the air. Default: all. With none, a jump on a train lands
//         further back. From 0: All, NotDownward, Horizontal, Nothing.
//     platforms.sticks_to_lifts
//         Whether it stays on a rising lift that stops short. Default: true. If not, it is thrown.
//     platforms.turns_facing
//         Whether its facing turns with the ground. Default: true. If not, a model spins on a carousel.
//     sprint
//         Sprinting. Default: off.
//     sprint.speed_factor
//         The factor on the speed. Default: 1.6. Too high, and it outruns its animation.
//     dash
//         Dashing. Default: off.
//     dash.distance
//         How far it goes, measured horizontally, in metres. Default: 4. Too far, and it skips the level.
//     dash.speed
//         How fast it goes, in m/s. Default: 20. Too low, and it glides.
//     dash.cooldown
//         The wait from the end of one to the next, in seconds. Default: 0.5. Too short, and dashing replaces
//         walking.
//     dash.air_dashes
//         How many it can start before it lands again. Default: 1. Too many, and it flies.
//     dash.jump_momentum
//         The share of its speed that a jump out of it keeps until the landing. Default: 0. At 1, a dash and a jump
//         together cross any gap.
//     crouch
//         Crouching, which needs `set_capsule`. Default: off.
//     crouch.height
//         The total height when crouched, in metres. Default (unset): 60% of the standing height, and at least two
//         radii. Too high, and it does not fit your tunnels.
//     crouch.speed_factor
//         The factor on the speed. Default: 0.5. Too low, and tunnels drag on.
//     crouch.tucks_feet
//         Whether a crouch in the air pulls the feet up, and leaves the head where it is. Default: false. If it
//         does, a jump reaches ledges that are higher by the whole crouch.
//     wall
//         Sliding down walls and jumping off them. Default: off.
//     wall.slide_speed
//         The fastest fall along it, in m/s. Default: 2. Too low, and it hangs on every wall.
//     wall.push_speed
//         The speed along the wall's normal with which a jump leaves it, in m/s; 0 turns wall jumps off. Default:
//         5. Too low, and the far wall of a shaft is out of reach.
//     wall.same_wall_again
//         Whether it can jump off the same wall twice running. Default: false. If it can, it climbs any wall.
//     mantle
//         Climbing onto ledges. Default: off.
//     mantle.reach
//         The highest ledge above the feet, as a share of the character's height. Default: 0.9. Too high, and it
//         grabs what its hands could not reach.
//     mantle.speed
//         How fast it climbs, in m/s. Default: 4. Too low, and it feels stuck.
//     ladder
//         Climbing ladders, which needs `cast_marked`. Default: off.
//     ladder.speed
//         How fast it climbs, in m/s. Default: 3. Too high, and the climb is a lift.
//     ladder.push_speed
//         The speed away from the ladder with which a jump leaves it, in m/s. Default: 4. Too low, and it takes
//         hold again at once.
//     swim
//         Swimming, which needs `cast_marked`. Default: off.
//     swim.speed
//         How fast it swims, in m/s. Default: 3. Below a current's speed, it cannot swim upstream.
//     swim.acceleration
//         How fast it gathers and loses speed, in m/s². Default: 15. Too low, and a fall takes it to the bottom.
//     swim.depth
//         The share of its height that is under water when it floats; shallower water is waded. Default: 0.7. Above
//         0.8, the default eye is under water.
//     surfaces
//         Ice, conveyors and one-way platforms, which need `cast_marked`. Default: off.
//     surfaces.traction
//         The acceleration that a grip below 1 is a share of, in m/s², where the feel is instant. Default: 40. Too
//         high, and ice is not slippery.
//     snap_distance
//         How far below the feet it keeps to the ground while it walks, in metres. Default (unset): the step
//         height. Too low, and it hops down stairs; too high, and it is sucked down off ledges.
//     crest_speed
//         The speed above which it flies off a crest or a ramp, in m/s. Default (unset): it never does. At or below
//         the walking speed, it hops over every bump.
//     flat_foot
//         Whether it stands level on a ledge for as long as any of its foot is over that. Default: false, and its
//         round foot sinks over the edge. If true, a thin model seems to stand on air there.
//     ledge_guard
//         Keeping from walking off ledges. Default: off.
//     ledge_guard.max_drop
//         The deepest drop that it still walks down, in metres. Default (unset): the step height. Too low, and it
//         stops at the top of stairs.
//     ledge_guard.only_crouched
//         Whether it holds only in a crouch. Default: false. If it always holds, a player has to jump to get down.
//     fly
//         Flying, and noclip. Default: off.
//     fly.speed
//         How fast it flies, in m/s. Default: 8. Too high, and it cannot be placed.
//     fly.sprint_factor
//         The factor on that while `Input::sprint` is held. Default: 3. Too low, and a large level takes long to
//         cross.
//     fly.acceleration
//         How fast it gathers and loses speed, in m/s². Default: 60. Too low, and it drifts past its aim.
//     slide
//         Sliding from a sprint, which needs `set_capsule`. Default: off.
//     slide.start_speed
//         The least speed that it starts with, in m/s. Default: 9. Too high, and sliding replaces sprinting.
//     slide.end_speed
//         The speed at which it ends, in m/s. Default: 2.5, the pace of a crouch. Too low, and its end drags on.
//     slide.max_speed
//         The fastest that a slope makes it, in m/s. Default: 20. Too high, and hills become cannons.
//     slide.friction
//         The coefficient of friction: it gains speed on slopes with a steeper gradient. Default: 0.35, which is
//         19°. Too high, and it stops short of the far side of a gap.
//     slide.turn_rate_degrees
//         How fast input turns it, in degrees a second. Default: 45. Too high, and it corners on rails.
//     hang
//         Hanging from ledges. Default: off.
//     hang.reach
//         The height of its hands above its feet, as a share of its height. Default: 1.05. Below the reach of the
//         mantle, that takes the ledge first.
//     hang.shimmy_speed
//         How fast it moves along the ledge, in m/s. Default: 1.5. Too high, and its hands slide.
//     hang.climb_speed
//         How fast it climbs up, in m/s. Default: 3. Too low, and it feels stuck.
//     hang.push_speed
//         The speed away from the wall with which a jump leaves it, in m/s. Default: 4. Too low, and a ledge
//         opposite is out of reach.
//     wall_run
//         Running along walls. Default: off.
//     wall_run.min_speed
//         The least speed along the wall, in m/s. Default: 4. Too low, and it runs on every wall that it brushes.
//     wall_run.duration
//         The longest run, in seconds. Default: 1.5. Too long, and no gap beside a wall stops it.
//     wall_run.gravity_scale
//         The factor on gravity once it has stopped rising. Default: 0.15. Too high, and the run is a fall.
//     wall_run.push_speed
//         The speed along the wall's normal with which a jump leaves it, in m/s. Default: 5. Too low, and the wall
//         opposite is out of reach.
//     quake
//         Quake's friction and strafing, in place of the acceleration, braking and air control of `feel`. Default:
//         off.
//     quake.friction
//         The share of its speed that the ground takes in a second. Default: 4. Too low, and every floor is ice.
//     quake.stop_speed
//         Below this speed, in m/s, friction takes as much as at it. Default: 2.54. Too low, and it creeps to a
//         halt.
//     quake.acceleration
//         How many times its full speed it gains in a second on the ground. Default: 10. Below the friction, it
//         never reaches that speed.
//     quake.air_acceleration
//         The same in the air. Default: 10. Too low, and it slips down surf ramps.
//     quake.air_speed
//         The speed along the input up to which that adds in the air, in m/s. Default: 0.762. Too high, and
//         strafing takes no skill.
//     long_body
//         A trunk that turns with the facing, as that of a horse does. Default: none.
//     long_body.front
//         How far it reaches ahead of the upright capsule's axis, in metres. Default: 1.1. Too long, and it cannot
//         turn indoors.
//     long_body.back
//         How far it reaches behind that, in metres. Default: 1.1. Too short, and the tail swings through walls.
//     long_body.height
//         The height of its axis above the feet, in metres. Default (unset): half the character's height. Too high,
//         and it passes over fences.
//     long_body.radius
//         Its radius in metres. Default (unset): the upright capsule's. Too wide, and it sticks in doors.
//     long_body.neck
//         A second capsule, from the front of the trunk to the head. Default: none.
//     long_body.neck.front
//         How far the nose is ahead of the upright capsule's axis, in metres. Default: 1.6. Too short, and it goes
//         into walls.
//     long_body.neck.height
//         The height of the head's centre above the feet, in metres. Default: 1.7. Too high, and doors stop it.
//     long_body.neck.radius
//         Its radius in metres. Default: 0.2. Too thin, and the head pokes between bars.
//     prone
//         Lying down and crawling, which needs `set_capsule`. Default: off.
//     prone.height
//         Its height and width when it lies, in metres. Default (unset): 22% of the standing height, and at most
//         two radii. Too high, and it does not fit your vents.
//     prone.speed_factor
//         The factor on the speed. Default: 0.25. Too high, and it outruns its animation.
//     prone.turn_rate_degrees
//         How fast it turns, in degrees a second. Default: 180. Too high, and the eye whips round.
//     climb
//         Free climbing. Default: off.
//     climb.speed
//         How fast it climbs, in m/s. Default: 2. Too high, and its hands slide.
//     climb.push_speed
//         The speed away from the wall with which a jump leaves it, in m/s. Default: 4. Too low, and it takes hold
//         again at once.
//     climb.max_overhang_degrees
//         How far past upright a wall may lean over it, from 0 to 80 degrees. Default: 50. Too low, and every bulge
//         stops it.
//     climb.only_marked
//         Whether it climbs only what is marked as `Climbable`. Default: false, and it climbs all that is not
//         marked as unwalkable.
//     slope_slide
//         Sliding down what is too steep, as a mode of its own. Default: off, and that is a fall.
//     slope_slide.friction
//         The coefficient of friction. It never holds the character still. Default: 0.3. Too high, and every slide
//         is a crawl.
//     slope_slide.steering
//         How fast input moves it across the slope, in m/s². Default: 8. Too high, and it crosses cliffs.
//     slope_slide.max_speed
//         The fastest that it slides, in m/s. Default: 25. Too high, and long slopes become cannons.
//     slope_slide.braking
//         How fast it slows down on the ground at the bottom, in m/s². Default: 15. Too low, and it skates on.
//     up_turn_time
//         How long it takes to turn to a new up that is at a right angle to the old one, in seconds. Default: 0,
//         which is at once. Too long, and it lags behind the curve of a small planet.
//     follows_vehicles
//         Whether it turns, speeds up and brakes with a vehicle for as long as it is in the air above that.
//         Default: false, and a jump on a bend flies straight on, as a thrown body does.

#ifdef __cplusplus
}
#endif
// NOLINTEND
// clang-format on
#endif
