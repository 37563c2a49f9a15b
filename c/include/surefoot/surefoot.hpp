// Ownership and types for C++17, over surefoot.h, which has the documentation. It needs neither exceptions nor RTTI.
#pragma once

#include <surefoot.h>

#include <cstdio>
#include <cstdlib>
#include <memory>
#include <optional>
#include <utility>
#include <variant>
#include <vector>

namespace surefoot {

using Collider = SurefootCollider;
using Contact = SurefootCharacterContact;
using Error = SurefootError;
using Event = SurefootEvent;
using Hit = SurefootHit;
using Hold = SurefootHold;
using Id = SurefootId;
using Input = SurefootInput;
using Mark = SurefootMark;
using MoveTo = SurefootMoveTo;
using Point = SurefootPoint;
using Pose = SurefootPose;
using Sample = SurefootSample;
using Seat = SurefootSeat;
using Snapshot = std::vector<unsigned char>;
using State = SurefootState;
using Sweep = SurefootSweep;
using TouchEvent = SurefootTouchEvent;
using Vec3 = SurefootVec3;

/// A value, or the reason why there is none.
template <class T = std::monostate> class [[nodiscard]] Result {
public:
    Result(T value) : held(std::move(value)) {}
    Result(const Error &error) : failure(std::make_unique<Error>(error)) {}

    explicit operator bool() const { return held.has_value(); }
    SurefootStatus status() const { return failure ? failure->status : SurefootStatus{SUREFOOT_OK}; }
    const char *message() const { return failure ? failure->message : ""; }

    /// The value. Without one, it prints the message and aborts: test the result first where a failure is no bug.
    T &value() & {
        if (!held) {
            static_cast<void>(std::fprintf(stderr, "Surefoot: %s\n", message()));
            std::abort();
        }
        return *held;
    }
    T value() && { return std::move(value()); }

private:
    std::optional<T> held;
    std::unique_ptr<Error> failure;
};

/// Calls any function of surefoot.h, with all its arguments but the error.
template <class Function, class... Arguments> Result<> call(Function function, Arguments... arguments) {
    Error error;
    if (function(arguments..., &error) > SUREFOOT_NOTHING) return error;
    return std::monostate{};
}

/// The same for one that fills in a `T` as its last argument, and returns that.
template <class T, class Function, class... Arguments> Result<T> get(Function function, Arguments... arguments) {
    Error error;
    T value{};
    if (function(arguments..., &value, &error) > SUREFOOT_NOTHING) return error;
    return value;
}

/// The same for one that can give SUREFOOT_NOTHING.
template <class T, class Function, class... Arguments>
Result<std::optional<T>> find(Function function, Arguments... arguments) {
    Error error;
    T value{};
    const SurefootStatus status = function(arguments..., &value, &error);
    if (status > SUREFOOT_NOTHING) return error;
    return status == SUREFOOT_OK ? std::optional<T>(value) : std::nullopt;
}

/// The same for one that gives the items of a list by their index.
template <class T, class Function, class... Arguments>
Result<std::vector<T>> list(Function function, Arguments... arguments) {
    Error error;
    std::vector<T> all;
    for (T item{};; all.push_back(item)) {
        const SurefootStatus status = function(arguments..., all.size(), &item, &error);
        if (status == SUREFOOT_NOTHING) return all;
        if (status != SUREFOOT_OK) return error;
    }
}

/// The same for one that writes bytes into a buffer.
template <class Function, class... Arguments> Result<Snapshot> bytes(Function function, Arguments... arguments) {
    Error error;
    size_t length = 0;
    if (function(arguments..., nullptr, 0, &length, &error) != SUREFOOT_OK) return error;
    Snapshot all(length);
    if (function(arguments..., all.data(), length, &length, &error) != SUREFOOT_OK) return error;
    return all;
}

inline Result<Snapshot> snapshot_compact(const Snapshot &whole) {
    return bytes(surefoot_snapshot_compact, whole.data(), whole.size());
}

inline Result<Snapshot> snapshot_expand(const Snapshot &compact) {
    return bytes(surefoot_snapshot_expand, compact.data(), compact.size());
}

inline Result<bool> snapshots_match(const Snapshot &first, const Snapshot &second, float tolerance) {
    return get<bool>(surefoot_snapshots_match, first.data(), first.size(), second.data(), second.size(), tolerance);
}

struct Config : SurefootConfig {
    static Result<Config> preset(const char *name) { return filled(surefoot_config_preset, name); }
    static Result<Config> load(const char *path) { return filled(surefoot_config_load, path); }

