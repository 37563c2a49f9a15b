// The backend's part in Jolt's step: which pairs collide, their materials, and the weights of characters. It goes
// through hooks that hand on to the game's own, and leaves the contact listener alone.
#include "physics.hpp"

#include <Jolt/Physics/Collision/CollideShape.h>
#include <Jolt/Physics/Collision/CollisionCollectorImpl.h>
#include <Jolt/Physics/StateRecorder.h>

#include <array>
#include <atomic>
#include <cmath>

namespace surefoot::jolt {
namespace {

constexpr float MOST_ROUNDS = 40;

using Rule = JPH::ContactConstraintManager::CombineFunction;

/// A rule for two materials is a bare function, so the one that each of ours hands on to has to be kept here.
constexpr size_t MOST_RULES = 16;
std::array<std::atomic<Rule>, MOST_RULES> games_rules{};

template <size_t place>
float none_for_characters(const JPH::Body &a, const JPH::SubShapeID &of_a, const JPH::Body &b,
                          const JPH::SubShapeID &of_b) {
    if (std::signbit(a.GetFriction()) || std::signbit(b.GetFriction())) return 0;
    return games_rules[place].load(std::memory_order_relaxed)(a, of_a, b, of_b);
}

template <size_t... places> constexpr std::array<Rule, MOST_RULES> all_rules(std::index_sequence<places...>) {
    return {none_for_characters<places>...};
}

constexpr std::array<Rule, MOST_RULES> OUR_RULES = all_rules(std::make_index_sequence<MOST_RULES>{});

Rule wrapped(Rule rule) {
    for (size_t place = 0; place < MOST_RULES; ++place) {
        Rule known = nullptr;
        if (rule == OUR_RULES[place]) return rule;
        if (games_rules[place].compare_exchange_strong(known, rule) || known == rule) return OUR_RULES[place];
    }
    return rule;
}

Rule unwrapped(Rule rule) {
    const auto place = size_t(std::find(OUR_RULES.begin(), OUR_RULES.end(), rule) - OUR_RULES.begin());
    return place < MOST_RULES ? games_rules[place].load() : rule;
}

} // namespace

Physics::Physics(JPH::PhysicsSystem &system, JPH::ObjectLayer layer)
    : system(system), layer(layer), games_collide(system.GetSimCollideBodyVsBody()) {
    system.SetSimCollideBodyVsBody([this](const JPH::Body &a, const JPH::Body &b, JPH::Mat44Arg of_a,
                                          JPH::Mat44Arg of_b, JPH::CollideShapeSettings &settings,
                                          JPH::CollideShapeCollector &collector, const JPH::ShapeFilter &filter) {
        if (passes(a, b) || passes(b, a)) return;
        if ((is_driven(a) && !b.IsDynamic()) || (is_driven(b) && !a.IsDynamic())) {
            // At a mesh's inner edge Jolt takes the normal of the face, and clips against that. To a character, which
            // keeps within a millimetre of walls, the result can be an overlap of centimetres. One point is all that it
            // needs.
            settings.mActiveEdgeMode = JPH::EActiveEdgeMode::CollideWithAll;
            settings.mCollectFacesMode = JPH::ECollectFacesMode::NoFaces;
            settings.mBackFaceMode = JPH::EBackFaceMode::CollideWithBackFaces;
        }
        games_collide(a, b, of_a, of_b, settings, collector, filter);
    });
    system.AddStepListener(this);
}

Physics::~Physics() {
    system.RemoveStepListener(this);
    system.SetSimCollideBodyVsBody(games_collide);
    system.SetCombineFriction(unwrapped(system.GetCombineFriction()));
    system.SetCombineRestitution(unwrapped(system.GetCombineRestitution()));
}

Record &Physics::edit(const JPH::Body &body) {
    const JPH::uint32 index = body.GetID().GetIndex();
    if (index >= records.size()) records.resize(size_t{index} + 1);
    if (records[index].id != body.GetID()) records[index] = Record{body.GetID(), {}, {}};
    return records[index];
}

Capsule &Physics::edit_capsule(const JPH::Body &body) {
    Record &known = edit(body);
    if (!known.capsule) {
        known.capsule = std::make_unique<Capsule>();
        characters.push_back(body.GetID());
    }
    wake_around(body);
    bodies().InvalidateContactCache(body.GetID());
    return *known.capsule;
}

void Physics::wake_around(const JPH::Body &body) {
    JPH::AABox around = body.GetWorldSpaceBounds();
    around.ExpandBy(JPH::Vec3::sReplicate(system.GetPhysicsSettings().mSpeculativeContactDistance));
    JPH::AllHitCollisionCollector<JPH::CollideShapeBodyCollector> found;
    system.GetBroadPhaseQuery().CollideAABox(around, found);
    std::sort(found.mHits.begin(), found.mHits.end());
    for (const JPH::BodyID other : found.mHits)
        if (other != body.GetID() && bodies().GetMotionType(other) == JPH::EMotionType::Dynamic)
            bodies().ActivateBody(other);
}

void Physics::save_state(JPH::StateRecorder &stream) const {
    for (const JPH::BodyID id : characters) {
        const JPH::Body *body = find(to_id(id));
        if (body == nullptr) continue;
        stream.Write(id);
        stream.Write(capsule(*body)->ignored);
    }
    stream.Write(JPH::BodyID());
}

void Physics::restore_state(JPH::StreamIn &stream) {
    for (JPH::BodyID id; stream.Read(id), !stream.IsFailed() && !id.IsInvalid();) {
        JPH::Array<JPH::BodyID> ignored;
        stream.Read(ignored);
        const JPH::Body *body = find(to_id(id));
        if (Capsule *own = body != nullptr ? capsule(*body) : nullptr) own->ignored = ignored;
    }
}

bool Physics::passes(const JPH::Body &own, const JPH::Body &other) const {
    const Capsule *character = capsule(own);
    if (character == nullptr) return false;
    if (!character->is_solid || character->ignores(other.GetID())) return true;
    if (other.IsSensor()) return false;
    // Most of a step would go into the floor that a clear move is kept just off. The game can have pushed it since.
    if (character->is_clear && other.IsStatic() && own.GetLinearVelocity() == character->velocity &&
        own.GetCenterOfMassPosition() == character->start)
        return true;
    const Mark *marked = mark(other);
    return marked != nullptr && (marked->kind == SUREFOOT_MARK_WATER ||
                                 (marked->kind == SUREFOOT_MARK_ONE_WAY && character->passes_one_way));
}

void Physics::note_move(JPH::Body &body, bool is_clear) {
    Capsule *own = capsule(body);
    if (own == nullptr || !body.IsDynamic()) return;
    own->is_clear = is_clear && !own->is_near_mover;
    // A light prop between a character and a wall takes about as many rounds to solve as the ratio of their masses.
    JPH::MotionProperties &motion = *body.GetMotionProperties();
    const auto rounds = static_cast<JPH::uint>(std::min(own->most_inverse_mass / motion.GetInverseMass(), MOST_ROUNDS));
    const JPH::PhysicsSettings &usual = system.GetPhysicsSettings();
    const bool needs_more = 2 * rounds > usual.mNumVelocitySteps;
    motion.SetNumVelocityStepsOverride(needs_more ? 2 * rounds : 0);
    motion.SetNumPositionStepsOverride(needs_more ? std::max(rounds / 2, usual.mNumPositionSteps) : 0);
    own->is_near_mover = false;
    own->most_inverse_mass = 0;
    own->start = body.GetCenterOfMassPosition();
    own->velocity = body.GetLinearVelocity();
}

void Physics::set_mark(JPH::Body &body, const Mark &mark) {
    const bool is_plain =
        mark.kind == SUREFOOT_MARK_SOLID && mark.grip == 1 && to_jolt(mark.conveyor) == JPH::Vec3::sZero();
    edit(body).mark = is_plain ? std::nullopt : std::optional(mark);
    bodies().InvalidateContactCache(body.GetID());
}

void Physics::set_passes_one_way(JPH::Body &body, bool passes) {
    if (const Capsule *own = capsule(body); own != nullptr && own->passes_one_way != passes)
        edit_capsule(body).passes_one_way = passes;
}

void Physics::set_ignored(JPH::Body &body, Id other, bool, bool is_ignored) {
    JPH::Array<JPH::BodyID> &ignored = edit_capsule(body).ignored;
    const auto is_over = [&](JPH::BodyID old) { return old == to_body(other) || find(to_id(old)) == nullptr; };
    ignored.erase(std::remove_if(ignored.begin(), ignored.end(), is_over), ignored.end());
    if (is_ignored) ignored.push_back(to_body(other));
}

void Physics::set_solid(JPH::Body &body, bool is_solid) { edit_capsule(body).is_solid = is_solid; }

void Physics::set_load(Id character, const SurefootLoad *load) {
    const auto is_its = [&](const auto &old) { return old.first == character; };
    loads.erase(std::remove_if(loads.begin(), loads.end(), is_its), loads.end());
    const JPH::Body *body = load != nullptr ? find(load->body) : nullptr;
    if (body == nullptr || !body->IsDynamic() || !body->IsInBroadPhase()) return;
    loads.emplace_back(character, *load);
    if (!body->IsActive()) bodies().ActivateBody(body->GetID());
}

void Physics::OnStep(const JPH::PhysicsStepListenerContext &context) {
    // A force lasts through all the collision steps of one update.
    if (context.mIsFirstStep) begin_update();
    for (const auto &[character, acceleration] : accelerations) character->forced += acceleration * context.mDeltaTime;
}

void Physics::begin_update() {
    // The game can set its rules at any time.
    system.SetCombineFriction(wrapped(system.GetCombineFriction()));
    system.SetCombineRestitution(wrapped(system.GetCombineRestitution()));

    const auto is_gone = [&](JPH::BodyID id) { return find(to_id(id)) == nullptr; };
    characters.erase(std::remove_if(characters.begin(), characters.end(), is_gone), characters.end());
    accelerations.clear();
    for (const JPH::BodyID id : characters) {
        JPH::Body &body = *find(to_id(id));
        if (!body.IsDynamic() || body.GetAccumulatedForce() == JPH::Vec3::sZero() || !is_driven(body)) continue;
        accelerations.emplace_back(capsule(body),
                                   body.GetAccumulatedForce() * body.GetMotionProperties()->GetInverseMass());
        body.ResetForce();
    }

    for (const auto &[character, load] : loads) {
        JPH::Body *body = find(load.body);
        if (body != nullptr && body->IsDynamic() && body->IsActive() && find(character) != nullptr)
            body->AddForce(to_jolt(load.force), to_jolt(load.point));
    }
    loads.clear();
}

} // namespace surefoot::jolt
