#include "core/io/import/ifc/shapes/skin.h"

#include "core/io/import/ifc/model/placement.h"
#include "core/mesh/triangulate.h"

#include <numbers>

namespace lariat::ifc {
namespace {

/// Whether `chord` and `neighbour` look like two steps along one curve: alike in length, with a slight bend between.
/// Judging by the points also serves the many programs that write their arcs as polylines.
bool followsCurve(const Vec3& chord, const Vec3& neighbour, double deflection) {
    constexpr double leastCosine = 0.77; // of 40 degrees
    const double length = glm::length(chord);
    const double other = glm::length(neighbour);
    if (!(glm::dot(chord, neighbour) > leastCosine * length * other) || length > 3 * other || other > 3 * length) {
        return false;
    }
    const double bend = glm::length(glm::cross(chord, neighbour)) / (length * other);
    return bend > 1e-4 && length * bend / 8 < 12 * deflection;
}

/// Evenly spaced places in a list of points: a loop, or one corner through all sections.
struct Row {
    std::size_t first;
    std::size_t stride;
    std::size_t count;
    bool closed;

    [[nodiscard]] std::uint32_t at(std::size_t step) const {
        return static_cast<std::uint32_t>(first + stride * (closed ? step % count : std::min(step, count - 1)));
    }
    [[nodiscard]] std::size_t chords() const { return closed ? count : count - 1; }
    [[nodiscard]] bool isRound(const std::vector<Vec3>& points, std::size_t step, double deflection) const {
        const auto chord = [&](std::size_t from) { return points[at(from + 1)] - points[at(from)]; };
        return count > 2 && (followsCurve(chord(step), chord(step + 1), deflection) ||
                             followsCurve(chord(step), chord(step > 0 ? step - 1 : count - 1), deflection));
    }
};

void addSides(Polyhedron& shape, const Row& loop, const Row& sections, double deflection) {
    for (std::size_t step = 0; step < sections.chords(); ++step) {
        const Row near{sections.at(step) + loop.first, 1, loop.count, loop.closed};
        const Row far{sections.at(step + 1) + loop.first, 1, loop.count, loop.closed};
        for (std::size_t i = 0; i < loop.chords(); ++i) {
            const auto railIsRound = [&](std::size_t corner) {
                return Row{loop.at(corner), sections.stride, sections.count, sections.closed}.isRound(shape.points,
                                                                                                      step, deflection);
            };
            const bool round = near.isRound(shape.points, i, deflection) || railIsRound(i) || railIsRound(i + 1);
            const std::uint32_t tag = round ? 0 : flatTag;
            shape.triangles.push_back({{near.at(i), near.at(i + 1), far.at(i + 1)}, tag});
            shape.triangles.push_back({{near.at(i), far.at(i + 1), far.at(i)}, tag});
        }
    }
}

void addCap(Polyhedron& shape, const Area& layout, std::uint32_t first, bool turnedOver) {
    std::vector<std::uint32_t> corners;
    triangulate(std::span(shape.points).subspan(first, layout.points.size()), layout.loopEnds, corners);
    for (std::size_t i = 0; i < corners.size(); i += 3) {
        const std::uint32_t b = first + corners[i + (turnedOver ? 2 : 1)];
        const std::uint32_t c = first + corners[i + (turnedOver ? 1 : 2)];
        shape.triangles.push_back({{first + corners[i], b, c}, flatTag});
    }
}

} // namespace

Polyhedron skin(std::size_t count, const std::function<Area(std::size_t)>& sectionAt, Ends ends,
                ShapeContext& shaping) {
    const Area layout = sectionAt(0);
    const std::size_t corners = layout.points.size();
    shaping.spend(corners * count);
    Polyhedron shape{layout.points, {}};
    shape.triangles.reserve(2 * corners * count);
    for (std::size_t i = 1; i < count; ++i) {
        std::ranges::copy(sectionAt(i).points, std::back_inserter(shape.points));
    }
    if (!std::ranges::all_of(shape.points, inRange)) {
        throw badCoordinate();
    }
    const Row sections{0, corners, count, ends == Ends::Joined};
    std::size_t first = 0;
    for (const std::uint32_t end : layout.loopEnds) {
        addSides(shape, {first, 1, end - first, !layout.open}, sections, shaping.usualDeflection());
        first = end;
    }
    if (ends == Ends::Capped && !layout.open) {
        addCap(shape, layout, 0, true);
        addCap(shape, layout, sections.at(count - 1), false);
    }
    if (ends != Ends::Open && !layout.open && signedVolume(shape) < 0) {
        reverse(shape);
    }
    return shape;
}

Polyhedron prism(const Area& area, const Vec3& path, Ends ends, ShapeContext& shaping) {
    if (glm::length(path) <= shaping.tolerance()) {
        throw Error(Text::tr("an extrusion has no depth"));
    }
    return skin(2, [&](std::size_t i) { return i == 0 ? area : area.placed(Affine::translate(path)); }, ends, shaping);
}

Polyhedron lathe(const Area& from, const Area& to, const Affine& axis, double angle, Ends ends, ShapeContext& shaping) {
    constexpr double fullTurn = 2 * std::numbers::pi;
    if (std::abs(angle) < 1e-9) {
        throw Error(Text::tr("a revolution has no angle"));
    }
    const bool whole = std::abs(angle) > fullTurn - 1e-4;
    const bool ring = whole && from.points == to.points;
    angle = whole ? fullTurn : angle;
    const Affine intoAxis = axis.inverse().value_or(Affine());
    double reach = 0;
    for (const Vec3& point : from.points) {
        reach = std::max(reach, glm::length(Vec2(intoAxis * point)));
    }
    const std::size_t chords = shaping.chords(reach, angle);
    const auto sectionAt = [&](std::size_t i) {
        const double share = static_cast<double>(i) / static_cast<double>(chords);
        Area section = from;
        std::ranges::transform(from.points, to.points, section.points.begin(),
                               [&](const Vec3& a, const Vec3& b) { return a + (b - a) * share; });
        const Mat3 turn = axesAlong(unitAxis(2), {std::cos(angle * share), std::sin(angle * share), 0});
        return section.placed(axis * Affine{turn} * intoAxis);
    };
    Polyhedron shape = skin(ring ? chords : chords + 1, sectionAt, ring ? Ends::Joined : ends, shaping);
    weld(shape, shaping.tolerance()); // corners on the axis
    return shape;
}

Polyhedron sheet(const Area& area) {
    Polyhedron shape{area.points, {}};
    addCap(shape, area, 0, false);
    return shape;
}

} // namespace lariat::ifc
