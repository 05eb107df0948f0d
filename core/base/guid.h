#pragma once

#include <string>
#include <string_view>

namespace lariat {

// Each follows from `seed` alone, so a recipe makes the same ones every time: a name-based UUID (RFC 4122, version 5).

[[nodiscard]] std::string uuidFrom(std::string_view seed);
/// In the 22 characters of IFC.
[[nodiscard]] std::string ifcGuidFrom(std::string_view seed);
[[nodiscard]] bool isIfcGuid(std::string_view text);

} // namespace lariat
