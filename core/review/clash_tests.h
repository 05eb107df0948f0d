#pragma once

#include "core/scene/scene.h"

namespace lariat {

// Questions about a document's clash tests and their last runs.

/// In any case.
[[nodiscard]] bool isCalled(const ClashTest& test, const QString& name);

[[nodiscard]] std::vector<std::size_t> allTests(const Review& review);
/// The tests with this name, in any case; or all, for "*" or no name. Throws `Error` if there is none.
[[nodiscard]] std::vector<std::size_t> testsCalled(const Review& review, const QString& name);

/// Whether their last runs were of this very scene.
[[nodiscard]] bool areUpToDate(const Review& review, std::span<const std::size_t> tests, const Scene& scene);

/// The last runs of some tests as one, with each clash once.
[[nodiscard]] std::shared_ptr<const ClashRun> combined(const Review& review, std::span<const std::size_t> tests);

/// The rules for the clashes between two models.
[[nodiscard]] ClashRules betweenModels(const QString& first, const QString& second);

/// The place of the test with those sides, in either order; or else the number of tests.
[[nodiscard]] std::size_t testBetween(const Review& review, const QString& first, const QString& second);

/// As on the command line: "new", "active" and so on.
[[nodiscard]] const char* wordOfStatus(ClashStatus status);
/// Whether somebody has yet to see to it.
[[nodiscard]] inline bool isOpen(ClashStatus status) {
    return status != ClashStatus::Approved && status != ClashStatus::Resolved;
}

/// How many clashes have each status.
struct ClashCounts {
    explicit ClashCounts(const ClashRun& run);

    [[nodiscard]] std::size_t operator[](ClashStatus status) const { return all.at(static_cast<std::size_t>(status)); }
    [[nodiscard]] std::size_t open() const;
    /// "3 new, 15 active, 3 resolved".
    [[nodiscard]] QString text() const;

    std::array<std::size_t, 5> all{};
};

} // namespace lariat
