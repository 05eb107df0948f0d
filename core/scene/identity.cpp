#include "core/scene/identity.h"

#include <QByteArrayView>

namespace lariat {

bool isGuidKey(std::string_view key) {
    constexpr std::array<std::string_view, 4> keys{ifcGuidKey, "IfcGUID", "GlobalId", "GUID"};
    return std::ranges::any_of(keys, [&](std::string_view known) {
        return key.size() == known.size() &&
               QByteArrayView(key).compare(QByteArrayView(known), Qt::CaseInsensitive) == 0;
    });
}

bool holdsOnlyOfWhole(const Property& property) {
    return property.type == Property::Quantity || isGuidKey(property.key);
}

const Property* guidIn(Properties::View properties) {
    const auto found = std::ranges::find_if(properties, isGuidKey, &Property::key);
    return found != properties.end() ? &*found : nullptr;
}

std::string_view guidOf(const Scene& scene, NodeId id) {
    const Property* const guid = guidIn(scene.properties(id));
    return guid != nullptr ? guid->value : std::string_view();
}

std::string_view originalGuidOf(const Scene& scene, NodeId id) {
    const Property* const guid = guidIn(scene.originalProperties(id));
    return guid != nullptr ? guid->value : guidOf(scene, id);
}

std::string_view propertyOf(const Scene& scene, NodeId id, std::string_view key) {
    return propertyIn(scene.properties(id), key).value;
}

std::string_view ifcClassOf(const Scene& scene, NodeId id) {
    return propertyOf(scene, id, ifcClassKey);
}

} // namespace lariat
