// A crowd of Surefoot's characters beside one of Jolt's `CharacterVirtual`, on the worlds and the input of
// benches/crowd.
#include "../examples/simulation.hpp"

#include <Jolt/Physics/Character/CharacterVirtual.h>
#include <Jolt/Physics/Collision/Shape/CapsuleShape.h>
#include <Jolt/Physics/Collision/Shape/MeshShape.h>
#include <Jolt/Physics/Collision/Shape/RotatedTranslatedShape.h>
#include <surefoot/jolt.hpp>

#include <array>
#include <cmath>
#include <ctime>

namespace {

using namespace JPH;

constexpr float DT = 1.0F / 60;
constexpr int COLUMNS = 32, COUNT = 1000, WARM_UP = 60, TIMED = 300;
/// The contenders take turns of so many ticks, so that a slow spell of the machine hits them alike.
constexpr int TURN = 20;

Vec3 movement(int walker, int tick) {
    const float angle = 4 * DT * float(tick) + float(walker);
    return {std::cos(angle), 0, std::sin(angle)};
}

bool jumps(int walker, int tick) { return (tick + 7 * walker) % 180 < 6; }

/// Hills of triangles or a floor of boxes, with a low box beside each walker.
struct Field : Simulation {
    bool has_hills;
    std::vector<double> times;
    double metres = 0;

    explicit Field(bool has_hills) : has_hills(has_hills) {
        constexpr uint32 SIDE = 4 * COLUMNS + 20;
        const auto along = [](uint32 cell) { return float(cell) - SIDE / 2.0F; };
        const RefConst<Shape> tile = new BoxShape(Vec3(2, 0.5F, 2)), low_box = new BoxShape(Vec3::sReplicate(0.5F));
        TriangleList triangles;
        for (uint32 z = 0; z < SIDE; ++z) {
            for (uint32 x = 0; x < SIDE; ++x) {
                const auto corner = [&](uint32 right, uint32 back) {
                    return ground(along(x + right), along(z + back));
                };
                if (has_hills) triangles.emplace_back(corner(0, 0), corner(0, 1), corner(1, 0));
                if (has_hills) triangles.emplace_back(corner(1, 0), corner(0, 1), corner(1, 1));
                if (!has_hills && x % 4 == 2 && z % 4 == 2) add(tile, RVec3(along(x), -0.5F, along(z)));
            }
        }
        if (has_hills) add(MeshShapeSettings(triangles).Create().Get(), RVec3::sZero());
        for (int walker = 0; walker < COUNT; ++walker) {
            const Vec3 near(start(walker));
            add(low_box, RVec3(ground(near.GetX() + 1.5F, near.GetZ() + 1) - Vec3(0, 0.25F, 0)));
        }
    }

    virtual ~Field() = default;
    virtual void update(int tick) = 0;
    virtual Vec3 feet(int walker) = 0;

    Vec3 ground(float x, float z) const {
        return {x, has_hills ? 0.5F * std::sin(0.4F * x) * std::cos(0.3F * z) : 0, z};
    }

    RVec3 start(int walker) const {
        const auto along = [](int cell) { return 4 * (float(cell) - (COLUMNS - 1) / 2.0F); };
        return RVec3(ground(along(walker % COLUMNS), along(walker / COLUMNS)) + Vec3(0, 0.05F, 0));
    }

    void play(int tick) {
        if (tick == 0) system.OptimizeBroadPhase();
        std::vector<Vec3> before;
        before.reserve(COUNT);
        for (int walker = 0; walker < COUNT; ++walker) before.push_back(feet(walker));
        const std::clock_t started = std::clock();
        update(tick);
        if (!step(DT)) std::abort();
        if (tick < WARM_UP) return;
        times.push_back(1e3 * double(std::clock() - started) / CLOCKS_PER_SEC);
        for (int walker = 0; walker < COUNT; ++walker)
            metres += ((feet(walker) - before[walker]) * Vec3(1, 0, 1)).Length();
    }

