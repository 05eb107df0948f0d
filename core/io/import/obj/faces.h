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

/// What the statements before a face say about it. The first three are places in the lists of `Faces`.
struct State {
    std::uint32_t object = 0;
    std::uint32_t group = 0;
    std::uint32_t material = 0;
    std::uint32_t smoothing = 0; ///< the smoothing group, or zero if it is flat

    bool operator==(const State&) const = default;
};

/// `f`, `l` or `p` statements in a row, with one state and as many corners each.
struct Run {
    State state;
    Primitive kind = Primitive::Triangles;
    std::size_t size = 0;  ///< of each face
    std::size_t first = 0; ///< of the corners
    std::size_t end = 0;
};

/// All that an OBJ file states but its vertices. The indices have not been checked.
struct Faces {
    /// Calls `visit` with the corners of each face.
    template <class Visit>
    void forEachIn(const Run& run, const Visit& visit) {
        for (std::size_t first = run.first; first < run.end; first += run.size) {
            visit(std::span(corners).subspan(first, run.size));
        }
    }

    std::vector<Corner> corners;
    std::vector<Run> runs;
    std::size_t positionsAtLastFace = 0;
    bool statesSmoothing = false;
    State last; ///< at the end of the file

    // The first name of each list is empty.
    std::vector<std::string> objects;
    std::vector<std::string> groups;
    std::vector<std::string> materials;
};

/// Loads the libraries that `text` names into `library`. Throws `Error`, with the line, for a malformed statement.
[[nodiscard]] Faces readFaces(std::string_view text, MaterialLibrary& library, const Source& source);

} // namespace lariat::obj
