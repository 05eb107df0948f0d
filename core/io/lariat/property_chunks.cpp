// The properties of nodes.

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
    std::vector<std::vector<std::uint32_t>> numbered;
    for (const Properties* list : lists.items()) {
        std::vector<std::uint32_t>& numbers = numbered.emplace_back(list->view().size());
        std::ranges::transform(list->view(), numbers.begin(),
                               [&](const Property& property) { return properties.numberOf(&property); });
    }
    writePropertyTable(out, properties.items());
    out.count(numbered.size());
    for (const std::vector<std::uint32_t>& numbers : numbered) {
        out.array(numbers);
    }
    out.array(owners);
}

} // namespace

void readProperties(ByteReader& in, Contents& contents, PropertyUnits edition) {
    const std::shared_ptr<const PropertyStore> store = readPropertyTable(in, edition);
    std::vector<PropertiesPtr> lists(in.count(4));
    std::vector<std::uint32_t> numbers;
    for (PropertiesPtr& list : lists) {
        in.array(numbers);
        std::vector<const Property*> properties(numbers.size());
        for (std::size_t i = 0; i < numbers.size(); ++i) {
            require(numbers[i] < store->properties.size(), badProperty);
            properties[i] = &store->properties[numbers[i]];
        }
        list = std::make_shared<const Properties>(store, std::move(properties));
    }
    readPropertyOwners(in, lists, contents.scene);
}

void readPropertyOwners(ByteReader& in, const std::vector<PropertiesPtr>& lists, SceneData& scene) {
    std::vector<glm::uvec2> owners;
    in.array(owners);
    for (const glm::uvec2& owner : owners) {
        require(owner.x < scene.size() && owner.y < lists.size(), badProperty);
        scene.properties[owner.x] = lists[owner.y];
    }
}

const ChunkKind propertiesChunk{"PROP", writeProperties, [](ByteReader& in, Contents& contents) {
                                    readProperties(in, contents, PropertyUnits::Stored);
                                }};

} // namespace lariat
