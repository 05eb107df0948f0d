#pragma once

#include "app/ui/commands.h"

namespace lariat {

/// A search field over all commands. Enter runs the one that is marked.
void showPalette(const Commands& commands, QWidget& window);

/// What the mouse does, and every command that has a key.
void showShortcuts(const Commands& commands, QWidget& window);

} // namespace lariat
