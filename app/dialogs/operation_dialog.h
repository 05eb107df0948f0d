#pragma once

#include "core/operations/operation.h"

class QWidget;

namespace lariat {

class Editor;

/// Asks for the parameters that have a label, starting from their present values. Empty if the user cancels.
[[nodiscard]] std::optional<Operation> askFor(QWidget& window, Operation operation);

/// Performs an edit of the selection. If that is of faces, and copies share their mesh, it first asks whether those
/// are to follow, and selects the same faces in them if so.
void performAskingAboutCopies(QWidget& window, Editor& editor, const Operation& operation);

} // namespace lariat
