#include "app/ui/commands.h"

#include "app/ui/fields.h"
#include "app/ui/key_map.h"
#include "app/ui/operation_dialog.h"
#include "app/ui/theme.h"

#include <QActionGroup>
#include <QApplication>
#include <QKeyEvent>

namespace lariat {

void Command::performs(const Operation& operation) {
    if (const auto needs = operation.kind().needs; !enabled && needs != OperationKind::Nothing) {
        if (needs != OperationKind::Faces) {
            enabled = needs == OperationKind::Objects ? anyObjectSelected(*editor) : anySelected(*editor);
        }
        enabled = operation.kind().takesFaces ? orAnyFaces(*editor, enabled) : enabled;
    }
    doesInTurn([on = editor, operation] { on->perform(operation); });
}

Command& Menu::add(const Operation& operation, const QString& keys, const QString& id) {
    const OperationKind& kind = operation.kind();
    Command& command = add(id.isEmpty() ? kind.word : id, Text::tr(kind.title), keys, Text::tr(kind.tip));
    command.performs(operation);
    return command;
}

Command& Menu::addAsking(const Operation& operation, const QString& keys, const QString& id) {
    Command& command = add(operation, keys, id);
    command.doesInTurn([window = window_, on = editor_, operation] { askAndPerform(*window, *on, operation); });
    return command;
}

Command& Menu::addEdit(const Operation& operation, const QString& keys) {
    Command& command = add(operation, keys);
    command.doesInTurn(
        [window = window_, on = editor_, operation] { performAskingAboutCopies(*window, *on, operation); });
    return command;
}

Commands::Commands(Editor& editor, QWidget& window) : editor_(editor), window_(window) {
    connect(&editor, &Editor::changed, this, &Commands::refresh);
    connect(&editor, &Editor::outputNoted, this, &Commands::refresh);
    connect(&editor, &Editor::settingsChanged, this, &Commands::refresh);
    connect(&editor.viewState(), &ViewState::viewChanged, this, &Commands::refresh);
    connect(&editor.jobs(), &Jobs::busyChanged, this, &Commands::refresh);
    connect(qApp, &QApplication::focusChanged, this, [this](const QWidget* before, QWidget* now) {
        if (now != nullptr && now->window() == &window_) {
            if (before == nullptr || before->window() != &window_) { // they may have been changed in another window
                applyKeys();
            }
            now->installEventFilter(this);
            refresh();
        }
    });
}

// On X11 a text field claims Ctrl+E, Ctrl+U and others for itself. It keeps only those that everyone knows.
bool Commands::eventFilter(QObject* /*watched*/, QEvent* event) {
    if (event->type() != QEvent::ShortcutOverride) {
        return false;
    }
    const auto* key = static_cast<QKeyEvent*>(event);
    const std::array known{QKeySequence::SelectAll, QKeySequence::Cut,  QKeySequence::Copy,
                           QKeySequence::Paste,     QKeySequence::Undo, QKeySequence::Redo};
    return key->modifiers() == Qt::ControlModifier && key->key() >= Qt::Key_A && key->key() <= Qt::Key_Z &&
           std::ranges::none_of(known, [&](auto standard) { return key->matches(standard); });
}

QMenu* Commands::addMenu(QMenuBar& bar, const QString& title, const QString& parts) {
    std::vector<Menu::Section> sections;
    for (const QString& name : parts.split(' ')) {
        std::ranges::copy_if(parts_.at(name).sections(), std::back_inserter(sections),
                             [](const Menu::Section& section) { return !section.commands.empty(); });
    }
    QMenu* top = bar.addMenu(title);
    bool afterSubmenu = false;
    for (const Menu::Section& section : sections) {
        const bool isSubmenu = !section.submenu.isEmpty();
        if (!(std::exchange(afterSubmenu, isSubmenu) && isSubmenu)) {
            top->addSeparator();
        }
        QMenu* list = isSubmenu ? top->addMenu(section.submenu) : top;
        QActionGroup* group = section.oneOf ? new QActionGroup(this) : nullptr;
        list->setToolTipsVisible(true);
        for (const Command& command : section.commands) {
            QAction* action = makeAction(command);
            action->setActionGroup(group);
            list->addAction(action);
            entries_.push_back(
                {command, action,
                 QString(title + (isSubmenu ? QStringLiteral(" ▸ ") + section.submenu : QString())).remove('&')});
        }
    }
    refresh();
    return top;
}

QAction* Commands::makeAction(const Command& command) {
    auto* action = new QAction(theme::icon(command.id), command.text, this);
    action->setObjectName(command.id);
    action->setCheckable(static_cast<bool>(command.checked));
    action->setIconVisibleInMenu(!command.checked);
    action->setShortcutVisibleInContextMenu(true);
    window_.addAction(action);
    connect(action, &QAction::triggered, this, [this, command] {
        commitTyping();
        if (command.takesTurn) {
            editor_.command(command.name(), command.enabled, command.run);
        } else {
            command.run();
        }
        refresh();
    });
    return action;
}

void Commands::applyKeys() {
    KeyMap declared;
    for (const auto& [command, action, place] : entries_) {
        declared[command.id] =
            command.keys.isEmpty() ? QList<QKeySequence>() : QKeySequence::listFromString(command.keys);
    }
    const KeyMap inForce = keysInForce(declared);
    for (const auto& [command, action, place] : entries_) {
        action->setShortcuts(inForce[command.id]);
        const QString keys = action->shortcut().toString(QKeySequence::NativeText);
        action->setToolTip((keys.isEmpty() ? command.name() : tr("%1 (%2)").arg(command.name(), keys)) + '\n' +
                           command.tip);
    }
}

const Commands::Entry* Commands::withKeys(const QKeySequence& keys) const {
    const auto entry =
        std::ranges::find_if(entries_, [&](const Entry& each) { return each.action->shortcuts().contains(keys); });
    return entry == entries_.end() ? nullptr : &*entry;
}

bool Commands::triggerDigit(const QKeyEvent& event) const {
    const Qt::Key key = keyByPlace(event);
    const bool isDigit = key >= Qt::Key_0 && key <= Qt::Key_9;
    const Entry* const entry = isDigit ? withKeys(QKeyCombination(event.modifiers(), key)) : nullptr;
    if (entry != nullptr) {
        entry->action->trigger();
    }
    return entry != nullptr;
}

QAction* Commands::operator[](const QString& id) const {
    const auto entry = std::ranges::find(entries_, id, [](const Entry& each) { return each.command.id; });
    if (entry == entries_.end()) {
        qFatal("There is no command %s", qPrintable(id));
    }
    return entry->action;
}

QList<QAction*> Commands::list(const QString& ids) {
    QList<QAction*> actions;
    for (const QString& id : ids.split(' ')) {
        actions << (id == "|" ? new QAction(this) : (*this)[id]);
        actions.back()->setSeparator(id == "|");
    }
    return actions;
}

void Commands::refresh() {
    for (const auto& [command, action, place] : entries_) {
        // A running job may be about to make it possible, and a key pressed meanwhile should not be lost.
        action->setEnabled(!command.enabled || (command.takesTurn && editor_.jobs().busy()) || command.enabled());
        action->setChecked(command.checked && command.checked());
        if (command.subject) {
            const QString subject =
                window_.fontMetrics().elidedText(command.subject(), Qt::ElideRight, 200).replace('&', "&&");
            action->setText(subject.isEmpty() ? command.text : tr("%1 “%2”").arg(command.text, subject));
        }
    }
}

} // namespace lariat
