#pragma once

#include "core/io/import/ifc/faults.h"
#include "core/io/import/part21/file.h"

namespace lariat::ifc {

/// The sizes of a project's units, in metres, radians and kilograms.
struct Units {
    double length = 1;
    double area = 1;
    double volume = 1;
    double angle = 1;
    double density = 1;
};

/// Throws `Error` if the unit of length is stated and cannot be read, since every size would be wrong.
[[nodiscard]] Units unitsOf(const part21::File& file, Faults& faults, Warnings& warnings);

/// The size of an IfcNamedUnit or an IfcDerivedUnit, in SI units.
[[nodiscard]] double sizeOfUnit(const part21::Entity& unit);

} // namespace lariat::ifc
