#pragma once

#include "core/base/lazy.h"
#include "core/bvh/bvh.h"
#include "core/math/convex_polygon.h"
#include "core/mesh/mesh_data.h"

#include <memory>

namespace lariat {

class Adjacency;
struct Bulges;
struct SolidInfo;

/// A mesh's shape, fixed for good so that objects, history and threads can share it. What takes long to work out about
/// it is worked out once, by the first thread that asks.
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

    /// How far storing its vertices may have moved them, in its own space.
    [[nodiscard]] double rounding() const { return roundingAt(bounds_.magnitude()); }

    /// The tree over the primitives. An item is the place of a primitive's first index.
    [[nodiscard]] const Bvh& tree() const {
        return tree_.get([this] { return buildTree(); });
    }
    /// A vertex that lies far out in that direction: nearly the support point, at the cost of a look-up.
    [[nodiscard]] const glm::vec3& tipToward(const Vec3& direction) const {
        const auto& tips = tips_.get([this] { return findTips(); });
        return tips[(direction.x > 0 ? 1 : 0) + (direction.y > 0 ? 2 : 0) + (direction.z > 0 ? 4 : 0)];
    }
    [[nodiscard]] const Adjacency& adjacency() const;
    [[nodiscard]] const SolidInfo& solid() const;
    [[nodiscard]] const Bulges& bulges() const;
    /// A mesh of points: one vertex of each piece that hangs together.
    [[nodiscard]] const Geometry& pieceSamples() const;

    // These two are the exact shape's, where `Faceting` knows that.

    /// Reads the triangles again only if `linear` scales unevenly or shears.
    [[nodiscard]] double area(const Mat3& linear = Mat3(1.0)) const;
    /// Of its solid. Nothing if it has none, if much of its surface is open sheets, or if `linear` flattens it.
    [[nodiscard]] std::optional<double> volume(const Mat3& linear = Mat3(1.0)) const;

    [[nodiscard]] Primitive kindOf(std::uint32_t item) const { return data_.kindAt(item); }
    [[nodiscard]] ConvexPolygon primitive(std::uint32_t item) const {
        ConvexPolygon polygon;
        for (std::uint32_t i = 0, count = data_.parts[data_.partAt(item)].corners(); i < count; ++i) {
            polygon.add(data_.corner(item + i));
        }
        return polygon;
    }

private:
    [[nodiscard]] Bvh buildTree() const;
    /// For each corner of the box, the vertex nearest to it. Of a large mesh, a sample will do.
    [[nodiscard]] std::array<glm::vec3, 8> findTips() const;

    Lazy<Bvh> tree_;
    MeshData data_;
    Box bounds_;
    Lazy<std::array<glm::vec3, 8>> tips_;
    std::vector<bool> vertexAlpha_;
    std::size_t triangleCount_ = 0;
    std::size_t primitiveCount_ = 0;
    Lazy<double> area_;
    Lazy<double> volume_;
    Lazy<std::shared_ptr<const Bulges>> bulges_;
    Lazy<std::shared_ptr<const Adjacency>> adjacency_;
    Lazy<std::shared_ptr<const SolidInfo>> solid_;
    Lazy<std::shared_ptr<const Geometry>> pieceSamples_;
};

/// A mesh somewhere in the world.
struct PlacedMesh {
    const Geometry* geometry;
    Affine world;

    [[nodiscard]] Box bounds() const { return geometry->boundsUnder(world); }
    /// Costs nothing, but is not tight if it is turned.
    [[nodiscard]] Box looseBounds() const { return transformed(geometry->bounds(), world); }
    /// How far the floats of its vertices, and the doubles of its transform, may have moved it along a unit vector.
    [[nodiscard]] double roundingAlong(const Vec3& direction) const {
        const Vec3 furthest = glm::max(-geometry->bounds().min, geometry->bounds().max);
        return roundingAt(glm::dot(magnitudes(direction * world.linear), furthest)) +
               4 * std::numeric_limits<double>::epsilon() *
                   glm::dot(magnitudes(direction), magnitudes(world.translation));
    }
    /// The most along any axis.
    [[nodiscard]] double rounding() const {
        return std::max({roundingAlong({1, 0, 0}), roundingAlong({0, 1, 0}), roundingAlong({0, 0, 1})});
    }
};

using GeometryPtr = std::shared_ptr<const Geometry>;

inline GeometryPtr makeGeometry(MeshData data) {
    return std::make_shared<const Geometry>(std::move(data));
}

} // namespace lariat
