#pragma once

// How 3MF lays colours and textures over one another. Colours are linear RGBA.
#include "core/scene/material.h"

#include <span>

namespace lariat::three_mf {

struct Layer {
    glm::vec4 colour{1};
    ImagePtr image{}; ///< takes the place of the colour
    bool multiplies = false;
    bool isMaterial = false; ///< the others are first blended among themselves, and then laid over it
};

/// Of layers without images, lowest first. It is opaque.
[[nodiscard]] glm::vec4 blended(std::span<const Layer> layers);

/// One image of them all, as large as the largest. At least one must have an image. Throws `Error` if one is damaged.
[[nodiscard]] ImagePtr baked(std::span<const Layer> layers);

} // namespace lariat::three_mf
