#pragma once

#include "app/editor/editor.h"
#include "app/widgets/fields.h"
#include "core/operations/painting.h"

class QComboBox;
class QPushButton;

namespace lariat {

/// Edits one of the selection's materials, or gives the selection another.
class MaterialEditor : public QWidget {
    Q_OBJECT

public:
    explicit MaterialEditor(Editor& editor);

    void showMaterials(const IdSet& materials);

private:
    [[nodiscard]] MaterialId current() const;
    void showCurrent();
    /// Also takes the selection's tint away, so that the material can be judged.
    void perform(const Operation& operation);
    void change(op::EditMaterial::Aspect aspect, const QString& value);
    void chooseColour();
    void chooseMaterial();

    Editor& editor_;
    QComboBox* list_;
    QPushButton* colour_;
    TextField* name_;
    TextField* opacity_;
    TextField* metallic_;
    TextField* roughness_;
};

} // namespace lariat
