#pragma once

#include "app/features/outliner/outliner_model.h"

#include <QFontMetrics>
#include <QStringList>
#include <QStyledItemDelegate>

namespace lariat {

/// `name`, shortened to `width` pixels if need be. What it shares with the `neighbours` that are like it goes first, so
/// that what tells it from them stays.
[[nodiscard]] QString elidedAmong(const QString& name, const QStringList& neighbours, const QFontMetrics& metrics,
                                  int width);

/// Paints the outliner's rows, taking the highlight from the document's bitset.
class RowDelegate : public QStyledItemDelegate {
public:
    RowDelegate(Editor& editor, const OutlinerModel& model, QObject* parent);

    /// The fold arrow within a row's name cell.
    [[nodiscard]] QRect arrowRect(const QRect& cell, NodeId id) const;

    void paint(QPainter* painter, const QStyleOptionViewItem& option, const QModelIndex& index) const override;
    QWidget* createEditor(QWidget* parent, const QStyleOptionViewItem& option, const QModelIndex& index) const override;
    void destroyEditor(QWidget* editor, const QModelIndex& index) const override;
    void updateEditorGeometry(QWidget* editor, const QStyleOptionViewItem& option,
                              const QModelIndex& index) const override;

private:
    void paintName(QPainter& painter, const QRect& cell, int row) const;
    void paintIcon(QPainter& painter, const QString& name, const QRect& place, double opacity) const;

    Editor& editor_;
    const OutlinerModel& model_;
    mutable QHash<QString, QIcon> icons_;
    mutable Editor::IdHold renaming_; ///< new ids would reset the rows, and the name typed
};

} // namespace lariat
