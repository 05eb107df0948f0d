#pragma once

#include "core/base/progress.h"
#include "core/spatial/rays/ray_caster.h"
#include "core/spatial/region/query.h"
#include "core/spatial/region/volume.h"

#include <cstdint>
#include <span>
#include <vector>

namespace lariat {

/// Where a plane cuts one triangle of a solid.
struct CutEdge {
    Vec2 from;
    Vec2 to;
    std::uint32_t part;
    std::uint32_t item;
};

/// What one part of the mesh bounds of the cut.
struct CutFace {
    std::uint32_t item;        ///< one of the triangles that were cut
    std::vector<Vec2> corners; ///< three for each triangle
};

/// Fills what the edges enclose. All have the solid on the same hand. Ends that miss each other, as at a crack, are
/// joined.
[[nodiscard]] std::vector<CutFace> fillCut(std::span<const CutEdge> edges);

/// Bit i stands for `Section::sides()[i]`.
using SectionSides = unsigned;
inline constexpr SectionSides allSectionSides = 0x3f;

[[nodiscard]] inline SectionSides sidesAmong(Tests tests) {
    return (tests & Volume::sectionTests) >> std::countr_zero(Volume::sectionTests);
}
/// Those of which `view` sees the outside.
[[nodiscard]] SectionSides sidesFacing(const View& view, const Section& section);

/// The face that a side of the section leaves on a solid.
struct Cap {
    NodeId object;
    int side;
    std::uint32_t item; ///< one of the triangles that were cut. The cap has its material
    bool glass;
    float volume;              ///< of the whole solid
    std::vector<Vec3> corners; ///< in the world, three for each triangle

    /// Where solids nest or overlap, the opaque one is seen, then the smaller, then the lower id.
    [[nodiscard]] bool covers(const Cap& other) const {
        return std::tie(glass, volume, object, item) < std::tie(other.glass, other.volume, other.object, other.item);
    }
};

/// None unless the object is a solid. One that only touches a side has a cap there if it lies within the section.
[[nodiscard]] std::vector<Cap> capsOf(const Scene& scene, NodeId object, const Section& section, SectionSides sides);

/// Those of all `objects` that may meet `volume`, each before those that it covers. Uses all cores.
[[nodiscard]] std::vector<Cap> capsIn(const SceneIndex& index, const NodeSet& objects, const Volume& volume,
                                      const Section& section, SectionSides sides, Progress& progress);

/// Casts the rays of a part of the screen at the caps that face them. Any number of threads may share one.
class CapCaster {
public:
    /// No ray meets this one.
    CapCaster() = default;
    CapCaster(const SceneIndex& index, const NodeSet& objects, const View& view, const Rect& area,
              const Section& section, Progress& progress);
    /// For those of `objects` that may lie within `pixels` of the query's point, if it asks for caps.
    [[nodiscard]] static CapCaster under(const SceneIndex& index, const NodeSet& objects, const PointQuery& query,
                                         double pixels = 0);
    /// For those of all that is shown within `outline`, if the options ask for caps.
    [[nodiscard]] static CapCaster within(const SceneIndex& index, const View& view, const Outline& outline,
                                          const SelectOptions& options, Progress& progress);

    /// One hit for each object, the one that is seen first. They have no item.
    [[nodiscard]] std::vector<RayHit> all(const Ray& ray) const;
    [[nodiscard]] RayHit seen(const Ray& ray) const;

private:
    /// One triangle of a cap.
    struct Piece {
        std::uint32_t cap;
        std::uint32_t first;
    };

    [[nodiscard]] Triangle triangleOf(std::uint32_t piece) const;
    template <class OnHit>
    void forEachHit(const Ray& ray, const OnHit& onHit) const;

    std::vector<Cap> caps_;
    std::vector<Piece> pieces_;
    Bvh tree_;
};

} // namespace lariat
