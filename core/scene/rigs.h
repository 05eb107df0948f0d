#pragma once

#include "core/scene/scene.h"

#include <QStringList>

// Questions about what moves in a scene.

namespace lariat {

/// The live joints of the skinned objects among `nodes`.
[[nodiscard]] NodeSet bonesOf(const Scene& scene, const NodeSet& nodes);

/// Adds those, and the groups that make one tree of the joints of each skin.
[[nodiscard]] NodeSet withBones(const Scene& scene, NodeSet nodes);

/// The objects among `nodes` whose vertices bones or morph targets move.
[[nodiscard]] NodeSet deformingAmong(const Scene& scene, const NodeSet& nodes);

/// Whether its space must stay its own: it is a bone, is animated, or deforms.
[[nodiscard]] bool isRigged(const Scene& scene, NodeId id);

/// Takes the path that the channels of an animated node give it in its file to its path in its group now. `local` is
/// the node's transform.
[[nodiscard]] Affine offsetOfPath(const Components& components, const Affine& local);

/// A copy in which everything stands as it does now, and nothing is a bone, is animated or deforms.
[[nodiscard]] Scene frozen(const Scene& scene);

/// "76 animations", "2 lights" and so on, for all that `nodes` have and only glTF and documents can hold.
[[nodiscard]] QStringList describeComponents(const Scene& scene, const NodeSet& nodes);

} // namespace lariat
