#include "app/ui/file_chooser.h"

#include "app/editor/files.h"
#include "app/ui/questions.h"
#include "app/ui/theme.h"

#include <QAbstractFileIconProvider>
#include <QFileDialog>
#include <QHeaderView>
#include <QSettings>
#include <QTreeView>

namespace lariat {
namespace {

/// The platform's own dialog where there is one. Qt's stand-in gets the theme's icons, and columns that fit.
class Dialog : public QFileDialog {
public:
    Dialog(QWidget& window, const QString& title, const QString& purpose, FileMode mode)
        : QFileDialog(&window, title), key_("folders/" + purpose) {
        static Icons icons;
        const QStringList recent = Files::recent();
        const QString usual = recent.isEmpty() ? QDir::currentPath() : QFileInfo(recent.front()).path();
        setDirectory(QSettings().value(key_, usual).toString());
        setFileMode(mode);
        if (const auto* details = findChild<QTreeView*>()) {
            setIconProvider(&icons);
            details->header()->setStretchLastSection(false);
            details->header()->setSectionResizeMode(QHeaderView::ResizeToContents);
            details->header()->setSectionResizeMode(0, QHeaderView::Stretch);
            resize(840, 500);
        }
    }

    QStringList ask() {
        if (exec() != Accepted || selectedFiles().isEmpty()) {
            return {};
        }
        const QFileInfo first(selectedFiles().constFirst());
        QSettings().setValue(key_, first.isDir() ? first.absoluteFilePath() : first.absolutePath());
        return selectedFiles();
    }

private:
    class Icons : public QAbstractFileIconProvider {
    public:
        [[nodiscard]] QIcon icon(IconType type) const override {
            return theme::icon(type == File ? "file" : (type == Folder ? "group" : "computer"));
        }
        [[nodiscard]] QIcon icon(const QFileInfo& file) const override { return icon(file.isDir() ? Folder : File); }
    };

    QString key_;
};

} // namespace

QStringList FileChooser::existing(const QString& filters, Count count) const {
    Dialog dialog(window_, title_, purpose_, count == One ? QFileDialog::ExistingFile : QFileDialog::ExistingFiles);
    dialog.setOption(QFileDialog::HideNameFilterDetails);
    dialog.setNameFilter(filters);
    return dialog.ask();
}

QString FileChooser::output(const QString& name, const QString& kind, const QStringList& suffixes) const {
    const QString ending = '.' + suffixes.front();
    Dialog dialog(window_, title_, purpose_, QFileDialog::AnyFile);
    dialog.setAcceptMode(QFileDialog::AcceptSave);
    dialog.setOption(QFileDialog::DontConfirmOverwrite);
    dialog.setNameFilter(kind + " (*" + ending + ')');
    dialog.selectFile(name + ending);
    const QString path = dialog.ask().value(0);
    return path.isEmpty() || suffixes.contains(QFileInfo(path).suffix(), Qt::CaseInsensitive) ? path : path + ending;
}

QString FileChooser::target(const QString& name, const QString& kind, const QStringList& suffixes) const {
    const QString path = output(name, kind, suffixes);
    return !QFileInfo::exists(path) || Questions::mayReplace(window_, {path}) ? path : QString();
}

QString FileChooser::folder() const {
    Dialog dialog(window_, title_, purpose_, QFileDialog::Directory);
    dialog.setOption(QFileDialog::ShowDirsOnly);
    return dialog.ask().value(0);
}

} // namespace lariat
