#pragma once

#include "core/edit/edit.h"
#include "core/io/document/contents.h"

namespace lariat::cli {

/// Gives `view` the section and the camera that `edit` sets, if it sets any. With no camera yet, it frames the scene.
void followView(std::optional<SavedView>& view, const Edit& edit, const Scene& scene);

} // namespace lariat::cli
