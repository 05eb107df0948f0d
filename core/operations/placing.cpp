#include "core/operations/placing.h"

#include "core/base/error.h"
#include "core/base/units.h"
#include "core/geometry/decompose.h"
#include "core/operations/words.h"
#include "core/scene/measure.h"

namespace lariat::op {
namespace {

/// `amount` is along `axes`, and about `about`.
Edit transformIn(const Subject& subject, const Affine& amount, const Reference& about, const Reference& axes,
                 const QString& label) {
    const Scene& scene = subject.scene();
    Vec3 pivot = about.given;
    if (about.kind == Reference::Usual) {
        const Box bounds = tightBounds(scene, subject.nodes);
        pivot = bounds.empty() ? Vec3(0.0) : bounds.centre();
    }
    const Mat3 shared = axes.kind == Reference::Given ? rotationFromEuler(axes.given) : Mat3(1.0);
    const auto change = [&](NodeId id) {
        const Affine& world = scene.world(id);
        return changeAlong(amount, about.kind == Reference::Own ? world.translation : pivot,
                           axes.kind == Reference::Own ? factorize(world.linear).rotation : shared);
    };
    return transformNodes(scene, subject.nodes, change, label);
}

} // namespace

Affine changeAlong(const Affine& amount, const Vec3& pivot, const Mat3& axes) {
    const Mat3 linear = Mat3(1.0) + axes * (amount.linear - Mat3(1.0)) * glm::transpose(axes);
    return Affine::translate(axes * amount.translation) * Affine::about(pivot, linear);
}

Parameter Reference::asParameter(const QString& words) {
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

Parameters Move::parameters() {
    return {parameter::point(offset, Text::tr("Distance")), axes.asParameter("world|own")};
}

Edit Move::run(const Subject& subject) const {
    return transformIn(subject, Affine::translate(offset), {Reference::Given, Vec3(0.0)}, axes, Text::tr("Move"));
}

Parameters Rotate::parameters() {
    return {parameter::degrees(degrees, Text::tr("Degrees")), about.asParameter("centre|own"),
            axes.asParameter("world|own")};
}

Edit Rotate::run(const Subject& subject) const {
    return transformIn(subject, Affine{rotationFromEuler(degrees)}, about, axes, Text::tr("Rotate"));
}

Parameters Scale::parameters() {
    const auto notZero = [](const QString& text) {
        return parseNumber(text) != 0.0 ? parseNumber(text) : std::nullopt;
    };
    return {parameter::triple(factors, Text::tr("Factor"), Text::tr("Type a factor other than 0, such as 2 or 0.5."),
                              notZero),
            about.asParameter("centre|own"), axes.asParameter("world|own")};
}

Edit Scale::run(const Subject& subject) const {
    return transformIn(subject, Affine::scale(factors), about, axes, Text::tr("Scale"));
}

Parameters SetField::parameters() {
    const auto read = [this](const QString& text) {
        const bool isLength = field.kind == Field::Position || field.kind == Field::WorldPosition;
        const auto parsed = isLength ? parseLength(text) : parseNumber(text);
        value = parsed.value_or(0);
        return parsed.has_value();
    };
    return {parameter::choice(field.kind, {}, "offset|rotation|scale|position"),
            parameter::choice(field.axis, {}, "x|y|z"),
            {{}, "VALUE", Text::tr("Type a number."), read, [this] { return writeNumber(value); }}};
}

Edit SetField::run(const Subject& subject) const {
    return setField(subject.scene(), subject.nodes, field, value);
}

Edit Drop::run(const Subject& subject) {
    return dropToGround(subject.scene(), subject.nodes);
}

Edit Centre::run(const Subject& subject) {
    return centreOnOrigin(subject.scene(), subject.nodes);
}

Parameters SetPivot::parameters() {
    return {parameter::choice(pivot, {}, "centre|bottom")};
}

Edit SetPivot::run(const Subject& subject) const {
    return setPivot(subject.scene(), subject.nodes, pivot, subject.progress);
}

Edit ApplyTransform::run(const Subject& subject) {
    return applyTransforms(subject.scene(), subject.nodes, subject.progress);
}

} // namespace lariat::op
