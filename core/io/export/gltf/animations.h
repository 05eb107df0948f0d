#pragma once

#include "core/io/export/gltf/buffer.h"
#include "core/io/export/task.h"

namespace lariat::gltf_export {

/// Gathers the channels of the nodes, and makes animations of them again.
class AnimationWriter {
public:
    /// Those of a node's transform. `offset` moves their whole path; it must not shear, mirror or scale unevenly.
    void addMotion(const Components& components, std::size_t node, const Affine& offset);
    /// Those of the weights of its mesh, which has so many morph targets.
    void addMorphing(const Components& components, std::size_t node, int targets);

    /// Adds their keys to `parts`.
    [[nodiscard]] ObjectList write(Parts& parts, Compression compression) &&;

private:
    struct Animation {
        Clip clip;
        std::vector<std::pair<std::size_t, Channel>> channels{}; ///< each with its node
    };

    void add(Channel channel, std::size_t node);

    std::map<std::pair<std::string, std::uint32_t>, Animation> animations_;
};

} // namespace lariat::gltf_export
