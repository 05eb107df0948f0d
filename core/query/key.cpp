#include "core/query/key.h"

#include "core/base/error.h"
#include "core/base/utf8.h"
#include "core/query/tokens.h"
#include "core/scene/baseline.h"
#include "core/scene/identity.h"
#include "core/scene/models.h"
#include <QRegularExpression>

namespace lariat {
namespace {

/// Short names, for the properties that hold all of an object's systems, and of its layers.
constexpr std::array<std::pair<std::string_view, std::string_view>, 2> memberships{
    {{"system", systemKey}, {"layer", layerKey}}};

struct BuiltInKey {
    const char* name;
    QueryKey::Kind kind;
};

constexpr std::array<BuiltInKey, 17> builtInKeys{{{"name", QueryKey::Name},
                                                  {"path", QueryKey::Path},
                                                  {"model", QueryKey::ModelLabel},
                                                  {"storey", QueryKey::Storey},
                                                  {"material", QueryKey::MaterialName},
                                                  {"size", QueryKey::Size},
                                                  {"box.width", QueryKey::Width},
                                                  {"box.depth", QueryKey::Depth},
                                                  {"box.height", QueryKey::Height},
                                                  {"area", QueryKey::Area},
                                                  {"footprint", QueryKey::Footprint},
                                                  {"side", QueryKey::Side},
                                                  {"volume", QueryKey::Volume},
                                                  {"mass", QueryKey::Mass},
                                                  {"triangles", QueryKey::Triangles},
                                                  {"bottom", QueryKey::Bottom},
                                                  {"top", QueryKey::Top}}};

/// The name of the storey that its file has it in, if the scene still has that.
std::string_view storeyAsRead(const Scene& scene, NodeId id, const std::vector<std::vector<NodeId>>& carriers) {
    const Origin& origin = scene.origin(id);
    if (origin.model == none || !scene.model(origin.model).baseline) {
        return {};
    }
    const Baseline& baseline = *scene.model(origin.model).baseline;
    for (std::uint32_t row = baseline.rowOf(origin.entity); row != none; row = baseline.parents[row]) {
        if (const NodeId group = carriers[origin.model][row];
            group != none && !scene.isObject(group) && ifcClassOf(scene, group) == "IfcBuildingStorey") {
            return scene.name(group);
        }
    }
    return {};
}

} // namespace

QueryKey::QueryKey(const QString& name) : name_(name) {
    static const QRegularExpression sum(R"x(^sum\(\s*"?(.+?)"?\s*\)$)x", QRegularExpression::CaseInsensitiveOption);
    static const QRegularExpression assembly(R"(^assembly\.([1-9]\d{0,5})$)",
                                             QRegularExpression::CaseInsensitiveOption);
    const QRegularExpressionMatch added = sum.match(name);
    summed_ = added.hasMatch();
    level_ = assembly.match(name).captured(1).toUInt();
    const std::string utf8 = (summed_ ? added.captured(1) : name).toStdString();
    const auto* const builtIn =
        std::ranges::find_if(builtInKeys, [&](const BuiltInKey& key) { return equalIgnoringCase(key.name, utf8); });
    if (builtIn != builtInKeys.end()) {
        kind_ = builtIn->kind;
    } else if (level_ > 0) {
        kind_ = Assembly;
    } else if (equalIgnoringCase(utf8, "class")) {
        property_ = ifcClassKey;
    } else {
        property_ = utf8.substr(utf8.starts_with('.') ? 1 : 0);
    }
    for (const auto& [shortName, property] : memberships) {
        ifcProperty_ = equalIgnoringCase(utf8, shortName) ? property : ifcProperty_;
    }
}

bool QueryKey::isClass() const {
    return findsWhole(ifcClassKey);
}

QueryKey QueryKey::ofProperty(std::string_view key) {
    for (const auto& [shortName, property] : memberships) {
        if (key == property) {
            return QueryKey(toQString(shortName));
        }
    }
    const QueryKey plain(key == ifcClassKey ? "class" : toQString(key));
    return plain.kind_ == Stated && plain.property_ == key && plain.ifcProperty_.empty() ? plain
                                                                                         : QueryKey('.' + plain.name_);
}

std::vector<QueryKey> QueryKey::parseList(const QString& text) {
    const std::vector<QueryToken> tokens = queryTokens(text);
    std::vector<QueryKey> keys;
    std::size_t first = 0;
    for (std::size_t i = 0; i < tokens.size(); ++i) {
        if (tokens[i].kind == QueryToken::Unclosed) {
            throw Error(Text::tr("A quote in the list of keys is not closed."));
        }
        if (tokens[i].kind != QueryToken::Comma && tokens[i].kind != QueryToken::End) {
            continue;
        }
        if (i == first) {
            throw Error(Text::tr("A key is missing from the list. Write it as name,class,volume."));
        }
        const qsizetype start = tokens[first].range.start;
        keys.emplace_back(i == first + 1 ? tokens[first].text : text.mid(start, tokens[i - 1].range.end() - start));
        first = i + 1;
    }
    return keys;
}

QString QueryKey::unit() const {
    if (!isMeasure() || kind_ == Triangles) {
        return {};
    }
    if (kind_ == Volume || kind_ == Mass) {
        return kind_ == Volume ? "m³" : "kg";
    }
    return kind_ >= Area && kind_ <= Side ? "m²" : "m";
}

QString QueryKey::text() const {
    return queryWord(name_);
}

bool QueryKey::finds(std::string_view key) const {
    while (!findsWhole(key)) {
        const std::size_t dot = key.find('.');
        if (dot == std::string_view::npos) {
            return false;
        }
        key.remove_prefix(dot + 1);
    }
    return true;
}

bool QueryKey::findsWhole(std::string_view key) const {
    return kind_ == Stated && (equalIgnoringCase(key, property_) || (!ifcProperty_.empty() && key == ifcProperty_));
}

const Property* QueryKey::findIn(Properties::View properties) const {
    auto found = std::ranges::find_if(properties, [&](const Property& each) { return findsWhole(each.key); });
    if (found == properties.end()) {
        found = std::ranges::find_if(properties, [&](const Property& each) { return finds(each.key); });
    }
    return found == properties.end() ? nullptr : &*found;
}

const Property* QueryKey::findFor(const Scene& scene, NodeId id, const StandIns& standIns) const {
    const Property* const own = findIn(scene.properties(id));
    const auto whole = own == nullptr && !addsUp() ? standIns.find(id) : standIns.end();
    if (whole == standIns.end()) {
        return own;
    }
    const Property* const shared = findIn(scene.properties(whole->second));
    return shared != nullptr && shared->type != Property::Quantity ? shared : nullptr;
}

QStringList builtInKeyNames() {
    QStringList names;
    for (const BuiltInKey& key : builtInKeys) {
        names << key.name;
    }
    return names << "assembly.1" << "assembly.2" << "assembly.3";
}

std::vector<NodeId> assembliesAt(const Scene& scene, std::uint32_t level) {
    std::vector<NodeId> assemblies(scene.idLimit(), none);
    for (const NodeId id : scene.order()) {
        assemblies[id] = scene.depth(id) <= level ? id : assemblies[scene.parent(id)];
    }
    return assemblies;
}

std::vector<std::string_view> inheritedTexts(const Scene& scene, const QueryKey& key) {
    if (key.kind() == QueryKey::ModelLabel) {
        return modelLabels(scene);
    }
    std::vector<std::string_view> texts(scene.idLimit());
    std::vector<std::vector<NodeId>> carriers;
    for (const NodeId id : scene.order()) {
        const bool names = key.kind() == QueryKey::Assembly
                               ? scene.depth(id) <= key.level()
                               : !scene.isObject(id) && ifcClassOf(scene, id) == "IfcBuildingStorey";
        if (names || scene.parent(id) != none) {
            texts[id] = names ? std::string_view(scene.name(id)) : texts[scene.parent(id)];
        }
        // A group that the user made across storeys stands in their building, and takes nothing out of them.
        if (key.kind() == QueryKey::Storey && texts[id].empty() && scene.parent(id) != none &&
            scene.origin(scene.parent(id)).entity == none && !ifcClassOf(scene, id).empty()) {
            if (carriers.empty()) {
                carriers = carriersOf(scene.data(), scene.order());
            }
            texts[id] = storeyAsRead(scene, id, carriers);
        }
    }
    return texts;
}

} // namespace lariat
