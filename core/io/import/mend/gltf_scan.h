#pragma once

#include <string_view>

namespace lariat {

enum class GltfKind {
    Plain,        ///< Assimp reads it correctly as it is
    NeedsMending, ///< it uses something that Assimp may misread
    Version1,
};

/// Looks over a glTF's JSON in a small part of the time that parsing takes.
/// Throws `Error` if it is cut short, or nested too deeply to be parsed safely.
[[nodiscard]] GltfKind scanGltf(std::string_view json);

} // namespace lariat
