#pragma once

#include "core/io/import/step/bodies.h"

namespace lariat::step {

/// What one file added to a model.
struct Structure {
    std::vector<std::uint32_t> roots;
    std::vector<std::pair<std::uint32_t, QString>> externals; ///< products whose shapes are in other files
    double unit = 1;                                          ///< of the first root, in millimetres
};

/// Adds the products, occurrences and bodies of the last of `reading.files`, in linear time. `scene` takes the
/// materials.
[[nodiscard]] Structure readStructure(Reading& reading, SceneBuilder& scene, Warnings& warnings);

} // namespace lariat::step
