#include "core/operations/reshaping.h"

#include "core/base/error.h"
#include "core/base/units.h"
#include "core/operations/clean.h"
#include "core/operations/recompute_normals.h"
#include "core/operations/share.h"
#include "core/operations/words.h"
#include "core/scene/measure.h"

namespace lariat::op {

Parameters Split::parameters() {
    return {parameter::choice(by, {}, "loose|material")};
}

Edit Split::run(const Subject& subject) const {
    return splitObjects(subject.scene(), subject.nodes, by, subject.progress);
}

Edit Clean::run(const Subject& subject) {
    return cleanUp(subject.scene(), subject.nodes, subject.progress);
}

Parameters RecomputeNormals::parameters() {
    return {parameter::number(degrees, Text::tr("Smooth up to (degrees)"), "DEGREES", 0, 180)};
}

Edit RecomputeNormals::run(const Subject& subject) const {
    return recomputeNormals(subject.scene(), subject.nodes, degrees, subject.progress);
}

Parameters ShareMeshes::parameters() {
    return {parameter::length(tolerance, Text::tr("Tolerance"))};
}

Edit ShareMeshes::run(const Subject& subject) const {
    return shareMeshes(subject.scene(), subject.nodes, tolerance, subject.progress);
}

Parameters Simplify::parameters() {
    // A bare number is a budget, so an error must carry its unit.
    const auto read = [this](const QString& text) {
        inPercent = text.endsWith('%');
        const auto budget = inPercent ? parsePercentage(text) : parseTriangles(text);
        const auto error = parseSum(text) ? std::nullopt : parseSize(text);
        goal = budget ? SimplifyGoal{SimplifyGoal::Triangles, *budget}
                      : SimplifyGoal{SimplifyGoal::Error, error.value_or(0)};
        return budget > 0 || error;
    };
    const auto write = [this] {
        if (goal.kind == SimplifyGoal::Error) {
            return writeLength(goal.value);
        }
        return inPercent ? writeNumber(goal.value) + '%' : QString::number(goal.value, 'f', 0);
    };
    return {{Text::tr("Goal"), "GOAL", Text::tr("Type a budget (20000 or 25%) or an error (0.5mm)."), read, write}};
}

Edit Simplify::run(const Subject& subject) const {
    SimplifyGoal wanted = goal;
    if (inPercent) {
        wanted.value *= static_cast<double>(countTriangles(subject.scene(), subject.nodes)) / 100;
    }
    const std::shared_ptr<Simplifier> simplifier = prepared ? prepared : std::make_shared<Simplifier>();
    Edit edit = simplifier->run(subject.scene(), subject.nodes, wanted, subject.progress).edit;
    simplifier->forget(); // the history keeps this operation
    return edit;
}

Parameters Merge::parameters() {
    return {parameter::choice(into, {}, "all|material")};
}

Edit Merge::run(const Subject& subject) const {
    return mergeObjects(subject.scene(), subject.nodes, into, subject.progress);
}

} // namespace lariat::op
