#pragma once

#include "core/base/digest.h"
#include "core/scene/scene.h"

// How a scene is sorted for drawing. Each part of each object has a slot, and slots that one draw can show make a
// batch.

namespace lariat {

/// What the slots of a batch have in common. Their colour and finish are in a table, and may differ.
struct Style {
    MaterialId material = none; ///< only if the table cannot describe it, as with textures, a glow or cut-outs
    Primitive kind = Primitive::Triangles;
    bool glass = false;
    bool vertexAlpha = false;
    bool unlit = false;
    bool matt = true; ///< it mirrors so little that a plainer shader gives the same picture

    [[nodiscard]] static Style of(const Scene& scene, const Mesh& mesh, std::size_t part);
    auto operator<=>(const Style&) const = default;
};

/// The parts that a batch's mesh is made of: one for each slot, or a single one that all its slots are instances of.
struct BatchShape {
    struct Piece {
        GeometryPtr geometry;
        std::uint32_t part;
        bool minor; ///< so little of the surface that the object's box or dot should not have its colour

        [[nodiscard]] const Part& range() const { return geometry->data().parts[part]; }
    };

    std::vector<Piece> pieces;
    std::vector<std::uint32_t> starts; ///< how many primitives come before each piece, and after the last
    bool mapped = false;               ///< its material may have textures

    [[nodiscard]] Digest digest() const;
};

/// The slots of a batch from `begin` to `end`.
struct SlotRange {
    std::uint32_t begin = 0;
    std::uint32_t end = 0;

    [[nodiscard]] std::uint32_t size() const { return end - begin; }
    /// How many primitives they have in a mesh whose pieces have these starts.
    [[nodiscard]] std::size_t primitives(std::span<const std::uint32_t> starts) const {
        return starts.size() == 2 ? std::size_t{starts[1]} * size() : starts[end] - starts[begin];
    }
};

/// A node of a batch's k-d tree. The tree is implicit: each node's slots are halved, and lie near each other.
struct Cluster {
    SlotRange slots;
    std::size_t number = 0;

    [[nodiscard]] std::array<Cluster, 2> halves() const {
        const std::uint32_t middle = slots.begin + slots.size() / 2;
        return {{{{slots.begin, middle}, 2 * number + 1}, {{middle, slots.end}, 2 * number + 2}}};
    }
};

struct ClusterBounds {
    Box box;
    float size = 0;  ///< the longest diagonal of an object's own box
    float girth = 0; ///< the greatest middle side of one

    void add(const ClusterBounds& other) {
        box.add(other.box);
        size = std::max(size, other.size);
        girth = std::max(girth, other.girth);
    }
};

struct BatchMeshes;

/// Slots of one style, whose objects are of about one size.
struct Batch {
    Style style;
    std::shared_ptr<const BatchShape> shape;
    std::vector<NodeId> objects;       ///< of its slots. `none` where one is given up
    std::vector<ClusterBounds> tree{}; ///< but for the smallest clusters
    std::uint32_t firstSlot = 0;       ///< among those of the scene
    std::shared_ptr<BatchMeshes> meshes{};

    [[nodiscard]] bool instanced() const { return shape->pieces.size() == 1; }
    [[nodiscard]] const BatchShape::Piece& pieceOf(std::uint32_t slot) const {
        return shape->pieces[instanced() ? 0 : slot];
    }
    [[nodiscard]] Cluster root() const { return {{0, static_cast<std::uint32_t>(objects.size())}}; }
    [[nodiscard]] ClusterBounds boundsOf(const Scene& scene, const Cluster& cluster) const;
    /// Fits the tree to where the objects of some slots are now. Those are in rising order.
    void refit(const Scene& scene, std::span<const std::uint32_t> slots);

private:
    void refit(const Scene& scene, std::span<const std::uint32_t> slots, const Cluster& cluster);
};

/// Takes the cube of side 1 about the origin to a geometry's box, made a little thick if it is flat. On the card the
/// vertices lie in that cube, so that one matrix places an object's mesh, its box and its dot.
[[nodiscard]] Affine fromUnitCube(const Geometry& geometry);

/// Parts that are large, or often repeated, are instanced. The others are merged with their neighbours.
[[nodiscard]] std::vector<Batch> batchesOf(const Scene& scene, const NodeSet& objects);

} // namespace lariat
