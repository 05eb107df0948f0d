#pragma once

#include "core/io/import/source.h"
#include "core/math/affine.h"

namespace lariat::obj {

/// What an OBJ file's `v`, `vt` and `vn` state.
struct Vertices {
    std::vector<Vec3> positions;
    std::vector<glm::vec3> colours; ///< none, or one for each position; from 0 to 1
    std::vector<glm::vec2> uvs;     ///< (0, 0) is an image's top left
    std::vector<glm::vec3> normals;
};

/// Throws `Error`, with the line, for a malformed statement.
[[nodiscard]] Vertices readVertices(std::string_view text, const Source& source);

} // namespace lariat::obj
