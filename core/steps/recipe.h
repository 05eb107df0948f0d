#pragma once

#include "core/document/edit.h"

#include <QStringList>

namespace lariat {

class Runner;

/// Steps in words, one to a line, that have all been checked. docs/reference/recipes.md describes them.
class Recipe {
public:
    static constexpr std::size_t mostSteps = 10'000;

    /// Each throws `Error`, with the path and the line.
    Recipe(const QString& text, QString path);
    [[nodiscard]] static Recipe read(const QString& path);

    /// `text` as a recipe must spell it, so that a {name} in it stays as it is.
    [[nodiscard]] static QString escaped(QString text);

    [[nodiscard]] const QString& path() const { return path_; }
    [[nodiscard]] bool writes() const { return writes_; }
    /// The steps, as they would stand in another recipe.
    [[nodiscard]] QString text() const;

    // `name` is what {name} stands for, and `folder` the only place where it may write.

    /// The files that it writes whatever the model holds, but for those that a step says that it may replace.
    [[nodiscard]] QStringList newFiles(const QString& name, const QString& folder) const;
    /// Each warning, and the `Error` of a step that fails, names its line.
    void run(Runner& runner, const QString& name, const QString& folder) const;

private:
    struct Line {
        qsizetype number;
        QString text;
    };

    [[nodiscard]] Step stepAt(const Line& line, const QString& name, const QString& folder) const;
    [[nodiscard]] QString prefixFor(const Line& line) const;

    QString path_;
    std::vector<Line> lines_;
    bool writes_ = false;
};

/// A whole recipe as one edit.
struct RecipeStep {
    Recipe recipe;
    QString name;
    QString folder;

    [[nodiscard]] QString text() const { return recipe.text(); }
    [[nodiscard]] Edit run(Runner& runner) const;
};

} // namespace lariat
