#pragma once

#include "core/document/edit.h"
#include "core/io/lariat/contents.h"

namespace lariat {

// Several files as one scene, in which all agree on the map.

/// Adds the scenes of `files`, with their sets, views and measurements, and selects them. `told` gains their warnings
/// and inputs, and a note or a warning on how each was placed.
[[nodiscard]] Edit addFiles(const Scene& scene, const std::vector<Contents>& files, const QString& label,
                            Contents& told);

/// The first with the others added. There must be one.
[[nodiscard]] Contents together(std::vector<Contents> files);

/// `other`, moved to agree with `scene` on the map, if it can be. `told` gains a note if it has moved, or a warning if
/// it could not and stands apart.
[[nodiscard]] Scene alignedWith(const Scene& scene, const Scene& other, Contents& told);

/// Moves the models that go by `reference` on the map to where its conversion now has them.
[[nodiscard]] Edit realignTo(const Scene& scene, ModelId reference);

} // namespace lariat
