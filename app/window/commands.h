#pragma once

#include "app/editor/editor.h"

#include <QAction>

class QMenuBar;

namespace lariat {

/// One thing that the user can do, declared once. Menus, the toolbar, the palette and the list of shortcuts are all
/// made from these.
struct Command {
    using Condition = std::function<bool()>;

    QString id; ///< also the name of its icon, if it has one
    QString text;
    QString keys; ///< separated by "; "
    QString tip;
    Condition enabled; ///< always, if empty
    std::function<void()> run;
    Condition checked{}; ///< empty if it is no toggle
};

/// Commands that stand together, in a submenu if it has a title.
struct Section {
    QString title;
    std::vector<Command> commands;
    bool oneOf = false;
};

struct Menu {
    QString title;
    std::vector<Section> sections;
};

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

    QMenu* add(QMenuBar& bar, const Menu& menu);
    /// The action with this id, which must exist.
    [[nodiscard]] QAction* operator[](const QString& id) const;
    /// Ids separated by spaces; "|" stands for a separator.
    [[nodiscard]] QList<QAction*> list(const QString& ids);
    [[nodiscard]] const std::vector<Entry>& entries() const { return entries_; }
    void refresh();

private:
    QAction* makeAction(const Command& command);

    QWidget& window_;
    std::vector<Entry> entries_;
};

/// A command that gives a setting one of its values.
template <class T>
Command choice(Editor& editor, T Settings::* field, T value, Command command) {
    command.run = [=, &editor] { editor.set(field, value); };
    command.checked = [=, &editor] { return editor.settings().*field == value; };
    return command;
}

/// A command that turns a setting on and off.
Command toggle(Editor& editor, bool Settings::* field, Command command);

/// A command without its effect, for `choice` and `toggle`.
inline Command about(const QString& id, const QString& text, const QString& keys, const QString& tip,
                     Command::Condition enabled = {}) {
    return {id, text, keys, tip, std::move(enabled), {}};
}

/// The effect of a command that performs `operation` on the selection.
[[nodiscard]] std::function<void()> performing(Editor& editor, Editor::Operation operation);

[[nodiscard]] Command::Condition anySelected(Editor& editor);
[[nodiscard]] Command::Condition anyObjectSelected(Editor& editor);
[[nodiscard]] Command::Condition anyObjects(Editor& editor);

} // namespace lariat
