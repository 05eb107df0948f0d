#include "core/operations/transforms.h"

#include "core/base/units.h"
#include "core/math/decompose.h"
#include "core/operations/structure.h"
#include "core/operations/words.h"
#include "core/scene/hierarchy.h"
#include "core/scene/measure.h"
#include "core/scene/models.h"
#include "core/select/combine.h"

namespace lariat {
namespace {

/// A node's local transform, along the axes in which a person reads it.
class Restated {
public:
    Restated(const Scene& scene, NodeId id, Field::Axes axes)
        : own_(intoAxes(scene, id, axes)), group_(intoAxes(scene, scene.parent(id), axes)),
          space_(scene.space(scene.parent(id)).linear * glm::inverse(group_)),
          local_(Affine{group_} * scene.local(id) * Affine{glm::inverse(own_)}) {}

    [[nodiscard]] const Affine& local() const { return local_; }
    /// How long the axes of the node's group are in the world.
    [[nodiscard]] Vec3 metresPerStep() const {
        return {glm::length(space_[0]), glm::length(space_[1]), glm::length(space_[2])};
    }
    /// What to store for a transform that reads as `local`.
    [[nodiscard]] Affine stored(const Affine& local) const {
        return Affine{glm::inverse(group_)} * local * Affine{own_};
    }

private:
    static Mat3 intoAxes(const Scene& scene, NodeId id, Field::Axes axes) {
        return axes == Field::Stored ? Mat3(1.0)
                                     : glm::transpose(SceneFrame{axes != Field::YUp}.axes()) * nativeAxes(scene, id);
    }

