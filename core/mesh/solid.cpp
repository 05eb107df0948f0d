#include "core/mesh/solid.h"

#include "core/mesh/shells.h"
#include "core/mesh/vertices.h"

namespace lariat {
namespace {

/// A mesh's triangles as a surface, with equal positions joined and twins dropped.
class JoinedSurface {
public:
    explicit JoinedSurface(const MeshData& mesh)
        : mesh_(mesh), numbers_(numberByPosition(mesh.positions)), points_(numbers_.size(), Vec3(0.0)) {
        for (std::size_t vertex = 0; vertex < numbers_.size(); ++vertex) {
            points_[numbers_[vertex]] = mesh.positions[vertex];
            bounds_.add(points_[numbers_[vertex]]);
        }
        firsts_.reserve(mesh.indices.size() / 3);
        forEachTriangle(mesh, [&](std::size_t, std::uint32_t first) { firsts_.push_back(first); });
        if (firsts_.empty()) {
            return;
        }
        close();
        if (shells_.doubled) { // as from programs that write the back of each face too
            dropTwins();
            close();
        }
    }

    [[nodiscard]] bool isSolid() const { return shells_.closed && shells_.volume > 0; }
    [[nodiscard]] const Shells& shells() const { return shells_; }
    /// The first index of each triangle of `shells`.
    [[nodiscard]] std::span<const std::uint32_t> firsts() const { return firsts_; }

private:
    [[nodiscard]] Corners cornersOf(std::uint32_t first) const {
        const std::uint32_t* corners = &mesh_.indices[first];
        return {numbers_[corners[0]], numbers_[corners[1]], numbers_[corners[2]]};
    }

    void close() {
        std::vector<Corners> triangles(firsts_.size());
        std::ranges::transform(firsts_, triangles.begin(), [&](std::uint32_t first) { return cornersOf(first); });
        shells_ = findShells(points_, triangles, bounds_.magnitude() * std::numeric_limits<float>::epsilon() / 2);
    }

    /// Keeps one of the triangles that have the same corners, in whatever order.
    void dropTwins() {
        const auto sorted = [&](std::uint32_t first) {
            Corners corners = cornersOf(first);
            std::ranges::sort(corners);
            return corners;
        };
        std::ranges::stable_sort(firsts_, {}, sorted);
        firsts_.erase(std::ranges::unique(firsts_, {}, sorted).begin(), firsts_.end());
    }

    const MeshData& mesh_;
    std::vector<std::uint32_t> numbers_;
    std::vector<Vec3> points_;
    Box bounds_;
    std::vector<std::uint32_t> firsts_;
    Shells shells_;
};

} // namespace

double areaOf(const MeshData& mesh, const Mat3& linear) {
    const Mat3 normalMatrix = Affine{linear}.normalMatrix();
    double twice = 0;
    forEachTriangle(
        mesh, [&](std::size_t, std::uint32_t first) { twice += glm::length(normalMatrix * mesh.faceNormal(first)); });
    return twice / 2;
}

std::optional<double> volumeOf(const MeshData& mesh) {
    const JoinedSurface surface(mesh);
    return surface.isSolid() ? std::optional(surface.shells().volume) : std::nullopt;
}

std::vector<std::int8_t> outwardSigns(const MeshData& mesh) {
    const JoinedSurface surface(mesh);
    if (!surface.isSolid()) {
        return {};
    }
    std::vector<std::int8_t> signs(mesh.indices.size());
    for (std::size_t triangle = 0; triangle < surface.firsts().size(); ++triangle) {
        signs[surface.firsts()[triangle]] = surface.shells().reversed[triangle] ? -1 : 1;
    }
    return signs;
}

double Measures::area(const Mat3& linear) const {
    const Mat3 metric = glm::transpose(linear) * linear;
    const Mat3 uneven = metric - Mat3(metric[0][0]);
    const double most = maxComponent(magnitudes(uneven[0]) + magnitudes(uneven[1]) + magnitudes(uneven[2]));
    return most <= 1e-9 * metric[0][0] ? area_ * metric[0][0] : areaOf(*mesh_, linear);
}

std::optional<double> Measures::volume(const Mat3& linear) const {
    const double scale = std::abs(glm::determinant(linear));
    return volume_ && Affine{linear}.inverse() ? std::optional(*volume_ * scale) : std::nullopt;
}

} // namespace lariat
