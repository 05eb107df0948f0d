#include "core/operations/placing.h"

#include "core/base/error.h"
#include "core/base/units.h"
#include "core/math/decompose.h"
#include "core/operations/explode.h"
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
    const auto notZero = [](const QString& text) { return parseSum(text) != 0.0 ? parseSum(text) : std::nullopt; };
    return {parameter::triple(factors, Text::tr("Factor"), Text::tr("Type a factor other than 0, such as 2 or 0.5."),
                              notZero),
            about.asParameter("centre|own"), axes.asParameter("world|own")};
}

Edit Scale::run(const Subject& subject) const {
    return transformIn(subject, Affine::scale(factors), about, axes, Text::tr("Scale"));
}

Parameters SetField::parameters() {
    const auto read = [this](const QString& text) {
        const auto parsed = field.isLength() ? parseLength(text) : parseSum(text);
        value = parsed.value_or(0);
        return parsed.has_value();
    };
    return {parameter::choice(field.kind, {}, "offset|rotation|scale|position"),
            parameter::choice(field.axis, {}, "x|y|z"),
            {{}, "VALUE", Text::tr("Type a number."), read, [this] { return writeNumber(value); }},
            parameter::choice(linked, {}, "alone|linked").orLeftOut()};
}

Edit SetField::run(const Subject& subject) const {
    return setField(subject.scene(), subject.nodes, field, value, linked);
}

Edit Drop::run(const Subject& subject) {
    return dropToGround(subject.scene(), subject.nodes);
}

Edit Centre::run(const Subject& subject) {
    return centreOnOrigin(subject.scene(), subject.nodes);
}

Parameters Land::parameters() {
    return {parameter::choice(falling, {}, "together|each").orLeftOut()};
}

Edit Land::run(const Subject& subject) const {
    return land(subject.index, subject.nodes, falling, subject.progress);
}

Parameters Lay::parameters() {
    return {parameter::point(point, {}), parameter::point(normal, {}), parameter::point(target, {}),
            parameter::point(targetNormal, {})};
}

Edit Lay::run(const Subject& subject) const {
    const Affine change = laying(point, normal, target, targetNormal);
    return transformNodes(subject.scene(), subject.nodes, [&](NodeId) { return change; }, Text::tr("Lay face on face"));
}

Parameters Align::parameters() {
    return {parameter::choice(axis, {}, "x|y|z"), parameter::choice(side, {}, "low|centre|high").orLeftOut()};
}

Edit Align::run(const Subject& subject) const {
    return align(subject.scene(), subject.nodes, axis, side);
}

Parameters Distribute::parameters() {
    return {parameter::choice(axis, {}, "x|y|z"), parameter::choice(spacing, {}, "gaps|centres").orLeftOut()};
}

Edit Distribute::run(const Subject& subject) const {
    return distribute(subject.scene(), subject.nodes, axis, spacing);
}

Parameters Explode::parameters() {
    return {parameter::number(amount, {}, "AMOUNT", 0, 100), parameter::count(levels, {}, 1, allLevels).orLeftOut()};
}

Edit Explode::run(const Subject& subject) const {
    return explode(subject.scene(), subject.nodes, amount, levels);
}

Parameters SetPivot::parameters() {
    const QStringList words{"centre", "bottom"};
    const auto read = [this, words](const QString& text) {
        if (const qsizetype place = words.indexOf(text.toLower()); place >= 0) {
            pivot = static_cast<Pivot>(place);
            return true;
        }
        const std::optional<Vec3> point = parameter::parseTriple(text, parseLength);
        pivot = point.value_or(Vec3(0.0));
        return point.has_value();
    };
    const auto write = [this, words] {
        const Vec3* point = std::get_if<Vec3>(&pivot);
        return point != nullptr ? parameter::writeTriple(*point) : words.at(static_cast<int>(std::get<Pivot>(pivot)));
    };
    return {{{}, "centre|bottom|X,Y,Z", Text::tr("Type centre, bottom or a point."), read, write}};
}

Edit SetPivot::run(const Subject& subject) const {
    return setPivot(subject.scene(), subject.nodes, pivot, subject.progress);
}

Parameters ApplyTransform::parameters() {
    return {parameter::choice(what, {}, "own|all").orLeftOut()};
}

Edit ApplyTransform::run(const Subject& subject) const {
    return applyTransforms(subject.scene(), subject.nodes, what, subject.progress);
}

} // namespace lariat::op
