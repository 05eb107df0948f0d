#include "core/io/export/gltf/extras.h"

#include <simdjson.h>

namespace lariat::gltf_export {
namespace {

/// Nothing if the text is not JSON, or nests deeper than readers allow. The value lives in `parser`.
std::optional<simdjson::dom::element> parsed(std::string_view json, simdjson::dom::parser& parser) {
    constexpr std::size_t deepestNesting = 100;
    simdjson::dom::element value;
    simdjson::error_code error = parser.allocate(json.size(), deepestNesting);
    if (error == simdjson::SUCCESS && !json.empty()) {
        error = parser.parse(json.data(), json.size()).get(value);
    }
    if (error == simdjson::MEMALLOC) {
        throw std::bad_alloc();
    }
    return error == simdjson::SUCCESS && !json.empty() ? std::optional(value) : std::nullopt;
}

/// `text` itself if it is JSON, and otherwise a string of it.
std::string asJson(std::string_view text) {
    simdjson::dom::parser parser;
    return parsed(text, parser) ? std::string(text) : JsonWriter().value(text).text();
}

} // namespace

Members membersOf(std::string_view json) {
    Members members;
    simdjson::dom::parser parser;
    simdjson::dom::object object;
    if (const auto value = parsed(json, parser); value && value->get(object) == simdjson::SUCCESS) {
        for (const auto [key, item] : object) {
            members.emplace_back(key, simdjson::minify(item));
        }
    }
    return members;
}

void writeExtras(JsonWriter& out, const Extras& extras, const std::string& place) {
    if (const auto found = extras.find(place); found != extras.end()) {
        out.key("extras").raw(asJson(found->second));
    }
}

void writeJointExtras(JsonWriter& out, std::span<const Asset* const> assets, const std::string& place,
                      const Members& own) {
    if (assets.size() == 1 && own.empty()) {
        writeExtras(out, assets.front()->extras, place);
        return;
    }
    Members all = own;
    for (const Asset* asset : assets) {
        if (const auto found = asset->extras.find(place); found != asset->extras.end()) {
            const std::string& json = found->second;
            std::ranges::copy(json.starts_with('{') ? membersOf(json) : Members{{"extras", asJson(json)}},
                              std::back_inserter(all));
        }
    }
    std::map<std::string, std::string> taken;
    JsonWriter joint;
    for (const auto& [key, json] : all) {
        std::string name = key;
        for (int number = 2; taken.contains(name) && taken[name] != json; ++number) {
            name = key + " (" + std::to_string(number) + ')';
        }
        if (taken.try_emplace(name, json).second) {
            joint.key(name).raw(json);
        }
    }
    out.object("extras", joint);
}

void PropertyWriter::write(JsonWriter& out, Properties::View properties, const Members& ofMesh) {
    JsonWriter extras;
    std::unordered_set<std::string_view> keys;
    for (const Property& property : properties) {
        const std::string json =
            property.type == Property::Text ? JsonWriter().value(property.value).text() : asJson(property.value);
        const auto isSame = [&](const auto& member) { return member.first == property.key && member.second == json; };
        if (property.key == helperMark || !keys.insert(property.key).second || std::ranges::any_of(ofMesh, isSame)) {
            continue;
        }
        extras.key(property.key).raw(json);
        if (property.type >= Property::Scalar && !scalarKeys_.contains(property.key)) {
            scalarKeys_.emplace(property.key);
        }
    }
    out.object("extras", extras);
}

Members PropertyWriter::marks() const {
    JsonWriter keys;
    for (const std::string_view key : scalarKeys_) {
        keys.value(key);
    }
    return scalarKeys_.empty() ? Members() : Members{{std::string(scalarsMark), '[' + keys.text() + ']'}};
}

} // namespace lariat::gltf_export
