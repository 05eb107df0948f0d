#pragma once

#include "core/io/import/builder/mesh_builder.h"
#include "core/io/import/ifc/model/placement.h"
#include "core/io/import/ifc/model/relations.h"

#include <functional>

namespace lariat::ifc {

/// Representation items, and where they stand.
struct Body {
    std::vector<Value> itemLists; ///< empty if the product has no body
    Affine frame;
    Style style = noStyle; ///< for faces that have none of their own
    bool labelled = false; ///< the file calls it a body, so it should have surfaces
};

/// The body of a product, in the world. If it is all one mapped item, this is what that item shows.
[[nodiscard]] Body bodyOf(const Entity& product, Placements& placements, ShapeContext& shaping);

/// A mesh to be made, for one element or for all that have the same items and no openings.
struct Recipe {
    Body body;
    std::vector<Body> openings; ///< in the frame of the body's items
    Style texture = noStyle;    ///< a style with a texture, which its faces without one will be given

    BuiltMesh mesh{};     ///< with styles for its materials; without geometry if it failed
    QStringList faults{}; ///< as `Faults::addElement` takes them
};

/// Makes the meshes, on all cores. Those that come out equal share their geometry.
void makeMeshes(std::vector<Recipe>& recipes, const Units& units, const Styles& styles, const Quality& quality,
                const std::function<void(double)>& report);

} // namespace lariat::ifc
