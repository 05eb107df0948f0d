#pragma once

#include "app/editor/editor.h"
#include "app/features/inspector/summary.h"
#include "app/ui/fields.h"

#include <QBoxLayout>

namespace lariat {

/// Edits the selection's name, and its transform as numbers.
class TransformEditor : public QWidget {
    Q_OBJECT

public:
    explicit TransformEditor(Editor& editor);

    void display(const Summary& summary);
    [[nodiscard]] QWidget& nameField() const { return *name_; }

protected:
    void resizeEvent(QResizeEvent* event) override;

private:
    struct Row {
        QString title;
        QLabel* label = nullptr;
        QBoxLayout* layout = nullptr;
        std::array<TextField*, 3> fields{};
    };

    void addRow(QFormLayout& form, Field::Kind kind, const QString& title, const QString& tip);
    /// Stacks the fields of a row whose numbers are too long to stand side by side, as survey coordinates are.
    void fitRows();
    /// The map has metres.
    [[nodiscard]] Unit unitOf(Field::Kind kind) const;
    [[nodiscard]] Operation setting(Field field, double value) const;

    Editor& editor_;
    TextField* name_;
    std::array<Row, Field::KindCount> rows_{};
    QLabel* shear_;
    Field::Axes axes_ = Field::YUp; ///< of what is shown
};

} // namespace lariat
