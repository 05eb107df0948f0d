#pragma once

#include "core/scene/scene.h"

#include <QString>

namespace lariat {

/// A triangle of a mesh: a third of the place of its first index, rounded down. Lines and points are no faces, and
/// leave gaps in the numbers.
using FaceId = std::uint32_t;

[[nodiscard]] inline FaceId faceAt(std::uint32_t firstIndex) {
    return firstIndex / 3;
}
[[nodiscard]] inline std::uint32_t firstIndexOf(const MeshData& mesh, FaceId face) {
    return 3 * face + mesh.parts[mesh.partAt(3 * face + 2)].first % 3;
}
/// One more than the highest number that a face of `mesh` can have.
[[nodiscard]] inline FaceId faceLimit(const MeshData& mesh) {
    return static_cast<FaceId>(mesh.indices.size() / 3);
}

/// Some faces of one geometry. They never change, so that copies, and the instances of a mesh, share one bitset.
class MeshFaces {
public:
    MeshFaces() : MeshFaces(IdSet()) {}
    explicit MeshFaces(IdSet ids);
    static MeshFaces allOf(const Geometry& geometry);

    [[nodiscard]] const IdSet& ids() const { return shared_->ids; }
    [[nodiscard]] std::size_t size() const { return shared_->size; }
    [[nodiscard]] bool empty() const { return size() == 0; }
    bool operator==(const MeshFaces& other) const {
        return shared_ == other.shared_ || (size() == other.size() && ids() == other.ids());
    }

private:
    struct Shared {
        IdSet ids;
        std::size_t size;
    };

    std::shared_ptr<const Shared> shared_;
};

/// For some objects, some of their faces. Copies are cheap. It fits an object only while that keeps its geometry.
class FaceSet {
public:
    struct Entry {
        NodeId object;
        MeshFaces faces;

        bool operator==(const Entry&) const = default;
    };

    FaceSet() = default;
    /// In any order, but only one for an object. Those without faces are left out.
    explicit FaceSet(std::vector<Entry> entries);
    /// Every face of the objects among `nodes`.
    static FaceSet allOf(const Scene& scene, const NodeSet& nodes);

    /// By rising id. Each has a face.
    [[nodiscard]] std::span<const Entry> entries() const { return entries_ ? *entries_ : std::span<const Entry>(); }
    [[nodiscard]] bool empty() const { return entries().empty(); }
    /// The number of faces.
    [[nodiscard]] std::size_t size() const;
    [[nodiscard]] std::size_t bytes() const;
    [[nodiscard]] NodeSet objects() const;
    /// Empty for an object that has none.
    [[nodiscard]] const MeshFaces& of(NodeId object) const;
    /// Those that belong to `nodes`.
    [[nodiscard]] FaceSet within(const NodeSet& nodes) const;

    friend FaceSet operator|(const FaceSet& a, const FaceSet& b);
    friend FaceSet operator&(const FaceSet& a, const FaceSet& b);
    friend FaceSet operator-(const FaceSet& a, const FaceSet& b);
    bool operator==(const FaceSet& other) const { return std::ranges::equal(entries(), other.entries()); }

private:
    std::shared_ptr<const std::vector<Entry>> entries_;
};

/// The tight world bounds of the faces.
[[nodiscard]] Box faceBounds(const Scene& scene, const FaceSet& faces);

/// "1 face" or "4,210 faces".
[[nodiscard]] QString formatFaces(std::size_t count);

} // namespace lariat
