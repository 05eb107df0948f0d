#include "core/io/import/ifc/alignments/segment.h"

#include "core/io/import/ifc/alignments/route.h"
#include "core/io/import/ifc/model/placement.h"
#include "core/io/import/ifc/shapes/curves.h"

#include <numbers>

namespace lariat::ifc {
namespace {

using std::numbers::pi;
constexpr int newtonSteps = 12;

/// From 0 to `end`, by five-point Gauss-Legendre quadrature on each of `panels`.
template <class Function>
auto integral(const Function& function, double end, int panels) {
    static constexpr std::array<std::array<double, 2>, 5> nodes{{{-0.906179845938664, 0.236926885056189},
                                                                 {-0.538469310105683, 0.478628670499366},
                                                                 {0, 0.568888888888890},
                                                                 {0.538469310105683, 0.478628670499366},
                                                                 {0.906179845938664, 0.236926885056189}}};
    const double half = end / panels / 2;
    decltype(function(0.0)) sum(0.0);
    for (int panel = 0; panel < panels; ++panel) {
        for (const auto& [place, weight] : nodes) {
            sum += function(half * (2 * panel + 1 + place)) * (weight * half);
        }
    }
    return sum;
}

/// The value of a polynomial, and its derivative.
std::pair<double, double> evaluate(const std::vector<double>& coefficients, double u) {
    double value = 0;
    double slope = 0;
    for (const double coefficient : coefficients | std::views::reverse) {
        slope = slope * u + value;
        value = value * u + coefficient;
    }
    return {value, slope};
}

Vec2 velocityOf(const std::vector<double>& x, const std::vector<double>& y, double u) {
    return {evaluate(x, u).second, evaluate(y, u).second};
}

double lengthUpTo(const std::vector<double>& x, const std::vector<double>& y, double parameter) {
    return integral([&](double u) { return glm::length(velocityOf(x, y, u)); }, parameter, 4);
}

Vec2 rotated(const Vec2& v, double angle) {
    const double cosine = std::cos(angle);
    const double sine = std::sin(angle);
    return {v.x * cosine - v.y * sine, v.x * sine + v.y * cosine};
}

/// The turn that a spiral's term A of this order gives, whose curvature is sign(A) s^order / |A|^(order + 1).
double turnOfTerm(double term, int order, double distance) {
    return term == 0 ? 0 : std::copysign(1.0, term) * std::pow(distance / std::abs(term), order + 1) / (order + 1);
}

/// How far a line, a circle or a spiral has turned at a distance from its origin. Empty for other curves.
/// A sine or a cosine is stretched over the `length` of its segment.
std::function<double(double)> turnOf(const Entity& curve, double length) {
    if (curve.is("IFCLINE")) {
        return [](double) { return 0.0; };
    }
    if (curve.is("IFCCIRCLE")) {
        return [radius = curve[IfcEllipse::SemiAxis1].number()](double s) { return turnOfTerm(radius, 0, s); };
    }
    if (!curve.is("IFCCLOTHOID") && !curve.type().ends_with("SPIRAL")) {
        return {};
    }
    constexpr std::size_t mostTerms = 8;
    std::vector<double> terms; // the constant one first
    for (std::size_t i = std::min(curve.attributes().size(), mostTerms + 1); i-- > placeOf(IfcSpiral::FirstTerm);) {
        terms.push_back(curve.attributes()[i].numberOr(0));
    }
    if (curve.is("IFCCLOTHOID")) {
        terms.insert(terms.begin(), 0);
    }
    const bool cosine = curve.is("IFCCOSINESPIRAL");
    const bool sine = curve.is("IFCSINESPIRAL");
    double wave = 0;
    if ((cosine || sine) && !terms.empty()) {
        wave = turnOfTerm(terms.back(), 0, length) / pi;
        terms.pop_back();
    }
    return [=](double s) {
        double turn = wave == 0 ? 0
                      : cosine  ? wave * std::sin(pi * s / length)
                                : wave / 2 * (1 - std::cos(2 * pi * s / length));
        for (std::size_t order = 0; order < terms.size(); ++order) {
            turn += turnOfTerm(terms[order], static_cast<int>(order), s);
        }
        return turn;
    };
}

std::vector<double> coefficientsOf(const Value& list) {
    constexpr std::size_t most = 16;
    std::vector<double> coefficients;
    for (const Value& coefficient : list) {
        coefficients.push_back(coefficient.number());
    }
    if (coefficients.size() > most) {
        throw Error(Text::tr("a polynomial has too many terms"));
    }
    return coefficients;
}

/// The distance from a curve's origin to a place that is given as a length or as a parameter.
double distanceOf(const Value& measure, const Entity& curve, const ShapeContext& shaping) {
    const double value = measure.number();
    if (!isParameter(measure)) {
        return value;
    }
    if (curve.is("IFCLINE")) {
        return value * Entity(curve[IfcLine::Dir])[IfcVector::Magnitude].number();
    }
    if (curve.is("IFCCIRCLE")) {
        return shaping.radians(value) * curve[IfcEllipse::SemiAxis1].number();
    }
    if (curve.is("IFCCLOTHOID")) {
        return value * std::abs(curve[IfcSpiral::FirstTerm].number()) * std::sqrt(pi);
    }
    if (curve.is("IFCPOLYNOMIALCURVE")) {
        return lengthUpTo(coefficientsOf(curve[IfcPolynomialCurve::CoefficientsX]),
                          coefficientsOf(curve[IfcPolynomialCurve::CoefficientsY]), value);
    }
    return value;
}

} // namespace

Segment Segment::turning(const Bearing& start, double length, std::function<double(double)> turn) {
    const double swing = std::abs(turn(length / 2)) + std::abs(turn(length) - turn(length / 2));
    const int panels = swing == 0 ? 1 : 4 + static_cast<int>(std::fmin(4 * swing, 60));
    return {start, length, [panels, turn = std::move(turn)](double distance) {
                return Bearing{integral([&](double s) { return rotated({1, 0}, turn(s)); }, distance, panels),
                               turn(distance)};
            }};
}

Bearing Segment::at(double distance) const {
    const Bearing local = course(distance);
    return {start.point + rotated(local.point, start.angle), start.angle + local.angle};
}

Bearing Segment::atX(double x) const {
    Bearing found = start;
    double distance = 0;
    for (int step = 0; step < newtonSteps && std::abs(x - found.point.x) > 1e-12 * (length + std::abs(x)); ++step) {
        distance += (x - found.point.x) / std::cos(found.angle);
        found = at(distance);
    }
    return found;
}

double Segment::curvatureAt(double distance) const {
    const double step = length * 1e-4;
    return (course(distance + step).angle - course(distance - step).angle) / (2 * step);
}

Segment::Course polynomialCourse(std::vector<double> x, std::vector<double> y) {
    return [x = std::move(x), y = std::move(y)](double distance) {
        double u = 0;
        double missing = distance;
        for (int step = 0; step < newtonSteps && std::abs(missing) > 1e-12 * std::abs(distance); ++step) {
            u += missing / glm::length(velocityOf(x, y, u));
            missing = distance - lengthUpTo(x, y, u);
        }
        const Vec2 velocity = velocityOf(x, y, u);
        return Bearing{{evaluate(x, u).first, evaluate(y, u).first}, std::atan2(velocity.y, velocity.x)};
    };
}

Segment partOf(const Segment::Course& parent, double from, double length, const Bearing& start) {
    const double sense = length < 0 ? -1 : 1;
    return {start, std::abs(length), [=, first = parent(from)](double distance) {
                const Bearing here = parent(from + sense * distance);
                return Bearing{rotated(here.point - first.point, -first.angle) * sense, here.angle - first.angle};
            }};
}

Segment segmentOf(const Entity& segment, ShapeContext& shaping) {
    using enum IfcCurveSegment;
    if (!segment.is("IFCCURVESEGMENT")) {
        throw unsupported(segment);
    }
    const Affine frame = frameOf(segment[Placement]);
    const Bearing start{Vec2(frame.translation), std::atan2(frame.linear[0].y, frame.linear[0].x)};
    const Entity parent = segment[ParentCurve];
    const double from = distanceOf(segment[SegmentStart], parent, shaping);
    const double length = distanceOf(segment[SegmentLength], parent, shaping);
    if (!inRange({from, length, 0})) {
        throw badCoordinate();
    }
    if (const auto turn = turnOf(parent, std::abs(length))) {
        return Segment::turning(start, std::abs(length), [=, first = turn(from)](double s) {
            return turn(length < 0 ? from - s : from + s) - first;
        });
    }
    if (parent.is("IFCPOLYNOMIALCURVE")) {
        return partOf(polynomialCourse(coefficientsOf(parent[IfcPolynomialCurve::CoefficientsX]),
                                       coefficientsOf(parent[IfcPolynomialCurve::CoefficientsY])),
                      from, length, start);
    }
    const auto course = [route = Route::along(curveOf(parent, shaping), shaping)](double distance) {
        const Pose pose = route.at(distance);
        return Bearing{Vec2(pose.point), std::atan2(pose.tangent.y, pose.tangent.x)};
    };
    return partOf(course, from, length, start);
}

} // namespace lariat::ifc
