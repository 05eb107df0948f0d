#pragma once

#include "app/editor/editor.h"
#include "app/ui/fields.h"
#include "core/select/exposure.h"

#include <QComboBox>
#include <QSlider>

namespace lariat {

/// A limit on some score of the objects, set with a logarithmic slider or typed.
class Threshold : public QWidget {
    Q_OBJECT

public:
    /// `unit` follows the number. "m" also lets other lengths be typed.
    Threshold(const QString& below, const QString& above, const QString& unit);

    /// Spreads the slider over the scores, and keeps the limit. The first one is `initial`, or else the middle.
    void setScores(Scores scores, std::optional<double> initial = {});
    [[nodiscard]] NodeSet objects(const Scene& scene) const;
    [[nodiscard]] double limit() const { return limit_.value_or(0); }
    [[nodiscard]] bool takesBelow() const;

Q_SIGNALS:
    void changed();

protected:
    void focusInEvent(QFocusEvent* event) override;

private:
    void setLimit(double limit);

    QComboBox* side_;
    QSlider* slider_;
    TextField* field_;
    Scores scores_;
    double lowest_ = 1;
    double highest_ = 10;
    std::optional<double> limit_;
};

} // namespace lariat
