#pragma once

#include "core/math/triangle_pair.h"
#include "core/mesh/bulges.h"
#include "core/mesh/mesh_pair.h"
#include "core/mesh/solid.h"

namespace lariat::relations {

/// How far a primitive may stand out of the exact shape, in metres. So much of an overlap is none.
[[nodiscard]] inline double bulgeOf(const PairedMesh& mesh, std::uint32_t item) {
    const std::vector<float>& bulges = mesh.geometry().bulges().ofItem;
    return bulges.empty() || bulges[item] == 0 ? 0 : bulges[item] * mesh.place().largestScale();
}
/// The most of any.
[[nodiscard]] inline double bulgeOf(const PairedMesh& mesh) {
    const double most = mesh.geometry().bulges().most;
    return most == 0 ? 0 : most * mesh.place().largestScale();
}

/// One object of a pair, with its solid.
struct PairedSolid {
    explicit PairedSolid(const PairedMesh& paired)
        : mesh(paired), solid(PlacedSolid::of(paired.geometry(), paired.place())),
          sides(solid ? solid->sides() : std::array<Plane, 6>()) {}

    /// Zero for a primitive that bounds no solid.
    [[nodiscard]] Vec3 inwardFrom(std::uint32_t item) const {
        return solid ? solid->inwardFrom(item, mesh.primitive(item)) : Vec3(0.0);
    }

    const PairedMesh& mesh;
    std::optional<PlacedSolid> solid;
    std::array<Plane, 6> sides;
};

/// The convex pieces of a polygon that lie in a solid once that is eroded by a radius. All within the radius of its
/// surface is cut away, and nothing that is further than √3 times that. A facet's bulge adds to the radius there.
///
/// The work depends on the number of primitives nearby, and not on the size of the polygon or the radius.
class ErodedPieces {
public:
    /// The polygon must be a part of `whole`, and the object have a solid.
    ErodedPieces(const MeshPair& pair, const PairedSolid& object, double radius, const Triangle& whole,
                 ConvexPolygon polygon);

    [[nodiscard]] std::optional<ConvexPolygon> next();

private:
    /// A primitive made thicker on all sides, with its sharp corners cut off: the half-spaces that it lies in.
    class Prism {
    public:
        Prism(const Triangle& triangle, const Vec3& normal, double radius);

        /// False only if they are apart.
        [[nodiscard]] bool mayMeet(const ConvexPolygon& polygon) const;
        [[nodiscard]] bool covers(const ConvexPolygon& polygon) const;
        [[nodiscard]] bool meets(ConvexPolygon polygon) const;
        [[nodiscard]] std::span<const Plane> planes() const { return {planes_.data(), count_}; }

    private:
        std::array<Plane, 8> planes_;
        std::size_t count_ = 0;
    };
    struct Piece {
        ConvexPolygon polygon;
        std::vector<std::uint32_t> prisms; ///< that may yet cut it
    };

    /// False, at once, if one covers all of the polygon.
    bool addPrisms(const PairedMesh& mesh, double least, const Triangle& whole, const ConvexPolygon& polygon);
    void add(const ConvexPolygon& polygon, std::span<const std::uint32_t> prisms);
    void halve(const Piece& piece);
    /// Takes out the first prism that meets the piece, as a BSP tree would. Returns false if none does.
    bool cut(Piece& piece);

    const MeshPair& pair_;
    const PlacedSolid& solid_;
    std::vector<Prism> prisms_;
    std::vector<Piece> pieces_;
};

/// A point where the two surfaces lie on each other within `tolerance` and face the same way, over more than `width`.
[[nodiscard]] std::optional<Vec3> findCoincidence(const MeshPair& pair, double width, double tolerance);

/// Whether any two faces share some area within `tolerance`, whichever way they face.
[[nodiscard]] bool anyFacesCoincide(const MeshPair& pair, double tolerance);

/// A gap no wider than this is none, if rounding can explain it.
inline constexpr double finestGap = 1e-6;

/// Surfaces that are further apart do not lie on each other.
inline constexpr double widestCoincidence = 1e-4;

/// The exact tests of two objects whose boxes are near, for any number of threads at once. Places are in the world.
class NarrowPhase {
public:
    explicit NarrowPhase(const Progress& progress) : progress_(progress) {}

    /// The gap, if it is at most `limit`. The search ends at any two points that are within `enough`.
    [[nodiscard]] std::optional<Gap> gap(const PlacedMesh& a, const PlacedMesh& b, double limit,
                                         double enough = 0) const;
    /// A place where they overlap by more than `depth`, or lie on each other over more than that.
    [[nodiscard]] std::optional<Vec3> clash(const PlacedMesh& a, const PlacedMesh& b, double depth) const;
    /// The greatest depth at which they clash, to a tenth. They must at `least`.
    [[nodiscard]] double depth(const PlacedMesh& a, const PlacedMesh& b, double least) const;

private:
    const Progress& progress_;
};

} // namespace lariat::relations
