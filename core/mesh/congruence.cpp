#include "core/mesh/copies.h"

#include "core/math/decompose.h"
#include "core/mesh/vertices.h"

#include <algorithm>
#include <numbers>

namespace lariat {
namespace {

/// A shape's vertices about its centroid, and its primitives' corners in the order in which they face out.
class Posed {
public:
    struct Face {
        std::uint32_t first;
        std::uint32_t corners;
        std::uint32_t part;
    };

    explicit Posed(const Shape& shape)
        : mesh(shape.geometry->data()), linear(shape.linear), normalMatrix(Affine{shape.linear}.normalMatrix()),
          mirrored_(Affine{shape.linear}.mirrors()) {
        points.reserve(mesh.positions.size());
        for (const glm::vec3& position : mesh.positions) {
            points.push_back(shape.linear * (Vec3(position) - shape.centroid));
        }
        faces.reserve(shape.geometry->primitiveCount());
        for (std::uint32_t number = 0; number < mesh.parts.size(); ++number) {
            const Part& part = mesh.parts[number];
            for (std::uint32_t first = part.first; first < part.end(); first += part.corners()) {
                faces.push_back({first, part.corners(), number});
            }
        }
    }

    /// `corner` may run up to twice round the face.
    [[nodiscard]] std::uint32_t vertex(const Face& face, std::uint32_t corner) const {
        corner -= corner >= face.corners ? face.corners : 0;
        return mesh.indices[face.first + (mirrored_ ? face.corners - 1 - corner : corner)];
    }
    [[nodiscard]] const Vec3& point(const Face& face, std::uint32_t corner) const {
        return points[vertex(face, corner)];
    }
    [[nodiscard]] Vec3 centre(const Face& face) const {
        Vec3 sum(0.0);
        for (std::uint32_t corner = 0; corner < face.corners; ++corner) {
            sum += point(face, corner);
        }
        return sum / static_cast<double>(face.corners);
    }
    [[nodiscard]] const Vec3& nearestTo(const Vec3& place) const {
        return *std::ranges::min_element(points, {}, [&](const Vec3& p) { return glm::dot(p - place, p - place); });
    }

    [[nodiscard]] glm::vec4 tangent(std::uint32_t vertex) const {
        return transformedTangent(mesh.tangents[vertex], {linear});
    }

    const MeshData& mesh;
    Mat3 linear;
    Mat3 normalMatrix;
    std::vector<Vec3> points;
    std::vector<Face> faces;

private:
    bool mirrored_;
};

/// The rotation that best takes each a to its b, given the sum of `outerProduct(b, a)` (Kabsch's method).
Mat3 bestTurn(const Mat3& covariance) {
    const SingularValues factors = singularValues(covariance);
    return factors.outer * factors.inner;
}

/// Looks for the turn between two shapes. Each guess pairs up the faces, is refined by least squares, and is then
/// held against the tolerance at every corner.
class Aligner {
public:
    Aligner(const Shape& from, const Shape& to, Likeness likeness)
        : from_(from), to_(to), likeness_(likeness), tolerance_(std::max(from.tolerance, to.tolerance)),
          pairs_(from_.faces.size()) {}

    std::optional<Mat3> inOrder() {
        for (std::uint32_t face = 0; face < pairs_.size(); ++face) {
            if (from_.faces[face].corners != to_.faces[face].corners) {
                return std::nullopt;
            }
            pairs_[face] = {face, 0};
        }
        return refine();
    }

    /// An edge and the centroid fix a turn, so each edge of `to` that could be the anchor edge gives one guess.
    /// Principal axes would not do: they are ambiguous for anything round.
    std::optional<Mat3> inAnyOrder() {
        const auto [a, b] = anchorEdge();
        const Vec3 far = std::ranges::max(from_.points, {}, [](const Vec3& p) { return glm::dot(p, p); });
        const Vec3 aside =
            std::ranges::max(from_.points, {}, [&](const Vec3& p) { return glm::length(glm::cross(p, far)); });
        sortFaces();
        const auto alike = [&](const Vec3& u, const Vec3& v) {
            return std::abs(glm::length(u) - glm::length(v)) <= 2 * tolerance_;
        };
        for (const Posed::Face& face : to_.faces) {
            for (std::uint32_t corner = 0; corner < face.corners; ++corner) {
                const Vec3& c = to_.point(face, corner);
                const Vec3& d = to_.point(face, corner + 1);
                if (!alike(a, c) || !alike(b, d) || !alike(a - b, c - d)) {
                    continue;
                }
                const Mat3 rough = bestTurn(glm::outerProduct(c, a) + glm::outerProduct(d, b));
                const Mat3 guess = bestTurn(glm::outerProduct(to_.nearestTo(rough * far), far) +
                                            glm::outerProduct(to_.nearestTo(rough * aside), aside));
                if (const auto turn = pairUp(guess) ? refine() : std::nullopt) {
                    return turn;
                }
            }
        }
        return std::nullopt;
    }

private:
    struct Partner {
        std::uint32_t face;
        std::uint32_t shift; ///< the corner that stands for the other face's first
    };

