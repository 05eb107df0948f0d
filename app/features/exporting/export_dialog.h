#pragma once

#include "core/document/document.h"
#include "core/steps/export_step.h"

class QWidget;

namespace lariat {

/// Tells the size as the user chooses. Empty if they cancel. The file is still to be chosen, and the step's `format` is
/// its.
[[nodiscard]] std::optional<ExportStep> askToExport(QWidget& window, const Document& document);

} // namespace lariat
