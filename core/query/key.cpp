#include "core/query/key.h"

#include "core/base/error.h"
#include "core/query/tokens.h"
#include "core/scene/baseline.h"
#include "core/scene/hierarchy.h"
#include "core/scene/models.h"
#include <QRegularExpression>

namespace lariat {
namespace {

/// Short names, for the properties that hold all of an object's systems, and of its layers.
constexpr std::array<std::pair<std::string_view, std::string_view>, 2> memberships{
    {{"system", "IFC system"}, {"layer", "IFC layer"}}};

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

/// Calls `wanted` with the properties of the objects, and of the wholes that they stand in for, until it holds. It is
/// spared most of those that it has seen.
template <class Wanted>
bool anyObjectStates(const Scene& scene, const NodeSet& objects, Progress& progress, const Wanted& wanted) {
    PropertyMemo memo(wanted);
    const auto states = [&](NodeId id) {
        progress.report(id, scene.idLimit());
        return memo.holdsForAny(scene.properties(id));
    };
    return std::any_of(objects.begin(), objects.end(), states) ||
           std::ranges::any_of(standInsOf(scene), [&](const auto& standIn) {
               return objects.contains(standIn.first) && states(standIn.second);
           });
}

std::vector<std::string_view> inNaturalOrder(const std::unordered_set<std::string_view>& texts) {
    std::vector<std::string_view> sorted(texts.begin(), texts.end());
    std::ranges::sort(sorted, [](std::string_view a, std::string_view b) {
        const int order = compareNaturally(a, b);
        return order != 0 ? order < 0 : a < b;
    });
    return sorted;
}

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
            return QueryKey(QString::fromUtf8(QByteArrayView(shortName)));
        }
    }
    const QueryKey plain(key == ifcClassKey ? "class" : QString::fromUtf8(QByteArrayView(key)));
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

QStringList keyNames(const Scene& scene, const NodeSet& objects, Progress& progress) {
    std::unordered_set<std::string_view> distinct;
    anyObjectStates(scene, objects, progress, [&](const Property& property) {
        distinct.insert(property.key);
        return false;
    });
    QStringList names;
    for (const BuiltInKey& key : builtInKeys) {
        names << key.name;
    }
    names << "assembly.1" << "assembly.2" << "assembly.3";
    if (distinct.erase(ifcClassKey) > 0) {
        names.insert(1, "class");
    }
    for (const std::string_view key : inNaturalOrder(distinct)) {
        names << QueryKey::ofProperty(key).name();
    }
    return names;
}

bool anyObjectHas(const QueryKey& key, const Scene& scene, const NodeSet& objects, Progress& progress) {
    return key.kind() != QueryKey::Stated ||
           anyObjectStates(scene, objects, progress, [&](const Property& property) { return key.finds(property.key); });
}

QStringList keyNames(const Scene& scene, Progress& progress) {
    return keyNames(scene, scene.objectsAndMarkers(), progress);
}

std::optional<QString> complaintAbout(const QueryKey& key, const Scene& scene, const NodeSet& objects,
                                      Progress& progress) {
    if (anyObjectHas(key, scene, objects, progress)) {
        return std::nullopt;
    }
    std::vector<std::string> names;
    for (const QString& name : keyNames(scene, objects, progress)) {
        names.push_back(name.toStdString());
    }
    const std::vector<std::string_view> known(names.begin(), names.end());
    return ((scene.objects() - objects).empty() ? Text::tr("No object has the key %1. The nearest: %2.")
                                                : Text::tr("None of these objects has the key %1. The nearest: %2."))
        .arg(key.text(), queryWords(nearestTexts(key.name().toStdString(), known, progress)).join(", "));
}

void requireKey(const QueryKey& key, const Scene& scene, Progress& progress) {
    if (const std::optional<QString> complaint = complaintAbout(key, scene, scene.objectsAndMarkers(), progress)) {
        throw Error(*complaint);
    }
}

std::vector<std::string_view> textsOfKey(const QueryKey& key, const TextPattern& pattern, std::size_t most,
                                         const Scene& scene, Progress& progress) {
    constexpr std::size_t longest = 200; // more is no word to offer
    std::unordered_set<std::string_view> texts;
    const auto fills = [&](std::string_view text) {
        if (texts.size() < most && text.size() <= longest && pattern.matches(text)) {
            texts.insert(text);
        }
        return texts.size() == most;
    };
    if (key.kind() == QueryKey::Stated) {
        anyObjectStates(scene, scene.objects(), progress, [&](const Property& property) {
            if (!key.finds(property.key)) {
                return false;
            }
            const std::vector<std::string> members = membersOf(property);
            return members.empty()
                       ? fills(property.value)
                       : std::ranges::any_of(members, [&](const std::string& member) {
                             const std::size_t at =
                                 property.value.find(member); // not there if it has signs that JSON escapes
                             return at != std::string_view::npos && fills(property.value.substr(at, member.size()));
                         });
        });
    } else if (key.kind() == QueryKey::MaterialName) {
        for (const MeshId mesh : scene.usedMeshes()) {
            for (const MaterialId material : scene.data().meshes[mesh].materials) {
                fills(scene.material(material).name);
            }
        }
    } else if (key.isInherited()) {
        const std::vector<std::string_view> inherited = inheritedTexts(scene, key);
        for (const NodeId id : scene.objects()) {
            if (!inherited[id].empty() && fills(inherited[id])) {
                break;
            }
        }
    } else if (!key.isMeasure()) {
        for (const NodeId id : key.kind() == QueryKey::Path ? scene.nodes() - scene.objects() : scene.objects()) {
            progress.report(id, scene.idLimit());
            if (fills(scene.name(id))) {
                break;
            }
        }
    }
    return inNaturalOrder(texts);
}

QStringList queryWords(std::span<const std::string_view> texts) {
    QStringList words;
    for (const std::string_view text : texts) {
        words << queryWord(QString::fromUtf8(QByteArrayView(text)));
    }
    return words;
}

} // namespace lariat
