#pragma once

#include "app/features/find/find_panel.h"
#include "app/features/history/history_panel.h"
#include "app/features/outliner/outliner.h"
#include "app/features/table/table_panel.h"

class QDockWidget;
class QMainWindow;

namespace lariat {

class Files;

/// The panels around the viewport, and where they stand at first.
class Docks {
    Q_DECLARE_TR_FUNCTIONS(lariat::Docks)

public:
    Docks(Editor& editor, const Files& files, QMainWindow& window);

    [[nodiscard]] Outliner& outliner() const { return *outliner_; }
    [[nodiscard]] FindPanel& findPanel() const { return *findPanel_; }
    [[nodiscard]] HistoryPanel& historyPanel() const { return *historyPanel_; }
    [[nodiscard]] TablePanel& tablePanel() const { return *tablePanel_; }
    /// In the order of their keys.
    [[nodiscard]] const QList<QDockWidget*>& all() const { return docks_; }

    /// Those that go to the panel. One that is hidden at first has none, since a command of its own opens it.
    [[nodiscard]] QString keysOf(const QDockWidget* dock) const;

    /// Brings the panel of this name to the front, and gives it the keyboard.
    void show(const QString& name) const;
    /// Whether `widget` is in a panel behind another's tab, which still counts as visible to Qt.
    [[nodiscard]] bool isBehindTab(const QWidget* widget) const;

private:
    Outliner* outliner_;
    FindPanel* findPanel_;
    HistoryPanel* historyPanel_;
    TablePanel* tablePanel_;
    QList<QDockWidget*> docks_;
};

} // namespace lariat
