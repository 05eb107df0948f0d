#pragma once

#include "core/base/error.h"
#include "core/base/units.h"

/// How large things may grow, by import or by edit. A machine with 16 GB of memory can reach each of these.
/// Whatever multiplies or unpacks asks here before it allocates. docs/reference/limits.md states them for users.
namespace lariat::limits {

inline constexpr std::size_t nodes = 5'000'000;
inline constexpr std::size_t depth = 500'000;
inline constexpr std::size_t meshes = 2'000'000;            ///< distinct shapes in a scene
inline constexpr std::size_t meshElements = 50'000'000;     ///< the triangles, or the vertices, of one mesh
inline constexpr std::size_t meshBytes = 3'000'000'000;     ///< the vertices and indices of a scene
inline constexpr std::size_t nameBytes = 1'000'000'000;     ///< that one edit adds
inline constexpr std::size_t fileBytes = 4'000'000'000;     ///< of a model, and again of all the files that it names
inline constexpr std::size_t unpackedBytes = 2'000'000'000; ///< that one file's compressed data comes to
inline constexpr std::size_t impliedZeros = 200'000'000;    ///< in glTF accessors that have no data
inline constexpr std::size_t jsonDepth = 200;

/// Throws `Error` if `count` of `what` is past `limit`.
inline void require(std::size_t count, std::size_t limit, const char* what) {
    if (count > limit) {
        throw Error(Text::tr("That is past the limit of %1 %2.").arg(formatCount(limit), Text::tr(what)));
    }
}

inline void requireNodes(std::size_t count) {
    require(count, nodes, QT_TRANSLATE_NOOP("lariat::Text", "objects and groups"));
}
inline void requireDepth(std::size_t count) {
    require(count, depth, QT_TRANSLATE_NOOP("lariat::Text", "levels of groups"));
}
inline void requireMeshes(std::size_t count) {
    require(count, meshes, QT_TRANSLATE_NOOP("lariat::Text", "distinct meshes"));
}
inline void requireMeshElements(std::size_t count) {
    require(count, meshElements, QT_TRANSLATE_NOOP("lariat::Text", "triangles or vertices in a mesh"));
}
inline void requireMeshBytes(std::size_t count) {
    require(count, meshBytes, QT_TRANSLATE_NOOP("lariat::Text", "bytes of meshes"));
}
inline void requireFileBytes(std::size_t count) {
    require(count, fileBytes, QT_TRANSLATE_NOOP("lariat::Text", "bytes"));
}
inline void requireUnpackedBytes(std::size_t count) {
    require(count, unpackedBytes, QT_TRANSLATE_NOOP("lariat::Text", "bytes once unpacked"));
}

} // namespace lariat::limits
