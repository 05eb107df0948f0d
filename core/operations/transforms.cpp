#include "core/operations/transforms.h"

#include "core/base/error.h"
#include "core/math/decompose.h"
#include "core/operations/structure.h"
#include "core/scene/hierarchy.h"
#include "core/scene/measure.h"

namespace lariat {
namespace {

/// How long the axes of the node's group are in the world.
Vec3 metresPerStep(const Scene& scene, NodeId id) {
    const Mat3 axes = scene.space(scene.parent(id)).linear;
    return {glm::length(axes[0]), glm::length(axes[1]), glm::length(axes[2])};
}

Edit moveTogether(const Scene& scene, const NodeSet& nodes, const QString& label, Vec3 (*offsetFor)(const Box&)) {
    const Box bounds = tightBounds(scene, objectsIn(scene, nodes));
    const Affine move = Affine::translate(bounds.empty() ? Vec3(0.0) : offsetFor(bounds));
    return transformNodes(scene, nodes, [&](NodeId) { return move; }, label);
}

} // namespace

Affine localAfter(const Scene& scene, NodeId id, const Affine& change, const Affine& intoParent) {
    // As a difference, so that a move leaves rotation and scale exactly as they were.
    const Affine& world = scene.world(id);
    const Mat3 excess = change.linear - Mat3(1.0);
    const Affine& local = scene.local(id);
    return {local.linear + intoParent.linear * (excess * world.linear),
            local.translation + intoParent.linear * (excess * world.translation + change.translation)};
}

Edit transformNodes(const Scene& scene, const NodeSet& nodes, const std::function<Affine(NodeId)>& change,
                    const QString& label) {
    Edit edit(scene, label);
    NodeId parent = none;
    Affine intoParent;
    for (const NodeId id : topmost(scene, nodes)) {
        if (scene.parent(id) != parent) {
            parent = scene.parent(id);
            intoParent = intoSpaceOf(scene, parent);
        }
        edit.place(scene, id, localAfter(scene, id, change(id), intoParent));
    }
    return edit;
}

std::array<Vec3, Field::KindCount> fieldsOf(const Scene& scene, NodeId id) {
    const Factors factors = factorize(scene.local(id).linear);
    return {scene.local(id).translation * metresPerStep(scene, id), eulerAngles(factors.rotation), factors.scale,
            scene.world(id).translation};
}

Edit setField(const Scene& scene, const NodeSet& nodes, Field field, double value, bool linked) {
    if (field.kind == Field::WorldPosition) {
        const auto move = [&](NodeId id) {
            return Affine::translate(unitAxis(field.axis) * (value - scene.world(id).translation[field.axis]));
        };
        return transformNodes(scene, nodes, move, Text::tr("Set position"));
    }
    const std::array labels{Text::tr("Set offset"), Text::tr("Set rotation"), Text::tr("Set scale")};
    Edit edit(scene, labels.at(field.kind));
    for (const NodeId id : topmost(scene, nodes)) {
        Affine local = scene.local(id);
        Factors factors = factorize(local.linear);
        if (field.kind == Field::Position) {
            const double step = metresPerStep(scene, id)[field.axis];
            local.translation[field.axis] = step > 0 ? value / step : local.translation[field.axis];
        } else if (field.kind == Field::Rotation) {
            Vec3 angles = eulerAngles(factors.rotation);
            angles[field.axis] = value;
            factors.rotation = rotationFromEuler(angles);
            local.linear = factors.matrix();
        } else {
            const double before = factors.scale[field.axis];
            factors.scale *= linked && before != 0 ? std::abs(value / before) : 1;
            factors.scale[field.axis] = value;
            local.linear = factors.matrix();
        }
        edit.place(scene, id, local);
    }
    return edit;
}

Edit dropToGround(const Scene& scene, const NodeSet& nodes) {
    return moveTogether(scene, nodes, Text::tr("Drop to ground"),
                        [](const Box& box) { return Vec3(0, -box.min.y, 0); });
}

Edit centreOnOrigin(const Scene& scene, const NodeSet& nodes) {
    return moveTogether(scene, nodes, Text::tr("Centre on origin"), [](const Box& box) { return -box.centre(); });
}

Affine laying(const Vec3& point, const Vec3& normal, const Vec3& target, const Vec3& targetNormal) {
    const Vec3 from = unitOr(normal, Vec3(0.0));
    const Vec3 to = -unitOr(targetNormal, Vec3(0.0));
    const Vec3 axis = glm::cross(from, to);
    Mat3 turn(1.0);
    if (glm::length(axis) > 1e-7) {
        turn = rotationAbout(axis, std::atan2(glm::length(axis), glm::dot(from, to)));
    } else if (glm::dot(from, to) < 0) { // any half turn would do, and this one keeps it upright if any does
        const Vec3 up = unitAxis(std::abs(from.y) < 0.999 ? 1 : 0);
        const Vec3 about = glm::normalize(up - from * glm::dot(up, from));
        turn = 2.0 * glm::outerProduct(about, about) - Mat3(1.0);
    }
    return Affine::translate(target - point) * Affine::about(point, turn);
}

} // namespace lariat
