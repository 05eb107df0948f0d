#pragma once

#include "core/scene/scene_data.h"

namespace lariat {

/// All that a node is but for its place, as digests: enough to tell what has changed, and too little to bring it back.
struct Fingerprint {
    Digest guid = 0; ///< 0 if it has none
    Digest name = 0;
    Digest properties = 0; ///< in any order, and without the GUID
    Digest shape = 0;      ///< of its vertices and primitives, to the last bit; 0 for a group
    Digest look = 0;       ///< of the materials of its parts, in their order
    Digest flags = 0;      ///< themselves

    bool operator==(const Fingerprint&) const = default;
};

/// One for each of `nodes`, worked out on all cores. Without `withMeshes`, shapes and looks are left at 0.
[[nodiscard]] std::vector<Fingerprint> fingerprintsOf(const SceneData& scene, std::span<const NodeId> nodes,
                                                      bool withMeshes = true);

/// By material: a digest of its name and of what can be seen of it, in steps that the eye cannot tell apart.
[[nodiscard]] std::vector<Digest> looksOf(const SceneData& scene);

} // namespace lariat
