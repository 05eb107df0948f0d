#pragma once

#include <string_view>

namespace lariat {

/// A key in the `extras` of a glTF node with GPU instances: a list with the `name` and the `extras` of each.
inline constexpr std::string_view instancesMark = "lariat:instances";

} // namespace lariat
