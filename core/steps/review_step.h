#pragma once

#include "core/document/edit.h"
#include "core/query/query.h"
#include "core/review/runs.h"
#include "core/steps/options.h"

namespace lariat {

class Runner;
struct StepContext;

/// Changes which clash tests and topics the document has, or runs its tests.
struct ReviewStep {
    enum Action {
        Define, ///< a test, in place of the rules of one with that name, and runs it
        ByModel,
        Run,
        Remove,
        ReadBcf,
        RemoveTopics,
    };

    Action action = Define;
    QString subject{}; ///< the name of a test, or a file
    ClashRules rules{};
    QString newName{};

    [[nodiscard]] const char* word() const {
        return std::array{"clash-test", "clash-tests-by-model", "run-clash-tests", "remove-clash-test",
                          "read-bcf",   "remove-topics"}
            .at(action);
    }
    [[nodiscard]] Options options();
    void check(Arguments& arguments);
    [[nodiscard]] QStringList arguments() const { return subject.isEmpty() ? QStringList() : QStringList{subject}; }
    [[nodiscard]] Edit run(Runner& runner) const;
};

/// Notes something on clashes, in all tests that have them.
struct TriageStep {
    static constexpr const char* word = "triage";

    QString test{};            ///< in which they are looked for. Empty for all
    std::vector<QUuid> ids{};  ///< without any, all
    std::optional<Query> of{}; ///< only those of these objects
    std::optional<bool> approved{};
    std::optional<QString> assignee{};
    std::optional<QString> group{};
    QString comment{};
    QString author{};

    [[nodiscard]] Options options();
    void check(Arguments& arguments) const;
    [[nodiscard]] Edit run(Runner& runner) const;
};

/// Runs some tests of `review`, and warns of their terms that match nothing. Returns a sentence on their counts.
QString runClashTests(Review& review, std::span<const std::size_t> tests, ClashRound round, const SceneIndex& index,
                      StepContext& context, const QStringList& reloaded = {});

} // namespace lariat
