#pragma once

#include "core/mesh/geometry.h"

namespace lariat {

/// The volume of a mesh's solid, where what several shells hold counts once.
///
/// Where shells meet, each triangle is cut along the others, and a ray tells whether a piece bounds the union. The
/// divergence theorem then gives the volume from those pieces. If that takes too long, or they do not close, the volume
/// is integrated along a grid of rays, to about a thousandth.
[[nodiscard]] double unionVolume(const Geometry& geometry);

} // namespace lariat
