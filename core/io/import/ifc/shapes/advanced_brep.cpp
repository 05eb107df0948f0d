#include "core/io/import/ifc/shapes/items.h"

#include "core/io/import/ifc/model/placement.h"
#include "core/io/import/ifc/shapes/advanced_brep_surfaces.h"
#include "core/io/import/ifc/shapes/curves.h"
#include "core/io/import/ifc/styles.h"
#include "core/mesh/triangulate.h"

#include <unordered_map>

namespace lariat::ifc {
namespace {

/// A surface can reach far past the points that define it.
Polyhedron inRangeOrThrow(Polyhedron shape) {
    if (!std::ranges::all_of(shape.points, inRange)) {
        throw badCoordinate();
    }
    return shape;
}

class AdvancedShell {
public:
    explicit AdvancedShell(ShapeContext& shaping) : shaping_(shaping), points_(shaping.tolerance()) {}

    /// An IfcFace, or an IfcFaceSurface, which has a surface and a sense too.
    void addFace(const Entity& face) {
        std::vector<PointLoop> loops;
        for (const Entity bound : face[IfcFaceSurface::Bounds]) {
            PointLoop loop = loopOf(bound[IfcFaceBound::Bound]);
            if (bound[IfcFaceBound::Orientation].isFalse()) {
                std::ranges::reverse(loop);
            }
            loops.insert(bound.is("IFCFACEOUTERBOUND") ? loops.begin() : loops.end(), std::move(loop));
        }
        const std::uint32_t tag = shaping_.styles().ofItem(face) << 1;
        if (!face[IfcFaceSurface::FaceSurface] || isPlane(face[IfcFaceSurface::FaceSurface], shaping_)) {
            addFlat(loops, tag | flatTag);
            return;
        }
        try {
            addCurved(face[IfcFaceSurface::FaceSurface], loops, !face[IfcFaceSurface::SameSense].isFalse(), tag);
        } catch (const ShapeContext::TooLarge&) {
            throw;
        } catch (const Error& fault) {
            shaping_.remark(Text::tr("a curved face is drawn flat, as %1").arg(messageOf(fault)));
            addFlat(loops, tag);
        }
    }

    Polyhedron finish() && { return {points_.points(), std::move(triangles_)}; }

private:
    /// From its start to its end.
    const PointLoop& pointsOf(const Entity& edge) {
        if (const auto known = edges_.find(edge.index()); known != edges_.end()) {
            return known->second;
        }
        const ShapeContext::Visit visit(shaping_, edge);
        PointLoop points;
        if (edge.is("IFCORIENTEDEDGE")) {
            points = pointsOf(edge[IfcOrientedEdge::EdgeElement]);
            if (edge[IfcOrientedEdge::Orientation].isFalse()) {
                std::ranges::reverse(points);
            }
        } else {
            const Vec3 start = pointOf(edge[IfcEdgeCurve::EdgeStart]);
            const Vec3 end = pointOf(edge[IfcEdgeCurve::EdgeEnd]);
            const Entity carrier = edge.is("IFCSUBEDGE") ? Entity(edge[IfcOrientedEdge::EdgeElement]) : edge;
            const std::vector<Vec3> traced = carrier.is("IFCEDGECURVE")
                                                 ? curveBetween(carrier[IfcEdgeCurve::EdgeGeometry], {start}, {end},
                                                                !carrier[IfcEdgeCurve::SameSense].isFalse(), shaping_)
                                                       .points
                                                 : std::vector{start, end};
            std::ranges::transform(traced, std::back_inserter(points), [&](const Vec3& at) { return points_.add(at); });
        }
        return edges_[edge.index()] = std::move(points);
    }

