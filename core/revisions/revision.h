#pragma once

#include "core/scene/fingerprint.h"
#include "core/scene/scene.h"

namespace lariat {

/// One side of a comparison: some nodes of a scene, with all that is in them.
struct Revision {
    /// The whole scene.
    explicit Revision(const Scene& whole) : scene(whole), tops(whole.children(none)) {}
    Revision(const Scene& whole, std::vector<NodeId> models) : scene(whole), tops(std::move(models)) {}

    /// Each before its descendants.
    [[nodiscard]] std::vector<NodeId> nodes() const {
        std::vector<NodeId> all;
        for (const NodeId top : tops) {
            all.insert(all.end(), scene.subtree(top).begin(), scene.subtree(top).end());
        }
        return all;
    }

    const Scene& scene;
    std::vector<NodeId> tops; ///< none of them lies in another
    /// By id, what its nodes are known by, if that is not what they have in `scene`.
    std::span<const Fingerprint> fingerprints{};
};

/// What to make of objects without a GUID that have another name, or lie in another group.
enum class Regrouped { AreOthers, AreTheSame };

} // namespace lariat
