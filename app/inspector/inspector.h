#pragma once

#include "app/inspector/material_editor.h"
#include "app/inspector/summary.h"

#include <QScrollArea>
#include <QThreadPool>

namespace lariat {

/// Shows and edits the selection's name, transform and materials, with its size and properties.
class Inspector : public QScrollArea {
    Q_OBJECT

public:
    explicit Inspector(Editor& editor, QWidget* parent = nullptr);
    ~Inspector() override;

private:
    [[nodiscard]] QWidget* makeNodeForm();
    void refresh();
    void display(const Summary& summary);

    Editor& editor_;
    QLabel* empty_;
    TextField* name_ = nullptr;
    std::array<std::array<TextField*, 3>, 3> fields_{};
    QLabel* shear_;
    QLabel* size_;
    QLabel* lowest_;
    QLabel* highest_;
    QLabel* triangles_;
    QWidget* nodeForm_;
    MaterialEditor* materials_;
    QWidget* propertyForm_;
    QLabel* properties_;
    std::uint64_t request_ = 0; ///< only the newest summary is shown
    QThreadPool pool_;
};

} // namespace lariat
