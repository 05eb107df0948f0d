#pragma once

#include "core/io/import/warnings.h"

#include <cmath>

// How the materials of older formats map onto glTF's.

namespace lariat {

inline float finiteOr(float value, float fallback) {
    return std::isfinite(value) ? value : fallback;
}

/// Exporters disagree on which end of "transparency" is which, and nobody means a part to be invisible.
inline float plausibleOpacity(float opacity) {
    return opacity > 0 ? opacity : 1;
}

/// For a Phong exponent.
[[nodiscard]] float roughnessOf(float shininess);

/// Sets the alpha mode, and moves an opacity map, if there is one, into the base colour texture's alpha.
void useOpacity(Material& material, const Texture& opacity);

/// Takes `bump` as the normal map if it is one. A height map is left out, with a warning.
void useBumpMap(Material& material, const Texture& bump, Warnings& warnings);

void warnAboutOtherMaps(Warnings& warnings);

/// Brings every number into its range.
void clampValues(Material& material);

} // namespace lariat
