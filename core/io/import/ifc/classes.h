#pragma once

#include <string>
#include <string_view>

namespace lariat::ifc {

/// Whether an upper-case type is IfcProject, or a product of any edition of IFC.
[[nodiscard]] bool isProductClass(std::string_view type);

/// The IfcWallStandardCase of IFCWALLSTANDARDCASE. A class that is not known keeps one capital after "Ifc".
[[nodiscard]] std::string spelling(std::string_view type);

} // namespace lariat::ifc
