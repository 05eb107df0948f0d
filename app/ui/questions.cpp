#include "app/ui/questions.h"

#include "core/base/units.h"

#include <QDateTime>
#include <QDir>
#include <QPushButton>

namespace lariat {
namespace {

/// Its text is never taken for markup. The first button is the default.
QMessageBox::StandardButton ask(QWidget& window, const QString& text, const QString& details,
                                const QList<std::pair<QMessageBox::StandardButton, QString>>& buttons,
                                const QString& more = {}) {
    QMessageBox box(QMessageBox::NoIcon, "Lariat", text + "\n\n" + details, QMessageBox::NoButton, &window);
    box.setTextFormat(Qt::PlainText);
    box.setDetailedText(more);
    for (const auto& [button, label] : buttons) {
        box.addButton(button)->setText(label);
    }
    box.setDefaultButton(buttons.front().first);
    return static_cast<QMessageBox::StandardButton>(box.exec());
}

} // namespace

QMessageBox::StandardButton Questions::saveChanges(QWidget& window, const QString& title) {
    return ask(window, tr("Save the changes to “%1”?").arg(title), tr("They are lost otherwise."),
               {{QMessageBox::Save, tr("&Save")},
                {QMessageBox::Discard, tr("&Discard")},
                {QMessageBox::Cancel, tr("Cancel")}});
}

QMessageBox::StandardButton Questions::changedElsewhere(QWidget& window, const QString& name, const QString& beside) {
    return ask(window, tr("Another window or program has changed “%1”.").arg(name),
               tr("Keep Both saves your work as “%1”. Replace loses the other changes.").arg(beside),
               {{QMessageBox::Save, tr("&Keep Both")},
                {QMessageBox::Yes, tr("&Replace")},
                {QMessageBox::Cancel, tr("Cancel")}});
}

QMessageBox::StandardButton Questions::recover(QWidget& window, const QString& title, const QDateTime& time) {
    return ask(window, tr("Lariat closed while “%1” had unsaved changes.").arg(title),
               tr("There is a copy from %1.").arg(QLocale().toString(time, QLocale::ShortFormat)),
               {{QMessageBox::Open, tr("&Recover")},
                {QMessageBox::Discard, tr("&Discard")},
                {QMessageBox::Cancel, tr("Ask Next Time")}});
}

bool Questions::mayReadFrom(QWidget& window, const QString& title, const QStringList& folders) {
    return ask(window, tr("May “%1” read files outside its own folder?").arg(title),
               tr("It names textures, sources or other files in:\n\n%1\n\nWhat it reads there becomes part of the "
                  "scene, and "
                  "of what you save or export. Allow it only if you trust where the model came from.")
                   .arg(QDir::toNativeSeparators(folders.join('\n'))),
               {{QMessageBox::No, tr("&Don't Allow")}, {QMessageBox::Yes, tr("&Allow")}}) == QMessageBox::Yes;
}

QMessageBox::StandardButton Questions::copiesFollow(QWidget& window, std::size_t count) {
    return ask(window,
               count == 1 ? tr("1 copy shares this mesh. Should it follow?")
                          : tr("%1 copies share this mesh. Should they follow?").arg(formatCount(count)),
               tr("A copy that follows has the same faces edited, and goes on sharing the mesh. One that does not "
                  "stays as it is."),
               {{QMessageBox::No, tr("&Only the Selected")},
                {QMessageBox::Yes, tr("&Copies Too")},
                {QMessageBox::Cancel, tr("Cancel")}});
}

bool Questions::mayReplace(QWidget& window, const QStringList& paths) {
    constexpr int listed = 12;
    const bool fit = paths.size() <= listed;
    return ask(window, paths.size() == 1 ? tr("Replace this file?") : tr("Replace these %1 files?").arg(paths.size()),
               QDir::toNativeSeparators(paths.mid(0, listed).join('\n')) + (fit ? "" : "\n…"),
               {{QMessageBox::Cancel, tr("Cancel")}, {QMessageBox::Yes, tr("&Replace")}},
               fit ? QString() : QDir::toNativeSeparators(paths.join('\n'))) == QMessageBox::Yes;
}

} // namespace lariat