    /// The edge with the most leverage about the centroid.
    [[nodiscard]] std::pair<Vec3, Vec3> anchorEdge() const {
        std::pair best{from_.point(from_.faces[0], 0), from_.point(from_.faces[0], 1)};
        const auto leverage = [](const auto& edge) { return glm::length(glm::cross(edge.first, edge.second)); };
        for (const Posed::Face& face : from_.faces) {
            for (std::uint32_t corner = 0; corner < face.corners; ++corner) {
                const std::pair edge{from_.point(face, corner), from_.point(face, corner + 1)};
                best = leverage(edge) > leverage(best) ? edge : best;
            }
        }
        return best;
    }

    void sortFaces() {
        for (std::uint32_t face = 0; face < to_.faces.size(); ++face) {
            sorted_.emplace_back(alongSkew(to_.centre(to_.faces[face])), face);
        }
        std::ranges::sort(sorted_);
    }

    bool pairUp(const Mat3& turn) {
        const double reach = 4 * tolerance_; // the guess is not yet refined
        std::vector<bool> taken(pairs_.size());
        for (std::size_t face = 0; face < pairs_.size(); ++face) {
            const double key = alongSkew(turn * from_.centre(from_.faces[face]));
            double best = infinity;
            for (auto near = std::ranges::lower_bound(sorted_, std::pair(key - reach, 0U));
                 near != sorted_.end() && near->first <= key + reach; ++near) {
                for (std::uint32_t shift = 0; shift < to_.faces[near->second].corners && !taken[near->second];
                     ++shift) {
                    if (const double gap = misfit(face, {near->second, shift}, turn); gap < best) {
                        best = gap;
                        pairs_[face] = {near->second, shift};
                    }
                }
            }
            if (best > reach * reach) {
                return false;
            }
            taken[pairs_[face].face] = true;
        }
        return true;
    }

    [[nodiscard]] std::optional<Mat3> refine() const {
        Mat3 covariance(0.0);
        for (std::size_t face = 0; face < pairs_.size(); ++face) {
            for (std::uint32_t corner = 0; corner < from_.faces[face].corners; ++corner) {
                covariance += glm::outerProduct(to_.point(to_.faces[pairs_[face].face], corner + pairs_[face].shift),
                                                from_.point(from_.faces[face], corner));
            }
        }
        const Mat3 turn = bestTurn(covariance);
        for (std::size_t face = 0; face < pairs_.size(); ++face) {
            if (misfit(face, pairs_[face], turn) > tolerance_ * tolerance_) {
                return std::nullopt;
            }
        }
        return turn;
    }

    /// The largest squared gap between two faces' corners; infinite if they differ in another way that counts.
    [[nodiscard]] double misfit(std::size_t face, const Partner& partner, const Mat3& turn) const {
        const Posed::Face& mine = from_.faces[face];
        const Posed::Face& theirs = to_.faces[partner.face];
        const bool byAppearance = likeness_ == Likeness::Appearance;
        if (mine.corners != theirs.corners || (byAppearance && mine.part != theirs.part)) {
            return infinity;
        }
        double worst = 0;
        for (std::uint32_t corner = 0; corner < mine.corners; ++corner) {
            const std::uint32_t u = from_.vertex(mine, corner);
            const std::uint32_t v = to_.vertex(theirs, corner + partner.shift);
            if (byAppearance && !lookAlike(u, v, turn)) {
                return infinity;
            }
            const Vec3 gap = turn * from_.points[u] - to_.points[v];
            worst = std::max(worst, glm::dot(gap, gap));
        }
        return worst;
    }

