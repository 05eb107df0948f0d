#pragma once

#include "core/io/import/obj/mtl.h"
#include "core/io/import/source.h"
#include "core/scene/scene_data.h"

#include <span>

namespace lariat::obj {

/// The numbers of a position, a texture coordinate and a normal, from 1. Zero if it is not given, and `none` if no
/// file could have it.
using Corner = std::array<std::uint32_t, 3>;
inline constexpr int positionSlot = 0;
inline constexpr int uvSlot = 1;
inline constexpr int normalSlot = 2;

/// An `f`, `l` or `p` statement.
struct Face {
    std::uint32_t object = 0;
    std::uint32_t group = 0;
    std::uint32_t material = 0;
    std::uint32_t smoothing = 0; ///< the smoothing group, or zero if it is flat
    Primitive kind = Primitive::Triangles;
    std::uint32_t first = 0; ///< of its corners
    std::uint32_t count = 0;
};

/// What an OBJ file states. Its indices have not been checked. A file without faces gets a point for each position.
struct ObjData {
    [[nodiscard]] std::span<Corner> cornersOf(const Face& face) {
        return std::span(corners).subspan(face.first, face.count);
    }
    [[nodiscard]] std::span<const Corner> cornersOf(const Face& face) const {
        return std::span(corners).subspan(face.first, face.count);
    }
    /// How many there are of what a corner's slot refers to.
    [[nodiscard]] std::size_t countOf(int slot) const {
        return std::array{positions.size(), uvs.size(), normals.size()}[slot];
    }

    std::vector<Vec3> positions;
    std::vector<glm::vec3> colours; ///< none, or one for each position; from 0 to 1
    std::vector<glm::vec2> uvs;     ///< (0, 0) is an image's top left
    std::vector<glm::vec3> normals;
    std::vector<Corner> corners;
    std::vector<Face> faces;
    std::size_t positionsAtLastFace = 0;
    bool statesSmoothing = false;

    // The names that faces refer to. The first of each is empty.
    std::vector<std::string> objects;
    std::vector<std::string> groups;
    std::vector<std::string> materials;
};

/// Loads the libraries that `text` names into `library`. Throws `Error`, with the line, for a malformed statement.
[[nodiscard]] ObjData parse(std::string_view text, MaterialLibrary& library, const Source& source);

} // namespace lariat::obj
