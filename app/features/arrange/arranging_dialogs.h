#pragma once

class QWidget;

namespace lariat {

class Editor;

// Each asks for an operation's values, shows what it would do meanwhile, and performs it.

enum class Array { Row, Grid, Circle };

/// It starts from steps that suit the selection's size.
void askForCopies(QWidget& window, Editor& editor, Array array);
void askToRenameEach(QWidget& window, Editor& editor);
void askForSection(QWidget& window, Editor& editor);
void askForStorey(QWidget& window, Editor& editor);

} // namespace lariat
