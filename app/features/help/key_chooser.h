#pragma once

#include "app/features/workspace.h"

namespace lariat {

/// Lists all commands, and asks for the key of the one that is chosen.
void showKeyChooser(Workspace& window);

} // namespace lariat
