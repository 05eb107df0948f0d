#include "core/operations/copying.h"

#include "core/base/error.h"
#include "core/base/units.h"
#include "core/math/decompose.h"
#include "core/operations/arrays.h"

namespace lariat::op {
namespace {

constexpr int mostCopies = 1'000'000;

std::optional<double> parseCopies(const QString& text) {
    const auto count = parseSum(text);
    return count >= 1 && count <= mostCopies && std::floor(*count) == *count ? count : std::nullopt;
}

} // namespace

Parameters CopiesInRow::parameters() {
    return {parameter::count(count, Text::tr("How many in all"), 2, mostCopies),
            parameter::point(step, Text::tr("Step"))};
}

Edit CopiesInRow::run(const Subject& subject) const {
    const auto change = [this](std::size_t place) { return Affine::translate(step * static_cast<double>(place)); };
    return numberedCopies(subject.scene(), subject.nodes, count, change, subject.progress);
}

Parameters CopiesInGrid::parameters() {
    return {parameter::triple(counts, Text::tr("How many"), Text::tr("Type a whole number from 1 up."), parseCopies),
            parameter::point(steps, Text::tr("Steps"))};
}

Edit CopiesInGrid::run(const Subject& subject) const {
    const glm::vec<3, std::size_t> size(counts);
    const auto change = [&](std::size_t place) { // row by row, and then layer by layer
        return Affine::translate(
            steps * Vec3(glm::vec<3, std::size_t>(place % size.x, place / size.x / size.z, place / size.x % size.z)));
    };
    return numberedCopies(subject.scene(), subject.nodes, size.x * size.y * size.z, change, subject.progress);
}

Parameters CopiesInCircle::parameters() {
    return {parameter::count(count, Text::tr("How many in all"), 2, mostCopies),
            parameter::point(centre, Text::tr("Centre")),
            parameter::choice(axis, Text::tr("Axis"), "x|y|z").orLeftOut(),
            parameter::number(degrees, Text::tr("Degrees"), "DEGREES", -360, 360).orLeftOut()};
}

Edit CopiesInCircle::run(const Subject& subject) const {
    const double step = glm::radians(degrees) / (std::abs(degrees) == 360 ? count : count - 1);
    const auto change = [&](std::size_t place) {
        return Affine::about(centre, rotationAbout(unitAxis(axis), step * static_cast<double>(place)));
    };
    return numberedCopies(subject.scene(), subject.nodes, count, change, subject.progress);
}

} // namespace lariat::op
