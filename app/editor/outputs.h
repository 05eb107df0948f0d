#pragma once

#include "app/editor/files.h"

namespace lariat {

// Each is a job, and tells how it went.

/// Takes a step that writes, or a recipe, and remembers it for recipes. All its files are planned first, so that the
/// user is asked once about those that are there. If they decline or it fails, the scene stays as it was.
void takeWritingStep(Editor& editor, const Files& files, const Step& step, const DrawPictures& draw = {});

/// Writes the steps that are in effect.
void saveRecipe(Editor& editor, const Files& files, const QString& path);

} // namespace lariat
