#pragma once

#include "core/io/export/gltf/buffer.h"

namespace lariat::gltf_export {

/// All that goes into a file, gathered before any of it is written.
struct Parts {
    ObjectList nodes;
    ObjectList meshes;
    ObjectList accessors;
    ObjectList materials;
    ObjectList textures;
    ObjectList samplers;
    ObjectList images;
    Buffer buffer;
    std::map<std::string, bool> extensions; ///< those in use, and whether each is required
};

} // namespace lariat::gltf_export
