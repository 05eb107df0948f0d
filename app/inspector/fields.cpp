#include "app/inspector/fields.h"

#include "core/base/units.h"

#include <QFormLayout>
#include <QKeyEvent>
#include <QToolTip>

#include <cmath>

namespace lariat {

TextField::TextField(const QString& tip, std::function<void(const QString&)> commit) {
    setToolTip(tip);
    setAccessibleName(tip);
    setMinimumWidth(44);
    connect(this, &QLineEdit::editingFinished, this, [this, apply = std::move(commit)] {
        const QString typed = text();
        setText(shown_); // the new value comes back through the document, if it is taken
        if (typed != shown_ && !typed.trimmed().isEmpty()) {
            apply(typed);
        }
    });
}

void TextField::showValue(const std::optional<QString>& value) {
    shown_ = value.value_or(QString());
    setPlaceholderText(value ? QString() : tr("mixed"));
    if (text() != shown_) {
        setText(shown_);
        hasFocus() ? selectAll() : setCursorPosition(0);
    }
}

bool TextField::event(QEvent* event) {
    if (event->type() == QEvent::ShortcutOverride && static_cast<QKeyEvent*>(event)->key() == Qt::Key_Escape) {
        setText(shown_);
        clearFocus();
        event->accept();
        return true;
    }
    return QLineEdit::event(event);
}

TextField* numberField(const QString& tip, bool isLength, std::function<void(double)> commit) {
    return new TextField(tip, [isLength, apply = std::move(commit)](const QString& text) {
        if (const auto value = isLength ? parseLength(text) : parseNumber(text)) {
            apply(*value);
        } else {
            QToolTip::showText(QCursor::pos(), isLength ? TextField::tr("Type a length, such as 1.5 or 40 mm.")
                                                        : TextField::tr("Type a number, such as 1.5."));
        }
    });
}

std::optional<QString> numberText(const std::optional<double>& value) {
    if (!value) {
        return std::nullopt;
    }
    return std::abs(*value) < 1e-9 ? "0" : QString::number(*value, 'g', std::abs(*value) < 100 ? 5 : 10);
}

QLabel* plainLabel(const QString& text) {
    auto* label = new QLabel;
    label->setTextFormat(Qt::PlainText);
    label->setText(text);
    label->setWordWrap(true);
    label->setMinimumWidth(40);
    label->setTextInteractionFlags(Qt::TextSelectableByMouse);
    label->setFocusPolicy(Qt::NoFocus);
    return label;
}

QLabel* heading(const QString& text) {
    auto* label = new QLabel(text);
    label->setProperty("heading", true);
    return label;
}

QFormLayout* makeForm(QWidget* panel) {
    auto* form = new QFormLayout(panel);
    form->setContentsMargins(10, 8, 10, 4);
    form->setHorizontalSpacing(8);
    form->setVerticalSpacing(5);
    form->setFieldGrowthPolicy(QFormLayout::AllNonFixedFieldsGrow);
    return form;
}

} // namespace lariat
