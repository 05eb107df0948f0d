#pragma once

#include "core/operations/operation.h"

class QWidget;

namespace lariat {

/// Asks for the parameters that have a label, starting from their present values. Empty if the user cancels.
[[nodiscard]] std::optional<Operation> askFor(QWidget& window, Operation operation);

} // namespace lariat
