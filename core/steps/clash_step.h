#pragma once

#include "core/review/groups.h"
#include "core/review/runs.h"
#include "core/steps/output.h"

namespace lariat {

class Runner;

[[nodiscard]] OptionGroup optionsOf(ClashRules& rules);
/// Throws `UsageError` if those options contradict each other.
void checkClashRules(const Arguments& arguments);
[[nodiscard]] bool readsSelection(const ClashRules& rules);
[[nodiscard]] Parameter clashIdList(std::vector<QUuid>& ids);

/// Writes clashes as CSV, as BCF or as a report, by the extension of its file.
struct ClashStep : WritingStep {
    static constexpr const char* word = "clashes";
    /// Each takes a picture, and other programs open no more with ease.
    static constexpr std::size_t mostPictures = 5000;

    ClashRules rules{};
    QString test{};                      ///< of the document, in place of the rules. "*" stands for all
    QString since{};                     ///< a BCF file, in place of the test's own last run
    std::vector<ClashStatus> statuses{}; ///< to list. None stands for all
    std::vector<QUuid> ids{};            ///< likewise
    Grouping grouping = Grouping::Hand;
    bool pictures = true; ///< in a report
    bool failsOnNew = false;

    [[nodiscard]] Options options();
    void check(Arguments& arguments);
    /// All but the file.
    static void checkOptions(const Arguments& arguments);

    struct Result {
        std::shared_ptr<const ClashRun> run;
        double milliseconds = 0; ///< for the pairs and their depths
    };
    /// It warns of the terms that match nothing. `round` is for the tests of the document, which stay as they are.
    [[nodiscard]] Result search(Runner& runner, ClashRound round) const;
    /// The places of those that it lists.
    [[nodiscard]] std::vector<std::uint32_t> listed(const ClashRun& run) const;
    [[nodiscard]] Output output(Runner& runner, const std::shared_ptr<const ClashRun>& run) const;
    [[nodiscard]] Output output(Runner& runner) const { return output(runner, search(runner, ClashRound::Same).run); }
};

} // namespace lariat
