#include "app/window/form_dialog.h"

#include "app/inspector/fields.h"
#include "core/base/units.h"

#include <QCheckBox>
#include <QComboBox>
#include <QDialogButtonBox>
#include <QFormLayout>
#include <QPushButton>

namespace lariat {

FormDialog::FormDialog(QWidget& parent, const QString& title, const QString& acceptLabel)
    : QDialog(&parent), form_(new QFormLayout) {
    setWindowTitle(title);
    setMinimumWidth(400);
    auto* buttons = new QDialogButtonBox(QDialogButtonBox::Cancel);
    accept_ = buttons->addButton(acceptLabel, QDialogButtonBox::AcceptRole);

    connect(buttons, &QDialogButtonBox::accepted, this, &QDialog::accept);
    connect(buttons, &QDialogButtonBox::rejected, this, &QDialog::reject);
    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins(16, 16, 16, 14);
    layout->setSpacing(10);
    layout->addLayout(form_);
    layout->addWidget(buttons);
    accept_->setDefault(true);
}

void FormDialog::addRow(const QString& label, QWidget* field, const QString& tip) {
    field->setToolTip(tip);
    form_->addRow(label, field);
    if (std::exchange(last_, field) == nullptr) {
        field->setFocus();
    }
}

void FormDialog::note(const QString& text) {
    form_->addRow(plainLabel(text));
}

std::function<int()> FormDialog::choice(const QString& label, const QStringList& options, const QString& tip, int first,
                                        const std::function<void(int)>& onChange) {
    auto* box = new QComboBox;
    box->addItems(options);
    box->setCurrentIndex(std::clamp(first, 0, box->count() - 1));
    addRow(label, box, tip);
    if (onChange) {
        connect(box, &QComboBox::currentIndexChanged, this, onChange);
        QMetaObject::invokeMethod(this, [=] { onChange(box->currentIndex()); }, Qt::QueuedConnection);
    }
    return [box] { return box->currentIndex(); };
}

std::function<bool()> FormDialog::flag(const QString& label, const QString& tip) {
    auto* box = new QCheckBox(label);
    addRow({}, box, tip);
    return [box] { return box->isChecked(); };
}

std::function<std::optional<double>()> FormDialog::number(const QString& label, const QString& first,
                                                          const QString& tip, const QString& whenEmpty) {
    auto* field = new QLineEdit(first);
    field->setPlaceholderText(whenEmpty);
    addRow(label, field, tip);
    connect(field, &QLineEdit::textChanged, this, [this, optional = !whenEmpty.isEmpty()](const QString& text) {
        accept_->setEnabled(text.isEmpty() ? optional : parseLength(text).value_or(-1) >= 0);
    });
    return [field] { return parseLength(field->text()); };
}

} // namespace lariat
