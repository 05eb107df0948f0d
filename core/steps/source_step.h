#pragma once

#include "core/document/edit.h"
#include "core/steps/options.h"

namespace lariat {

class Runner;

/// Reads the source of a model again, or gives it another.
struct SourceStep {
    enum Action {
        Reload,  ///< if it has changed
        Relink,  ///< without reading the file
        Replace, ///< both
    };

    Action action = Reload;
    QString model{}; ///< its label. To reload, none stands for all
    QString file{};

    [[nodiscard]] const char* word() const { return std::array{"reload", "relink", "replace"}.at(action); }
    [[nodiscard]] static Options options() { return {}; }
    void check(Arguments& arguments);
    [[nodiscard]] QStringList arguments() const;
    /// Tells what has changed, and warns of each edit that it could not keep, and of each set that has begun to miss.
    [[nodiscard]] Edit run(Runner& runner) const;
};

} // namespace lariat
