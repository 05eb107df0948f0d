#pragma once

#include "app/editor/editor.h"

#include <QAction>
#include <QMenuBar>
#include <QWidget>

#include <deque>
#include <map>

namespace lariat {

/// One thing that the user can do, declared once. Menus, the toolbar, the palette and the list of shortcuts are all
/// made from these.
struct Command {
    using Condition = std::function<bool()>;

    Editor* editor;
    QString id; ///< also the name of its icon, if it has one
    QString text;
    QString keys; ///< unless the user chooses others; separated by "; "
    QString tip;
    Condition enabled{};                ///< always, if empty
    Condition checked{};                ///< empty if it is no toggle
    std::function<QString()> subject{}; ///< what it would act on now, to follow its text
    std::function<void()> run{};
    bool takesTurn = false; ///< it waits for running jobs, and `enabled` is asked again when they are done

    /// Its text, as it stands in a sentence.
    [[nodiscard]] QString name() const { return QString(text).remove('&').remove(u'…'); }

    Command& when(Condition condition) {
        enabled = std::move(condition);
        return *this;
    }
    Command& checkedWhen(Condition condition) {
        checked = std::move(condition);
        return *this;
    }
    Command& naming(std::function<QString()> name) {
        subject = std::move(name);
        return *this;
    }

    // Its effect, which ends a declaration.
    void does(std::function<void()> effect) { run = std::move(effect); }
    /// For an effect on the document, or one that depends on it.
    void doesInTurn(std::function<void()> effect) {
        takesTurn = true;
        run = std::move(effect);
    }
    /// It is enabled when the operation has what it needs, unless `when` has said otherwise.
    void performs(const Operation& operation);
    /// Takes the tool in hand, or puts it away again.
    void takes(ToolKind tool) { toggles(&Settings::tool, tool, ToolKind::Select); }

    template <class T>
    void sets(T Settings::* field, T value) {
        checked = [=, on = editor] { return on->settings().*field == value; };
        run = [=, on = editor] { on->set(field, value); };
    }
    /// Goes from any other value to `value`, and from there to `otherwise`.
    template <class T>
    void toggles(T Settings::* field, T value = true, T otherwise = false) {
        checked = [=, on = editor] { return on->settings().*field == value; };
        run = [=, on = editor] { on->set(field, on->settings().*field == value ? otherwise : value); };
    }
};

/// A part of a menu: the commands of one topic, in the order in which they are listed.
class Menu {
public:
    struct Section {
        QString submenu; ///< its title; empty if the commands stand in the menu itself
        bool oneOf = false;
        std::deque<Command> commands{};
    };

    Menu(Editor& editor, QWidget& window) : editor_(&editor), window_(&window), sections_(1) {}

    Command& add(const QString& id, const QString& text, const QString& keys, const QString& tip) {
        return sections_.back().commands.emplace_back(Command{editor_, id, text, keys, tip});
    }
    /// With the text and the tip that its row has. `id` is its word, if not given.
    Command& add(const Operation& operation, const QString& keys = {}, const QString& id = {});
    /// The same, with a dialog for its parameters.
    Command& addAsking(const Operation& operation, const QString& keys = {}, const QString& id = {});
    /// For an edit that may be of faces, and then asks whether copies follow.
    Command& addEdit(const Operation& operation, const QString& keys = {});

    // Each starts a section, for the commands that are added next.
    void separator() { sections_.emplace_back(); }
    void submenu(const QString& title) { sections_.push_back({title}); }
    void oneOf(const QString& title) { sections_.push_back({title, true}); }

    [[nodiscard]] const std::deque<Section>& sections() const { return sections_; }

private:
    Editor* editor_;
    QWidget* window_;
    std::deque<Section> sections_;
};

// The conditions that most commands have.
[[nodiscard]] inline Command::Condition anySelected(Editor& editor) {
    return [&editor] { return !editor.selection().empty(); };
}

[[nodiscard]] inline Command::Condition anyObjectSelected(Editor& editor) {
    return [&editor] {
        return std::ranges::any_of(editor.selection(), [&](NodeId id) { return editor.scene().isObject(id); });
    };
}

/// `condition`, or that faces are selected.
[[nodiscard]] inline Command::Condition orAnyFaces(Editor& editor, Command::Condition condition = {}) {
    return [&editor, other = std::move(condition)] { return !editor.faces().empty() || (other && other()); };
}

[[nodiscard]] inline Command::Condition anyObjects(Editor& editor) {
    return [&editor] { return !editor.scene().objects().empty(); };
}

[[nodiscard]] inline Command::Condition anyNodes(Editor& editor) {
    return [&editor] { return !editor.scene().nodes().empty(); };
}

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

    /// Gives each action the keys that are in force. Call it when all menus are there, and when the user has chosen.
    void applyKeys();
    /// Null if no command has them.
    [[nodiscard]] const Entry* withKeys(const QKeySequence& keys) const;
    /// For a key that nothing else took. A French keyboard has other signs where the digits are, unless Shift is held.
    [[nodiscard]] bool triggerDigit(const QKeyEvent& event) const;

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
