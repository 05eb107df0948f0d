#pragma once

#include "app/editor/editor.h"
#include "app/inspector/summary.h"
#include "app/widgets/fields.h"

namespace lariat {

/// Edits the selection's name, and its transform as numbers.
class TransformEditor : public QWidget {
    Q_OBJECT

public:
    explicit TransformEditor(Editor& editor);

    void display(const Summary& summary);
    [[nodiscard]] QWidget& nameField() const { return *name_; }

private:
    [[nodiscard]] QLayout* makeRow(Editor& editor, Field::Kind kind, const QString& tip);

    TextField* name_;
    std::array<std::array<TextField*, 3>, Field::KindCount> fields_{};
    QLabel* shear_;
};

} // namespace lariat
