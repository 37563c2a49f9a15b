// Jolt's shapes as pieces. A box or a hull is handed over with sharp edges, which hold the rounded ones that Jolt's
// solver has. So the seams between tiles are no grooves to a character.
#include "physics.hpp"

#include <Jolt/Core/STLLocalAllocator.h>
#include <Jolt/Physics/Collision/Shape/BoxShape.h>
#include <Jolt/Physics/Collision/Shape/CapsuleShape.h>
#include <Jolt/Physics/Collision/Shape/ConvexHullShape.h>
#include <Jolt/Physics/Collision/Shape/CylinderShape.h>
#include <Jolt/Physics/Collision/Shape/PlaneShape.h>
#include <Jolt/Physics/Collision/Shape/SphereShape.h>
#include <Jolt/Physics/Collision/TransformedShape.h>

namespace surefoot::jolt {
namespace {

constexpr size_t MOST_PATCHES = 6;
/// A patch reaches less far after it has had more triangles than this, and further after a quarter of that.
constexpr size_t MANY_TRIANGLES = 256;

static_assert(sizeof(JPH::Float3) == sizeof(Vec3));

Vec3 support(void *user, Vec3 scale, Vec3 direction) {
    JPH::ConvexShape::SupportBuffer buffer;
    const auto mode = JPH::ConvexShape::ESupportMode::IncludeConvexRadius;
    const auto *shape = static_cast<const JPH::ConvexShape *>(user);
    return to_vec3(shape->GetSupportFunction(mode, buffer, to_jolt(scale))->GetSupport(to_jolt(direction)));
}

using Triangle = std::array<JPH::Float3, 3>;

bool may_touch(const Triangle &triangle, const JPH::AABox &box) {
    const JPH::Vec3 a(triangle[0]), b(triangle[1]), c(triangle[2]);
    return box.Overlaps(
        JPH::AABox(JPH::Vec3::sMin(JPH::Vec3::sMin(a, b), c), JPH::Vec3::sMax(JPH::Vec3::sMax(a, b), c)));
}

/// Adds to `triangles` those of `shape` that may lie in `box`.
template <class List> void unpack(const JPH::Shape &shape, JPH::Vec3Arg scale, const JPH::AABox &box, List &triangles) {
    JPH::Shape::GetTrianglesContext context;
    shape.GetTrianglesStart(context, box, JPH::Vec3::sZero(), JPH::Quat::sIdentity(), scale);
    constexpr size_t BATCH = JPH::Shape::cGetTrianglesMinTrianglesRequested;
    std::array<JPH::Float3, 3 * BATCH> corners;
    while (const int count = shape.GetTrianglesNext(context, BATCH, corners.data()))
        for (const JPH::Float3 *first = corners.data(); first < corners.data() + 3 * size_t(count); first += 3)
            if (const Triangle next = {first[0], first[1], first[2]}; may_touch(next, box)) triangles.push_back(next);
}

/// A patch of a mesh that holds `box`. It is kept for as long as it does.
const Patch &patch_of(Capsule &capsule, const JPH::Shape &shape, JPH::Vec3Arg scale, const JPH::AABox &box) {
    std::vector<Patch> &patches = capsule.patches;
    const auto is_of_it = [&](const Patch &patch) { return patch.shape == &shape && patch.scale == scale; };
    auto found = std::find_if(patches.begin(), patches.end(),
                              [&](const Patch &patch) { return is_of_it(patch) && patch.box.Contains(box); });
    if (found == patches.end()) {
        found = std::find_if(patches.begin(), patches.end(),
                             [&](const Patch &patch) { return is_of_it(patch) && patch.box.Overlaps(box); });
        if (found == patches.end()) {
            if (patches.size() < MOST_PATCHES) patches.emplace_back();
            found = patches.end() - 1;
        }
        if (found->triangles.size() > MANY_TRIANGLES) found->slack /= 2;
        if (found->triangles.size() < MANY_TRIANGLES / 4)
            found->slack = std::min(2 * found->slack + 0.01F, Patch{}.slack);
        found->shape = &shape;
        found->scale = scale;
        found->box = box;
        found->box.ExpandBy(JPH::Vec3::sReplicate(found->slack));
        found->triangles.clear();
        unpack(shape, scale, found->box, found->triangles);
    }
    std::rotate(patches.begin(), found, found + 1);
    return patches.front();
}

struct Leaves final : JPH::TransformedShapeCollector {
    const SurefootSearch &search;
    Capsule *capsule;
    SurefootPiece &piece;
    SurefootPieces *pieces;
    SurefootStatus status = SUREFOOT_OK;

    Leaves(const SurefootSearch &search, Capsule *capsule, SurefootPiece &piece, SurefootPieces *pieces)
        : search(search), capsule(capsule), piece(piece), pieces(pieces) {}

    void AddHit(const JPH::TransformedShape &leaf) override {
        add(*leaf.mShape, leaf.mShapePositionCOM, leaf.mShapeRotation, leaf.GetShapeScale());
    }

