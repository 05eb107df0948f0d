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
    Tint others{255}; ///< for objects that have no tint of their own

    [[nodiscard]] bool ghostly() const { return kind == Ghost || kind == Phantom; }
    /// Whether what is no ghost can be seen through, if its material is, or is not, `glass`.
    [[nodiscard]] bool letsThrough(bool glass, Shading shading) const {
        return shading == Shading::XRay || (glass && kind == None && shading != Shading::HiddenLine);
    }
};

/// Objects of one scene that are drawn alike.
struct Layer {
    const SceneIndex* index;
    NodeSet objects;
    MaterialOverride materialOverride{};
    std::size_t source = 0; ///< which of the scenes it is: the one itself, its stand-in, or one with phantoms
};

/// Sorts objects into layers, as an `Appearance` has them. The layers point into this, and into the index.
class Layering {
public:
    explicit Layering(Appearance appearance = {});

    /// The first has those that look as they always do. No other is empty.
    [[nodiscard]] std::vector<Layer> of(const SceneIndex& index, const NodeSet& objects) const;
    /// The same, and the phantoms.
    [[nodiscard]] std::vector<Layer> withPhantoms(const SceneIndex& index, const NodeSet& objects) const;

    /// One for each scene, with all that may be drawn of it.
    [[nodiscard]] std::vector<Layer> sources(const SceneIndex& index) const;
    /// By id. One without alpha is none.
    [[nodiscard]] const std::shared_ptr<const std::vector<MaterialOverride::Tint>>& tints() const { return tints_; }

    [[nodiscard]] bool hasGhosts() const { return !appearance_.ghosted.empty() || !appearance_.phantoms.empty(); }
    /// A view's depth range fits only the scene.
    [[nodiscard]] View withRoomForPhantoms(const View& view, const SceneIndex& index) const;

private:
    void addPhantoms(std::vector<Layer>& layers) const;

    Appearance appearance_;
    NodeSet painted_;
    std::shared_ptr<const std::vector<MaterialOverride::Tint>> tints_;
};

} // namespace lariat
