#pragma once

#include "app/ui/command.h"

#include <QAction>
#include <map>

class QMenuBar;

namespace lariat {

/// The actions of one window, kept in step with the editor.
class Commands : public QObject {
    Q_OBJECT

public:
    struct Entry {
        Command command;
        QAction* action;
        QString place; ///< its menu, as in "Select ▸ Mode"
    };

    Commands(Editor& editor, QWidget& window);

    [[nodiscard]] Menu& part(const QString& name) { return parts_.try_emplace(name, editor_, window_).first->second; }
    /// Makes a menu of the parts that are named, with spaces between, and an action of each of their commands.
    QMenu* addMenu(QMenuBar& bar, const QString& title, const QString& parts);
    /// The action with this id, which must exist.
    [[nodiscard]] QAction* operator[](const QString& id) const;
    /// Ids separated by spaces; "|" stands for a separator.
    [[nodiscard]] QList<QAction*> list(const QString& ids);
    [[nodiscard]] const std::vector<Entry>& entries() const { return entries_; }
    void refresh();

protected:
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    QAction* makeAction(const Command& command);

    Editor& editor_;
    QWidget& window_;
    std::map<QString, Menu> parts_;
    std::vector<Entry> entries_;
};

} // namespace lariat
