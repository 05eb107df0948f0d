#pragma once

#include "app/window/commands.h"

namespace lariat {

class MainWindow;

// The tables of commands, one for each topic.
[[nodiscard]] Menu fileMenu(MainWindow& window);
[[nodiscard]] Menu editMenu(MainWindow& window);
[[nodiscard]] Menu selectMenu(MainWindow& window);
[[nodiscard]] Menu objectMenu(Editor& editor);
[[nodiscard]] Menu meshMenu(Editor& editor, QWidget& window);
[[nodiscard]] Menu viewMenu(Editor& editor);
[[nodiscard]] Menu windowMenu(MainWindow& window);
[[nodiscard]] Menu helpMenu(MainWindow& window);

} // namespace lariat