    Mat3 own_;
    Mat3 group_;
    Mat3 space_;
    Affine local_;
};

Edit moveTogether(const Scene& scene, const NodeSet& nodes, const QString& label, Vec3 (*offsetFor)(const Box&)) {
    const Box bounds = boundsOrPivots(scene, nodes);
    return transformTogether(scene, nodes, Affine::translate(bounds.empty() ? Vec3(0.0) : offsetFor(bounds)), label);
}

/// `amount` is along `axes`, and about `about`.
Edit transformIn(const Subject& subject, const Affine& amount, const op::Reference& about, const op::Reference& axes,
                 const QString& label) {
    const Scene& scene = subject.scene();
    Vec3 pivot = about.given;
    if (about.kind == op::Reference::Usual) {
        const Box bounds = boundsOrPivots(scene, subject.nodes);
        pivot = bounds.empty() ? Vec3(0.0) : bounds.centre();
    }
    const Mat3 shared = axes.kind == op::Reference::Given ? rotationFromEuler(axes.given) : Mat3(1.0);
    if (about.kind != op::Reference::Own && axes.kind != op::Reference::Own) {
        return transformTogether(scene, subject.nodes, changeAlong(amount, pivot, shared), label);
    }
    const auto change = [&](NodeId id) {
        const Affine& world = scene.world(id);
        return changeAlong(amount, about.kind == op::Reference::Own ? world.translation : pivot,
                           axes.kind == op::Reference::Own ? factorize(world.linear).rotation : shared);
    };
    const std::vector<NodeId> tops = topmost(scene, subject.nodes);
    return tops.size() == 1 ? transformTogether(scene, subject.nodes, change(tops.front()), label)
                            : transformNodes(scene, withFilledBodies(scene, subject.nodes), change, label);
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

NodeSet withFilledBodies(const Scene& scene, const NodeSet& nodes) {
    return nodes | (withFilledElements(scene, nodes) & scene.objects());
}

Edit transformTogether(const Scene& scene, const NodeSet& nodes, const Affine& change, const QString& label) {
    return transformNodes(scene, withCompleteGroups(scene, nodes), [&](NodeId) { return change; }, label);
}

std::array<Vec3, Field::KindCount> fieldsOf(const Scene& scene, NodeId id, Field::Axes axes, const Affine& fromWorld) {
    const Restated restated(scene, id, axes);
    const Factors factors = factorize(restated.local().linear);
    return {restated.local().translation * restated.metresPerStep(), eulerAngles(factors.rotation), factors.scale,
            fromWorld * scene.world(id).translation};
}

Affine worldTo(Field::Axes axes, const Scene& scene) {
    if (axes != Field::Map) {
        return {glm::transpose(SceneFrame{axes == Field::ZUp}.axes())};
    }
    const std::optional<MapConversion> map = mapOf(scene);
    if (!map) {
        throw Error(Text::tr("No model has a map conversion."));
    }
    return map->toMap;
}

Affine changeAlong(const Affine& amount, const Vec3& pivot, const Mat3& axes) {
    const Mat3 linear = Mat3(1.0) + axes * (amount.linear - Mat3(1.0)) * glm::transpose(axes);
    return Affine::translate(axes * amount.translation) * Affine::about(pivot, linear);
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

Parameter op::Reference::asParameter(const QString& words) {
    Parameter result = parameter::choice(kind, {}, words).orLeftOut();
    result.form += "|X,Y,Z";
    result.expected = Text::tr("Type one of %1.").arg(result.form.split('|').join(", "));
    result.read = [this, readWord = result.read](const QString& text) {
        const auto numbers = parameter::parseTriple(text, parseLength);
        *this = {Given, numbers.value_or(Vec3(0.0))};
        return numbers || readWord(text);
    };
    result.write = [this, word = result.write] { return kind == Given ? parameter::writeTriple(given) : word(); };
    return result;
}

Edit op::Move::run(const Subject& subject) const {
    return transformIn(subject, Affine::translate(offset), {Reference::Given, Vec3(0.0)}, axes, Text::tr("Move"));
}

Parameters op::Rotate::parameters() {
    return {parameter::degrees(degrees, Text::tr("Degrees")), about.asParameter("centre|own"),
            axes.asParameter("world|own")};
}

Edit op::Rotate::run(const Subject& subject) const {
    return transformIn(subject, Affine{rotationFromEuler(degrees)}, about, axes, Text::tr("Rotate"));
}

Parameters op::Scale::parameters() {
    const auto notZero = [](const QString& text) { return parseSum(text) != 0.0 ? parseSum(text) : std::nullopt; };
    return {parameter::triple(factors, Text::tr("Factor"), Text::tr("Type a factor other than 0, such as 2 or 0.5."),
                              notZero),
            about.asParameter("centre|own"), axes.asParameter("world|own")};
}

Edit op::Scale::run(const Subject& subject) const {
    return transformIn(subject, Affine::scale(factors), about, axes, Text::tr("Scale"));
}

Parameters op::SetField::parameters() {
    const auto read = [this](const QString& text) {
        const auto parsed = field.isLength() ? parseLength(text) : parseSum(text);
        value = parsed.value_or(0);
        return parsed.has_value();
    };
    return {parameter::choice(field.kind, {}, "offset|rotation|scale|position"),
            parameter::choice(field.axis, {}, "x|y|z"),
            {{}, "VALUE", Text::tr("Type a number."), read, [this] { return writeNumber(value); }},
            parameter::choice(linked, {}, "alone|linked").orLeftOut(),
            parameter::choice(axes, {}, "stored|y-up|z-up|map").orLeftOut()};
}

Edit op::SetField::run(const Scene& scene, const NodeSet& nodes) const {
    if (field.kind == Field::WorldPosition) {
        const Affine fromWorld = worldTo(axes, scene);
        const Vec3 step = glm::inverse(fromWorld.linear)[field.axis];
        const auto move = [&](NodeId id) {
            return Affine::translate(step * (value - (fromWorld * scene.world(id).translation)[field.axis]));
        };
        return transformNodes(scene, withFilledBodies(scene, nodes), move, Text::tr("Set position"));
    }
    const std::array labels{Text::tr("Set offset"), Text::tr("Set rotation"), Text::tr("Set scale")};
    Edit edit(scene, labels.at(field.kind));
    for (const NodeId id : topmost(scene, withFilledBodies(scene, nodes))) {
        const Restated restated(scene, id, axes);
        Affine local = restated.local();
        Factors factors = factorize(local.linear);
        if (field.kind == Field::Position) {
            const double step = restated.metresPerStep()[field.axis];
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
        edit.place(scene, id, restated.stored(local));
    }
    return edit;
}

Edit op::Drop::run(const Scene& scene, const NodeSet& nodes) {
    return moveTogether(scene, nodes, Text::tr("Drop to ground"),
                        [](const Box& box) { return Vec3(0, -box.min.y, 0); });
}

Edit op::Centre::run(const Scene& scene, const NodeSet& nodes) {
    return moveTogether(scene, nodes, Text::tr("Centre on origin"), [](const Box& box) { return -box.centre(); });
}

Parameters op::Lay::parameters() {
    return {parameter::point(point, {}), parameter::point(normal, {}), parameter::point(target, {}),
            parameter::point(targetNormal, {})};
}

Edit op::Lay::run(const Subject& subject) const {
    const Affine change = laying(point, normal, target, targetNormal);
    return transformTogether(subject.scene(), subject.nodes, change, Text::tr("Lay face on face"));
}

OperationKinds OperationTable::transforms() {
    return {
        operationRow<op::Move>("move", Nodes, Edits, "&Move By…",
                               "Move the selection by a distance, in metres or with a unit")
            .repeating(),
        operationRow<op::Rotate>("rotate", Nodes, Edits, "&Rotate By…", "Rotate the selection about its centre")
            .repeating(),
        operationRow<op::Scale>("scale", Nodes, Edits, "&Scale By…", "Scale or mirror the selection about its centre")
            .repeating(),
        operationRow<op::SetField>("place", Nodes, Edits, "Place", "Set one number of each transform"),
        operationRow<op::Drop>("drop", Nodes, Edits, "&Drop to Ground",
                               "Lower or raise the selection until it stands on the ground"),
        operationRow<op::Centre>("centre", Nodes, Edits, "&Centre on the Origin",
                                 "Move the selection's centre to the world's origin"),
        operationRow<op::Lay>("lay", Nodes, Edits, "Lay", "Bring a point and a normal against another point and normal")
            .repeating(),
    };
}

} // namespace lariat
