#pragma once

#include "core/mesh/geometry.h"

namespace lariat {

/// What a mesh encloses. Besides what `volumeOf` calls a solid, it may be one with cracks, as CAD programs write: of
/// the lines through its surface, all but four in a thousand leave it as often as they enter.
struct Matter {
    std::vector<std::int8_t> signs; ///< its `outwardSigns`; 1 for each triangle if it has cracks
    double volume = 0;              ///< an estimate, if it has cracks
    bool wound = true;              ///< otherwise the signs mean nothing, and each crossing goes in or out by turns

    [[nodiscard]] bool exists() const { return !signs.empty(); }
};

/// The first call for a mesh reads all of it. The answer is then kept while the mesh lives. Any thread may ask.
[[nodiscard]] std::shared_ptr<const Matter> matterOf(const GeometryPtr& geometry);

} // namespace lariat
