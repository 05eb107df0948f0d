#include "core/operations/property_changes.h"

#include "core/base/csv.h"
#include "core/base/utf8.h"
#include "core/query/values.h"
#include "core/scene/ifc_elements.h"
#include "core/scene/models.h"

#include <QJsonDocument>
#include <QRegularExpression>

namespace lariat {
namespace {

constexpr std::array<std::string_view, 4> unitsByPower{"", "m", "m²", "m³"};

QString shownKey(std::string_view key) {
    return toQString(key).left(200);
}

/// Spreadsheets save them in their own language.
std::optional<bool> parseBoolean(const QString& text) {
    static const QStringList yes{"true", "yes", "1", "wahr", "vrai", "verdadero", "verdadeiro", "vero", "waar"};
    static const QStringList no{"false", "no", "0", "falsch", "faux", "falso", "onwaar"};
    const QString word = text.trimmed().toLower();
    return yes.contains(word) || no.contains(word) ? std::optional(yes.contains(word)) : std::nullopt;
}

/// In `unit`, which the text may name. A length, an area or a volume may be in any other too.
std::optional<double> parseMeasure(QString text, std::string_view unit) {
    text = text.trimmed();
    if (const QString symbol = shownKey(unit); !unit.empty() && text.endsWith(symbol)) {
        if (const std::optional<double> number = parseNumber(text.chopped(symbol.size()).trimmed())) {
            return number;
        }
    }
    if (const std::optional<double> number = parseNumber(text)) {
        return number;
    }
    const std::optional<Quantity> quantity = unit.empty() ? std::nullopt : parseQuantity(text);
    const bool suits =
        quantity && quantity->power > 0 && quantity->power < 4 && unitsByPower.at(quantity->power) == unit;
    return suits ? std::optional(roundedFor(QueryKey::Stated, quantity->number)) : std::nullopt;
}

/// A value with the type and the unit of `model`. Throws `Error` if the text is none such.
std::string valueLike(const Property& model, const QString& text, bool decimalComma) {
    const auto refusal = [&](const QString& expected) {
        return Error(
            Text::tr("“%1” does not suit %2, which is %3.").arg(text.left(200), shownKey(model.key), expected));
    };
    if (model.type == Property::Text) {
        return text.toStdString();
    }
    if (model.isBoolean()) {
        const std::optional<bool> truth = parseBoolean(text);
        if (!truth) {
            throw refusal(Text::tr("true or false"));
        }
        return *truth ? "true" : "false";
    }
    if (model.type == Property::Json && !numberIn(model.value)) {
        const QJsonDocument json = QJsonDocument::fromJson(text.toUtf8());
        if (json.isNull()) {
            throw refusal(Text::tr("a list or a record in JSON, such as %1").arg(shownKey(model.value)));
        }
        return json.toJson(QJsonDocument::Compact).toStdString();
    }
    const std::optional<double> number = parseMeasure(withPlainDigits(text, decimalComma), model.unit);
    if (!number) {
        throw refusal(model.unit.empty() ? Text::tr("a number") : Text::tr("a number in %1").arg(shownKey(model.unit)));
    }
    return plainNumber(*number);
}

/// What a text looks like, for a key that nothing has. Its value only tells a boolean from a number. What a number
/// would not give back, such as 007 or 1.10, is text.
Property modelFrom(std::string_view key, const QString& text, bool decimalComma) {
    static const QRegularExpression measure(R"(^-?[\d.]+ ?(mm|cm|m|in|ft)[²³23]?$)");
    const std::optional<double> number = numberIn(text.toStdString());
    if (key == densityKey) {
        return {key, "0", Property::Scalar, "kg/m³"};
    }
    if (key.starts_with("Pset_") && (key.ends_with("Rating") || key.ends_with("Reference"))) { // labels, in IFC
        return {key, {}};
    }
    if (text.compare("true", Qt::CaseInsensitive) == 0 || text.compare("false", Qt::CaseInsensitive) == 0) {
        return {key, "true", Property::Scalar};
    }
    if ((number && plainNumber(*number) == text.toStdString()) || withPlainDigits(text, decimalComma) != text) {
        return {key, "0", Property::Scalar};
    }
    if (const std::optional<Quantity> quantity = text.contains(measure) ? parseQuantity(text) : std::nullopt) {
        return {key, "0", Property::Scalar, unitsByPower.at(quantity->power)};
    }
    return {key, {}};
}

} // namespace

QString withPlainDigits(const QString& text, bool decimalComma) {
    static const QRegularExpression withComma(R"(^\s*[-+]?(\d+|\d{1,3}([.\h]\d{3})+),\d+([eE][-+]?\d+)?\s*$)");
    static const QRegularExpression withPoint(R"(^\s*[-+]?\d{1,3}([,'’\h]\d{3})+\.\d+\s*$)");
    static const QRegularExpression noDigit(R"([^-+\deE.])");
    if (decimalComma && text.contains(withComma)) {
        return QString(text).remove('.').replace(',', '.').remove(noDigit);
    }
    return text.contains(withPoint) ? QString(text).remove(noDigit) : text;
}

bool isSettable(const Scene& scene, NodeId id, std::string_view key) {
    constexpr std::array<std::string_view, 4> attributes{descriptionKey, objectTypeKey, tagKey, longNameKey};
    // Each schema and class allows other words for these, and a file with any other is invalid.
    constexpr std::array<std::string_view, 7> enumerations{"AssemblyPlace", "BarSurface",       "ConstructionType",
                                                           "OperationType", "PartitioningType", "SystemType",
                                                           "UsageType"};
    const bool isEnumerated = std::ranges::count(enumerations, key) > 0 && !propertyOf(scene, id, key).empty() &&
                              std::ranges::count(scene.originalProperties(id), key, &Property::key) == 0;
    const bool isStructure =
        (key.starts_with("IFC ") && std::ranges::count(attributes, key) == 0) || key.starts_with("MapConversion.");
    return !(isStructure || isEnumerated) || sourceFormatOf(scene, scene.origin(id).model) != SourceFormat::Ifc;
}

const Property& PropertyChanges::valueFor(NodeId id, const QueryKey& key, const QString& text, bool decimalComma) {
    if (key.kind() != QueryKey::Stated) {
        throw Error(Text::tr("%1 is no property. For one of that name, put a dot before it.").arg(key.name()));
    }
    const Property* model = key.findFor(scene_, id, standIns_);
    if (model == nullptr && !text.isEmpty()) {
        model = modelFor(id, key);
    }
    const Property like = model != nullptr ? *model : modelFrom(key.propertyKey(), text, decimalComma);
    if (like.key.empty() || like.key.ends_with('.')) {
        throw Error(Text::tr("A property needs a name."));
    }
    if (!isSettable(scene_, id, like.key)) {
        throw Error(
            Text::tr("%1 follows from the structure of the IFC file, and cannot be changed.").arg(shownKey(like.key)));
    }
    if (text.isEmpty()) {
        return *pool_.intern(Property::blank(like.key));
    }
    const std::string value = valueLike(like, text, decimalComma);
    for (const Property& known : {like, propertyIn(scene_.originalProperties(id), like.key)}) { // as the file spells it
        if (known.type == like.type && like.type != Property::Text && numberIn(value) &&
            numberIn(known.value) == numberIn(value)) {
            return *pool_.intern(known);
        }
    }
    return *pool_.intern({like.key, value, like.type, like.unit});
}

void PropertyChanges::add(NodeId id, const Property& change) {
    const auto whole = standIns_.find(id);
    const auto has = [&](NodeId node) {
        const Property stated = propertyIn(scene_.properties(node), change.key);
        return !stated.isBlank() && (node == id || stated.type != Property::Quantity);
    };
    if (whole == standIns_.end() || has(id) || !has(whole->second)) {
        changes_[id].push_back(change);
        return;
    }
    std::vector<NodeId> holders = scene_.children(whole->second);
    std::erase_if(holders, [&](NodeId child) { return !isFilledBody(scene_, child); });
    holders.push_back(whole->second);
    for (const NodeId holder : holders) {
        std::vector<Property>& pending = changes_[holder];
        if (const auto earlier = std::ranges::find(pending, change.key, &Property::key); earlier == pending.end()) {
            pending.push_back(change);
        } else if (*earlier != change) {
            throw Error(Text::tr("%1 is that of the whole element, and another of its parts has changed it otherwise.")
                            .arg(shownKey(change.key)));
        }
    }
}

const Property* PropertyChanges::modelFor(NodeId id, const QueryKey& key) {
    const Property* const removed = key.findIn(scene_.originalProperties(id));
    if (removed != nullptr && !removed->isBlank()) {
        return removed;
    }
    const auto [entry, isNew] = models_.try_emplace(key.name());
    Models& models = entry->second;
    PropertyMemo finds([&](const Property& property) { return key.finds(property.key); });
    if (isNew) {
        for (const NodeId other : scene_.order()) {
            if (finds.holdsForAny(scene_.properties(other))) {
                const Property* const found = key.findIn(scene_.properties(other));
                models.ofClasses.try_emplace(ifcClassOf(scene_, other), found);
                models.whole = models.whole == nullptr && key.findsWhole(found->key) ? found : models.whole;
            }
        }
    }
    const auto alike = models.ofClasses.find(ifcClassOf(scene_, id));
    return alike != models.ofClasses.end() ? alike->second : models.whole;
}

void PropertyChanges::putInto(Edit& edit) {
    struct Made {
        std::span<const Property> changes;
        PropertiesPtr list;
    };
    std::unordered_map<const Properties*, Made> made; // so that nodes which share a list still do
    for (const auto& [id, changes] : changes_) {
        const auto isSo = [&, node = id](const Property& change) {
            return propertyIn(scene_.properties(node), change.key) == change;
        };
        if (std::ranges::all_of(changes, isSo)) {
            continue;
        }
        if (scene_.locked().contains(id)) {
            edit.spared.insert(id);
            continue;
        }
        Made& last = made[scene_.data().properties[id].get()];
        if (!std::ranges::equal(last.changes, changes)) {
            last = {changes, pool_.changed(scene_.data().properties[id], changes)};
        }
        edit.patch.properties.set(id, last.list);
    }
}

} // namespace lariat
