#include "core/operations/arrays.h"

#include "core/base/units.h"
#include "core/document/growth.h"
#include "core/math/decompose.h"
#include "core/operations/copies.h"
#include "core/operations/structure.h"
#include "core/operations/transforms.h"
#include "core/scene/hierarchy.h"
#include "core/select/combine.h"

namespace lariat {
namespace {

constexpr int mostCopies = 1'000'000;

std::optional<double> parseCopies(const QString& text) {
    const auto count = parseSum(text);
    return count >= 1 && count <= mostCopies && std::floor(*count) == *count ? count : std::nullopt;
}

} // namespace

Edit numberedCopies(const Scene& scene, const NodeSet& nodes, std::size_t count,
                    const std::function<Affine(std::size_t)>& change, Progress& progress) {
    Edit edit(scene, Text::tr("Make copies"));
    const NodeSet copied = withCompleteGroups(scene, nodes);
    const std::size_t each = copied.size();
    if (count < 2 || each == 0) {
        return edit;
    }
    Growth(scene).addCopies(copied, count - 1);
    const auto numbered = [&, digits = std::to_string(count).size()](NodeId id, std::size_t place) {
        const std::string number = std::to_string(place + 1);
        return scene.name(id) + ' ' + std::string(digits - number.size(), '0') + number;
    };
    edit.selection = copied;
    const std::vector<NodeId> tops = topmost(scene, copied);
    std::vector<std::vector<NodeId>> copiesAt(scene.withComponents().empty() ? 0 : count);
    for (const NodeId top : tops) {
        const Affine intoParent = intoSpaceOf(scene, scene.parent(top));
        edit.patch.names.set(top, numbered(top, 0));
        for (std::size_t place = 1; place < count; ++place) {
            progress.report(edit.patch.additions.size(), each * (count - 1));
            Node copy = scene.data().node(top);
            copy.name = numbered(top, place);
            copy.local = localAfter(scene, top, change(place), intoParent);
            const NodeId id = addCopy(edit, scene, top, std::move(copy));
            edit.selection->insert(id);
            if (!copiesAt.empty()) {
                copiesAt[place].push_back(id);
            }
        }
    }
    for (const std::vector<NodeId>& copies : copiesAt | std::views::drop(1)) {
        bindCopies(edit, scene, tops, copies);
    }
    giveCopiesOwnGuids(edit, scene);
    return edit;
}

Parameters op::CopiesInRow::parameters() {
    return {parameter::count(count, Text::tr("How many in all"), 2, mostCopies),
            parameter::point(step, Text::tr("Step"))};
}

Edit op::CopiesInRow::run(const Subject& subject) const {
    const auto change = [this](std::size_t place) { return Affine::translate(step * static_cast<double>(place)); };
    return numberedCopies(subject.scene(), subject.nodes, count, change, subject.progress);
}

Parameters op::CopiesInGrid::parameters() {
    return {parameter::triple(counts, Text::tr("How many"), Text::tr("Type a whole number from 1 up."), parseCopies),
            parameter::point(steps, Text::tr("Steps"))};
}

Edit op::CopiesInGrid::run(const Subject& subject) const {
    const glm::vec<3, std::size_t> size(counts);
    const auto change = [&](std::size_t place) { // row by row, and then layer by layer
        return Affine::translate(
            steps * Vec3(glm::vec<3, std::size_t>(place % size.x, place / size.x / size.z, place / size.x % size.z)));
    };
    return numberedCopies(subject.scene(), subject.nodes, size.x * size.y * size.z, change, subject.progress);
}

Parameters op::CopiesInCircle::parameters() {
    return {parameter::count(count, Text::tr("How many in all"), 2, mostCopies),
            parameter::point(centre, Text::tr("Centre")),
            parameter::choice(axis, Text::tr("Axis"), "x|y|z|-x|-y|-z").as(Parameter::Axis).orLeftOut(),
            parameter::number(degrees, Text::tr("Degrees"), "DEGREES", -360, 360).orLeftOut()};
}

Edit op::CopiesInCircle::run(const Subject& subject) const {
    const double step = glm::radians(degrees) / (std::abs(degrees) == 360 ? count : count - 1);
    const auto change = [&](std::size_t place) {
        return Affine::about(
            centre, rotationAbout(axis < 3 ? unitAxis(axis) : -unitAxis(axis - 3), step * static_cast<double>(place)));
    };
    return numberedCopies(subject.scene(), subject.nodes, count, change, subject.progress);
}

OperationKinds OperationTable::arrays() {
    return {
        operationRow<op::CopiesInRow>("copies-in-row", Nodes, Edits, "Copy in a &Row…",
                                      "Make numbered copies, each a step from the last", "Copying"),
        operationRow<op::CopiesInGrid>("copies-in-grid", Nodes, Edits, "Copy in a &Grid…",
                                       "Make numbered copies along X, Y and Z", "Copying"),
        operationRow<op::CopiesInCircle>("copies-in-circle", Nodes, Edits, "Copy in a &Circle…",
                                         "Make numbered copies, turned about a point", "Copying"),
    };
}

} // namespace lariat
