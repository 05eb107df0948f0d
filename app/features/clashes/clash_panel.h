#pragma once

#include "app/features/clashes/clash_matrix.h"
#include "app/features/clashes/clash_rows.h"
#include "app/ui/panel.h"

#include <QComboBox>
#include <QLabel>
#include <QStackedWidget>
#include <QToolBar>

namespace lariat {

/// Lists the clashes of the chosen test, shows those of the selected rows in the view, and takes notes on them.
class ClashPanel : public Panel {
    Q_OBJECT

public:
    ClashPanel(Editor& editor, ReviewSession& session);

    /// The step that writes what is listed, and as it is grouped. It has no file yet.
    [[nodiscard]] ClashStep listing() const;
    /// For the commands that write and read the clashes.
    void addHandover(const QList<QAction*>& actions);

    /// Whether it changes the view, or lists only what was picked there.
    [[nodiscard]] bool isEngaged() const;
    /// Ends all of that.
    void disengage();
    [[nodiscard]] bool isBusy() const { return session_.searching() || viewing_.busy(); }

    [[nodiscard]] QSize sizeHint() const override { return {700, 280}; }

protected:
    void frontChanged() override;
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    void layOut();
    QAction* addKey(const QString& text, Qt::Key key, const QString& tip, const std::function<void()>& effect);
    /// Whether the list has a use for the key, and with `acts` it does that.
    bool takeKey(const QKeyEvent& event, bool acts);
    void arrange();
    void fold(bool folds);
    [[nodiscard]] std::vector<std::uint32_t> selected() const;
    void showSelected(bool frames);
    void pick(const RegionQuery& query, Combine how);

    [[nodiscard]] TriageStep stepForSelected() const;
    void approve();
    void assign();
    void group();
    void comment();
    void closeUp();
    void selectObjects();

    ReviewSession& session_;
    QToolBar* bar_;
    QComboBox* statuses_;
    QComboBox* grouping_;
    QStackedWidget* pages_;
    QTableView* table_;
    ClashRows* rows_;
    QLabel* summary_;
    QAction* matrix_ = nullptr;
    QAction* picking_ = nullptr;
    QList<QAction*> onRows_;
    std::map<int, QAction*> keys_;

    ClashRows::Arrangement arrangement_;
    bool arranging_ = false;
    bool framesNext_ = false; ///< the view that is being worked out
    QString lastAssignee_;
    AppearanceOverride override_{editor_.highlights()};
    LatestTask viewing_;
};

} // namespace lariat
