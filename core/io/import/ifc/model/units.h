#pragma once

#include "core/io/import/ifc/faults.h"
#include "core/io/import/part21/file.h"

namespace lariat::ifc {

/// What turns a number of the file into one in an SI unit.
struct Conversion {
    double factor = 1;
    double offset = 0;
    std::string_view symbol{}; ///< empty if it is not known
};

/// A project's units. The sizes are in metres, radians and kilograms.
struct Units {
    double length = 1;
    double angle = 1;
    double density = 1;
    std::map<std::string, Conversion, std::less<>> byType; ///< by what they measure, such as MASS

    /// For a value of an upper-case type such as IFCMASSMEASURE, in its own `unit` or else the project's.
    [[nodiscard]] Conversion of(std::string_view measure, const part21::Value& unit) const;
};

/// Throws `Error` if the unit of length is stated and cannot be read, since every size would be wrong.
[[nodiscard]] Units unitsOf(const part21::File& file, Faults& faults, Warnings& warnings);

/// The size of an IfcNamedUnit or an IfcDerivedUnit, in SI units.
[[nodiscard]] double sizeOfUnit(const part21::Entity& unit);

} // namespace lariat::ifc
