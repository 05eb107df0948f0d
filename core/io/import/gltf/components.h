#pragma once

#include "core/base/id_set.h"
#include "core/io/import/gltf/file.h"
#include "core/scene/components.h"

#include <unordered_map>

namespace lariat::gltf {

/// Gives each node its light, its camera and its share of the animations.
class ComponentReader {
public:
    explicit ComponentReader(File& file);

    /// `camera` and `extensions` are the node's members, and `rest` is its transform. Without its skin.
    [[nodiscard]] ComponentsPtr of(std::uint32_t node, const Json& camera, const Json& extensions, const Trs& rest,
                                   bool holdsNothing) const;

    /// Whether a clip or a skin names the node.
    [[nodiscard]] bool isRigged(std::uint32_t node) const { return bones_.contains(node) || channels_.contains(node); }

private:
    void readAnimation(const Json& animation, Clip clip);
    [[nodiscard]] Keys keysOf(const Json& reference);

    File& file_;
    IdSet bones_;
    std::unordered_map<std::uint32_t, std::vector<Channel>> channels_; ///< by node
    std::unordered_map<std::size_t, Keys> keys_;                       ///< by accessor
    std::size_t keyBytes_ = 0;
    std::size_t unsound_ = 0;
};

} // namespace lariat::gltf
