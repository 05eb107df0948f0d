#pragma once

#include "core/spatial/region/query.h"
#include "core/spatial/scene_index.h"
#include "core/spatial/snap/round.h"

namespace lariat {

/// The point of the scene that the user means by pointing near it.
struct Snap {
    enum Kind { Vertex, Midpoint, Centre, Edge, Face };

    Kind kind;
    Vec3 point;
    NodeId object;
    /// Of a face there, or for a centre the circle's axis, on the side of the eye. Zero on lines and points.
    Vec3 normal{0.0};
    Vec3 along{0.0}; ///< the direction of an edge in the world, for a point on it that is no corner
};

/// Where a distance from `from` ends, for a click on `to`. Between parallel faces, or parallel edges, it is square to
/// them. With `across`, the unit direction of a plan or an elevation, it lies in the plane of that view.
[[nodiscard]] Vec3 endOfDistance(const Snap& from, const Snap& to, const std::optional<Vec3>& across);

/// Finds snaps on what is in sight. Its time is bounded, whatever the size of the meshes.
///
/// A circle's centre is offered once its rim has been pointed at, since nothing else there leads to it. So one snapper
/// serves a cursor for as long as the scene and the view stay as they are.
class Snapper {
public:
    /// In X-ray and wireframe all is in sight.
    enum class Sight { Covered, SeeThrough };

    /// Only `objects` are snapped to, and only they cover anything. `index` must outlive the snapper.
    Snapper(const SceneIndex& index, NodeSet objects, Sight sight = Sight::Covered)
        : index_(index), objects_(std::move(objects)), sight_(sight) {}

    /// Within the query's tolerance, a point comes before an edge, and a sharp edge before the facets of a curve.
    [[nodiscard]] std::optional<Snap> snap(const PointQuery& query);
    /// The centres on offer, the latest last.
    [[nodiscard]] const std::vector<Snap>& centres() const { return centres_; }

    /// The circle of the rim within the tolerance, or else of the hole's or shaft's wall under the point.
    [[nodiscard]] std::optional<Round> roundAt(const PointQuery& query) const;

private:
    void offerCentre(const Snap& centre, double radius);

    const SceneIndex& index_;
    NodeSet objects_;
    Sight sight_;
    std::vector<Snap> centres_;
};

} // namespace lariat
