#pragma once

#include "app/ui/form_dialog.h"
#include "core/operations/operation.h"

#include <QWidget>

namespace lariat {

class Editor;

/// What to tell and show of an operation while it is being typed.
using Foresee = std::function<Forecast::Work(const Operation&)>;

/// Asks for the parameters that have a label, starting from their present values, and performs the operation unless
/// the user cancels.
void askAndPerform(QWidget& window, Editor& editor, Operation operation, const Foresee& foresee = {});

/// Performs an edit of the selection. If that is of faces, and copies share their mesh, it first asks whether those
/// are to follow, and selects the same faces in them if so.
void performAskingAboutCopies(QWidget& window, Editor& editor, const Operation& operation);

} // namespace lariat
