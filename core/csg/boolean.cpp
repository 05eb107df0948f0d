// A boolean keeps or drops whole pieces of its operands' flat faces. It finds the seams where faces meet (seams.h),
// divides each face along them, judges each piece by a ray from its middle (classifier.h), and triangulates the
// outlines of what is kept (faces.h). No face is split by a plane that does not touch it, so there are no needless
// slivers.
//
// All of that works to a tolerance, which lets nearly flush faces be flush. Detail of about that size can make two
// faces disagree. That shows as a result that does not close, and the boolean is then done again to another tolerance.

#include "core/csg/boolean.h"

#include "core/csg/classifier.h"
#include "core/csg/seams.h"

namespace lariat {
namespace csg {
namespace {

struct Sample {
    Vec3 point{0.0};
    double room = -1; ///< how far it is from the triangle's sides, roughly
};

/// Near the centre of the inscribed circle, but off it, since symmetry could put that on some other face's edge.
Sample sampleOf(const Faces& all, const Corners& corners) {
    const Vec3& a = all.points[corners[0]];
    const Vec3 ab = all.points[corners[1]] - a;
    const Vec3 ac = all.points[corners[2]] - a;
    const Vec3 weights(glm::distance(ab, ac), 1.1371 * glm::length(ac), 1.2917 * glm::length(ab));
    const double sum = weights.x + weights.y + weights.z;
    return {a + (ab * weights.y + ac * weights.z) / sum, glm::length(glm::cross(ab, ac)) / sum};
}

/// Adds the outlines of those regions of a face that the result has.
void keepRegions(const Faces& all, const Classifier& classifier, std::uint32_t face,
                 std::span<const PlaneTriangle> triangles, EdgeUses& kept) {
    for (auto first = triangles.begin(), last = first; first != triangles.end(); first = last) {
        Sample best;
        for (; last != triangles.end() && last->region == first->region; ++last) {
            best = std::ranges::max(best, sampleOf(all, last->corners), {}, &Sample::room);
        }
        if (const int copies = classifier.copies(face, best.point) * first->winding; copies != 0) {
            std::for_each(first, last,
                          [&](const PlaneTriangle& piece) { kept.addTriangle(piece.corners, face, copies); });
        }
    }
}

std::optional<Polyhedron> combineWithin(double tolerance, std::span<const Polyhedron> operands,
                                        BooleanOperation operation, bool hostIsClosed, Budget& budget) {
    Faces all(operands, tolerance);
    const Box region = (operation == BooleanOperation::Unite ? all.cutterTree : all.hostTree).bounds();
    Seams seams = findSeams(all, region, budget);
    FaceLines lines(all, seams.lines);
    const Classifier classifier(all, seams, operation, hostIsClosed, budget);
    EdgeUses kept;
    kept.reserve(2 * seams.lines.all().size());
    for (std::uint32_t face = 0; face < all.faces.size() && !budget.spent(); ++face) {
        if (seams.changed[face]) {
            const std::optional<Triangulation> triangulation = lines.triangulated(face);
            if (!triangulation) {
                return std::nullopt;
            }
            keepRegions(all, classifier, face, triangulation->triangles, kept);
        } else if (!lines.of(face).empty()) {
            const int copies = classifier.copies(face, sampleOf(all, all.triangles[all.faces[face].first]).point);
            seams.changed[face] = copies != 1;
            for (const ConstrainedEdge& line : lines.of(face)) {
                if (copies != 0) {
                    kept.add(line.from, line.to, face, line.weight * copies);
                }
            }
        }
    }
    if (budget.spent()) {
        return std::nullopt;
    }
    std::optional<Polyhedron> result = fillOutlines(all, kept, std::move(seams.changed));
    return result && (!hostIsClosed || kept.balanced() || isClosed(*result)) ? std::move(result) : std::nullopt;
}

/// Of a plate, its thickness; of a rod, its radius.
double thicknessOf(const Polyhedron& shape) {
    double area = 0;
    for (const TaggedTriangle& triangle : shape.triangles) {
        area += triangleOf(shape.points, triangle.corners).area();
    }
    return 2 * signedVolume(shape) / area;
}

/// The first operand is the host. `bounds` holds the result.
std::optional<Polyhedron> combine(std::vector<Polyhedron> operands, BooleanOperation operation, const Box& bounds) {
    const double size = bounds.diagonal();
    double usual = 3e-5 * size; // enough for a wall whose points were rounded to tenths of a millimetre
    bool hostIsClosed = true;
    std::size_t triangles = 0;
    for (Polyhedron& operand : operands) {
        if (!std::ranges::all_of(operand.points, [](const Vec3& point) { return inRange(point); })) {
            return std::nullopt;
        }
        triangles += operand.triangles.size();
        if (!orientOutward(operand)) {
            if (&operand != &operands.front()) {
                return std::nullopt;
            }
            hostIsClosed = false;
        } else if (const double thickness = thicknessOf(operand); thickness > 1e-6 * size) {
            usual = std::min(usual, 3e-3 * thickness);
        }
    }
    const double finest = 64 * std::numeric_limits<double>::epsilon() * bounds.magnitude();
    Budget budget(20'000'000 + 1000 * triangles);
    for (const double factor : {1.0, 0.13, 0.017, 1e-3, 3e-5, 1e-6}) {
        auto result = combineWithin(std::max(usual * factor, finest), operands, operation, hostIsClosed, budget);
        if (result || budget.spent()) {
            return result;
        }
    }
    return std::nullopt;
}

std::optional<Polyhedron> cut(const Polyhedron& host, std::span<const Polyhedron> cutters, BooleanOperation operation) {
    if (host.triangles.empty()) {
        return Polyhedron();
    }
    const Box bounds = boundsOf(host);
    std::vector<Polyhedron> operands{host};
    std::ranges::copy_if(cutters, std::back_inserter(operands),
                         [&](const Polyhedron& cutter) { return boundsOf(cutter).meets(bounds); });
    return combine(std::move(operands), operation, bounds);
}

} // namespace
} // namespace csg

std::optional<Polyhedron> subtract(const Polyhedron& host, std::span<const Polyhedron> cutters) {
    return csg::cut(host, cutters, csg::BooleanOperation::Subtract);
}

std::optional<Polyhedron> intersect(const Polyhedron& host, const Polyhedron& other) {
    return csg::cut(host, std::span(&other, 1), csg::BooleanOperation::Intersect);
}

std::optional<Polyhedron> clip(const Polyhedron& host, const Plane& keep, std::uint32_t tag) {
    const double length = glm::length(keep.normal);
    if (!(length > 0) || !std::isfinite(keep.offset)) {
        return std::nullopt;
    }
    const Box bounds = boundsOf(host);
    const double reach = bounds.diagonal();
    const double height = std::clamp(keep(bounds.centre()) / length, -reach, reach);
    const Vec3 z = keep.normal / length;
    const Vec3 x = perpendicularTo(z);
    Polyhedron beyond = boxPolyhedron({{-reach, -1.7 * reach, -2 * reach}, {2.3 * reach, reach, -height}}, tag);
    transform(beyond, {Mat3(x, glm::cross(z, x), z), bounds.centre()});
    return subtract(host, std::span(&beyond, 1));
}

std::optional<Polyhedron> unite(std::span<const Polyhedron> shapes) {
    std::vector<Polyhedron> operands(1);
    Box bounds;
    for (const Polyhedron& shape : shapes) {
        operands.push_back(shape);
        bounds.add(boundsOf(shape));
    }
    return bounds.empty() ? Polyhedron() : csg::combine(std::move(operands), csg::BooleanOperation::Unite, bounds);
}

} // namespace lariat
