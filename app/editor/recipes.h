#pragma once

#include "app/editor/files.h"
#include "app/recipe/recipe.h"

namespace lariat {

// Each is a job, and tells how it went.

/// Writes the steps that are in effect.
void saveRecipe(Editor& editor, const Files& files, const QString& path);
/// As one step of history. If it fails, the scene stays as it was. `folder` is where it may write.
void runRecipe(Editor& editor, const Files& files, const Recipe& recipe, const QString& title, const QString& folder);

} // namespace lariat
