#pragma once

#include "core/scene/material.h"

#include <QColor>
#include <QIcon>

namespace lariat {

/// The material's base colour as it looks on screen.
[[nodiscard]] inline QColor colourOf(const Material& material) {
    const glm::vec3 colour = glm::clamp(glm::vec3(material.colour), 0.0F, 1.0F);
    return QColor::fromRgbF(linearToSrgb(colour.r), linearToSrgb(colour.g), linearToSrgb(colour.b));
}

[[nodiscard]] inline QIcon swatchOf(const Material& material) {
    QPixmap swatch(28, 28);
    swatch.fill(colourOf(material));
    return swatch;
}

} // namespace lariat
