#include "app/features/help/command_list.h"

#include "app/ui/theme.h"

#include <QBoxLayout>
#include <QHeaderView>
#include <QKeyEvent>
#include <QLabel>
#include <QLineEdit>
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
        {Text::tr("reload"), Text::tr("refresh update")},
        {Text::tr("table"), Text::tr("bom bill of materials parts list take-off takeoff quantities schedule")},
        {Text::tr("keys"), Text::tr("shortcuts hotkeys keyboard rebind")},
        {Text::tr("x-ray"), Text::tr("xray transparent")},
    };
    QString all = text;
    for (const auto& [ours, theirs] : synonyms) {
        all += text.contains(ours, Qt::CaseInsensitive) ? ' ' + theirs : QString();
    }
    return all;
}

QString keysOf(const Commands::Entry& entry) {
    return entry.action->shortcut().toString(QKeySequence::NativeText);
}

} // namespace

CommandList::CommandList(QWidget& window, const QString& title, Qt::WindowFlags flags)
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
    connect(field_, &QLineEdit::textChanged, this, &CommandList::filter);
}

QTreeWidgetItem* CommandList::addRow(const QString& name, const QString& place, const QString& keys,
                                     const QString& tip) {
    auto* row = new QTreeWidgetItem(list_, {name, place, keys});
    row->setToolTip(0, tip);
    row->setForeground(1, theme::dimText);
    row->setForeground(2, theme::selected.lighter(130));
    return row;
}

QTreeWidgetItem* CommandList::addRow(const Commands::Entry& entry) {
    return addRow(QString(entry.command.text).remove('&'), entry.place, keysOf(entry), entry.command.tip);
}

void CommandList::present(const QSize& size) {
    const QRect around = parentWidget()->geometry();
    setGeometry({QPoint(around.center().x() - size.width() / 2, around.top() + 70), size});
    filter({});
    show();
    field_->setFocus();
}

void CommandList::enableChoosing(std::function<void(int row)> onChosen) {
    chosen_ = std::move(onChosen);
    connect(field_, &QLineEdit::returnPressed, this, &CommandList::choose);
    connect(list_, &QTreeWidget::itemClicked, this, &CommandList::choose);
}

void CommandList::keyPressEvent(QKeyEvent* event) {
    if (!QList<int>{Qt::Key_Up, Qt::Key_Down, Qt::Key_PageUp, Qt::Key_PageDown}.contains(event->key())) {
        QDialog::keyPressEvent(event);
    } else if (!std::exchange(forwarding_, true)) { // one that the list does not use comes back here
        QCoreApplication::sendEvent(list_, event);
        forwarding_ = false;
    }
}

// Marks the first row whose name is the text or starts with it, or else has its words, or else has other words for
// them, or else the first that has them anywhere.
void CommandList::filter(const QString& text) {
    const QStringList words = text.split(' ', Qt::SkipEmptyParts);
    const auto hasAll = [&](const QString& in) {
        return std::ranges::all_of(words, [&](const QString& word) { return in.contains(word, Qt::CaseInsensitive); });
    };
    const auto merit = [&](const QTreeWidgetItem* row) {
        if (row->text(0).startsWith(text.trimmed(), Qt::CaseInsensitive)) {
            return row->text(0).size() == text.trimmed().size() ? 4 : 3;
        }
        return hasAll(row->text(0)) ? 2 : (hasAll(withSynonyms(row->text(0))) ? 1 : 0);
    };
    QTreeWidgetItem* best = nullptr;
    for (int i = 0; i < list_->topLevelItemCount(); ++i) {
        QTreeWidgetItem* row = list_->topLevelItem(i);
        row->setHidden(
            !hasAll(QStringList{withSynonyms(row->text(0)), row->text(1), row->text(2), row->toolTip(0)}.join(' ')));
        if (!row->isHidden() && !row->isDisabled() && (best == nullptr || merit(row) > merit(best))) {
            best = row;
        }
    }
    list_->setCurrentItem(best);
    nothing_->setVisible(list_->itemAt(1, 1) == nullptr);
}

void CommandList::showKeysOf(const Commands& commands) {
    for (int row = 0; row < list_->topLevelItemCount(); ++row) {
        list_->topLevelItem(row)->setText(2, keysOf(commands.entries().at(row)));
    }
}

void CommandList::choose() {
    if (const QTreeWidgetItem* row = list_->currentItem(); row != nullptr && !row->isDisabled()) {
        chosen_(list_->indexOfTopLevelItem(list_->currentItem()));
    }
}

} // namespace lariat
