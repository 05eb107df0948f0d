#include "app/features/workspace.h"
#include "app/ui/theme.h"

#include <QBoxLayout>
#include <QDialog>
#include <QHeaderView>
#include <QKeyEvent>
#include <QLabel>
#include <QLineEdit>
#include <QMessageBox>
#include <QString>
#include <QTreeWidget>

namespace lariat {
namespace {

/// `text`, followed by the other words that people know for those in it, to search in.
QString withSynonyms(const QString& text) {
    // Ours, and then those of other programs and of American spelling.
    static const std::vector<std::pair<QString, QString>> synonyms{
        {Text::tr("centre"), Text::tr("center middle")},
        {Text::tr("colour"), Text::tr("color paint")},
        {Text::tr("metre"), Text::tr("meter")},
        {Text::tr("storey"), Text::tr("story floor level plan")},
        {Text::tr("simplify"), Text::tr("decimate reduce lod optimize polygons")},
        {Text::tr("picture"), Text::tr("screenshot snapshot render image capture png")},
        {Text::tr("frame"), Text::tr("zoom fit focus extents")},
        {Text::tr("section"), Text::tr("clip slice cutaway")},
        {Text::tr("duplicate"), Text::tr("clone")},
        {Text::tr("copy in a"), Text::tr("array pattern linear polar radial")},
        {Text::tr("merge"), Text::tr("join combine union")},
        {Text::tr("split"), Text::tr("separate break")},
        {Text::tr("clean up"), Text::tr("weld purge repair")},
        {Text::tr("share meshes"), Text::tr("instance deduplicate")},
        {Text::tr("delete"), Text::tr("remove erase")},
        {Text::tr("pivot"), Text::tr("origin")},
        {Text::tr("move"), Text::tr("translate")},
        {Text::tr("scale"), Text::tr("resize mirror")},
        {Text::tr("apply"), Text::tr("freeze bake reset")},
        {Text::tr("drop"), Text::tr("floor settle rest")},
        {Text::tr("face on face"), Text::tr("mate align")},
        {Text::tr("isolat"), Text::tr("solo")},
        {Text::tr("show all"), Text::tr("unhide reveal")},
        {Text::tr("clash"), Text::tr("collision interference")},
        {Text::tr("distance"), Text::tr("ruler tape dimension")},
        {Text::tr("fly"), Text::tr("walk first person")},
        {Text::tr("views"), Text::tr("bookmarks viewpoints cameras")},
        {Text::tr("recipe"), Text::tr("macro script batch")},
        {Text::tr("x-ray"), Text::tr("xray transparent")},
    };
    QString all = text;
    for (const auto& [ours, theirs] : synonyms) {
        all += text.contains(ours, Qt::CaseInsensitive) ? ' ' + theirs : QString();
    }
    return all;
}

/// Rows of a name, a place and keys, filtered by the words in a search field.
class SearchableList : public QDialog {
public:
    SearchableList(QWidget& window, const QString& title, Qt::WindowFlags flags)
        : QDialog(&window, flags), field_(new QLineEdit), list_(new QTreeWidget),
          nothing_(new QLabel(Text::tr("Nothing matches."), list_)) {
        setAttribute(Qt::WA_DeleteOnClose);
        setWindowTitle(title);
        setObjectName("commandList");
        field_->setPlaceholderText(title);
        field_->addAction(theme::icon("search"), QLineEdit::LeadingPosition);
        field_->setToolTip(Text::tr("Type any words of a name, a menu or a key"));
        nothing_->setProperty("dim", true);
        nothing_->move(8, 4);
        list_->setColumnCount(3);
        list_->setHeaderHidden(true);
        list_->setRootIsDecorated(false);
        list_->setFocusPolicy(Qt::NoFocus);
        list_->header()->setStretchLastSection(false);
        list_->header()->setSectionResizeMode(QHeaderView::ResizeToContents);
        list_->header()->setSectionResizeMode(0, QHeaderView::Stretch);
        auto* layout = new QVBoxLayout(this);
        layout->addWidget(field_);
        layout->addWidget(list_);
        connect(field_, &QLineEdit::textChanged, this, &SearchableList::filter);
    }

    QTreeWidgetItem* addRow(const QString& name, const QString& place, const QString& keys, const QString& tip = {}) {
        auto* row = new QTreeWidgetItem(list_, {name, place, keys});
        row->setToolTip(0, tip);
        row->setForeground(1, theme::dimText);
        row->setForeground(2, theme::selected.lighter(130));
        return row;
    }
    QTreeWidgetItem* addRow(const Commands::Entry& entry) {
        return addRow(QString(entry.command.text).remove('&'), entry.place,
                      entry.action->shortcut().toString(QKeySequence::NativeText), entry.command.tip);
    }

    void present(const QSize& size) {
        const QRect around = parentWidget()->geometry();
        setGeometry({QPoint(around.center().x() - size.width() / 2, around.top() + 70), size});
        filter({});
        show();
        field_->setFocus();
    }

