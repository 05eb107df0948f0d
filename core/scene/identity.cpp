#include "core/scene/identity.h"

#include <QByteArrayView>

namespace lariat {

bool isGuidKey(std::string_view key) {
    constexpr std::array<std::string_view, 4> keys{"IFC GUID", "IfcGUID", "GlobalId", "GUID"};
    return std::ranges::any_of(keys, [&](std::string_view known) {
        return key.size() == known.size() &&
               QByteArrayView(key).compare(QByteArrayView(known), Qt::CaseInsensitive) == 0;
    });
}

std::string_view guidOf(const Scene& scene, NodeId id) {
    const Properties::View properties = scene.properties(id);
    const auto found = std::ranges::find_if(properties, isGuidKey, &Property::key);
    return found != properties.end() ? (*found).value : std::string_view();
}

std::string_view ifcClassOf(const Scene& scene, NodeId id) {
    const Properties::View properties = scene.properties(id);
    const auto found = std::ranges::find(properties, std::string_view("IFC class"), &Property::key);
    return found != properties.end() ? (*found).value : std::string_view();
}

} // namespace lariat
