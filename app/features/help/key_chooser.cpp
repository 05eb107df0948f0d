#include "app/features/help/key_chooser.h"

#include "app/features/help/command_list.h"
#include "app/ui/key_map.h"

#include <QBoxLayout>
#include <QDialogButtonBox>
#include <QKeySequenceEdit>
#include <QLabel>
#include <QPushButton>

namespace lariat {
namespace {

/// Whether it opens a menu, or works the view, the lists or a job, none of which can be changed.
bool isReserved(const QKeySequence& keys, const QMenuBar& menus) {
    static const QList<QKeySequence> fixed = QKeySequence::listFromString(
        "Esc; Return; Enter; Backspace; Space; Left; Right; Up; Down; PgUp; PgDown; Ctrl+.");
    const auto opens = [&](const QAction* menu) { return QKeySequence::mnemonic(menu->text()) == keys; };
    return fixed.contains(keys) || std::ranges::any_of(menus.actions(), opens);
}

void askForKeys(QWidget& parent, Workspace& window, const Commands::Entry& entry) {
    QDialog dialog(&parent);
    dialog.setWindowTitle(entry.command.name());
    auto* field = new QKeySequenceEdit(entry.action->shortcut());
    auto* remark = new QLabel;
    remark->setProperty("dim", true);
    auto* buttons = new QDialogButtonBox(QDialogButtonBox::Ok | QDialogButtonBox::Cancel);
    const QPushButton* remove = buttons->addButton(Text::tr("No Key"), QDialogButtonBox::ActionRole);
    const QPushButton* reset = buttons->addButton(Text::tr("Default"), QDialogButtonBox::ResetRole);
    auto* layout = new QVBoxLayout(&dialog);
    for (QWidget* row : QList<QWidget*>{new QLabel(Text::tr("Press the new key.")), field, remark, buttons}) {
        layout->addWidget(row);
    }

    QObject::connect(field, &QKeySequenceEdit::keySequenceChanged, &dialog, [&](const QKeySequence& keys) {
        if (keys.count() > 1) {
            field->setKeySequence(keys[0]);
            return;
        }
        const bool reserved = !keys.isEmpty() && isReserved(keys, *window.menuBar());
        buttons->button(QDialogButtonBox::Ok)->setEnabled(!reserved);
        const Commands::Entry* const owner = window.commands().withKeys(keys);
        const bool taken = owner != nullptr && owner != &entry;
        remark->setText(reserved ? Text::tr("That key has a fixed use.")
                                 : (taken ? Text::tr("%1 will lose this key.").arg(owner->command.name()) : QString()));
    });
    QObject::connect(buttons, &QDialogButtonBox::clicked, &dialog, [&](QAbstractButton* button) {
        const QKeySequence keys = field->keySequence();
        if (button == reset) {
            resetKeys(entry.command.id);
        } else if (button == remove) {
            chooseKeys(entry.command.id, {});
        } else if (button == buttons->button(QDialogButtonBox::Ok) && keys != entry.action->shortcut()) {
            chooseKeys(entry.command.id, keys);
        }
        dialog.accept();
    });
    dialog.exec();
}

} // namespace

void showKeyChooser(Workspace& window) {
    Commands& commands = window.commands();
    auto* list = new CommandList(window, Text::tr("Choose the command whose key to change"), Qt::Dialog);
    for (const Commands::Entry& entry : commands.entries()) {
        list->addRow(entry);
    }
    const auto follow = [list, &commands] {
        commands.applyKeys();
        list->showKeysOf(commands);
    };
    list->enableChoosing([=, &window](int row) {
        askForKeys(*list, window, window.commands().entries().at(row));
        follow();
    });
    auto* reset = new QPushButton(Text::tr("Reset All Keys"));
    reset->setAutoDefault(false);
    list->layout()->addWidget(reset);
    list->layout()->setAlignment(reset, Qt::AlignRight);
    QObject::connect(reset, &QPushButton::clicked, list, [follow] {
        resetKeys(std::nullopt);
        follow();
    });
    list->present({680, 540});
}

} // namespace lariat