    [[nodiscard]] bool lookAlike(std::uint32_t u, std::uint32_t v, const Mat3& turn) const {
        const MeshData& a = from_.mesh;
        const MeshData& b = to_.mesh;
        const auto sameUv = [&](int set) {
            return a.uvs[set].empty() || glm::distance(a.uvs[set][u], b.uvs[set][v]) <= 1e-5F;
        };
        constexpr double cosineOfOneDegree = 0.99985;
        const auto sameTangent = [&](const glm::vec4& mine, const glm::vec4& theirs) {
            return mine.w == theirs.w &&
                   (mine.w == 0 || glm::dot(turn * Vec3(mine), Vec3(theirs)) >= cosineOfOneDegree);
        };
        return sameUv(0) && sameUv(1) && (a.colours.empty() || a.colours[u] == b.colours[v]) &&
               (a.tangents.empty() || sameTangent(from_.tangent(u), to_.tangent(v))) &&
               (a.normals.empty() ||
                glm::dot(turn * glm::normalize(from_.normalMatrix * Vec3(a.normals[u])),
                         glm::normalize(to_.normalMatrix * Vec3(b.normals[v]))) >= cosineOfOneDegree);
    }

    Posed from_;
    Posed to_;
    Likeness likeness_;
    double tolerance_;
    std::vector<Partner> pairs_;                           ///< for each face of `from_`
    std::vector<std::pair<double, std::uint32_t>> sorted_; ///< the faces of `to_`, by `alongSkew`
};

/// Its weights are unlike, so that few different vertices get the same number, and small, so that those that look
/// alike stay within `Shape::paintTolerance`.
double paintOf(const MeshData& mesh, std::uint32_t vertex) {
    double sum =
        mesh.colours.empty() ? 0 : glm::dot(glm::dvec4(mesh.colours[vertex]), glm::dvec4(1, 1.4142, 1.7321, 2.2361));
    for (const auto& uvs : mesh.uvs) {
        sum += uvs.empty() ? 0 : glm::dot(Vec2(uvs[vertex]), Vec2(0.7549, 0.5698));
    }
    return sum;
}

bool couldBeCopies(const Shape& a, const Shape& b, Likeness likeness) {
    const double tolerance = std::max(a.tolerance, b.tolerance);
    bool sameAttributes = a.geometry->data().parts == b.geometry->data().parts && a.geometry->data().carried.empty() &&
                          b.geometry->data().carried.empty();
    forEachDrawnAttribute(
        [&](const auto& x, const auto& y) { sameAttributes = sameAttributes && x.empty() == y.empty(); },
        a.geometry->data(), b.geometry->data());
    return a.geometry->primitiveCount() == b.geometry->primitiveCount() && std::abs(a.spread - b.spread) <= tolerance &&
           std::abs(a.radius - b.radius) <= tolerance && (likeness == Likeness::Form || sameAttributes);
}

} // namespace

Shape::Shape(const Geometry& source, const Mat3& toWorld) : geometry(&source), linear(toWorld) {
    const MeshData& mesh = source.data();
    const auto count = static_cast<double>(mesh.indices.size());
    for (const std::uint32_t vertex : mesh.indices) {
        centroid += Vec3(mesh.positions[vertex]);
    }
    centroid /= count;
    for (const std::uint32_t vertex : mesh.indices) {
        const Vec3 point = linear * (Vec3(mesh.positions[vertex]) - centroid);
        spread += glm::dot(point, point);
        radius = std::max(radius, glm::dot(point, point));
        paint += paintOf(mesh, vertex);
    }
    paint = std::isfinite(paint) ? paint / count : 0;
    spread = std::sqrt(spread / count);
    radius = std::sqrt(radius);
}

void Shape::setTolerance(std::optional<double> chosen, double magnitude) {
    // What rounding to floats can put between two copies, at least what six printed digits lose, and never enough to
    // blur the shape.
    tolerance = chosen.value_or(std::clamp(std::numbers::sqrt3 * roundingAt(magnitude), 2e-5 * radius, 1e-2 * radius));
}

std::optional<Mat3> align(const Shape& from, const Shape& to, Likeness likeness) {
    if (!couldBeCopies(from, to, likeness)) {
        return std::nullopt;
    }
    Aligner aligner(from, to, likeness);
    const std::optional<Mat3> turn = aligner.inOrder();
    return turn ? turn : aligner.inAnyOrder();
}

} // namespace lariat
