#pragma once

#include "app/ui/live_search.h"

#include <QLabel>
#include <QLineEdit>
#include <QListWidget>
#include <QPointer>

namespace lariat {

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
