#pragma once

#include "core/io/import/builder/scene_builder.h"
#include "core/io/import/ifc/styles/styles.h"

#include <tuple>

namespace lariat::ifc {

/// Gives meshes their materials, and adds each pairing of the two to the scene once.
class MeshMaterials {
public:
    MeshMaterials(const Styles& styles, SceneBuilder& scene) : styles_(styles), scene_(scene) {}

    /// `mesh` has styles for materials. Where it has none it gets `inherited`, or else the style of one of the
    /// product's `materials`, or else a plain colour.
    [[nodiscard]] MeshId dress(BuiltMesh mesh, Style inherited, const Entity& product,
                               const std::vector<Entity>& materials);

private:
    [[nodiscard]] Material unstyled(const Entity& product, const std::vector<Entity>& materials) const;

    const Styles& styles_;
    SceneBuilder& scene_;
    std::map<std::tuple<const Geometry*, std::array<double, 3>, std::vector<MaterialId>>, MeshId> meshes_;
};

} // namespace lariat::ifc
