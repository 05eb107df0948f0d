#include "core/scene/properties.h"

#include <QJsonArray>
#include <QJsonDocument>

namespace lariat {

std::vector<std::string> membersOf(const Property& property) {
    std::vector<std::string> members;
    if (property.type == Property::Json && property.value.starts_with("[\"")) {
        for (const auto& member : QJsonDocument::fromJson(QByteArrayView(property.value).toByteArray()).array()) {
            members.push_back(member.toVariant().toString().toStdString());
        }
    }
    return members;
}

std::size_t PropertyPool::ByValue::operator()(const Property* property) const {
    const std::hash<std::string_view> hash;
    return hash(property->key) * 31 + hash(property->value);
}

std::string_view PropertyPool::internText(std::string_view text) {
    const auto known = texts_.find(text);
    return known != texts_.end() ? *known : *texts_.insert(store_->texts.emplace_back(text)).first;
}

const Property* PropertyPool::intern(const Property& property) {
    if (const auto known = properties_.find(&property); known != properties_.end()) {
        return *known;
    }
    store_->properties.push_back({internText(property.key), internText(property.value), property.type,
                                  property.unit.empty() ? std::string_view() : internText(property.unit)});
    return *properties_.insert(&store_->properties.back()).first;
}

PropertiesPtr PropertyPool::list(std::vector<const Property*> interned) const {
    interned.shrink_to_fit();
    return interned.empty() ? nullptr : std::make_shared<const Properties>(store_, std::move(interned));
}

PropertiesPtr PropertyPool::copy(std::span<const Property> properties) {
    std::vector<const Property*> interned;
    interned.reserve(properties.size());
    for (const Property& property : properties) {
        interned.push_back(intern(property));
    }
    return list(std::move(interned));
}

} // namespace lariat