    Result<> set(const char *key, double value) { return call(surefoot_config_set, this, key, value); }
    Result<> unset(const char *key) { return call(surefoot_config_unset, this, key); }
    Result<std::optional<double>> get(const char *key) const { return find<double>(surefoot_config_get, this, key); }

private:
    template <class Function> static Result<Config> filled(Function function, const char *text) {
        Error error;
        Config config;
        if (function(&config, text, &error) != SUREFOOT_OK) return error;
        return config;
    }
};

/// A character that something else owns, as a `Character` does. `call` and `get` reach the functions that have no
/// method.
class CharacterView {
public:
    CharacterView() = default;
    CharacterView(SurefootWorld *world, SurefootCharacter handle) : home(world), own(handle) {}

    SurefootCharacter handle() const { return own; }

    template <class Function, class... Arguments> Result<> call(Function function, Arguments... arguments) const {
        return surefoot::call(function, home, own, arguments...);
    }
    template <class T, class Function, class... Arguments>
    Result<T> get(Function function, Arguments... arguments) const {
        return surefoot::get<T>(function, home, own, arguments...);
    }

    Result<> update(const Input &input, float dt) { return call(surefoot_character_update, &input, dt); }
    Result<> plan(const Input &input, float dt) const { return call(surefoot_character_plan, &input, dt); }
    Result<> commit() { return call(surefoot_character_commit); }
    Result<> set_config(const Config &config) { return call(surefoot_character_set_config, &config); }
    Result<> add_move(const SurefootMove &move) { return call(surefoot_character_add_move, &move); }
    Result<> teleport(Point feet) { return call(surefoot_character_teleport, feet); }
    Result<> knockback(Vec3 velocity) { return call(surefoot_character_knockback, velocity); }
    Result<> launch(Vec3 velocity) { return call(surefoot_character_launch, velocity); }
    Result<> move_to(const MoveTo &order) { return call(surefoot_character_move_to, &order); }
    Result<> set_facing(Vec3 direction) { return call(surefoot_character_set_facing, direction); }
    Result<> set_time_scale(float scale) { return call(surefoot_character_set_time_scale, scale); }
    Result<> lock_to_plane(Vec3 normal) { return call(surefoot_character_lock_to_plane, normal); }
    Result<> unlock_from_plane() { return call(surefoot_character_unlock_from_plane); }
    Result<> set_ignored(Id body, bool is_ignored) { return call(surefoot_character_set_ignored, body, is_ignored); }
    Result<> disable() { return call(surefoot_character_disable); }
    Result<> resume() { return call(surefoot_character_resume); }
    Result<> mount(const CharacterView &mount, const Seat &seat) {
        return call(surefoot_character_mount, mount.own, &seat);
    }
    Result<> mount(Id body, const Seat &seat) { return call(surefoot_character_mount_body, body, &seat); }
    Result<> dismount() { return call(surefoot_character_dismount); }
    Result<> hold(Id prop, const Hold &hold) { return call(surefoot_character_hold, prop, &hold); }
    Result<> release() { return call(surefoot_character_release); }

    Result<Id> body() const { return get<Id>(surefoot_character_body); }
    Result<Point> feet() const { return get<Point>(surefoot_character_feet); }
    Result<State> state() const { return get<State>(surefoot_character_state); }
    Result<Pose> pose(float alpha = 1) const { return get<Pose>(surefoot_character_pose, alpha); }
    Result<Config> config() const { return get<Config>(surefoot_character_config); }
    Result<std::vector<Event>> events() const { return list<Event>(surefoot_character_event, home, own); }
    Result<std::vector<Contact>> contacts() const { return list<Contact>(surefoot_character_contact, home, own); }
    Result<std::vector<TouchEvent>> touch_events() const {
        return list<TouchEvent>(surefoot_character_touch_event, home, own);
    }

    Result<Snapshot> snapshot() const { return bytes(surefoot_character_snapshot, home, own); }
    Result<> restore(const Snapshot &from) { return call(surefoot_character_restore, from.data(), from.size()); }

    /// `tick(character, number)` has to update the view that it is handed by `dt`, and return that result.
    template <class Tick> Result<> replay(const Snapshot &from, uint32_t ticks, float dt, Tick tick) {
        std::pair<Tick &, Result<>> played{tick, std::monostate{}};
        SurefootReplay replay;
        replay.user = &played;
        replay.ticks = ticks;
        replay.dt = dt;
        replay.tick = [](void *user, SurefootWorld *alone, SurefootCharacter character, uint32_t number) {
            auto &[play, result] = *static_cast<decltype(played) *>(user);
            result = play(CharacterView(alone, character), number);
            return result.status();
        };
        Result<> result = call(surefoot_character_replay, from.data(), from.size(), &replay);
        return played.second ? std::move(result) : std::move(played.second);
    }

