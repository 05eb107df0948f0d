#pragma once

#include "core/base/units.h"
#include "core/scene/material.h"

#include <QColor>
#include <QComboBox>
#include <QFormLayout>
#include <QIcon>
#include <QLabel>
#include <QLineEdit>
#include <QPushButton>

#include <functional>
#include <optional>

namespace lariat {

/// A text field that reports only what the user changed. Esc puts the old text back.
class TextField : public QLineEdit {
    Q_OBJECT

public:
    TextField(const QString& tip, std::function<void(const QString&)> commit);

    /// Without a value it reads "mixed".
    void showValue(const std::optional<QString>& value);
    /// For when it is to stand for something else.
    void dropTyping();

protected:
    bool event(QEvent* event) override;

private:
    QString shown_;
};

/// Makes the edit that a cell has committed once that has closed, since the edit fills its list anew.
void afterTyping(QObject* context, std::function<void()> edit);

/// Takes what has been typed in the focused field as if Enter had been pressed. A shortcut does not move the focus.
void commitTyping();

/// A field for a number or a sum, with a decimal point or comma.
[[nodiscard]] TextField* numberField(const QString& tip, std::function<void(double)> commit);
/// The same for a length, which is committed in metres. `unit` gives that of a number which names none.
[[nodiscard]] TextField* lengthField(const QString& tip, std::function<Unit()> unit,
                                     std::function<void(double)> commit);
[[nodiscard]] std::optional<QString> numberText(const std::optional<double>& value);
/// Without the symbol, and to a millimetre at least.
[[nodiscard]] std::optional<QString> lengthText(const std::optional<double>& metres, const Unit& unit);

/// For a list whose items have ids as their data.
void renumberItems(QComboBox& list, const std::function<std::uint32_t(std::uint32_t)>& newId);

/// It is enabled while `action` is.
[[nodiscard]] QPushButton* buttonFor(QAction* action, const QString& text);

/// A label that wraps, can be copied from, and never takes its text for markup.
[[nodiscard]] QLabel* plainLabel(const QString& text = {});
[[nodiscard]] QLabel* heading(const QString& text);
/// Says why a panel is empty.
[[nodiscard]] QLabel* placeholder(const QString& text);

/// Gives `panel` a form layout with the margins of all panels.
QFormLayout* makeForm(QWidget* panel);
/// With a label as wide as those of the forms above and below.
void addFormRow(QFormLayout& form, const QString& label, QWidget* field);
void addFormRow(QFormLayout& form, const QString& label, QLayout* fields);

/// The material's base colour as it looks on screen.
[[nodiscard]] inline QColor colourOf(const Material& material) {
    const glm::vec3 colour = linearToSrgb(glm::vec3(material.colour));
    return QColor::fromRgbF(colour.r, colour.g, colour.b);
}

[[nodiscard]] inline QIcon swatchOf(const QColor& colour) {
    QPixmap swatch(28, 28);
    swatch.fill(colour);
    return swatch;
}

[[nodiscard]] inline QIcon swatchOf(const Material& material) {
    return swatchOf(colourOf(material));
}

} // namespace lariat