    PointLoop loopOf(const Entity& loop) {
        PointLoop points;
        std::size_t edges = 0;
        for (const Entity member : loop[IfcPolyLoop::Polygon]) {
            if (!loop.is("IFCEDGELOOP")) { // a point of an IfcPolyLoop, or the vertex of an IfcVertexLoop
                points.push_back(points_.add(pointOf(member)));
                continue;
            }
            const PointLoop& edge = pointsOf(member);
            shaping_.spend(edge.size());
            // Some programs get an edge's orientation wrong, so it is turned round if only that makes it join.
            const auto joins = [&](std::uint32_t point) { return point == edge.front() || point == edge.back(); };
            if (++edges == 2 && !joins(points.back()) && joins(points.front())) {
                std::ranges::reverse(points);
            }
            if (!points.empty() && points.back() != edge.front() && points.back() == edge.back()) {
                points.insert(points.end(), edge.rbegin(), edge.rend());
            } else {
                points.insert(points.end(), edge.begin(), edge.end());
            }
        }
        points.erase(std::ranges::unique(points).begin(), points.end());
        if (points.size() > 1 && points.front() == points.back()) {
            points.pop_back();
        }
        return points;
    }

    void addFlat(std::span<const PointLoop> loops, std::uint32_t tag) {
        PointLoop corners;
        std::vector<std::uint32_t> ends;
        for (const PointLoop& loop : loops) {
            if (loop.size() >= 3) {
                corners.insert(corners.end(), loop.begin(), loop.end());
                ends.push_back(static_cast<std::uint32_t>(corners.size()));
            }
        }
        std::vector<Vec3> outline(corners.size());
        std::ranges::transform(corners, outline.begin(), [&](std::uint32_t point) { return points_[point]; });
        std::vector<std::uint32_t> places;
        triangulate(outline, ends, places);
        for (std::size_t i = 0; i < places.size(); i += 3) {
            triangles_.push_back({{corners[places[i]], corners[places[i + 1]], corners[places[i + 2]]}, tag});
        }
    }

    void addCurved(const Entity& surface, std::vector<PointLoop> loops, bool sameSense, std::uint32_t tag) {
        std::vector<Vec3> reach;
        for (PointLoop& loop : loops) {
            std::ranges::transform(loop, std::back_inserter(reach), [&](std::uint32_t at) { return points_[at]; });
            if (!sameSense) {
                std::ranges::reverse(loop);
            }
        }
        const auto part = trimSurface(gridOf(surface, reach, shaping_), loops, 5 * shaping_.deflection(), points_,
                                      [&](std::size_t points) { shaping_.spend(points); });
        if (!part) {
            throw Error(Text::tr("its edges do not bound a part of its surface"));
        }
        for (const auto& [a, b, c] : *part) {
            triangles_.push_back({sameSense ? Corners{a, b, c} : Corners{a, c, b}, tag});
        }
    }

    ShapeContext& shaping_;
    PointPool points_;
    std::unordered_map<std::uint32_t, PointLoop> edges_; ///< by their entities' indices
    std::vector<TaggedTriangle> triangles_;
};

} // namespace

Polyhedron advancedFaces(std::span<const Entity> faces, ShapeContext& shaping) {
    AdvancedShell shell(shaping);
    for (const Entity& face : faces) {
        shell.addFace(face);
    }
    return inRangeOrThrow(std::move(shell).finish());
}

Polyhedron surfacePatch(const Entity& surface, ShapeContext& shaping) {
    const SurfaceGrid grid = patchGridOf(surface, shaping);
    const glm::uvec2 nodes = grid.cells() + 1;
    shaping.spend(std::size_t{nodes.x} * nodes.y);
    Polyhedron shape;
    for (std::uint32_t y = 0; y < nodes.y; ++y) {
        for (std::uint32_t x = 0; x < nodes.x; ++x) {
            const auto node = static_cast<std::uint32_t>(shape.points.size());
            shape.points.push_back(grid.at(Vec2(x, y)));
            if (x > 0 && y > 0) {
                shape.triangles.push_back({{node - nodes.x - 1, node - nodes.x, node}});
                shape.triangles.push_back({{node - nodes.x - 1, node, node - 1}});
            }
        }
    }
    shape = inRangeOrThrow(std::move(shape));
    weld(shape, shaping.tolerance());
    return shape;
}

} // namespace lariat::ifc
