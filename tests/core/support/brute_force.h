#pragma once

#include "core/scene/scene_data.h"
#include "core/spatial/region/query.h"
#include "tests/core/support/area.h"

#include <map>

namespace lariat::test {

/// A right answer holds all of `must`, and nothing but `may`, which includes it.
struct Expected {
    NodeSet must;
    NodeSet may;

    [[nodiscard]] bool allows(const NodeSet& answer) const { return (must - answer).empty() && (answer - may).empty(); }
};

/// The meaning of selection, by looking at every primitive of every object. It reads only what a scene stores, and
/// has its own transforms, projection, clipping and ray test.
class BruteForce {
public:
    BruteForce(const SceneData& scene, const Camera& camera, const Vec2& screen, const std::optional<Section>& section);

    /// The section is the constructor's.
    [[nodiscard]] Expected select(const Area& area, const SelectOptions& options) const;
    /// The distance of each object that a click meets.
    [[nodiscard]] std::map<NodeId, double> hits(const Vec2& point, double tolerance) const;
    /// The markers that a click with a tolerance meets.
    [[nodiscard]] Expected markersAt(const Vec2& point, double tolerance) const;
    /// Which object a click that meets nothing may take. `must` is not empty if it has to take one of `may`.
    [[nodiscard]] Expected nearMiss(const Vec2& point, double tolerance) const;

    /// The same scene with each triangle as an object of its own, whose id is `idOfFace`.
    [[nodiscard]] BruteForce byFaces() const;
    [[nodiscard]] static NodeId idOfFace(NodeId object, std::uint32_t face) { return object * mostFaces + face; }

private:
    static constexpr std::uint32_t mostFaces = 4096;

    using Corners = std::vector<Vec3>;
    using HalfSpace = glm::dvec4;

    /// In camera space, where z is depth.
    struct Face {
        Corners corners;
        Corners shown; ///< what the section and the depth range leave
        std::array<Vec2, 3> uvs;
        const Material* material;
        std::uint32_t number;
        Box box{}; ///< in the mesh's space
    };
    struct Object {
        NodeId id;
        NodeId model;
        bool locked;
        glm::dmat4 toCamera;
        Box box;
        std::vector<Face> faces;
        NodeId assembly = none;
    };
    struct Verdict {
        bool must;
        bool may;
    };

    [[nodiscard]] std::vector<Vec2> pictureOf(const Corners& corners) const;
    [[nodiscard]] bool inDepthRange(const Vec3& point) const;
    [[nodiscard]] bool inSection(const Vec3& point) const;
    [[nodiscard]] Reach reachOfFaces(const Object& object, const Area& area) const;
    [[nodiscard]] Reach reachOfBox(const Object& object, const Area& area) const;
    [[nodiscard]] Reach reachOfSphere(const Object& object, const Area& area) const;
    [[nodiscard]] Verdict judge(const Object& object, const Area& area, const SelectOptions& options) const;
    [[nodiscard]] double depthOf(const Object& object, const Vec2& pixel, double tolerance) const;
    [[nodiscard]] Expected inSight(const Area& area) const;
    void addCentresInSight(const Area& area, Expected& seen) const;
    [[nodiscard]] Vec3 pointAt(const Vec2& pixel, double depth) const;

    Camera camera_;
    Vec2 screen_;
    double focal_; ///< pixels to a metre, at depth 1
    glm::dmat3 turn_;
    std::vector<HalfSpace> sectionSides_;
    std::vector<HalfSpace> allSides_; ///< those, and near and far
    std::vector<Object> objects_;     ///< the shown ones
    std::vector<Object> markers_;     ///< those that can be selected, which have no faces
    bool byFaces_ = false;
    mutable std::vector<std::vector<NodeId>> nearestAtPixel_;
};

} // namespace lariat::test
