#pragma once

#include "app/recipe/run.h"

namespace lariat {

/// Steps in words, one to a line, that have all been checked. docs/recipes.md describes them.
class Recipe {
public:
    static constexpr qsizetype mostBytes = 16 << 20;
    static constexpr std::size_t mostSteps = 10'000;

    /// Each throws `Error`, with the source and the line.
    Recipe(const QString& text, QString source);
    [[nodiscard]] static Recipe read(const QString& path);

    [[nodiscard]] bool writes() const { return writes_; }
    /// The steps, as they would stand in another recipe.
    [[nodiscard]] QString words() const;

    /// Selects everything, and takes the steps. Each remark, and the `Error` of a step that fails, names its line.
    void apply(RecipeRun& run) const;

private:
    struct Line {
        qsizetype number;
        QString text;
    };

    [[nodiscard]] QString about(const Line& line, const QString& text) const;

    QString source_;
    std::vector<Line> lines_;
    bool writes_ = false;
};

} // namespace lariat
