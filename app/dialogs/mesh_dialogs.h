#pragma once

#include "core/edit/meshes/simplify.h"

#include <QCoreApplication>

class QWidget;

namespace lariat {

/// Each asks for the options of a mesh operation, and calls `then` unless the user cancels.
struct MeshDialogs {
    Q_DECLARE_TR_FUNCTIONS(lariat::MeshDialogs)

public:
    static void simplify(QWidget& window, std::size_t triangles, const std::function<void(SimplifyGoal)>& then);
};

} // namespace lariat
