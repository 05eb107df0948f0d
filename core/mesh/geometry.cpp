#include "core/mesh/geometry.h"

#include <algorithm>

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

void Geometry::buildTree() const {
    std::call_once(treeOnce_, [this] {
        const auto boxOf = [this](std::uint32_t item) {
            const std::uint32_t last = data_.parts[data_.partAt(item)].corners() - 1;
            const Vec3 a = data_.corner(item);
            const Vec3 b = data_.corner(item + last / 2);
            const Vec3 c = data_.corner(item + last);
            return Box{glm::min(a, glm::min(b, c)), glm::max(a, glm::max(b, c))};
        };
        tree_ = Bvh(data_.primitives(), boxOf, 4);
        hasTree_.store(true, std::memory_order_release);
    });
}

} // namespace lariat
