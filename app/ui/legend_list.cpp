#include "app/ui/legend_list.h"

#include "app/ui/key_map.h"
#include "app/ui/theme.h"
#include "core/base/units.h"

#include <QHeaderView>
#include <QKeyEvent>
#include <QPainter>

namespace lariat {

LegendList::LegendList(Ticks ticks) : ticks_(ticks) {
    setAccessibleName(tr("Legend"));
    setToolTip(tr("Click a row, or press Enter, to select its objects. Shift adds them, and Ctrl removes them."));
    setColumnCount(2);
    setHeaderHidden(true);
    setRootIsDecorated(false);
    setUniformRowHeights(true);
    setTextElideMode(Qt::ElideMiddle);
    header()->setStretchLastSection(false);
    header()->setSectionResizeMode(0, QHeaderView::Stretch);
    header()->setSectionResizeMode(1, QHeaderView::ResizeToContents);
    connect(this, &QTreeWidget::clicked, this, [this](const QModelIndex& index) {
        if (!justTicked_) {
            Q_EMIT chosen(index.row());
        }
    });
}

void LegendList::display(const std::vector<Entry>& entries) {
    while (topLevelItemCount() > std::ssize(entries)) {
        delete topLevelItem(topLevelItemCount() - 1);
    }
    int number = 0;
    for (const Entry& entry : entries) {
        QTreeWidgetItem* row = number < topLevelItemCount() ? topLevelItem(number) : new QTreeWidgetItem(this);
        if (ticks_ == WithTicks && !row->data(0, Qt::CheckStateRole).isValid()) {
            row->setCheckState(0, Qt::Checked);
        }
        row->setIcon(0, dotOf(entry.colour));
        row->setText(0, entry.label);
        row->setToolTip(0, entry.label);
        row->setText(1, formatCount(entry.count));
        row->setTextAlignment(1, Qt::AlignRight | Qt::AlignVCenter);
        row->setForeground(1, theme::dimText);
        row->setHidden(entry.count == 0);
        ++number;
    }
}

bool LegendList::isTicked(std::size_t entry) const {
    return topLevelItem(static_cast<int>(entry))->checkState(0) == Qt::Checked;
}

bool LegendList::edit(const QModelIndex& index, EditTrigger trigger, QEvent* event) {
    const QVariant before = index.data(Qt::CheckStateRole);
    const bool handled = QTreeWidget::edit(index, trigger, event);
    justTicked_ = index.data(Qt::CheckStateRole) != before;
    if (justTicked_) {
        Q_EMIT ticksChanged();
    }
    return handled;
}

int LegendList::heightOfRows() const {
    int sum = 2;
    for (int row = 0; row < topLevelItemCount(); ++row) {
        sum += topLevelItem(row)->isHidden() ? 0 : indexRowSizeHint(model()->index(row, 0));
    }
    return sum;
}

void LegendList::keyPressEvent(QKeyEvent* event) {
    if (isEnter(event->key()) && currentIndex().isValid()) {
        Q_EMIT chosen(currentIndex().row());
    } else {
        QTreeWidget::keyPressEvent(event);
    }
}

QIcon dotOf(const QColor& colour) {
    QPixmap dot(32, 32);
    dot.fill(Qt::transparent);
    QPainter painter(&dot);
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setPen(Qt::NoPen);
    painter.setBrush(colour);
    painter.drawRoundedRect(4, 4, 24, 24, 6, 6);
    painter.end();
    QIcon icon(dot);
    icon.addPixmap(dot, QIcon::Selected); // which would be tinted otherwise
    return icon;
}

} // namespace lariat
