#include "core/io/import/ifc/shapes/spline.h"

#include "core/io/import/ifc/model/placement.h"

namespace lariat::ifc {
namespace {

Error misfit() {
    return Error(Text::tr("a B-spline's knots, degree and points do not fit together"));
}

} // namespace

Knots::Knots(const Value& degree, const Value& multiplicities, const Value& knots, std::size_t count)
    : degree_(degree.place(highestDegree) + 1), count_(count) {
    if (count <= degree_) {
        throw misfit();
    }
    const std::size_t wanted = count + degree_ + 1;
    if (knots) {
        auto multiplicity = multiplicities.begin();
        for (const Value& knot : knots) {
            if (multiplicity == multiplicities.end() || knots_.size() > wanted) {
                throw misfit();
            }
            knots_.insert(knots_.end(), (*multiplicity).place(wanted) + 1, knot.number());
            ++multiplicity;
        }
    } else {
        knots_.push_back(0);
        for (std::size_t joint = 0; joint <= (count - 1) / degree_; ++joint) {
            knots_.insert(knots_.end(), degree_, static_cast<double>(joint));
        }
        knots_.push_back(knots_.back());
    }
    if (knots_.size() != wanted || !std::ranges::is_sorted(knots_) || knots_[degree_] == knots_[count_] ||
        !std::isfinite(knots_.back() - knots_.front())) {
        throw misfit();
    }
}

std::vector<double> Knots::breaks() const {
    std::vector<double> distinct;
    std::ranges::unique_copy(std::span(knots_).subspan(degree_, count_ - degree_ + 1), std::back_inserter(distinct));
    return distinct;
}

std::size_t Knots::firstControl(double parameter) const {
    const double last = knots_[count_];
    const auto above = parameter < last ? std::ranges::upper_bound(knots_, std::max(parameter, knots_[degree_]))
                                        : std::ranges::lower_bound(knots_, last);
    return above - knots_.begin() - 1 - degree_;
}

glm::dvec4 Knots::blend(std::span<const glm::dvec4> controls, double parameter) const {
    const double t = parameter < knots_[count_] ? std::max(parameter, knots_[degree_]) : knots_[count_];
    const std::size_t first = firstControl(t);

    std::array<glm::dvec4, highestDegree + 1> points; // de Boor's triangle, one row at a time
    std::ranges::copy(controls.subspan(first, degree_ + 1), points.begin());
    for (std::size_t row = 1; row <= degree_; ++row) {
        for (std::size_t i = degree_; i >= row; --i) {
            const double low = knots_[first + i];
            points[i] = glm::mix(points[i - 1], points[i], (t - low) / (knots_[first + i + degree_ + 1 - row] - low));
        }
    }
    return points[degree_];
}

std::vector<glm::dvec4> weightedPoints(const Value& points, const Value& weights) {
    std::vector<glm::dvec4> weighted;
    for (const Entity point : points) {
        weighted.emplace_back(pointOf(point), 1);
    }
    std::size_t next = 0;
    for (const Value& member : weights) {
        const double weight = member.number();
        if (next == weighted.size() || weight <= 0 || weight > largestCoordinate) {
            throw Error(Text::tr("a B-spline has bad weights"));
        }
        weighted[next++] *= weight;
    }
    return weighted;
}

} // namespace lariat::ifc
