#include "core/relations/carving.h"

#include <numeric>

namespace lariat::relations {
namespace {

/// A primitive made thicker on all sides, with its sharp corners cut off: the half-spaces that it lies in.
class Prism {
public:
    Prism(const Simplex& simplex, const Vec3& normal, double radius) {
        const auto bound = [&](const Vec3& outward) {
            planes_[count_++] = {-outward, extentAlong(simplex, outward).high + radius};
        };
        if (normal == Vec3(0.0)) {
            const Vec3 along = unitOr(lengthwise(simplex), {1, 0, 0});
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
            edges[i] = glm::normalize(simplex[(i + 1) % 3] - simplex[i]);
            bound(glm::cross(edges[i], normal));
        }
        for (int i = 0; i < 3; ++i) {
            if (const Vec3& next = edges[(i + 1) % 3]; glm::dot(edges[i], next) < 0) {
                bound(glm::normalize(edges[i] - next));
            }
        }
    }

    /// False only if they are apart.
    [[nodiscard]] bool mayMeet(const ConvexPolygon& polygon) const {
        return std::ranges::all_of(planes(), [&](const Plane& plane) {
            return std::ranges::any_of(polygon.corners(), [&](const Vec3& corner) { return plane(corner) > 0; });
        });
    }
    [[nodiscard]] bool meets(ConvexPolygon polygon) const {
        return std::ranges::all_of(planes(), [&](const Plane& plane) { return polygon.clip(plane); });
    }
    [[nodiscard]] std::span<const Plane> planes() const { return {planes_.data(), count_}; }

private:
    std::array<Plane, 8> planes_;
    std::size_t count_ = 0;
};

/// Splits a polygon by prisms, as a partition of the plane would.
class Carver {
public:
    Carver(const Pairing& pair, std::vector<Prism> prisms) : pair_(pair), prisms_(std::move(prisms)) {}

    bool anyLeftOf(const ConvexPolygon& polygon, const PieceTest& found) {
        // Taken in an order that jumps about, prisms halve the work, where neighbours would peel it.
        std::vector<std::uint32_t> all(prisms_.size());
        std::iota(all.begin(), all.end(), 0);
        std::ranges::sort(all, {}, [](std::uint32_t number) { return number * 0x9e3779b9U; });
        pieces_.push_back({polygon, std::move(all)});
        while (!pieces_.empty()) {
            pair_.stopIfCancelled();
            Piece piece = std::move(pieces_.back());
            pieces_.pop_back();
            if (piece.polygon.corners().size() > ConvexPolygon::capacity / 2) {
                halve(piece);
            } else if (!cut(piece) && found(piece.polygon)) {
                return true;
            }
        }
        return false;
    }

private:
    struct Piece {
        ConvexPolygon polygon;
        std::vector<std::uint32_t> prisms; ///< that may yet cut it
    };

    void add(const ConvexPolygon& polygon, std::span<const std::uint32_t> prisms) {
        pieces_.push_back({polygon, {}});
        std::ranges::copy_if(prisms, std::back_inserter(pieces_.back().prisms),
                             [&](std::uint32_t prism) { return prisms_[prism].mayMeet(polygon); });
    }

    void halve(const Piece& piece) {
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

    /// Takes out the first prism that meets the piece. Returns false if none does.
    bool cut(Piece& piece) {
        const auto first = std::ranges::find_if(
            piece.prisms, [&](std::uint32_t prism) { return prisms_[prism].meets(piece.polygon); });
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

    const Pairing& pair_;
    std::vector<Prism> prisms_;
    std::vector<Piece> pieces_;
};

} // namespace

ConvexPolygon polygonOf(const Simplex& simplex) {
    ConvexPolygon polygon{simplex[0]};
    if (simplex[1] != simplex[0]) {
        polygon.add(simplex[1]);
    }
    if (simplex[2] != simplex[1] && simplex[2] != simplex[0]) {
        polygon.add(simplex[2]);
    }
    return polygon;
}

Vec3 centreOf(const ConvexPolygon& polygon) {
    const std::span<const Vec3> corners = polygon.corners();
    return std::accumulate(corners.begin(), corners.end(), Vec3(0.0)) / static_cast<double>(corners.size());
}

bool anyClearPiece(const Pairing& pair, const Body& body, const Simplex& whole, const ConvexPolygon& polygon,
                   double radius, const PieceTest& found) {
    const Vec3 facing = normalOf(whole);
    const Interval level = extentAlong(whole, facing);
    std::vector<Prism> prisms;
    pair.anyPrimitive(body, pair.shadowOf(whole), radius, [&](std::uint32_t item) {
        const Simplex primitive = body.primitive(item);
        if (roomBetween(level, extentAlong(primitive, facing)) > radius) {
            return false;
        }
        const Vec3 normal = normalOf(primitive);
        if (roomBetween(extentAlong(whole, normal), extentAlong(primitive, normal)) > radius) {
            return false;
        }
        if (const Prism prism(primitive, normal, radius); prism.mayMeet(polygon)) {
            prisms.push_back(prism);
        }
        return false;
    });
    return prisms.empty() ? found(polygon) : Carver(pair, std::move(prisms)).anyLeftOf(polygon, found);
}

} // namespace lariat::relations
