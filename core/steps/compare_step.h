#pragma once

#include "core/revisions/compare.h"
#include "core/steps/output.h"

namespace lariat {

class Runner;

/// Writes what has changed since an older revision, as CSV.
struct CompareStep : WritingStep {
    static constexpr const char* word = "compare";

    QString older{};
    CompareOptions settings{};
    /// What a panel has found already, to be written as it is. Without `older`, no recipe can do the same.
    struct Found {
        Comparison comparison;
        Scene before;
        Scene after;
    };
    std::shared_ptr<const Found> found{};

    [[nodiscard]] Option toleranceOption();
    [[nodiscard]] Options options();
    void check(Arguments& arguments);
    [[nodiscard]] QStringList arguments() const { return {older}; }

    /// The file is put where its counterpart stands, as in the window.
    [[nodiscard]] Output output(Runner& runner) const;
};

/// Meshed in another quality, every curved part would count as reshaped, and in another encoding as renamed. So a file
/// is read as the last model of its format was.
[[nodiscard]] ImportOptions optionsToCompare(const Scene& scene, const QString& path);

/// Calls `visit` with the word for each object's fate, its path, and what has changed.
void forEachDifference(const Comparison& comparison, const Scene& before, const Scene& after,
                       const std::function<void(std::string_view, std::string_view, std::string_view)>& visit);

} // namespace lariat
