#include "core/io/import/ifc/shapes/context.h"

#include "core/io/import/ifc/model/units.h"
#include "core/io/import/text.h"

namespace lariat::ifc {
namespace {

constexpr std::size_t mostPoints = 20'000'000;
constexpr std::size_t deepestNesting = 200;
constexpr std::size_t pointsPerVisit = 16; ///< what a visit counts as, so that nesting which makes no points ends too

// By `Quality::Level`.
constexpr std::array deflections{0.01, 0.002, 0.0004};
constexpr std::array widestTurns{22.5, 15.0, 7.5};

} // namespace

Error unsupported(const Entity& entity) {
    return Error(Text::tr("%1 is not supported there").arg(toQString(entity.type().substr(0, 60))));
}

ShapeContext::ShapeContext(const Units& units, const Styles& styles, const Quality& quality)
    : styles_(styles), metresPerUnit_(units.length), radiansPerUnit_(units.angle),
      deflection_(fromMetres(quality.deviation.value_or(deflections.at(static_cast<std::size_t>(quality.level))))),
      widestTurn_(quality.deviation ? widestTurns.front() : widestTurns.at(static_cast<std::size_t>(quality.level))) {}

double ShapeContext::usualDeflection() const {
    return std::max(deflection_, fromMetres(deflections[1]));
}

std::size_t ShapeContext::chords(double radius, double angle) {
    double degrees = widestTurn_ / 2;
    if (!evenChords) {
        const double coarsest = widestTurn_ * (radius < fromMetres(0.015) ? 1.5 : 1); // bolts come by the thousand
        const double fitting = glm::degrees(2 * std::acos(1 - deflection() / std::max(deflection(), radius)));
        degrees = 90 / std::ceil(90 / std::clamp(fitting, 0.25, coarsest)); // a circle keeps its four extremes
    }
    widestSagitta_ = std::fmax(widestSagitta_, radius * (1 - std::cos(glm::radians(degrees) / 2)));
    const double turn = std::min(360.0, glm::degrees(std::abs(angle)));
    return static_cast<std::size_t>(std::max(1.0, std::ceil(turn / degrees - 1e-4)));
}

void ShapeContext::spend(std::size_t points) {
    constexpr std::size_t beat = 10'000;
    if (heartbeat && (spent_ + points) / beat != spent_ / beat) {
        heartbeat();
    }
    spent_ += points;
    if (spent_ > mostPoints) {
        throw TooLarge(Text::tr("its shape is past the limit of 20 million points"));
    }
}

void ShapeContext::remark(const QString& fault) {
    if (!remarks_.contains(fault)) {
        remarks_.append(fault);
    }
}

ShapeContext::Visit::Visit(ShapeContext& shaping, const Entity& entity) : shaping_(shaping) {
    if (std::ranges::find(shaping.visiting_, entity) != shaping.visiting_.end()) {
        throw cyclic();
    }
    if (shaping.visiting_.size() == deepestNesting) {
        throw Error(Text::tr("its shape is nested too deeply"));
    }
    shaping.spend(pointsPerVisit);
    shaping.visiting_.push_back(entity);
}

} // namespace lariat::ifc
