#pragma once

#include "core/geometry/affine.h"

#include <QCoreApplication>

class QWidget;

namespace lariat {

/// Each asks for a change along the world's axes, as a gizmo would make it. The answer is empty if the user cancels.
struct TransformDialogs {
    Q_DECLARE_TR_FUNCTIONS(lariat::TransformDialogs)

public:
    [[nodiscard]] static std::optional<Affine> move(QWidget& window);
    [[nodiscard]] static std::optional<Affine> rotate(QWidget& window);
    [[nodiscard]] static std::optional<Affine> scale(QWidget& window);
};

} // namespace lariat
