#pragma once

#include "core/io/export/ifc/source.h"

namespace lariat::ifc {

/// Writes the values of properties in the types and units of a source.
class ValueWriter {
public:
    ValueWriter(const IfcSource& source, Extract& extract)
        : units_(source.units), extract_(extract),
          isIfc4x3_(source.file.schema().starts_with("IFC4X3") && !source.file.schema().starts_with("IFC4X3_RC")) {}

    /// For an attribute, whose schema knows its type. `like` is what it holds now, and `measure` a number's upper-case
    /// type.
    [[nodiscard]] std::string bare(const Property& value, const Value& like, std::string_view measure,
                                   const Value& unit = {}) const;

    /// Whether `property` holds what a key means, of which `path` is the part from that property's name on.
    [[nodiscard]] static bool holds(const Entity& property, std::string_view path);
    /// A new statement: a property or a quantity that `holds` the path, with another value there. Nothing if it is
    /// removed.
    [[nodiscard]] std::optional<std::string> changed(const Entity& property, std::string_view path,
                                                     const Property& value);
    /// A new property with a type that suits the value. A blank gives one without any.
    [[nodiscard]] std::string fresh(std::string_view name, const Property& value);

private:
    /// With the type of `like`, if that suits it.
    [[nodiscard]] std::string typed(const Property& value, const Value& like, const Value& unit) const;
    [[nodiscard]] std::vector<std::string> typedList(const Property& value, const Value& like, const Value& unit) const;
    /// The unit of a new mass or density, for a project that has none. Otherwise unset.
    [[nodiscard]] std::string unitIfLacking(const Property& value);
    void changeEnumerated(Statement& statement, const Entity& property, const Property& value) const;

    const Units& units_;
    Extract& extract_;
    bool isIfc4x3_;
    std::map<std::string_view, std::string> massUnits_;
};

} // namespace lariat::ifc
