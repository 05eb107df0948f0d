#pragma once

#include "core/base/progress.h"
#include "core/revisions/revision.h"
#include "core/scene/scene.h"

#include <QString>

namespace lariat {

/// What in a scene a file is another revision of.
struct Counterpart {
    std::vector<NodeId> tops;
    Affine placing{}; ///< takes the file's model to where that stands
};

/// For a file of one model: the node that has its GUID or its name, or else the model that it has most in common with.
/// Between equals, `selection` decides.
/// A file of several models stands for the whole scene, as it lies. Throws `Error` if there is no telling which.
///
/// The file goes where its counterpart stands, by the map and by the user's moves, unless more objects coincide if it
/// stays where it is.
[[nodiscard]] Counterpart counterpartOf(const Scene& file, const Scene& scene, const NodeSet& selection = {});

/// With its models moved, and its measurements and views. Throws `Error` if that takes one out of range.
[[nodiscard]] Scene placed(const Scene& scene, const Affine& placing);

/// "moved by 2 m and turned". Empty if `placing` leaves what is in `box` where it is.
[[nodiscard]] QString describePlacing(const Affine& placing, const Box& box);

/// For a model whose source is not known: what gives the top of `file` the transform of `top`, but for a change of
/// unit.
[[nodiscard]] Affine placingOfWhole(const Scene& file, const Scene& scene, NodeId top);

} // namespace lariat
