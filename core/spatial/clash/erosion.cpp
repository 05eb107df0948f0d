#include "core/spatial/clash/narrow_phase.h"

#include <numeric>

namespace lariat::relations {

ErodedPieces::Prism::Prism(const Triangle& triangle, const Vec3& normal, double radius) {
    const auto bound = [&](const Vec3& outward) {
        planes_[count_++] = {-outward, triangle.along(outward).high + radius};
    };
    if (normal == Vec3(0.0)) {
        const Vec3 along = unitOr(triangle.longestEdge(), {1, 0, 0});
        const Vec3 side = perpendicularTo(along);
        for (const Vec3& axis : {side, glm::cross(along, side), along}) {
            bound(axis);
            bound(-axis);
        }
        return;
    }
    bound(normal);
    bound(-normal);
    std::array<Vec3, 3> edges;
    for (int i = 0; i < 3; ++i) {
        edges[i] = glm::normalize(triangle.edge(i));
        bound(glm::cross(edges[i], normal));
    }
    for (int i = 0; i < 3; ++i) {
        if (const Vec3& next = edges[(i + 1) % 3]; glm::dot(edges[i], next) < 0) {
            bound(glm::normalize(edges[i] - next));
        }
    }
}

bool ErodedPieces::Prism::mayMeet(const ConvexPolygon& polygon) const {
    return std::ranges::all_of(planes(), [&](const Plane& plane) {
        return std::ranges::any_of(polygon.corners(), [&](const Vec3& corner) { return plane(corner) > 0; });
    });
}

bool ErodedPieces::Prism::covers(const ConvexPolygon& polygon) const {
    return std::ranges::all_of(planes(), [&](const Plane& plane) {
        return std::ranges::all_of(polygon.corners(), [&](const Vec3& corner) { return plane(corner) > 0; });
    });
}

bool ErodedPieces::Prism::meets(ConvexPolygon polygon) const {
    return std::ranges::all_of(planes(), [&](const Plane& plane) { return polygon.clip(plane); });
}

ErodedPieces::ErodedPieces(const MeshPair& pair, const PairedSolid& object, double radius, const Triangle& whole,
                           ConvexPolygon polygon)
    : pair_(pair), solid_(*object.solid) {
    for (const Plane& side : object.sides) {
        if (!polygon.clip({side.normal, side.offset - radius})) {
            return;
        }
    }
    const GeometryPtr& bridges = object.mesh.geometry().solid().bridges;
    if (!addPrisms(object.mesh, radius, whole, polygon) ||
        (bridges && !addPrisms(pair.inPlaceOf(object.mesh, *bridges), radius, whole, polygon))) {
        return;
    }
    // Taken in an order that jumps about, prisms halve the work, where neighbours would peel it.
    std::vector<std::uint32_t> all(prisms_.size());
    std::iota(all.begin(), all.end(), 0);
    std::ranges::sort(all, {}, [](std::uint32_t number) { return number * 0x9e3779b9U; });
    pieces_.push_back({polygon, std::move(all)});
}

std::optional<ConvexPolygon> ErodedPieces::next() {
    while (!pieces_.empty()) {
        pair_.stopIfCancelled();
        Piece piece = std::move(pieces_.back());
        pieces_.pop_back();
        if (piece.polygon.corners().size() > ConvexPolygon::capacity / 2) {
            halve(piece);
        } else if (!cut(piece) && solid_.contains(centroidOf(piece.polygon.corners()))) { // it is all in or all out
            return piece.polygon;
        }
    }
    return std::nullopt;
}

bool ErodedPieces::addPrisms(const PairedMesh& mesh, double least, const Triangle& whole,
                             const ConvexPolygon& polygon) {
    const Vec3 facing = whole.normal();
    const Interval level = whole.along(facing);
    return !pair_.anyPrimitive(mesh, pair_.intervalsOf(whole), least + bulgeOf(mesh), [&](std::uint32_t item) {
        const double radius = least + bulgeOf(mesh, item);
        const Triangle primitive = mesh.primitive(item);
        if (separation(level, primitive.along(facing)) > radius) {
            return false;
        }
        if (const Vec3 normal = primitive.normal();
            separation(whole.along(normal), primitive.along(normal)) <= radius) {
            if (const Prism prism(primitive, normal, radius); prism.mayMeet(polygon)) {
                return prisms_.emplace_back(prism).covers(polygon);
            }
        }
        return false;
    });
}

void ErodedPieces::add(const ConvexPolygon& polygon, std::span<const std::uint32_t> prisms) {
    pieces_.push_back({polygon, {}});
    std::ranges::copy_if(prisms, std::back_inserter(pieces_.back().prisms),
                         [&](std::uint32_t prism) { return prisms_[prism].mayMeet(polygon); });
}

void ErodedPieces::halve(const Piece& piece) {
    const std::span<const Vec3> corners = piece.polygon.corners();
    const std::size_t middle = corners.size() / 2;
    for (const auto& [first, last] : {std::pair(std::size_t{0}, middle), std::pair(middle, corners.size())}) {
        ConvexPolygon half;
        for (std::size_t i = first; i <= last; ++i) {
            half.add(corners[i % corners.size()]);
        }
        add(half, piece.prisms);
    }
}

bool ErodedPieces::cut(Piece& piece) {
    const auto first =
        std::ranges::find_if(piece.prisms, [&](std::uint32_t prism) { return prisms_[prism].meets(piece.polygon); });
    if (first == piece.prisms.end()) {
        return false;
    }
    for (const Plane& plane : prisms_[*first].planes()) {
        if (std::ranges::any_of(piece.polygon.corners(), [&](const Vec3& corner) { return plane(corner) < 0; })) {
            ConvexPolygon beyond = piece.polygon;
            beyond.clip(-plane);
            add(beyond, {first + 1, piece.prisms.end()});
            piece.polygon.clip(plane);
        }
    }
    return true;
}

} // namespace lariat::relations
