#pragma once

#include "core/review/elements.h"
#include "core/spatial/clash/relations.h"

namespace lariat {

/// In a new round, what was new is so no longer, and what was resolved is forgotten unless it has comments.
enum class ClashRound {
    Same,        ///< it only brings the last run up to date
    Next,        ///< unless a reload has just begun one, which nobody may have seen yet
    AfterReload, ///< unless other models' reloads have, as when a week's files are taken in turn
};

/// Runs clash tests on one scene.
class ClashSearcher {
public:
    /// `index` and `progress` must outlive this. `selection` is what a query calls `selected`.
    ClashSearcher(const SceneIndex& index, NodeSet selection, Progress& progress)
        : index_(index), selection_(std::move(selection)), progress_(progress), elements_(index.scene()) {}

    /// The pairs that any of `rules` finds, in the order of their ids, and then the rest of `earlier`. Throws
    /// `QueryError`.
    [[nodiscard]] ClashRun run(std::span<const ClashRules> rules, const ClashRun& earlier, ClashRound round);
    /// Against its own last run. A query that can no longer be answered costs a warning, and covers nothing.
    /// `reloaded` has the labels of the models, after a reload.
    [[nodiscard]] ClashTest run(ClashTest test, ClashRound round, QStringList reloaded = {});

    QStringList warnings;    ///< of terms that match nothing
    double milliseconds = 0; ///< for the pairs and their depths

private:
    struct Sides;
    struct Finding;

    [[nodiscard]] NodeSet sideOf(const QString& text);
    void warnOfHidden(const ClashRules& rules);
    [[nodiscard]] Sides sidesOf(const ClashRules& rules);
    [[nodiscard]] std::vector<Finding> find(std::span<const Sides> tests);
    [[nodiscard]] bool isResolved(const Clash& clash, const std::array<ClashElements::Whereabouts, 2>& now,
                                  std::span<const Sides> tests) const;

    const SceneIndex& index_;
    NodeSet selection_;
    Progress& progress_;
    ClashElements elements_;
};

} // namespace lariat
