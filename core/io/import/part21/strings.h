#pragma once

#include <string>
#include <string_view>

namespace lariat::part21 {

/// What stands between a string's apostrophes, as UTF-8. It decodes '', \\, \S\ in the code page that \P?\ chose,
/// \X\, \X2\ and \X4\, and drops line ends, \N\ and \F\. A backslash that begins no escape stays, as in a path.
[[nodiscard]] std::string unescaped(std::string_view written);

} // namespace lariat::part21
