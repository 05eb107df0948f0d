#pragma once

#include <cstdio>
#include <string_view>

// The standard streams.

namespace lariat::os {

/// From now on bytes pass through them as they are. Windows would otherwise change line ends, and stop at a Ctrl+Z.
void useBinaryStreams();

[[nodiscard]] bool isTerminal(std::FILE* stream);

/// Writes and flushes. A Windows console shows it rightly whatever its code page. False if it fails, as errno tells.
bool print(std::FILE* stream, std::string_view utf8);

/// Takes standard output for the caller, and sends whatever else is printed there to standard error.
[[nodiscard]] std::FILE* takeStandardOutput();

/// Returns when the other end of standard input, which must be a pipe, has closed.
void awaitEndOfInput();

} // namespace lariat::os