    void enableChoosing(std::function<void(int row)> onChosen) {
        chosen_ = std::move(onChosen);
        connect(field_, &QLineEdit::returnPressed, this, &SearchableList::choose);
        connect(list_, &QTreeWidget::itemClicked, this, &SearchableList::choose);
    }

protected:
    void keyPressEvent(QKeyEvent* event) override {
        if (!QList<int>{Qt::Key_Up, Qt::Key_Down, Qt::Key_PageUp, Qt::Key_PageDown}.contains(event->key())) {
            QDialog::keyPressEvent(event);
        } else if (!std::exchange(forwarding_, true)) { // one that the list does not use comes back here
            QCoreApplication::sendEvent(list_, event);
            forwarding_ = false;
        }
    }

private:
    /// Marks the first row that has the words in its name, or else in other words for that, or else the first that has
    /// them anywhere.
    void filter(const QString& text) {
        const QStringList words = text.split(' ', Qt::SkipEmptyParts);
        const auto hasAll = [&](const QString& in) {
            return std::ranges::all_of(words,
                                       [&](const QString& word) { return in.contains(word, Qt::CaseInsensitive); });
        };
        const auto merit = [&](const QTreeWidgetItem* row) {
            return hasAll(row->text(0)) ? 2 : (hasAll(withSynonyms(row->text(0))) ? 1 : 0);
        };
        QTreeWidgetItem* best = nullptr;
        for (int i = 0; i < list_->topLevelItemCount(); ++i) {
            QTreeWidgetItem* row = list_->topLevelItem(i);
            row->setHidden(!hasAll(
                QStringList{withSynonyms(row->text(0)), row->text(1), row->text(2), row->toolTip(0)}.join(' ')));
            if (!row->isHidden() && !row->isDisabled() && (best == nullptr || merit(row) > merit(best))) {
                best = row;
            }
        }
        list_->setCurrentItem(best);
        nothing_->setVisible(list_->itemAt(1, 1) == nullptr);
    }

    void choose() {
        if (const QTreeWidgetItem* row = list_->currentItem(); row != nullptr && !row->isDisabled()) {
            close();
            chosen_(list_->indexOfTopLevelItem(list_->currentItem()));
        }
    }

    QLineEdit* field_;
    QTreeWidget* list_;
    QLabel* nothing_;
    std::function<void(int row)> chosen_;
    bool forwarding_ = false;
};

/// A search field over all commands. Enter runs the one that is marked.
void showPalette(const Commands& commands, QWidget& window) {
    auto* list = new SearchableList(window, Text::tr("Find a command"), Qt::Popup);
    for (const Commands::Entry& entry : commands.entries()) {
        list->addRow(entry)->setDisabled(!entry.action->isEnabled());
    }
    list->enableChoosing([&commands](int row) {
        QMetaObject::invokeMethod(commands.entries().at(row).action, &QAction::trigger, Qt::QueuedConnection);
    });
    list->present({560, 380});
}

/// What the mouse does, and every command that has a key.
void showShortcuts(const Commands& commands, QWidget& window) {
    auto* list = new SearchableList(window, Text::tr("Mouse and keys"), Qt::Dialog);
    const std::initializer_list<std::pair<QString, QString>> inViewport{
        {Text::tr("Select; again for what is behind"), Text::tr("Click")},
        {Text::tr("Select a region"), Text::tr("Drag")},
        {Text::tr("Add to the selection"), Text::tr("Shift")},
        {Text::tr("Remove from it, or toggle a click"), Text::tr("Ctrl")},
        {Text::tr("Intersect with it"), Text::tr("Ctrl+Shift")},
        {Text::tr("Cancel a drag"), Text::tr("Esc")},
        {Text::tr("Orbit; with Shift, pan"), Text::tr("Right, middle or Alt drag; arrows")},
        {Text::tr("Zoom toward the cursor"), Text::tr("Wheel")},
        {Text::tr("Pan, and zoom, on a touchpad"), Text::tr("Two fingers; pinch")},
        {Text::tr("Snap a moved pivot to geometry"), Text::tr("Shift, while dragging the gizmo")},
        {Text::tr("List the objects under the cursor"), Text::tr("Right click")}};
    for (const auto& [name, keys] : inViewport) {
        list->addRow(name, Text::tr("3D view"), keys);
    }
    const std::initializer_list<std::pair<QString, QString>> inOutliner{
        {Text::tr("Select the next row, or a range"), Text::tr("Up, Down; with Shift")},
        {Text::tr("Go to a row, and toggle it"), Text::tr("Ctrl+Up, Ctrl+Down; Ctrl+Space")},
        {Text::tr("Fold or unfold; with Shift, all within"), Text::tr("Left, Right")},
        {Text::tr("Hide or show the row"), Text::tr("Comma")},
        {Text::tr("Lock or unlock the row"), Text::tr("Full stop")}};
    for (const auto& [name, keys] : inOutliner) {
        list->addRow(name, Text::tr("Outliner"), keys);
    }
    list->addRow(Text::tr("Cancel the running job"), Text::tr("Status bar"),
                 QKeySequence("Ctrl+.").toString(QKeySequence::NativeText));
    for (const Commands::Entry& entry : commands.entries()) {
        if (!entry.command.keys.isEmpty()) {
            list->addRow(entry);
        }
    }
    list->present({680, 540});
}

} // namespace

void Features::help(Workspace& window) {
    Menu& menu = window.menu("help");
    menu.add("search", tr("&Find a Command…"), "Ctrl+K; Ctrl+Shift+P", tr("Search all commands by name")).does([&] {
        showPalette(window.commands(), window);
    });
    menu.add("shortcuts", tr("&Mouse and Keys"), "F1", tr("List all shortcuts")).does([&] {
        showShortcuts(window.commands(), window);
    });

    menu.separator();
    menu.add("about", tr("&About Lariat"), {}, tr("Show the version and the licence")).does([&] {
        QMessageBox::about(&window, tr("About Lariat"),
                           tr("Lariat %1\n\nA 3D scene editor for picking parts out of large models.\n"
                              "Free software under the MIT licence.")
                               .arg(QCoreApplication::applicationVersion()));
    });
}

} // namespace lariat
