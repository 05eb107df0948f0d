#pragma once

#include "core/spatial/region/volume.h"

namespace lariat {

/// Whether any primitive meets `volume`, which is in the geometry's space.
[[nodiscard]] bool meetsPrimitives(const Volume& volume, const Geometry& geometry);

/// Whether `box`, as a solid, meets `volume`.
[[nodiscard]] bool meetsSolid(const Volume& volume, const Box& box);

/// How `sphere` lies relative to all that projects into `outline` between the near and far planes.
[[nodiscard]] Overlap classify(const Sphere& sphere, const View& view, const Outline& outline);

/// Whether the section leaves something of a shape, and all of that is in `volume`. `meets(Volume)` is the shape's
/// touch test: a shape is enclosed if it touches nothing beyond any of the volume's sides.
template <class Meets>
bool encloses(const Volume& volume, const Meets& meets) {
    // The outline comes last, when the shape is known to be in front of the eye.
    for (Tests rest = volume.tests() & ~Volume::sectionTests; rest != 0; rest &= rest - 1) {
        if (meets(volume.beyond(rest & -rest))) {
            return false;
        }
    }
    return (volume.tests() & Volume::sectionTests) == 0 || meets(volume);
}

} // namespace lariat
