#pragma once

#include "app/recipe/run.h"

namespace lariat {

/// One line of a recipe, understood.
struct RecipeStep {
    std::function<void(RecipeRun&)> take;
    bool writes = false;
};

/// `line` has its {name} filled in. Throws `Error` for all that can be found wrong without a model.
[[nodiscard]] RecipeStep readStep(QStringView line);

} // namespace lariat
