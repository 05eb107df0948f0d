#include "core/revisions/figure.h"

#include <numbers>

namespace lariat {
namespace {

double toleranceFor(const Geometry& geometry, const Affine& toWorld, const Vec3& centre, double spread) {
    constexpr double usual = 1e-4;
    constexpr double shareOfSize = 0.01;
    // Far places mostly come as doubles, and there a move of a millimetre must still count.
    constexpr double mostForPlace = 8e-4;
    const double ofVertices = std::numbers::sqrt3 * geometry.rounding() * toWorld.largestScale();
    const double ofPlace = std::min(std::numbers::sqrt3 * roundingAt(glm::length(centre) + spread), mostForPlace);
    return std::max({std::min(usual, shareOfSize * spread), ofVertices, ofPlace});
}

} // namespace

CornerMoments::CornerMoments(const Geometry& geometry) {
    const MeshData& mesh = geometry.data();
    const Vec3 origin = geometry.bounds().centre();
    for (const std::uint32_t vertex : mesh.indices) {
        const Vec3 point = Vec3(mesh.positions[vertex]) - origin;
        mean += point;
        covariance += glm::outerProduct(point, point);
    }
    const auto count = static_cast<double>(mesh.indices.size());
    mean /= count;
    covariance = covariance / count - glm::outerProduct(mean, mean);
    mean += origin;
}

Figure::Figure(const Geometry& source, const CornerMoments& moments, const Affine& toWorld,
               std::optional<double> chosen)
    : geometry(&source), centre(toWorld * moments.mean) {
    const Mat3 directions(0.8, 0.48, 0.36, -0.36, 0.8, 0.48, 0.48, -0.36, 0.8); // each of length one
    const Mat3 covariance = toWorld.linear * moments.covariance * glm::transpose(toWorld.linear);
    for (int i = 0; i < 3; ++i) {
        reach[i] = std::sqrt(std::max(glm::dot(directions[i], covariance * directions[i]), 0.0));
    }
    spread = std::sqrt(std::max(covariance[0][0] + covariance[1][1] + covariance[2][2], 0.0));
    tolerance = chosen ? *chosen : toleranceFor(source, toWorld, centre, spread);
}

bool Figure::resembles(const Figure& other) const {
    return geometry->primitiveCount() == other.geometry->primitiveCount() &&
           std::abs(spread - other.spread) <= toleranceWith(other);
}

bool Figure::mayCoincideWith(const Figure& other) const {
    return resembles(other) && glm::distance(centre, other.centre) <= toleranceWith(other) &&
           maxComponent(magnitudes(reach - other.reach)) <= toleranceWith(other);
}

} // namespace lariat
