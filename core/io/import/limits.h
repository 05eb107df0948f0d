#pragma once

#include "core/base/error.h"
#include "core/base/units.h"

namespace lariat::limits {

inline constexpr std::size_t nodes = 20'000'000;
inline constexpr std::size_t depth = 500'000;
inline constexpr std::size_t meshElements = 500'000'000; ///< the triangles, or the vertices, of one mesh
inline constexpr std::size_t fileBytes = 4'000'000'000;  ///< also after unpacking
inline constexpr std::size_t impliedZeros = 200'000'000; ///< in glTF accessors that have no data
inline constexpr std::size_t jsonDepth = 200;

/// Throws `Error` if `count` of `what` is past `limit`.
inline void require(std::size_t count, std::size_t limit, const char* what) {
    if (count > limit) {
        throw Error(Text::tr("It is past the limit of %1 %2.").arg(formatCount(limit), Text::tr(what)));
    }
}

inline void requireNodes(std::size_t count) {
    require(count, nodes, QT_TRANSLATE_NOOP("lariat::Text", "objects and groups"));
}
inline void requireDepth(std::size_t count) {
    require(count, depth, QT_TRANSLATE_NOOP("lariat::Text", "levels of groups"));
}
inline void requireMeshElements(std::size_t count) {
    require(count, meshElements, QT_TRANSLATE_NOOP("lariat::Text", "triangles or vertices in a mesh"));
}
inline void requireBytes(std::size_t count) {
    require(count, fileBytes, QT_TRANSLATE_NOOP("lariat::Text", "bytes"));
}

} // namespace lariat::limits
