#include "app/features/outliner/row_delegate.h"

#include "app/ui/theme.h"

#include <QPainter>

namespace lariat {
namespace {

/// Runs of letters or of digits, each with the signs that follow it.
QStringList wordsOfName(const QString& name) {
    QStringList words;
    for (qsizetype at = 0; at < name.size(); ++at) {
        const bool starts = at == 0 || (name[at].isLetter() && !name[at - 1].isLetter()) ||
                            (name[at].isDigit() && !name[at - 1].isDigit());
        (starts ? words.emplaceBack() : words.back()) += name[at];
    }
    return words;
}

/// For each of `words`, whether a neighbour lacks it that has half of them at least.
std::vector<bool> tellingWords(const QStringList& words, const QStringList& neighbours) {
    std::vector<bool> telling(words.size());
    for (const QString& neighbour : neighbours) {
        QStringList others = wordsOfName(neighbour);
        std::vector<qsizetype> lacking;
        for (qsizetype i = 0; i < words.size(); ++i) {
            if (!others.removeOne(words[i])) {
                lacking.push_back(i);
            }
        }
        if (std::ssize(lacking) * 2 <= words.size()) {
            std::ranges::for_each(lacking, [&](qsizetype i) { telling[i] = true; });
        }
    }
    return telling;
}

constexpr int indent = 11;
constexpr int leastRoom = 170; ///< for the arrow, the icon and the name, however deep the row
constexpr int slot = 18;       ///< the width of an arrow or an icon

} // namespace

QString elidedAmong(const QString& name, const QStringList& neighbours, const QFontMetrics& metrics, int width) {
    if (metrics.horizontalAdvance(name) <= width) {
        return name;
    }
    const QStringList words = wordsOfName(name);
    std::vector<bool> kept = tellingWords(words, neighbours);
    if (std::ranges::count(kept, true) == 0) {
        return metrics.elidedText(name, Qt::ElideMiddle, width);
    }
    kept.front() = true; // a name is known by its start
    const auto text = [&] {
        QString joined;
        for (qsizetype i = 0; i < words.size(); ++i) {
            if (kept[i]) {
                joined += words[i];
            } else if (kept[i - 1]) {
                joined = joined.trimmed() + u'…';
            }
        }
        return joined;
    };
    // The others come back from the start on, as far as there is room.
    for (qsizetype i = 0; i < words.size(); ++i) {
        const bool telling = kept[i];
        kept[i] = true;
        if (!telling && metrics.horizontalAdvance(text()) > width) {
            kept[i] = false;
            break;
        }
    }
    return metrics.elidedText(text(), Qt::ElideMiddle, width);
}

RowDelegate::RowDelegate(Editor& editor, const OutlinerModel& model, QObject* parent)
    : QStyledItemDelegate(parent), editor_(editor), model_(model) {}

QRect RowDelegate::arrowRect(const QRect& cell, NodeId id) const {
    const int left = std::min(model_.depthOf(id) * indent, std::max(0, cell.width() - leastRoom));
    return {cell.left() + 2 + left, cell.top(), slot, cell.height()};
}

void RowDelegate::paint(QPainter* painter, const QStyleOptionViewItem& option, const QModelIndex& index) const {
    const NodeId id = model_.nodeAt(index.row());
    if (!model_.exists(id)) {
        return;
    }
    painter->save();
    painter->fillRect(option.rect, theme::panel); // over the view's highlight of the rows that it mirrors
    if (model_.isSelected(id)) {
        painter->fillRect(option.rect, theme::faded(theme::selected, 70));
    } else if (editor_.highlights().hovered().contains(id)) {
        painter->fillRect(option.rect, theme::faded(theme::text, 22));
    }
    if (index.column() == OutlinerModel::NameColumn) {
        paintName(*painter, option.rect, index.row());
        if (option.state.testFlag(QStyle::State_HasFocus)) {
            painter->fillRect(QRect(option.rect.topLeft(), QSize(2, option.rect.height())), theme::selected);
        }
    } else {
        const bool hides = index.column() == OutlinerModel::ShownColumn;
        const bool set = (model_.flagsOf(id) & OutlinerModel::flagOf(index.column())) != 0;
        paintIcon(*painter, hides ? (set ? "hide" : "show-all") : (set ? "lock" : "unlock-all"), option.rect,
                  set ? 1 : (hides ? 0.35 : 0.16));
    }
    painter->restore();
}

void RowDelegate::paintName(QPainter& painter, const QRect& cell, int row) const {
    const Scene& scene = editor_.scene();
    const NodeId id = model_.nodeAt(row);
    const bool selected = model_.isSelected(id);
    const bool isHeading = Headings::isHeading(id);
    const bool shown = isHeading ? (model_.flagsOf(id) & hiddenFlag) == 0 : scene.shown().contains(id);
    const double opacity = !shown ? 0.4 : (isHeading || scene.selectable().contains(id) ? 1 : 0.65);
    const QRect arrow = arrowRect(cell, id);
    if (model_.canUnfold(id)) {
        paintIcon(painter, model_.isUnfolded(id) ? "unfolded" : "folded", arrow, 0.7);
    }
    paintIcon(painter, (scene.nodes().contains(id) ? kindOfNode(scene, id) : "group") + (selected ? "-selected" : ""),
              arrow.translated(slot, 0), opacity * 0.85);

    QRect label = cell;
    label.setLeft(arrow.right() + slot + 5);
    const bool holds = model_.holdsSelected(id) && !selected;
    if (holds && !model_.isUnfolded(id)) {
        label.setRight(label.right() - 14);
        painter.setRenderHint(QPainter::Antialiasing);
        painter.setPen(Qt::NoPen);
        painter.setBrush(theme::selected);
        painter.drawEllipse(QPointF(cell.right() - 6, cell.center().y() + 1), 3.5, 3.5);
    }
    const QFontMetrics metrics = painter.fontMetrics();
    const OutlinerModel::Caption caption = model_.captionOf(id);
    if (caption.state > SourceState::Current) {
        const bool missing = caption.state == SourceState::Missing;
        const QString mark = missing ? OutlinerModel::tr("missing") : OutlinerModel::tr("changed");
        painter.setPen(missing ? theme::leaving.lighter(120) : theme::adding);
        painter.drawText(label, Qt::AlignVCenter | Qt::AlignRight, mark);
        label.setRight(label.right() - metrics.horizontalAdvance(mark) - 6);
    }
    painter.setPen(selected ? QColor(Qt::white) : (holds ? theme::selected.lighter(130) : theme::text));
    painter.setOpacity(opacity);
    QStringList neighbours;
    for (const NodeId other : {model_.nodeAt(row - 1), model_.nodeAt(row + 1)}) {
        if (model_.exists(other)) {
            neighbours << model_.captionOf(other).text;
        }
    }
    const QString text = elidedAmong(caption.text, neighbours, metrics, label.width());
    painter.drawText(label, Qt::AlignVCenter | Qt::TextSingleLine, text);
    label.setLeft(label.left() + metrics.horizontalAdvance(text) + 8);
    if (label.width() > 2 * slot) {
        painter.setPen(theme::dimText);
        painter.drawText(label, Qt::AlignVCenter | Qt::TextSingleLine,
                         metrics.elidedText(caption.aside, Qt::ElideRight, label.width()));
    }
    painter.setOpacity(1);
}

void RowDelegate::paintIcon(QPainter& painter, const QString& name, const QRect& place, double opacity) const {
    QIcon& icon = icons_[name];
    if (icon.isNull()) {
        icon = theme::icon(name);
    }
    painter.setOpacity(opacity);
    icon.paint(&painter, QRect(place.center() - QPoint(7, 7), QSize(16, 16)));
    painter.setOpacity(1);
}

QWidget* RowDelegate::createEditor(QWidget* parent, const QStyleOptionViewItem& option,
                                   const QModelIndex& index) const {
    renaming_ = editor_.holdIds();
    return QStyledItemDelegate::createEditor(parent, option, index);
}

void RowDelegate::destroyEditor(QWidget* editor, const QModelIndex& index) const {
    renaming_.reset();
    QStyledItemDelegate::destroyEditor(editor, index);
}

void RowDelegate::updateEditorGeometry(QWidget* editor, const QStyleOptionViewItem& option,
                                       const QModelIndex& index) const {
    QRect place = option.rect;
    place.setLeft(arrowRect(option.rect, model_.nodeAt(index.row())).right() + slot);
    editor->setGeometry(place);
}

} // namespace lariat
