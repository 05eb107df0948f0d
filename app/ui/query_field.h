#pragma once

#include "app/editor/editor.h"
#include "core/query/search.h"

#include <QLabel>
#include <QLineEdit>
#include <QListWidget>
#include <QPointer>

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

/// A line for a query, which offers the keys and values that fit, and underlines a mistake.
///
/// The offers are a list that lies over the window, and no popup: that would swallow the next click or key of someone
/// who only meant to type a name.
class QueryField : public QLineEdit {
    Q_OBJECT

public:
    explicit QueryField(Editor& editor, QWidget* parent = nullptr);
    ~QueryField() override;

    /// A label for the caller's layout, which words the mistake or the remark, and is hidden without one.
    [[nodiscard]] QLabel* makeNote();
    /// The offers open under `widget`, so that they cover neither the note nor a count.
    void offerBelow(QWidget& widget);

    // Each takes the place of what the others have shown.
    void showOutcome(const LiveSearch& search);
    void showMistake(const std::optional<QueryError>& mistake);
    void showRemark(const QString& text, bool warns);

protected:
    bool event(QEvent* event) override;
    bool eventFilter(QObject* watched, QEvent* event) override;
    void paintEvent(QPaintEvent* event) override;

private:
    [[nodiscard]] bool offering() const;
    /// Whether the key was for the offers.
    bool steer(const QKeyEvent& key);
    void lookForOffers();
    void offer(const Completions& completions);
    void placeOffers();
    void closeOffers();
    void accept(int row);

    Editor& editor_;
    QWidget* anchor_ = this;
    QLabel* note_ = nullptr;
    QPointer<QListWidget> offers_; ///< a child of the window
    Completions completions_;
    std::optional<TextRange> marked_;
    LatestTask task_;
};

} // namespace lariat
