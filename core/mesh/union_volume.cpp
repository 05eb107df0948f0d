#include "core/mesh/union_volume.h"

#include "core/bvh/walk_ray.h"
#include "core/mesh/solid.h"

namespace lariat {
namespace {

/// Where a triangle meets the plane of another.
struct Crossing {
    Vec3 from;
    Vec3 to;
};

/// Nothing if it only touches the plane at a point, or lies in it: then its neighbours give its outline.
std::optional<Crossing> crossingOf(const Triangle& triangle, const Plane& plane, double tolerance) {
    std::array<double, 3> heights{};
    for (int i = 0; i < 3; ++i) {
        heights[i] = std::abs(plane(triangle[i])) > tolerance ? plane(triangle[i]) : 0;
    }
    std::array<Vec3, 3> points{};
    std::size_t count = 0;
    for (int i = 0; i < 3; ++i) {
        const double next = heights[(i + 1) % 3];
        if (heights[i] == 0) {
            points[count++] = triangle[i];
        } else if (heights[i] * next < 0) {
            points[count++] = triangle[i] + triangle.edge(i) * (heights[i] / (heights[i] - next));
        }
    }
    return count == 2 ? std::optional(Crossing{points[0], points[1]}) : std::nullopt;
}

/// The part of it that lies further than `tolerance` within a half-space.
std::optional<Crossing> clipped(const Crossing& crossing, const Plane& half, double tolerance) {
    const double from = half(crossing.from) - tolerance;
    const double to = half(crossing.to) - tolerance;
    if (from <= 0 && to <= 0) {
        return std::nullopt;
    }
    const auto middle = [&] { return crossing.from + (crossing.to - crossing.from) * (from / (from - to)); };
    return Crossing{from > 0 ? crossing.from : middle(), to > 0 ? crossing.to : middle()};
}

std::vector<Crossing> clipped(std::span<const Crossing> crossings, const Plane& half, double tolerance) {
    std::vector<Crossing> rest;
    for (const Crossing& crossing : crossings) {
        if (const std::optional<Crossing> part = clipped(crossing, half, tolerance)) {
            rest.push_back(*part);
        }
    }
    return rest;
}

/// Through a line in a face, at a right angle to the face, and positive on the line's left.
Plane planeAlong(const Vec3& from, const Vec3& to, const Vec3& normal) {
    const Vec3 left = unitCross(normal, to - from);
    return {left, -glm::dot(left, from)};
}

class UnionIntegral {
public:
    explicit UnionIntegral(const Geometry& geometry)
        : solid_(geometry.solid()), centre_(geometry.bounds().centre()), size_(geometry.bounds().diagonal()),
          tolerance_(std::max(4 * geometry.rounding(), 1e-7 * size_)),
          shells_(solid_.shells.size(), [this](std::uint32_t shell) { return solid_.shells[shell]; }, 1) {
        forEachTriangle(geometry.data(), [&](std::size_t, std::uint32_t first) {
            if (solid_.signs[first] != 0) {
                Triangle& face = faces_.emplace_back(geometry.data().triangle(first));
                if (solid_.signs[first] < 0) {
                    std::swap(face.corners[1], face.corners[2]);
                }
            }
        });
        if (solid_.bridges) {
            forEachTriangle(solid_.bridges->data(), [&](std::size_t, std::uint32_t first) {
                faces_.push_back(solid_.bridges->data().triangle(first));
            });
        }
        tree_ = Bvh(faces_.size(), [this](std::uint32_t face) { return faces_[face].bounds(); });
    }

    /// A shell may run through itself, as one does that is of items with common edges. Only `All` finds that.
    enum class Faces { BetweenShells, All };

