#pragma once

#include "core/revisions/revision.h"

#include <array>

namespace lariat {

/// How the corners of a geometry's primitives are spread. Neither their order nor the sharing of vertices matters.
struct CornerMoments {
    CornerMoments() = default;
    explicit CornerMoments(const Geometry& geometry);

    Vec3 mean{0.0};
    Mat3 covariance{0.0};
};

/// A geometry where it stands, in a few numbers that cost the same however large it is. Moving each vertex by at most
/// some distance changes none of the lengths by more.
struct Figure {
    /// Without a `chosen` tolerance it has one that suits its size and the rounding of its coordinates.
    Figure(const Geometry& source, const CornerMoments& moments, const Affine& toWorld, std::optional<double> chosen);

    /// Whether the two may be one shape, wherever they stand.
    [[nodiscard]] bool resembles(const Figure& other) const;
    /// Whether they may also stand in the same place, turned the same way.
    [[nodiscard]] bool mayCoincideWith(const Figure& other) const;
    [[nodiscard]] double toleranceWith(const Figure& other) const { return std::max(tolerance, other.tolerance); }

    const Geometry* geometry;
    Vec3 centre;
    Vec3 reach{0.0}; ///< the corners' root-mean-square distance from the centre, along three skew directions
    double spread;   ///< and in all
    double tolerance;
};

/// What a node is known by, in terms that can be held against the other revision's.
struct Marks {
    Digest guid = 0; ///< 0 if it has none
    Digest name = 0;
    Digest path = 0;
    Digest properties = 0; ///< in any order, and without the GUID
};

/// The nodes of one revision, with their marks.
struct MarkedNodes {
    std::vector<NodeId> objects;
    std::vector<NodeId> groups;
    std::vector<Marks> marks; ///< by id
};

/// The name of a model does not count, since it may be its file's. If the two have no GUID in common, their program
/// makes new ones each time, and they do not count either.
[[nodiscard]] std::array<MarkedNodes, 2> markBoth(const Revision& before, const Revision& after);

/// What a mesh is made of, by the names and the looks of its materials.
struct MaterialMarks {
    Digest kinds = 0;
    Digest shares = 0; ///< with the number of corners that each has
};

/// By mesh.
[[nodiscard]] std::vector<MaterialMarks> markMaterials(const Scene& scene);

/// All that is worked out of one revision before it is held against the other.
struct Survey : MarkedNodes {
    Survey(const Scene& source, MarkedNodes nodes, std::optional<double> chosenTolerance);

    [[nodiscard]] Figure figure(NodeId object) const {
        return {scene.geometry(object), moments[scene.meshId(object)], scene.world(object), tolerance};
    }

    const Scene& scene;
    std::vector<CornerMoments> moments;   ///< by mesh
    std::vector<MaterialMarks> materials; ///< by mesh
    std::optional<double> tolerance;
};

} // namespace lariat
