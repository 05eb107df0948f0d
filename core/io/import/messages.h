#pragma once

#include <QtGlobal>

namespace lariat {

/// Starts each message from the import helper. Both ends are the same program on one machine.
struct MessageHeader {
    /// `Progress` is followed by a double, `Failure` by the cause in UTF-8, and `Result` by a `.lariat` document.
    enum Kind : quint64 { Progress = 0x4c41'5201, Failure, Result };

    quint64 kind = 0;
    quint64 size = 0; ///< of what follows
};

} // namespace lariat
