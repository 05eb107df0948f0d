#pragma once

#include "core/io/export/step/source.h"

namespace lariat::step {

/// Writes properties as the CAx Implementor Forum's practices for user defined attributes and for materials have them.
class AttributeWriter {
public:
    /// `context` is that of any representation.
    AttributeWriter(const StepSource& source, Extract& extract, std::string context);

    /// `definition` is a product definition.
    void setOnProduct(Handle definition, const Property& change);
    /// It overrides what the usage's product has.
    void setOnUsage(Handle usage, const Property& change);

private:
    void remove(Handle subject, const std::function<bool(const Entity&)>& isMeant);
    void removeUserAttribute(Handle subject, std::string_view key);
    void addUserAttribute(Handle subject, const Property& change);
    void setOfMaterial(Handle definition, const std::string& kind, const std::optional<std::string>& item);
    /// Returns the property definition.
    std::string addProperty(Handle subject, std::string_view name, std::string_view description,
                            std::string_view representation, const std::string& item);
    [[nodiscard]] std::string itemFor(const Property& value);
    [[nodiscard]] std::string unitFor(std::string_view symbol);

    const StepSource& source_;
    Extract& extract_;
    std::string context_;
    std::map<std::string_view, std::string> units_;
    std::map<std::string_view, std::string> generalProperties_;
};

/// The PRODUCT of a product definition, with the changes so far. Nothing if it has none.
[[nodiscard]] std::optional<Handle> productOf(const Extract& extract, Handle definition);

} // namespace lariat::step
