#pragma once

#include "app/editor/editor.h"
#include "core/query/search.h"

namespace lariat {

/// What the text of a search field finds: at once if that is quick, and otherwise from another thread.
class LiveSearch : public QObject {
    Q_OBJECT

public:
    /// What plain text takes of a group that matches.
    enum Groups { WholeGroups, TheirObjects };

    LiveSearch(Editor& editor, Groups groups);

    /// Empty text finds nothing.
    void ask(const QString& text);
    /// Asks again if `changes` may have outdated the answer.
    void follow(const Changes& changes);

    [[nodiscard]] const QString& text() const { return text_; }
    /// While this holds, the result is that of an earlier text or scene.
    [[nodiscard]] bool pending() const { return pending_; }
    /// With a mistake it keeps the nodes from before, so that a list stands still while a query is half typed.
    [[nodiscard]] const SearchResult& result() const { return result_; }
    /// What `select` would take, without groups.
    [[nodiscard]] NodeSet objects() const;
    /// What is to be said of terms that match nothing.
    [[nodiscard]] const QString& misses() const { return misses_; }

    /// Makes a step of what the text finds, even if the answer is still pending.
    void select(Combine how, const QString& label);

Q_SIGNALS:
    /// The result has changed.
    void answered();
    /// Anything has.
    void changed();

private:
    void start(const LatestTask::Work& work);
    void take(SearchResult result);

    Editor& editor_;
    Groups groups_;
    QString text_;
    SearchResult result_;
    QString misses_;
    bool pending_ = false;
    LatestTask task_;
};

} // namespace lariat
