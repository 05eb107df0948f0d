#pragma once

#include "core/io/import/three_mf/package.h"

namespace lariat::three_mf {

/// What a slicer's project says of one part of an object.
struct SlicerPart {
    std::string_view name;
    bool hidden = false;     ///< it cuts, or changes how others are printed, and is not printed itself
    std::uint32_t id = 0;    ///< of the component's object, in Bambu Studio
    std::uint32_t first = 0; ///< the first and last of the object's triangles, in PrusaSlicer
    std::uint32_t last = 0;
};

struct SlicerObject {
    std::string_view name;
    std::vector<SlicerPart> components;
    std::vector<SlicerPart> volumes; ///< in the order of their triangles
};

/// What PrusaSlicer, Bambu Studio and their kin keep beside the model, by the ids of the root part's objects.
[[nodiscard]] std::map<std::uint32_t, SlicerObject> readSlicerObjects(Package& package, Warnings& warnings);

} // namespace lariat::three_mf