    /// Faces that rounding may have parted are taken to lie on each other.
    std::optional<double> byPieces(Faces which) {
        covered_ = 0;
        openness_ = Vec3(0.0);
        work_ = 0;
        for (const Triangle& face : faces_) {
            if (face.normal() != Vec3(0.0) && (which == Faces::All || meetsTwoShells(face.bounds()))) {
                divide(face);
            }
            if (isExhausted()) {
                return std::nullopt;
            }
        }
        const double volume = solid_.volume - covered_;
        return glm::length(openness_) * size_ < 1e-3 * volume ? std::optional(std::min(volume, solid_.volume))
                                                              : std::nullopt;
    }

    [[nodiscard]] double byRays() const {
        constexpr int side = 500;
        const Vec3 along = glm::normalize(skewDirections[0]);
        const Mat3 axes(perpendicularTo(along), glm::cross(along, perpendicularTo(along)), along);
        const Box box = transformed(tree_.bounds(), Affine{glm::transpose(axes)});
        const Vec3 step = box.size() / double{side};
        double length = 0;
        std::vector<std::pair<double, int>> hits;
        for (int cell = 0; cell < side * side; ++cell) {
            const Vec2 place = Vec2(glm::ivec2(cell % side, cell / side)) + 0.5;
            hits.clear();
            forEachHitOf({axes * (box.min + step * Vec3(place, -1)), along},
                         [&](const TriangleHit& hit) { hits.emplace_back(hit.t, hit.fromBehind ? -1 : 1); });
            std::ranges::sort(hits);
            int winding = 0;
            for (std::size_t i = 0; i + 1 < hits.size(); ++i) {
                winding += hits[i].second;
                length += winding > 0 ? hits[i + 1].first - hits[i].first : 0;
            }
        }
        return std::min(length * step.x * step.y, solid_.volume);
    }