    double median() {
        std::sort(times.begin(), times.end());
        return times[times.size() / 2];
    }
};

struct Ours final : Field {
    surefoot::JoltBackend backend{system, CHARACTERS};
    surefoot::World world = surefoot::World::create(backend.table()).value();
    std::vector<surefoot::Character> crowd;

    explicit Ours(bool has_hills) : Field(has_hills) {
        for (int walker = 0; walker < COUNT; ++walker)
            crowd.push_back(world.spawn({}, surefoot::to_point(start(walker))).value());
    }

    void update(int tick) override {
        surefoot::Input input;
        for (int walker = 0; walker < COUNT; ++walker) {
            input.movement = surefoot::to_vec3(movement(walker, tick));
            input.jump = jumps(walker, tick);
            crowd[walker].update(input, DT).value();
        }
    }

    Vec3 feet(int walker) override { return Vec3(surefoot::to_jolt(crowd[walker].feet().value())); }
};

/// Set up as Surefoot's defaults are. Without an inner body, nothing in the world can hit it or see it.
struct Theirs final : Field {
    std::vector<Ref<CharacterVirtual>> crowd;

    Theirs(bool has_hills, bool has_inner_body) : Field(has_hills) {
        const auto capsule = [](float scale) {
            return new RotatedTranslatedShape(Vec3::sAxisY(), Quat::sIdentity(),
                                              new CapsuleShape(0.6F * scale, 0.4F * scale));
        };
        CharacterVirtualSettings settings;
        settings.mShape = capsule(1);
        settings.mMaxSlopeAngle = DegreesToRadians(45);
        settings.mSupportingVolume = Plane(Vec3::sAxisY(), -0.4F);
        settings.mInnerBodyShape = has_inner_body ? capsule(0.9F) : nullptr;
        settings.mInnerBodyLayer = CHARACTERS;
        for (int walker = 0; walker < COUNT; ++walker) {
            settings.mID = CharacterID::sNextCharacterID();
            crowd.emplace_back(new CharacterVirtual(&settings, start(walker), Quat::sIdentity(), &system));
        }
    }

    void update(int tick) override {
        CharacterVirtual::ExtendedUpdateSettings stairs;
        stairs.mWalkStairsStepUp = Vec3(0, 0.35F, 0);
        stairs.mStickToFloorStepDown = -stairs.mWalkStairsStepUp;
        for (int walker = 0; walker < COUNT; ++walker) {
            CharacterVirtual &one = *crowd[walker];
            const float old = one.GetLinearVelocity().GetY();
            const bool stands = one.GetGroundState() == CharacterBase::EGroundState::OnGround && old < 0.1F;
            const float rise = !stands ? old : jumps(walker, tick) ? 5.5F : 0;
            one.SetLinearVelocity(5 * movement(walker, tick) + Vec3(0, rise, 0) + DT * system.GetGravity());
            one.ExtendedUpdate(DT, system.GetGravity(), stairs, system.GetDefaultBroadPhaseLayerFilter(CHARACTERS),
                               system.GetDefaultLayerFilter(CHARACTERS), {}, {}, memory);
        }
    }

    Vec3 feet(int walker) override { return Vec3(crowd[walker]->GetPosition()); }
};

} // namespace

int main() {
    const JoltLibrary library;
    std::printf("%-8s%-32s%10s%12s%24s\n", "world", "contender", "tick, ms", "walked, m", "its time over ours");
    for (const bool has_hills : {true, false}) {
        const std::array<std::pair<const char *, std::unique_ptr<Field>>, 3> all = {{
            {"Surefoot", std::make_unique<Ours>(has_hills)},
            {"CharacterVirtual, inner body", std::make_unique<Theirs>(has_hills, true)},
            {"CharacterVirtual, none", std::make_unique<Theirs>(has_hills, false)},
        }};
        for (int first = 0; first < WARM_UP + TIMED; first += TURN)
            for (const auto &[name, field] : all)
                for (int tick = first; tick < first + TURN; ++tick) field->play(tick);
        for (const auto &[name, field] : all)
            std::printf("%-8s%-32s%10.3f%12.1f%24.2f\n", has_hills ? "hills" : "boxes", name, field->median(),
                        field->metres / COUNT, field->median() / all[0].second->median());
    }
}
