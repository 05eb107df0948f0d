#pragma once

#include "core/spatial/region/outline.h"
#include "core/spatial/scene_index.h"

namespace lariat {

/// A piece of space: the frustum of a rectangle, narrowed by an outline on the screen and by a section box.
/// It holds the tests that are still open, and can be carried into a mesh's space.
class Volume {
public:
    static constexpr Tests frustumTests = 0x3f;
    static constexpr Tests sectionTests = 0xfc0;

    Volume(const View& view, const Rect& rect, const std::optional<Section>& section);
    /// `outline` must outlive the volume.
    Volume(const View& view, const Outline& outline, const std::optional<Section>& section);
    explicit Volume(const Section& section);

    [[nodiscard]] Tests tests() const { return tests_; }
    [[nodiscard]] const Plane& plane(int number) const { return planes_[number]; }

    /// The volume of `tests` alone, in the space that `transform` takes in.
    [[nodiscard]] Volume before(const Affine& transform, Tests tests) const;
    /// What the section holds of all that fails the one test `test`.
    [[nodiscard]] Volume beyond(Tests test) const;

    [[nodiscard]] bool contains(const Vec3& point) const;
    /// Cuts `polygon` by the planes among `tests`, and says whether anything is left.
    bool clip(ConvexPolygon& polygon, Tests tests) const;
    /// Whether any of `polygon` passes all of `tests`. It is clipped on the way.
    bool meets(ConvexPolygon& polygon, Tests tests) const;
    /// Fits the volume to shapes within `box`: drops the tests that all of it passes, and adds a plane along the
    /// outline there. Returns false if it finds that all of the box fails a test.
    bool narrowTo(const Box& box);

    [[nodiscard]] auto sieveFor(const Bvh& tree, double margin = 0) const {
        return Sieve(tree, planes_, tests_, margin, [this](const Box& box) { return estimate(box); });
    }
    /// `walkRegion` with this volume's tests.
    template <class Visit>
    bool walk(const Bvh& tree, const Visit& visit) const {
        return walkRegion(sieveFor(tree), visit);
    }

private:
    static constexpr int fencePlane = 12;

    Volume() = default;
    void cutBy(const Section& section);

    [[nodiscard]] Overlap sided(Overlap overlap) const {
        if (!outsideOutline_ || overlap == Overlap::Crossing) {
            return overlap;
        }
        return overlap == Overlap::Inside ? Overlap::Outside : Overlap::Inside;
    }
    [[nodiscard]] Overlap estimate(const Box& box) const {
        const std::optional<Rect> rect = projection_.around(box);
        return rect ? sided(outline_->estimate(*rect)) : Overlap::Crossing;
    }

    std::array<Plane, maxPlanes> planes_; ///< only those among `tests_` are set
    Projection projection_;
    const Outline* outline_ = nullptr; ///< the custom test
    bool outsideOutline_ = false;
    Tests tests_ = 0;
};

/// Calls `visit` for each primitive that meets the planes of `volume`, with the piece within them in world coordinates.
/// Only objects that are `wanted` are opened.
void forEachPrimitiveIn(const SceneIndex& index, const Volume& volume, const std::function<bool(NodeId)>& wanted,
                        const std::function<void(NodeId, std::size_t part, const ConvexPolygon&)>& visit);

} // namespace lariat