    Result<std::vector<Sample>> look_ahead(const Input &input, size_t ticks, float dt) const {
        Error error;
        std::vector<Sample> samples(ticks);
        if (ticks > 0 &&
            surefoot_character_look_ahead(home, own, &input, 1, dt, samples.data(), ticks, &error) != SUREFOOT_OK)
            return error;
        return samples;
    }

protected:
    SurefootWorld *home = nullptr;
    SurefootCharacter own{0};
};

/// Owns a character, and removes its body at the end. It keeps its world alive, but your backend has to outlive it.
class Character : public CharacterView {
public:
    Character() = default;
    Character(std::shared_ptr<SurefootWorld> world, SurefootCharacter handle)
        : CharacterView(world.get(), handle), world(std::move(world)) {}
    Character(Character &&other) noexcept { swap(other); }
    Character &operator=(Character &&other) noexcept {
        Character(std::move(other)).swap(*this);
        return *this;
    }
    ~Character() {
        if (world) surefoot_character_destroy(home, own, nullptr);
    }

private:
    void swap(Character &other) noexcept {
        std::swap(home, other.home);
        std::swap(own, other.own);
        world.swap(other.world);
    }

    std::shared_ptr<SurefootWorld> world;
};

/// Owns one of a world's helpers, and keeps that world alive.
class Helper {
public:
    Helper(std::shared_ptr<SurefootWorld> world, SurefootHelper handle) : world(std::move(world)), own(handle) {}
    Helper(Helper &&) noexcept = default;
    Helper &operator=(Helper &&other) noexcept {
        world.swap(other.world);
        std::swap(own, other.own);
        return *this;
    }
    ~Helper() {
        if (world) surefoot_helper_destroy(world.get(), own, nullptr);
    }

protected:
    std::shared_ptr<SurefootWorld> world;
    SurefootHelper own;
};

/// Turns frames into ticks.
class FixedStep : Helper {
public:
    FixedStep(Helper helper, float dt) : Helper(std::move(helper)), length(dt) {}

    /// Lets `elapsed` seconds pass, and tells how many ticks are due.
    Result<uint32_t> advance(float elapsed) {
        Error error;
        uint32_t ticks = 0;
        if (surefoot_fixed_step_advance(world.get(), own, elapsed, &ticks, &share, &error) != SUREFOOT_OK) return error;
        return ticks;
    }

    float dt() const { return length; }
    /// What to give `pose` after the ticks of this frame.
    float alpha() const { return share; }

private:
    float length;
    float share = 0;
};

/// Carries input from frames to ticks: a tap between two ticks reaches the next one, once.
class Controls : Helper {
public:
    explicit Controls(Helper helper) : Helper(std::move(helper)) {}

    Result<> set(const Input &input) { return call(surefoot_controls_set, world.get(), own, &input); }
    Result<Input> take() { return get<Input>(surefoot_controls_take, world.get(), own); }
};

/// Owns a world. Its copies share that.
class World {
public:
    static Result<World> builtin() { return made(surefoot_builtin_create); }
    static Result<World> create(const SurefootBackend &backend) { return made(surefoot_world_create, &backend); }

    /// For the functions of surefoot.h.
    SurefootWorld *handle() const { return world.get(); }

    Result<Character> spawn(const Config &config, Point feet) { return joined(surefoot_character_spawn, config, feet); }
    Result<Character> attach(const Config &config, Id body) { return joined(surefoot_character_attach, config, body); }

    Result<FixedStep> fixed_step(float dt, uint32_t max_steps = 10) {
        Error error;
        SurefootHelper made{};
        if (surefoot_fixed_step_create(handle(), dt, max_steps, &made, &error) != SUREFOOT_OK) return error;
        return FixedStep({world, made}, dt);
    }

    Result<Controls> controls() {
        Error error;
        SurefootHelper made{};
        if (surefoot_controls_create(handle(), &made, &error) != SUREFOOT_OK) return error;
        return Controls({world, made});
    }

    /// For the built-in world.
    Result<Id> add(const Collider &collider) { return get<Id>(surefoot_builtin_add, handle(), &collider); }
    Result<> step(float dt) { return call(surefoot_world_step, handle(), dt); }
    Result<> sync() { return call(surefoot_world_sync, handle()); }
    Result<std::optional<Hit>> cast(const Sweep &sweep) const {
        return find<Hit>(surefoot_world_cast, handle(), &sweep);
    }

private:
    explicit World(SurefootWorld *made)
        : world(made, [](SurefootWorld *old) { surefoot_world_destroy(&old, nullptr); }) {}

    template <class Function, class... Arguments> static Result<World> made(Function function, Arguments... arguments) {
        Error error;
        SurefootWorld *world = nullptr;
        if (function(arguments..., &world, &error) != SUREFOOT_OK) return error;
        return World(world);
    }

    template <class Function, class Place>
    Result<Character> joined(Function function, const Config &config, Place place) {
        Error error;
        SurefootCharacter character{};
        if (function(handle(), &config, place, &character, &error) != SUREFOOT_OK) return error;
        return Character(world, character);
    }

    std::shared_ptr<SurefootWorld> world;
};

} // namespace surefoot