    /// For when some gap was just about as wide as the tolerance.
    void loosen() { tolerance_ *= 10; }
    /// Whether another try by pieces would cost less than the rays.
    [[nodiscard]] bool wasQuick() const { return work_ < 500'000; }

private:
    struct Piece {
        ConvexPolygon polygon;
        std::vector<Crossing> crossings; ///< that run through it
        int halvings = 0;                ///< for room, since each cut may add a corner
    };

    template <class Visit>
    void forEachHitOf(const Ray& ray, const Visit& visit) const {
        forEachHit(
            tree_, ray, [&](std::uint32_t face) -> const Triangle& { return faces_[face]; },
            [&](std::uint32_t, const TriangleHit& hit) { visit(hit); });
    }

    [[nodiscard]] bool isExhausted() const { return work_ > 2'000'000 + 400 * faces_.size(); }

    [[nodiscard]] bool meetsTwoShells(const Box& box) const {
        int count = 0;
        return walkNearest(shells_, box, tolerance_, [&](std::uint32_t) { return ++count > 1; });
    }

    [[nodiscard]] std::vector<Crossing> crossingsOf(const Triangle& face) {
        const Vec3 normal = face.normal();
        const Plane plane{normal, -glm::dot(normal, face[0])};
        std::vector<Crossing> crossings;
        walkNearest(tree_, face.bounds(), tolerance_, [&](std::uint32_t other) {
            ++work_;
            if (const std::optional<Crossing> crossing = crossingOf(faces_[other], plane, tolerance_)) {
                crossings.push_back(*crossing);
            }
            return false;
        });
        for (int i = 0; i < 3; ++i) {
            crossings = clipped(crossings, planeAlong(face[i], face[(i + 1) % 3], normal), tolerance_);
        }
        return crossings;
    }

    /// As a BSP tree would.
    void divide(const Triangle& face) {
        const Vec3 normal = face.normal();
        for (std::vector<Piece> pieces{{ConvexPolygon(face), crossingsOf(face)}}; !pieces.empty() && !isExhausted();) {
            Piece piece = std::move(pieces.back());
            pieces.pop_back();
            work_ += piece.crossings.size() + 4;
            const std::span<const Vec3> corners = piece.polygon.corners();
            if (piece.crossings.empty()) {
                weigh(corners, normal);
                continue;
            }
            std::swap(piece.crossings[piece.crossings.size() / 2], piece.crossings.back());
            Plane cut = planeAlong(piece.crossings.back().from, piece.crossings.back().to, normal);
            if (const Plane across = planeAlong(corners[0], corners[corners.size() / 2], normal);
                corners.size() > ConvexPolygon::capacity - 4 && piece.halvings < 4) {
                cut = across;
                ++piece.halvings;
            } else {
                piece.crossings.pop_back();
            }
            if (cut.normal == Vec3(0.0)) {
                pieces.push_back(std::move(piece));
                continue;
            }
            for (const Plane& half : {cut, -cut}) {
                if (ConvexPolygon part = piece.polygon; part.clip(half) && part.corners().size() > 2) {
                    pieces.push_back({part, clipped(piece.crossings, half, tolerance_), piece.halvings});
                }
            }
        }
    }

    /// Takes off what a piece gave the sum over the shells, as far as it does not bound their union.
    void weigh(std::span<const Vec3> corners, const Vec3& normal) {
        double area = 0;
        for (std::size_t i = 2; i < corners.size(); ++i) {
            area += Triangle{{corners[0], corners[i - 1], corners[i]}}.area();
        }
        const Vec3 point = centroidOf(corners);
        const double lost = area * (1 - shareOf(corners, normal));
        covered_ += lost * glm::dot(point - centre_, normal) / 3;
        openness_ += normal * lost;
    }

    /// 1 if the union ends at this piece of a face, and otherwise 0. Faces that lie on each other share the 1.
    [[nodiscard]] double shareOf(std::span<const Vec3> corners, const Vec3& normal) const {
        Triangle inner{{centroidOf(corners), corners.back(), corners.front()}};
        for (std::size_t i = 1; i < corners.size(); ++i) {
            inner = std::ranges::max(inner, Triangle{{inner[0], corners[i - 1], corners[i]}}, {}, &Triangle::area);
        }
        for (const Vec3& skew : skewDirections) { // the middle itself often lies on the diagonal of another face
            const Vec2 aside = Vec2(magnitudes(skew)) / 4.0;
            const Vec3 point = inner.at({1 - aside.x - aside.y, aside});
            const Vec3 direction = normal + (skew - normal * glm::dot(skew, normal)) * 0.2;
            int behind = 0;
            int before = 0;
            bool grazes = false;
            forEachHitOf({point - direction * tolerance_, direction}, [&](const TriangleHit& hit) {
                grazes = grazes || maxComponent(-hit.weights) > -1e-8;
                behind += hit.fromBehind ? 1 : -1;
                before += hit.t > 2 * tolerance_ ? (hit.fromBehind ? 1 : -1) : 0;
            });
            if (!grazes) {
                return (behind > 0) == (before > 0) ? 0 : 1.0 / std::abs(behind - before);
            }
        }
        return 1;
    }

    const SolidInfo& solid_;
    Vec3 centre_;
    double size_;
    double tolerance_;
    Bvh shells_;
    std::vector<Triangle> faces_; ///< facing out
    Bvh tree_;
    double covered_ = 0;
    Vec3 openness_{0.0}; ///< the vector area of what was taken off, which is zero if that is closed
    std::size_t work_ = 0;
};

} // namespace

double unionVolume(const Geometry& geometry) {
    using enum UnionIntegral::Faces;
    const SolidInfo& solid = geometry.solid();
    const bool mayBeTangled = solid.branches || solid.bridges;
    if (solid.shells.size() < 2 && !mayBeTangled) {
        return solid.volume;
    }
    UnionIntegral integral(geometry);
    std::optional<double> volume = integral.byPieces(mayBeTangled ? All : BetweenShells);
    if (!volume && integral.wasQuick()) {
        integral.loosen();
        volume = integral.byPieces(All);
    }
    return volume ? *volume : integral.byRays();
}

} // namespace lariat
