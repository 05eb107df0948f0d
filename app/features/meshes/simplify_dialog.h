#pragma once

class QWidget;

namespace lariat {

class Editor;

/// Asks for a goal, while it shows the result in the view, and simplifies the selection unless the user cancels.
/// Call it in a request's turn.
void askToSimplify(Editor& editor, QWidget& window);

} // namespace lariat
