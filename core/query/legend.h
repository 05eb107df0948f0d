#pragma once

#include "core/query/key.h"
#include "core/spatial/scene_index.h"

namespace lariat {

/// The objects that get one colour.
struct LegendRow {
    QString label;
    glm::u8vec3 colour; ///< sRGB; no two rows have the same
    NodeSet objects;
    QString query{}; ///< for the objects with such a value. It may find more, since an object can have several
};

/// Sorts all objects of the scene, hidden ones too, into at most a few dozen rows by their value for `key`.
/// Many numbers become ranges of about equally many objects; of many texts, the rarest share a row. Objects without a
/// value come last.
[[nodiscard]] std::vector<LegendRow> legendOf(const Scene& scene, const QueryKey& key, Progress& progress);

/// Whether the row's query finds just those of its objects that can be selected.
[[nodiscard]] bool queryFindsJust(const LegendRow& row, const SceneIndex& index, Progress& progress);

} // namespace lariat
