#pragma once

#include "core/scene/model.h"

namespace lariat {

enum class SourceState {
    Unknown, ///< no file is known for it, or none may be looked at yet
    Current,
    Changed,
    Missing,
};

/// With its length and its time, but no hash. `path` may lead nowhere.
[[nodiscard]] SourceFile sourceFileAt(const QString& path);

/// Of all its bytes. Throws `Error` with the cause.
[[nodiscard]] Digest digestOfFile(const QString& path);

/// By the length and the time of what is on the disk now. It does not open the file.
[[nodiscard]] SourceState apparentStateOf(const SourceFile& file);

/// Reads a file that differs only in its time, as a copy does. One that was read with others counts as changed then.
[[nodiscard]] SourceState stateOf(const SourceFile& file);

} // namespace lariat
