#pragma once

#include "core/math/affine.h"

#include <string>

namespace lariat {

/// Where a model lies on the Earth, by its own account.
struct MapConversion {
    std::string system; ///< the name of the coordinate reference system, such as "EPSG:25832". It may be empty
    Affine toMap{};     ///< from the model, in metres with Y up, to eastings, northings and heights in metres
    /// It puts the model at the map's origin, as programs do when nobody has told them where it is.
    bool isPlaceholder = false;

    bool operator==(const MapConversion&) const = default;
};

/// No model is this far from its own origin unless it is in the map's coordinates.
inline constexpr double surveyDistance = 10'000;

/// Whether they are in one system, as far as their names tell.
[[nodiscard]] bool inSameSystem(const MapConversion& a, const MapConversion& b);

/// Takes the coordinates of one model to those of another, so that both agree on the map. Nothing if there is no
/// telling.
[[nodiscard]] std::optional<Affine> alignment(const std::optional<MapConversion>& from,
                                              const std::optional<MapConversion>& to);

} // namespace lariat
