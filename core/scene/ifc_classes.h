#pragma once

#include <string_view>

// The classes of IFC's products, of all editions, as one tree. Where the editions differ, the latest counts.

namespace lariat {

/// The IfcWallStandardCase of IFCWALLSTANDARDCASE, in any case. Empty unless it is a product's class, or IfcProject.
[[nodiscard]] std::string_view ifcClassCalled(std::string_view name);
/// Empty at the top, and for a class that is not known.
[[nodiscard]] std::string_view ifcSupertypeOf(std::string_view ifcClass);
/// Whether it is `supertype`, or derived from that.
[[nodiscard]] bool isIfcKindOf(std::string_view ifcClass, std::string_view supertype);

/// Whether that is the class of a room, zone, storey, virtual element or the outside air, whose bodies are no things.
[[nodiscard]] bool isPlaceClass(std::string_view ifcClass);

} // namespace lariat
