#include "app/ui/value_delegate.h"

#include "app/editor/editor.h"
#include "app/ui/key_map.h"

#include <QKeyEvent>
#include <QLineEdit>

namespace lariat {

bool ValueDelegate::startsEditing(const QKeyEvent& key) {
    return (key.key() == Qt::Key_F2 || isEnter(key.key())) && (key.modifiers() & ~Qt::KeypadModifier) == Qt::NoModifier;
}

QFont ValueDelegate::changedFont() {
    QFont font;
    font.setItalic(true);
    return font;
}

QString ValueDelegate::describeChange(const std::optional<std::string>& original) {
    if (!original) {
        return tr("Changed.");
    }
    return original->empty() ? tr("Added. The file has no value.")
                             : tr("Changed. The file has: %1").arg(displayName(*original));
}

QWidget* ValueDelegate::createEditor(QWidget* parent, const QStyleOptionViewItem& /*option*/,
                                     const QModelIndex& index) const {
    if (!index.data(textRole).isValid()) {
        return nullptr;
    }
    auto* const field = new QLineEdit(parent);
    field->setMaxLength(std::numeric_limits<int>::max());
    field->setStyleSheet("padding: 0");
    return field;
}

void ValueDelegate::setEditorData(QWidget* editor, const QModelIndex& index) const {
    if (auto* const field = static_cast<QLineEdit*>(editor); !field->isModified()) {
        field->setText(index.data(textRole).toString());
    }
}

void ValueDelegate::setModelData(QWidget* editor, QAbstractItemModel* /*model*/, const QModelIndex& index) const {
    if (auto* const field = static_cast<QLineEdit*>(editor); field->isModified()) {
        field->setModified(false);
        Q_EMIT typed(index, field->text());
    }
}

} // namespace lariat
