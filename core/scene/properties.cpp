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

Property propertyIn(Properties::View properties, std::string_view key) {
    const auto found = std::ranges::find(properties, key, &Property::key);
    return found == properties.end() ? Property::blank(key) : *found;
}

std::vector<Property> Properties::changes() const {
    std::vector<Property> present;
    for (const Property& original : originals()) {
        present.push_back(propertyIn(view(), original.key));
    }
    return present;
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

PropertiesPtr PropertyPool::changed(const PropertiesPtr& list, std::span<const Property> changes) {
    std::vector<const Property*> present;
    std::vector<const Property*> originals;
    if (list) {
        present = list->list_;
        originals = list->originals_;
        if (list->store_ != store_) {
            store_->borrowed.insert(list->store_);
        }
    }
    for (const Property& change : changes) {
        const auto hasKey = [&](const Property* property) { return property->key == change.key; };
        const auto place = std::ranges::find_if(present, hasKey);
        if (std::ranges::none_of(originals, hasKey)) {
            originals.push_back(place == present.end() ? intern(Property::blank(change.key)) : *place);
        }
        std::erase_if(originals, [&](const Property* original) { return *original == change; });
        if (change.isBlank()) {
            std::erase_if(present, hasKey);
        } else if (place == present.end()) {
            present.push_back(intern(change));
        } else {
            *place = intern(change);
        }
    }
    return present.empty() && originals.empty()
               ? nullptr
               : std::make_shared<const Properties>(store_, std::move(present), std::move(originals));
}

} // namespace lariat
