#include "app/ui/fields.h"

#include <QAbstractItemView>
#include <QAction>
#include <QApplication>
#include <QKeyEvent>
#include <QPointer>
#include <QToolTip>

namespace lariat {
namespace {

QLabel* rowLabel(const QString& text) {
    auto* label = new QLabel(text);
    label->setMinimumWidth(label->fontMetrics().horizontalAdvance('0') * 9);
    return label;
}

TextField* parsingField(const QString& tip, const std::function<std::optional<double>(const QString&)>& parse,
                        const QString& expected, std::function<void(double)> commit) {
    return new TextField(tip, [parse, expected, apply = std::move(commit)](const QString& text) {
        if (const auto value = parse(text)) {
            apply(*value);
        } else {
            const QWidget* field = QApplication::focusWidget();
            QToolTip::showText(field != nullptr ? field->mapToGlobal(QPoint()) : QCursor::pos(), expected);
        }
    });
}

/// Receives the edits that wait for their cells to close.
QObject& typedEdits() {
    static QObject receiver;
    return receiver;
}

/// Null unless `widget` is the editor of a cell, which lies in its view's viewport.
QAbstractItemView* viewOfCell(QWidget* widget) {
    const QWidget* const viewport = qobject_cast<QLineEdit*>(widget) != nullptr ? widget->parentWidget() : nullptr;
    return viewport == nullptr ? nullptr : qobject_cast<QAbstractItemView*>(viewport->parentWidget());
}

} // namespace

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
    const bool unchanged = std::exchange(shown_, value.value_or(QString())) == value.value_or(QString());
    setPlaceholderText(value ? QString() : tr("mixed"));
    if (!unchanged) { // otherwise what is being typed stays, as when another field's edit arrives late
        setText(shown_);
        if (hasFocus()) {
            selectAll();
        } else {
            setCursorPosition(0);
        }
    }
}

void TextField::dropTyping() {
    if (text() != shown_) {
        setText(shown_);
    }
}

bool TextField::event(QEvent* event) {
    if (event->type() != QEvent::ShortcutOverride) {
        return QLineEdit::event(event);
    }
    const auto* key = static_cast<QKeyEvent*>(event);
    if (key->key() == Qt::Key_Escape) {
        setText(shown_);
        clearFocus();
        event->accept();
        return true;
    }
    // With nothing typed, undo is the document's.
    return text() == shown_ && (key->matches(QKeySequence::Undo) || key->matches(QKeySequence::Redo))
               ? false
               : QLineEdit::event(event);
}

void afterTyping(QObject* context, std::function<void()> edit) {
    const auto ifAlive = [alive = QPointer(context), make = std::move(edit)] {
        if (alive) {
            make();
        }
    };
    QMetaObject::invokeMethod(&typedEdits(), ifAlive, Qt::QueuedConnection);
}

void commitTyping() {
    QWidget* const focused = QApplication::focusWidget();
    if (auto* field = qobject_cast<TextField*>(focused)) {
        Q_EMIT field->editingFinished();
    } else if (QAbstractItemView* const view = viewOfCell(focused)) { // a cell commits as it loses the focus
        view->setFocus();
    }
    QCoreApplication::sendPostedEvents(&typedEdits());
}

TextField* numberField(const QString& tip, std::function<void(double)> commit) {
    return parsingField(tip, parseSum, TextField::tr("Type a number or a sum, such as 1.5 or 360/7."),
                        std::move(commit));
}

TextField* lengthField(const QString& tip, std::function<Unit()> unit, std::function<void(double)> commit) {
    return parsingField(
        tip, [bare = std::move(unit)](const QString& text) { return parseLengthIn(bare(), text); },
        TextField::tr("Type a length or a sum, such as 1.5, 40 mm or 3*2ft."), std::move(commit));
}

std::optional<QString> numberText(const std::optional<double>& value) {
    return lengthText(value, units.front());
}

std::optional<QString> lengthText(const std::optional<double>& metres, const Unit& unit) {
    if (!metres) {
        return std::nullopt;
    }
    // Five significant digits, and more where that would lose millimetres.
    const double value = *metres / unit.metres;
    const int whole = static_cast<int>(std::log10(std::abs(value) + 1)) + 1;
    const int digits = std::max(5, whole + std::max(1, static_cast<int>(std::ceil(std::log10(unit.metres) + 2.999))));
    return std::abs(*metres) < 1e-9 ? "0" : QString::number(value, 'g', digits);
}

void renumberItems(QComboBox& list, const std::function<std::uint32_t(std::uint32_t)>& newId) {
    for (int i = 0; i < list.count(); ++i) {
        list.setItemData(i, newId(list.itemData(i).toUInt()));
    }
}

QPushButton* buttonFor(QAction* action, const QString& text) {
    auto* button = new QPushButton(text);
    button->setToolTip(action->toolTip());
    button->setEnabled(action->isEnabled());
    QObject::connect(action, &QAction::enabledChanged, button, &QWidget::setEnabled);
    QObject::connect(button, &QPushButton::clicked, action, &QAction::trigger);
    return button;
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
    label->setIndent(0);
    return label;
}

QLabel* placeholder(const QString& text) {
    QLabel* label = plainLabel(text);
    label->setAlignment(Qt::AlignCenter);
    label->setMargin(24);
    label->setProperty("dim", true);
    return label;
}

QFormLayout* makeForm(QWidget* panel) {
    auto* form = new QFormLayout(panel);
    form->setContentsMargins(10, 6, 10, 0);
    form->setHorizontalSpacing(8);
    form->setVerticalSpacing(3);
    form->setFieldGrowthPolicy(QFormLayout::AllNonFixedFieldsGrow);
    return form;
}

void addFormRow(QFormLayout& form, const QString& label, QWidget* field) {
    form.addRow(rowLabel(label), field);
}

void addFormRow(QFormLayout& form, const QString& label, QLayout* fields) {
    form.addRow(rowLabel(label), fields);
}

} // namespace lariat
