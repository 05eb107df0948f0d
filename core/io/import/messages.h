#pragma once

#include "core/io/import/load.h"

// What passes between `load` and the import helper. Both ends are of one build, on one machine.

namespace lariat {

/// Starts each message from the helper.
struct MessageHeader {
    /// What follows: a double; the cause in UTF-8; a `.lariat` document; a path in UTF-8; nothing.
    enum Kind : quint64 { Progress = 0x4c41'5201, Failure, Result, WithheldFolder, BadText };

    quint64 kind = 0;
    quint64 size = 0; ///< of what follows
};

/// The options as the helper's argument after the path, and back. What is left out has its default.
[[nodiscard]] QString toHelperArgument(const ImportOptions& options);
[[nodiscard]] ImportOptions fromHelperArgument(const QString& argument);

} // namespace lariat
