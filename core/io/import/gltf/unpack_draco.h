#pragma once

#include "core/io/import/gltf/accessor.h"
#include "core/io/import/gltf/file.h"

namespace lariat::gltf {

/// A primitive under KHR_draco_mesh_compression, unpacked.
struct DracoPrimitive {
    struct Attribute {
        std::vector<char> bytes;
        Table table; ///< over `bytes`
    };

    std::map<std::string_view, Attribute> attributes;
    std::vector<std::uint32_t> triangles; ///< empty for a point cloud
};

/// `extension` is the primitive's. Throws `Error` if the data is damaged.
[[nodiscard]] DracoPrimitive unpackDraco(File& file, const Json& extension);

} // namespace lariat::gltf