    void hand_over(SurefootShapeKind kind) {
        piece.shape.kind = kind;
        if (const SurefootStatus added = surefoot_pieces_add(pieces, &piece, nullptr)) status = added;
    }

    void hand_over(SurefootShapeKind kind, const JPH::Float3 *points, size_t count) {
        piece.shape.points = reinterpret_cast<const Vec3 *>(points);
        piece.shape.point_count = count;
        hand_over(kind);
        piece.shape.points = nullptr;
    }

    template <class Round>
    void add_round(SurefootShapeKind kind, const Round &round, float half_height, JPH::Vec3Arg scale) {
        piece.shape.radius = round.GetRadius() * std::abs(scale.GetX());
        piece.shape.half_height = half_height * std::abs(scale.GetY());
        hand_over(kind);
    }

    void add(const JPH::Shape &shape, JPH::RVec3Arg position, JPH::QuatArg rotation, JPH::Vec3Arg scale) {
        piece.position = to_point(position);
        piece.rotation = to_quat(rotation);
        switch (shape.GetSubType()) {
        case JPH::EShapeSubType::Box:
            piece.shape.half_extents = to_vec3(static_cast<const JPH::BoxShape &>(shape).GetHalfExtent() * scale.Abs());
            return hand_over(SUREFOOT_SHAPE_BOX);
        case JPH::EShapeSubType::Sphere:
            return add_round(SUREFOOT_SHAPE_BALL, static_cast<const JPH::SphereShape &>(shape), 0, scale);
        case JPH::EShapeSubType::Capsule: {
            const auto &round = static_cast<const JPH::CapsuleShape &>(shape);
            return add_round(SUREFOOT_SHAPE_CAPSULE, round, round.GetHalfHeightOfCylinder(), scale);
        }
        case JPH::EShapeSubType::Cylinder: {
            const auto &round = static_cast<const JPH::CylinderShape &>(shape);
            return add_round(SUREFOOT_SHAPE_CYLINDER, round, round.GetHalfHeight(), scale);
        }
        case JPH::EShapeSubType::ConvexHull: {
            const auto &hull = static_cast<const JPH::ConvexHullShape &>(shape);
            std::array<JPH::Float3, JPH::ConvexHullShape::cMaxPointsInHull> points;
            for (JPH::uint index = 0; index < hull.GetNumPoints(); ++index)
                (hull.GetPoint(index) * scale).StoreFloat3(&points[index]);
            return hand_over(SUREFOOT_SHAPE_HULL, points.data(), hull.GetNumPoints());
        }
        case JPH::EShapeSubType::Plane: {
            const JPH::Plane plane = static_cast<const JPH::PlaneShape &>(shape).GetPlane().Scaled(scale);
            piece.position = to_point(position + rotation * (plane.GetNormal() * -plane.GetConstant()));
            piece.shape.normal = to_vec3(plane.GetNormal());
            return hand_over(SUREFOOT_SHAPE_HALF_SPACE);
        }
        default:
            if (shape.GetType() != JPH::EShapeType::Convex) return add_triangles(shape, position, rotation, scale);
            piece.shape.support = support;
            piece.shape.user = const_cast<JPH::ConvexShape *>(static_cast<const JPH::ConvexShape *>(&shape));
            piece.shape.half_extents = to_vec3(scale);
            return hand_over(SUREFOOT_SHAPE_CONVEX);
        }
    }

    void add_triangles(const JPH::Shape &shape, JPH::RVec3Arg position, JPH::QuatArg rotation, JPH::Vec3Arg scale) {
        const JPH::AABox about(JPH::Vec3(to_jolt(search.min) - position), JPH::Vec3(to_jolt(search.max) - position));
        const JPH::AABox box = about.Transformed(JPH::Mat44::sRotation(rotation.Conjugated()));
        JPH::Array<Triangle, JPH::STLLocalAllocator<Triangle, MANY_TRIANGLES>> triangles;
        triangles.reserve(MANY_TRIANGLES);
        // Heights and soft bodies can change in place.
        if (capsule == nullptr || shape.GetType() != JPH::EShapeType::Mesh) {
            unpack(shape, scale, box, triangles);
        } else {
            for (const Triangle &triangle : patch_of(*capsule, shape, scale, box).triangles)
                if (may_touch(triangle, box)) triangles.push_back(triangle);
        }
        if (!triangles.empty()) hand_over(SUREFOOT_SHAPE_MESH, triangles.front().data(), 3 * triangles.size());
    }
};

} // namespace

SurefootStatus add_shapes(const JPH::Body &body, const SurefootSearch &search, const JPH::AABox &box, Capsule *capsule,
                          SurefootPiece &piece, SurefootPieces *pieces) {
    Leaves leaves(search, capsule, piece, pieces);
    const JPH::EShapeType type = body.GetShape()->GetType();
    if (type == JPH::EShapeType::Convex || type == JPH::EShapeType::Mesh)
        leaves.add(*body.GetShape(), body.GetCenterOfMassPosition(), body.GetRotation(), JPH::Vec3::sOne());
    else
        body.GetTransformedShape().CollectTransformedShapes(box, leaves);
    return leaves.status;
}

} // namespace surefoot::jolt
