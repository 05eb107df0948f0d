#pragma once

#include "render/frame.h"

namespace lariat {

/// What objects are drawn with in place of their materials.
struct MaterialOverride {
    using Tint = glm::u8vec4; ///< linear. Its alpha says how strong a ghost is

    enum Kind : std::uint8_t {
        None,
        Paint,
        Ghost,
        Phantom, ///< a ghost without an id
    };

    Kind kind = None;
    std::span<const Tint> byId{};
    Tint others{255};

    [[nodiscard]] bool ghostly() const { return kind == Ghost || kind == Phantom; }
    /// Whether what is no ghost can be seen through, if its material is, or is not, `glass`.
    [[nodiscard]] bool letsThrough(bool glass, Shading shading) const {
        return shading == Shading::XRay || (glass && kind == None && shading != Shading::HiddenLine);
    }
    [[nodiscard]] Tint tintOf(NodeId id) const { return id < byId.size() && byId[id].a != 0 ? byId[id] : others; }
};

/// Objects of one scene that are drawn alike.
struct Layer {
    const SceneIndex* index;
    NodeSet objects;
    MaterialOverride materialOverride{};
};

/// Sorts objects into layers, as an `Appearance` has them. The layers point into this, and into the index.
class Layering {
public:
    explicit Layering(Appearance appearance = {});

    /// The first has those that look as they always do. No other is empty.
    [[nodiscard]] std::vector<Layer> of(const SceneIndex& index, const NodeSet& objects) const;
    /// The same, and the phantoms.
    [[nodiscard]] std::vector<Layer> withPhantoms(const SceneIndex& index, const NodeSet& objects) const;

    [[nodiscard]] bool hasGhosts() const { return !appearance_.ghosted.empty() || !appearance_.phantoms.empty(); }
    /// A view's depth range fits only the scene.
    [[nodiscard]] View withRoomForPhantoms(const View& view, const SceneIndex& index) const;

private:
    Appearance appearance_;
    NodeSet painted_;
    std::vector<MaterialOverride::Tint> tints_;
};

} // namespace lariat
