// The properties of nodes.
//
// PROP         list<text> keys and units, list<property>, list<list<id>> lists of those, then a list<id[2]> of a node
//              and its list. Then, to the end, for each list that the user has changed: its id, and a list<id> of what
//              the source has under those keys, where an empty value of type 1 stands for none
// property     id key, text value, u8 type (0 text, 1 JSON from glTF extras, 2 a JSON number or boolean, 3 a number
//              that adds up), id unit, which may be an empty text

#include "core/io/lariat/chunks.h"

namespace lariat {
namespace {

constexpr const char* badProperty = QT_TRANSLATE_NOOP("lariat::Text", "it names a property or node that is not there");

void writePropertyTable(ByteWriter& out, const std::vector<const Property*>& properties) {
    std::unordered_map<std::string_view, std::uint32_t> keyNumbers;
    std::vector<std::string_view> keys;
    for (const Property* property : properties) {
        for (const std::string_view text : {property->key, property->unit}) {
            if (keyNumbers.try_emplace(text, keys.size()).second) {
                keys.push_back(text);
            }
        }
    }
    out.count(keys.size());
    for (const std::string_view key : keys) {
        out.text(key);
    }
    out.count(properties.size());
    for (const Property* property : properties) {
        out.value(keyNumbers[property->key]);
        out.text(property->value);
        out.value(property->type);
        out.value(keyNumbers[property->unit]);
    }
}

std::shared_ptr<const PropertyStore> readPropertyTable(ByteReader& in, PropertyUnits edition) {
    const auto store = std::make_shared<PropertyStore>();
    const std::uint32_t keyCount = in.count(4);
    while (store->texts.size() < keyCount) {
        store->texts.push_back(in.text());
    }
    const auto word = [&]() -> std::string_view {
        const auto number = in.value<std::uint32_t>();
        require(number < keyCount, badProperty);
        return store->texts[number];
    };
    for (std::uint32_t left = in.count(9); left > 0; --left) {
        store->properties.push_back({word(), store->texts.emplace_back(in.text()), in.choice(Property::Quantity),
                                     edition == PropertyUnits::Stored ? word() : std::string_view()});
    }
    return store;
}

void writeProperties(ByteWriter& out, const Contents& contents) {
    PointerTable<Properties> lists;
    std::vector<glm::uvec2> owners;
    for (NodeId id = 0; id < contents.scene.size(); ++id) {
        if (const PropertiesPtr& list = contents.scene.properties[id]) {
            owners.emplace_back(id, lists.numberOf(list.get()));
        }
    }
    PointerTable<Property> properties;
    const auto numbersOf = [&](Properties::View view) {
        std::vector<std::uint32_t> numbers(view.size());
        std::ranges::transform(view, numbers.begin(),
                               [&](const Property& property) { return properties.numberOf(&property); });
        return numbers;
    };
    std::vector<std::vector<std::uint32_t>> numbered;
    std::map<std::uint32_t, std::vector<std::uint32_t>> originals;
    for (const Properties* list : lists.items()) {
        if (!list->originals().empty()) {
            originals.emplace(numbered.size(), numbersOf(list->originals()));
        }
        numbered.push_back(numbersOf(list->view()));
    }
    writePropertyTable(out, properties.items());
    out.count(numbered.size());
    for (const std::vector<std::uint32_t>& numbers : numbered) {
        out.array(numbers);
    }
    out.array(owners);
    for (const auto& [list, numbers] : originals) {
        out.value(list);
        out.array(numbers);
    }
}

std::vector<const Property*> readPropertyList(ByteReader& in, const PropertyStore& store) {
    std::vector<const Property*> properties(in.count(4));
    for (const Property*& property : properties) {
        const auto number = in.value<std::uint32_t>();
        require(number < store.properties.size(), badProperty);
        property = &store.properties[number];
    }
    return properties;
}

} // namespace

void readProperties(ByteReader& in, Contents& contents, PropertyUnits edition) {
    const std::shared_ptr<const PropertyStore> store = readPropertyTable(in, edition);
    std::vector<std::vector<const Property*>> present(in.count(4));
    for (std::vector<const Property*>& properties : present) {
        properties = readPropertyList(in, *store);
    }
    std::vector<glm::uvec2> owners;
    in.array(owners);
    std::vector<std::vector<const Property*>> originals(present.size());
    while (edition == PropertyUnits::Stored && in.left() > 0) {
        const auto list = in.value<std::uint32_t>();
        require(list < originals.size(), badProperty);
        originals[list] = readPropertyList(in, *store);
    }
    std::vector<PropertiesPtr> lists(present.size());
    for (std::size_t i = 0; i < lists.size(); ++i) {
        lists[i] = std::make_shared<const Properties>(store, std::move(present[i]), std::move(originals[i]));
    }
    assignProperties(owners, lists, contents.scene);
}

void assignProperties(std::span<const glm::uvec2> owners, const std::vector<PropertiesPtr>& lists, SceneData& scene) {
    for (const glm::uvec2& owner : owners) {
        require(owner.x < scene.size() && owner.y < lists.size(), badProperty);
        scene.properties[owner.x] = lists[owner.y];
    }
}

const ChunkKind propertiesChunk{"PROP", writeProperties, [](ByteReader& in, Contents& contents) {
                                    readProperties(in, contents, PropertyUnits::Stored);
                                }};

} // namespace lariat
