#pragma once

#include <QStyledItemDelegate>

#include <optional>

class QKeyEvent;

namespace lariat {

/// Lets the user type a property's value in a cell. The model is not written to: it follows the document.
class ValueDelegate : public QStyledItemDelegate {
    Q_OBJECT

public:
    /// The whole text of a cell, without its unit. One that has none cannot be edited.
    static constexpr int textRole = Qt::UserRole + 1;

    using QStyledItemDelegate::QStyledItemDelegate;

    [[nodiscard]] static bool startsEditing(const QKeyEvent& key);
    /// For a value that the user has changed.
    [[nodiscard]] static QFont changedFont();
    /// `original` is what the file has, and empty if that is nothing. It is not given if it differs from object to
    /// object.
    [[nodiscard]] static QString describeChange(const std::optional<std::string>& original);

    QWidget* createEditor(QWidget* parent, const QStyleOptionViewItem& option, const QModelIndex& index) const override;
    void setEditorData(QWidget* editor, const QModelIndex& index) const override;
    void setModelData(QWidget* editor, QAbstractItemModel* model, const QModelIndex& index) const override;

Q_SIGNALS:
    /// The user has typed another text, which is empty for no value.
    void typed(const QModelIndex& index, const QString& text) const;
};

} // namespace lariat
