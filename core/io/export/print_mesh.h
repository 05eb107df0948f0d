#pragma once

#include "core/mesh/geometry.h"

namespace lariat {

/// Triangles that share their corners by number, as a slicer needs them. Bodies that touch keep corners of their own.
struct PrintMesh {
    struct Facet {
        std::array<std::uint32_t, 3> corners;
        std::size_t part;
    };

    explicit PrintMesh(const Geometry& geometry);

    std::vector<glm::vec3> vertices;
    std::vector<Facet> facets;
    bool watertight = false;
};

} // namespace lariat
