#pragma once

#include "core/operations/transforms.h"
#include "core/scene/shared_properties.h"

namespace lariat {

/// What the inspector says of a selection. A value that the topmost nodes do not agree on is left empty.
struct Summary {
    std::size_t nodes = 0; ///< topmost ones
    NodeId first = none;
    std::optional<std::string> name;
    std::array<std::array<std::optional<double>, 3>, Field::KindCount> fields; ///< by kind and axis
    bool sheared = false;
    Box bounds;
    std::size_t triangles = 0;
    IdSet materials;
    std::vector<SharedProperty> properties;
    std::size_t faceObjects = 0; ///< if faces are selected, how many objects have any
    double faceArea = 0;
};

[[nodiscard]] Summary summarize(const Scene& scene, const NodeSet& selection);
[[nodiscard]] Summary summarize(const Scene& scene, const FaceSet& faces);

} // namespace lariat
