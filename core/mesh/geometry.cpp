#include "core/mesh/geometry.h"

#include "core/mesh/adjacency.h"
#include "core/mesh/bulges.h"
#include "core/mesh/reshape.h"
#include "core/mesh/solid.h"
#include "core/mesh/union_volume.h"

namespace lariat {

Geometry::Geometry(MeshData data) : data_(std::move(data)) {
    for (const glm::vec3& position : data_.positions) {
        bounds_.add(Vec3(position));
    }
    for (const Part& part : data_.parts) {
        primitiveCount_ += part.count / part.corners();
        triangleCount_ += part.kind == Primitive::Triangles ? part.count / 3 : 0;
        if (!data_.colours.empty()) {
            const auto isFaint = [&](std::uint32_t vertex) { return data_.colours[vertex].a < 0xffff; };
            vertexAlpha_.push_back(part.kind == Primitive::Triangles &&
                                   std::ranges::any_of(data_.indicesOf(part), isFaint));
        }
    }
}

std::size_t Geometry::bytes() const {
    std::size_t total = std::span(data_.indices).size_bytes();
    forEachAttribute([&](const auto& attribute) { total += std::span(attribute).size_bytes(); }, data_);
    return total;
}

Box Geometry::boundsUnder(const Affine& transform) const {
    Box box;
    for (const glm::vec3& position : data_.positions) {
        box.add(transform * Vec3(position));
    }
    return box;
}

Bvh Geometry::buildTree() const {
    return {data_.primitives(), [this](std::uint32_t item) { return data_.asTriangle(item).bounds(); }, 4};
}

std::array<glm::vec3, 8> Geometry::findTips() const {
    const glm::vec3 scale(1.0 / glm::max(bounds_.size(), Vec3(1e-20)));
    const glm::vec3 centre(bounds_.centre());
    const std::size_t step = data_.positions.size() / 512 | 1;
    std::array<glm::vec3, 8> tips{};
    std::array<float, 8> heights{};
    tips.fill(data_.positions.front());
    heights.fill(std::numeric_limits<float>::lowest());
    for (std::size_t vertex = 0; vertex < data_.positions.size(); vertex += step) {
        const glm::vec3 inCube = (data_.positions[vertex] - centre) * scale;
        for (unsigned corner = 0; corner < 8; ++corner) {
            const glm::vec3 toCorner = glm::vec3(corner & 1U, corner >> 1 & 1U, corner >> 2) - 0.5F;
            if (const float height = glm::dot(inCube, toCorner); height > heights[corner]) {
                heights[corner] = height;
                tips[corner] = data_.positions[vertex];
            }
        }
    }
    return tips;
}

const Adjacency& Geometry::adjacency() const {
    return *adjacency_.get([this] { return std::make_shared<const Adjacency>(data_); });
}

const SolidInfo& Geometry::solid() const {
    return *solid_.get([this] { return std::make_shared<const SolidInfo>(findSolid(*this)); });
}

const Bulges& Geometry::bulges() const {
    return *bulges_.get([this] { return std::make_shared<const Bulges>(findBulges(*this)); });
}

const Geometry& Geometry::pieceSamples() const {
    return *pieceSamples_.get([this] { return makeGeometry(vertexOfEachPiece(data_)); });
}

double Geometry::area(const Mat3& linear) const {
    const Mat3 metric = glm::transpose(linear) * linear;
    const Mat3 uneven = metric - Mat3(metric[0][0]);
    if (maxComponent(magnitudes(uneven[0]) + magnitudes(uneven[1]) + magnitudes(uneven[2])) > 1e-9 * metric[0][0]) {
        return areaOf(data_, linear) * data_.faceting.areaRatio;
    }
    return area_.get([this] { return areaOf(data_) * data_.faceting.areaRatio; }) * metric[0][0];
}

std::optional<double> Geometry::volume(const Mat3& linear) const {
    constexpr double mostOpen = 0.03;
    if (!solid().exists() || solid().openArea > mostOpen * area() || !Affine{linear}.inverse()) {
        return std::nullopt;
    }
    return volume_.get([this] { return unionVolume(*this) * data_.faceting.volumeRatio; }) *
           std::abs(glm::determinant(linear));
}

} // namespace lariat
