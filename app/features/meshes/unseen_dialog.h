#pragma once

#include "app/editor/editor.h"

class QWidget;

namespace lariat {

/// Asks where the scene is seen from, selects the faces that cannot be seen from there, and offers to remove them.
/// `viewpoints` are those that were used last. They are offered again with the camera's place, so that a list can be
/// made by walking about.
void offerToRemoveUnseen(QWidget& window, Editor& editor, QStringList& viewpoints);

} // namespace lariat
