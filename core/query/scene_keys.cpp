#include "core/query/scene_keys.h"

#include "core/base/error.h"
#include "core/base/utf8.h"
#include "core/query/tokens.h"
#include "core/scene/ifc_elements.h"

#include <unordered_set>

namespace lariat {
namespace {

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

} // namespace

QStringList keyNames(const Scene& scene, const NodeSet& objects, Progress& progress) {
    std::unordered_set<std::string_view> distinct;
    anyObjectStates(scene, objects, progress, [&](const Property& property) {
        distinct.insert(property.key);
        return false;
    });
    QStringList names = builtInKeyNames();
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
        words << queryWord(toQString(text));
    }
    return words;
}

} // namespace lariat
