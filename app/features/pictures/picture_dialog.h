#pragma once

#include "render/frame.h"

class QWidget;

namespace lariat {

/// Asks for the size and the background of a picture of `look`. Nothing if the user cancels.
[[nodiscard]] std::optional<Look> askForPicture(QWidget& window, const Look& look);

} // namespace lariat
