#pragma once

#include "app/editor/editor.h"
#include "app/ui/fields.h"
#include "core/operations/materials.h"

#include <QCheckBox>
#include <QComboBox>
#include <QPushButton>

namespace lariat {

/// Edits the selection's materials, all at once or one of them, or gives the selection another.
class MaterialEditor : public QWidget {
    Q_OBJECT

public:
    explicit MaterialEditor(Editor& editor);

    void showMaterials(const IdSet& materials);

private:
    /// `none` if the list stands at "Mixed".
    [[nodiscard]] MaterialId current() const;
    /// Those that the fields show and change.
    [[nodiscard]] IdSet chosen() const;
    void showCurrent();
    void countOthers();
    /// Also takes the selection's tint away, so that the material can be judged.
    void perform(const Operation& operation);
    [[nodiscard]] op::Paint painting(op::EditMaterial::Aspect aspect, const QString& value) const;
    void chooseColour();
    void chooseMaterial();

    Editor& editor_;
    IdSet materials_;
    QComboBox* list_;
    QCheckBox* others_;
    QPushButton* colour_;
    TextField* name_;
    TextField* opacity_;
    TextField* metallic_;
    TextField* roughness_;
    LatestTask counting_;
    LatestTask previewing_;
};

} // namespace lariat
