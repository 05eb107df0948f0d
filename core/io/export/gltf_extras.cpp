#include "core/io/export/gltf_parts.h"

#include <nlohmann/json.hpp>

#include <optional>

namespace lariat::gltf {
namespace {

using tinygltf::Value;

/// Nothing, unless tinygltf would write the same value: it has no null, no empty container and no long integer.
std::optional<Value> valueOf(const nlohmann::json& json, int levelsLeft) {
    if (json.is_boolean()) {
        return Value(json.get<bool>());
    }
    if (json.is_string()) {
        return Value(json.get<std::string>());
    }
    if (json.is_number()) {
        const auto number = json.get<double>();
        if (json.is_number_integer() && std::abs(number) <= std::numeric_limits<int>::max()) {
            return Value(json.get<int>());
        }
        return json.is_number_float() || std::abs(number) < 0x1p53 ? std::optional(Value(number)) : std::nullopt;
    }
    if (!json.is_structured() || json.empty() || levelsLeft == 0) {
        return std::nullopt;
    }
    Value::Array items;
    Value::Object members;
    for (const auto& member : json.items()) {
        std::optional<Value> value = valueOf(member.value(), levelsLeft - 1);
        if (!value) {
            return std::nullopt;
        }
        (json.is_array() ? items.emplace_back() : members[member.key()]) = std::move(*value);
    }
    return json.is_array() ? Value(std::move(items)) : Value(std::move(members));
}

} // namespace

Value extrasOf(Properties::View properties) {
    constexpr int deepestNesting = 32;
    Value::Object extras;
    for (const Property& property : properties) {
        const auto json =
            property.type != Property::Text ? nlohmann::json::parse(property.value, nullptr, false) : nlohmann::json();
        extras[std::string(property.key)] = valueOf(json, deepestNesting).value_or(Value(std::string(property.value)));
    }
    extras.erase(helperKey);
    return extras.empty() ? Value() : Value(std::move(extras));
}

} // namespace lariat::gltf
