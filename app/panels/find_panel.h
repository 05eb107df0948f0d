#pragma once

#include "app/panels/threshold.h"

class QPushButton;
class QStackedWidget;

namespace lariat {

/// Selects by name, material, size, triangles, exposure or shape. The result lights up before it is taken.
class FindPanel : public QWidget {
    Q_OBJECT

public:
    enum Criterion { Name, ByMaterial, Size, Triangles, Exposure, Shape };

    explicit FindPanel(Editor& editor, QWidget* parent = nullptr);

    void start(Criterion criterion);

    /// Its preview shows only while it is. A panel behind another tab still counts as visible to Qt.
    void setInFront(bool inFront);

protected:
    void focusInEvent(QFocusEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;

private:
    [[nodiscard]] Criterion criterion() const;
    [[nodiscard]] Combine how() const;
    /// Brings the criterion's list or scores up to date with the scene, then previews.
    void prepare();
    void measureExposure();
    void preview();
    [[nodiscard]] NodeSet found() const;
    void select();
    void updateButton();

    Editor& editor_;
    Preview preview_{editor_.feedback()};
    QComboBox* criteria_;
    QStackedWidget* pages_;
    QLineEdit* name_;
    QComboBox* materials_;
    Threshold* size_;
    Threshold* triangles_;
    Threshold* exposure_;
    QLineEdit* tolerance_;
    QComboBox* combine_;
    QPushButton* select_;
    bool inFront_ = false;
    std::array<std::optional<std::uint64_t>, Shape + 1> prepared_; ///< the revision, by criterion
};

} // namespace lariat
