#pragma once

#include "app/ui/commands.h"

#include <QDialog>

class QLabel;
class QLineEdit;
class QTreeWidget;
class QTreeWidgetItem;

namespace lariat {

/// Rows of a name, a place and keys, filtered by the words in a search field. It deletes itself when it is closed.
class CommandList : public QDialog {
public:
    CommandList(QWidget& window, const QString& title, Qt::WindowFlags flags);

    QTreeWidgetItem* addRow(const QString& name, const QString& place, const QString& keys, const QString& tip = {});
    QTreeWidgetItem* addRow(const Commands::Entry& entry);
    /// Shows each row's keys anew. The rows must be those of all commands.
    void showKeysOf(const Commands& commands);

    /// A click or Enter then chooses a row.
    void enableChoosing(std::function<void(int row)> onChosen);
    void present(const QSize& size);

protected:
    void keyPressEvent(QKeyEvent* event) override;

private:
    void filter(const QString& text);
    void choose();

    QLineEdit* field_;
    QTreeWidget* list_;
    QLabel* nothing_;
    std::function<void(int row)> chosen_;
    bool forwarding_ = false;
};

} // namespace lariat
