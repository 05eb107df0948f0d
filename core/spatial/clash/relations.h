#pragma once

#include "core/base/progress.h"
#include "core/math/triangle_pair.h"
#include "core/spatial/scene_index.h"

// Where objects stand to each other, by their real geometry. Lengths are in metres, places in the world. The sets given
// may hold groups, which are passed over, and hidden or locked objects, which count like any other.

namespace lariat {

/// Objects touch if their gap is at most this.
inline constexpr double touchingGap = 0.001;
/// Objects that overlap by no more than this rest on or fit in each other.
inline constexpr double defaultClashDepth = 0.001;
/// The same between two parts from STEP or IGES.
inline constexpr double partClashDepth = 0.00005;
/// How far the surfaces of duplicates may be apart. For a small object it is a thousandth of its size.
inline constexpr double duplicateTolerance = 0.0001;
/// A search for pairs that finds more ends with an `Error`.
inline constexpr std::size_t mostPairs = 5'000'000;

/// If they meet, or one lies in the other's solid, the length is zero and both points are one that they share.
[[nodiscard]] Gap gapBetween(const Scene& scene, NodeId from, NodeId to);

struct Neighbour {
    NodeId id = none;
    double gap = 0;
};

/// Those of `among` that are not in `of` and have a gap of at most `distance` to an object of it.
[[nodiscard]] NodeSet objectsWithin(const SceneIndex& index, const NodeSet& of, double distance, const NodeSet& among,
                                    Progress& progress);
[[nodiscard]] NodeSet objectsWithin(const SceneIndex& index, const Vec3& point, double distance, const NodeSet& among,
                                    Progress& progress);

/// The objects that `objectsWithin` gives, each with its least gap, nearest first.
[[nodiscard]] std::vector<Neighbour> neighboursOf(const SceneIndex& index, const NodeSet& of, double distance,
                                                  const NodeSet& among, Progress& progress);

/// The objects of `from`, and those of `through` to which a chain of touching objects, all in `through`, leads.
[[nodiscard]] NodeSet objectsConnected(const SceneIndex& index, const NodeSet& from, const NodeSet& through,
                                       Progress& progress);

/// Those of `among` that are not in `containers` and have the centre of their box in the solid of one.
[[nodiscard]] NodeSet objectsInside(const SceneIndex& index, const NodeSet& containers, const NodeSet& among,
                                    Progress& progress);

/// Those of `among` that clash with another object that is in `with`. They may be in `with` themselves.
[[nodiscard]] NodeSet objectsClashing(const SceneIndex& index, const NodeSet& with, const NodeSet& among,
                                      Progress& progress);

/// Those of `among` that repeat an earlier one of `among`: the same surface in the same place, however
/// it is divided into triangles. The first of each pile is left out, so deleting the result leaves one of each.
[[nodiscard]] NodeSet duplicateObjects(const SceneIndex& index, const NodeSet& among, Progress& progress);

struct ObjectPair {
    NodeId a = none; ///< of the first set; the lower id if either could be
    NodeId b = none;
    double gap = 0;
    Vec3 at{0.0}; ///< a place to look at: in the overlap, or midway across the gap
};

// These two list each pair once, in the order of their ids. The sets may overlap; for pairs within one, give it twice.

/// The pairs that overlap by more than `depth`, or else their default. A whole never clashes with its own parts.
[[nodiscard]] std::vector<ObjectPair> findClashes(const SceneIndex& index, const NodeSet& first, const NodeSet& second,
                                                  std::optional<double> depth, Progress& progress);
/// The pairs with a gap of at most `distance`.
[[nodiscard]] std::vector<ObjectPair> pairsWithin(const SceneIndex& index, const NodeSet& first, const NodeSet& second,
                                                  double distance, Progress& progress);

/// Whether some faces of the two lie on each other, whichever way they face, within `duplicateTolerance` or rounding.
[[nodiscard]] bool facesCoincide(const Scene& scene, NodeId a, NodeId b, const Progress& progress);

/// Whether `findClashes` would list these two.
[[nodiscard]] bool clashes(const Scene& scene, NodeId a, NodeId b, std::optional<double> depth,
                           const Progress& progress);
/// The greatest depth at which they clash, to a tenth. They must at `least`, or else at their default.
[[nodiscard]] double depthOfClash(const Scene& scene, NodeId a, NodeId b, std::optional<double> least,
                                  const Progress& progress);

/// Finds what a set runs into while it is dragged. It keeps a copy of the scene, and any thread may ask.
class MovingClashes {
public:
    /// Costs next to nothing. The objects of `moving` are never obstacles, and nor are places such as rooms.
    MovingClashes(SceneIndex index, const NodeSet& moving, const NodeSet& obstacles)
        : index_(std::move(index)), moving_(moving), obstacles_(obstacles - moving) {}

    /// The obstacles that clash with a moving object when `changeOf` it follows its world transform. Several threads
    /// call `changeOf` at once.
    [[nodiscard]] NodeSet struck(const std::function<Affine(NodeId)>& changeOf, Progress& progress) const;

private:
    SceneIndex index_;
    NodeSet moving_;
    NodeSet obstacles_;
};

} // namespace lariat
