#pragma once

#include "core/io/import/mend/mtl.h"

#include <span>

namespace lariat {

/// What an OBJ file states. Its indices have not been checked. A file without faces gets a point for each position.
struct ObjData {
    /// The numbers of a position, a texture coordinate and a normal, from 1. Zero if it is not given, and `none` if
    /// no file could have it.
    using Corner = std::array<std::uint32_t, 3>;

    struct Face {
        std::uint32_t object;
        std::uint32_t group;
        std::uint32_t material;
        char kind; ///< f, l or p
        std::size_t first;
        std::size_t count;
    };

    [[nodiscard]] std::span<Corner> cornersOf(const Face& face) {
        return std::span(corners).subspan(face.first, face.count);
    }

    std::vector<glm::vec3> positions;
    std::vector<glm::vec3> colours;      ///< none, or one for each position; from 0 to 1
    QByteArray attributes;               ///< the `vt` and `vn` lines, plainly spelled
    std::array<std::size_t, 3> counts{}; ///< of what each slot of a corner refers to
    std::vector<Corner> corners;
    std::vector<Face> faces;
    std::size_t positionsAtLastFace = 0;

    // The names that faces refer to. The first of each is empty.
    std::vector<std::string> objects;
    std::vector<std::string> groups;
    std::vector<std::string> materials;
};

/// Loads the libraries that `text` names into `library`. Throws `Error`, with the line, for a malformed statement.
[[nodiscard]] ObjData readObj(std::string_view text, MaterialLibrary& library, Warnings& warnings);

} // namespace lariat
