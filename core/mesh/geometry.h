#pragma once

#include "core/geometry/bvh.h"
#include "core/geometry/convex_polygon.h"
#include "core/mesh/mesh_data.h"

#include <atomic>
#include <memory>
#include <mutex>

namespace lariat {

/// A mesh's shape, fixed for good so that objects, history and threads can share it.
class Geometry {
public:
    /// `data` must have a primitive, and should use all of its vertices.
    explicit Geometry(MeshData data);

    [[nodiscard]] const MeshData& data() const { return data_; }
    [[nodiscard]] const Box& bounds() const { return bounds_; }
    [[nodiscard]] std::size_t triangleCount() const { return triangleCount_; }
    [[nodiscard]] std::size_t primitiveCount() const { return primitiveCount_; }
    [[nodiscard]] bool hasLinesOrPoints() const { return primitiveCount_ > triangleCount_; }
    /// Whether a part is of triangles, and some corner of them has a colour that is not opaque.
    [[nodiscard]] bool hasVertexAlpha(std::size_t part) const { return !vertexAlpha_.empty() && vertexAlpha_[part]; }
    [[nodiscard]] std::size_t bytes() const;

    /// The tight bounds of the transformed vertices.
    [[nodiscard]] Box boundsUnder(const Affine& transform) const;

    /// The tree over the primitives, built on first use. An item is the place of a primitive's first index.
    [[nodiscard]] const Bvh& tree() const {
        if (!hasTree_.load(std::memory_order_acquire)) {
            buildTree();
        }
        return tree_;
    }

    [[nodiscard]] Primitive kindOf(std::uint32_t item) const { return data_.parts[data_.partAt(item)].kind; }
    [[nodiscard]] ConvexPolygon primitive(std::uint32_t item) const {
        ConvexPolygon polygon;
        for (std::uint32_t i = 0, count = data_.parts[data_.partAt(item)].corners(); i < count; ++i) {
            polygon.add(data_.corner(item + i));
        }
        return polygon;
    }

private:
    void buildTree() const;

    mutable std::atomic<bool> hasTree_ = false;
    mutable std::once_flag treeOnce_;
    mutable Bvh tree_;
    MeshData data_;
    Box bounds_;
    std::vector<bool> vertexAlpha_;
    std::size_t triangleCount_ = 0;
    std::size_t primitiveCount_ = 0;
};

using GeometryPtr = std::shared_ptr<const Geometry>;

inline GeometryPtr makeGeometry(MeshData data) {
    return std::make_shared<const Geometry>(std::move(data));
}

} // namespace lariat
