#pragma once

#include "core/document/document.h"
#include "core/steps/step.h"

#include <QWidget>

namespace lariat {

/// Tells the size and the losses as the user chooses. Empty if they cancel. The file is still to be chosen, and the
/// step's `format` is its.
[[nodiscard]] std::optional<ExportStep> askToExport(QWidget& window, const Document& document);

} // namespace lariat
