#pragma once

#include "core/document/edit.h"

namespace lariat {

// Baselines for what was never read from a model's file.

/// For a model that has no baseline: takes it to have been read as it is now, but for its states and for the place of
/// the whole, which are the user's.
[[nodiscard]] Edit assumeBaseline(const Scene& scene, ModelId model, const Scene& file);

/// A document of one top as the revision of a model, with a baseline and no other past. Throws `Error` if it has
/// several.
[[nodiscard]] SceneData asOneModel(const Scene& document);

} // namespace lariat
