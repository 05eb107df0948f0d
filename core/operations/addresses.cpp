#include "core/operations/addresses.h"

#include "core/base/error.h"
#include "core/base/units.h"
#include "core/scene/hierarchy.h"
#include "core/scene/identity.h"

namespace lariat {
namespace {

/// One of several things that may have the same name.
struct Namesake {
    std::string name;
    std::size_t place = 0;

    static Namesake read(const QString& text) {
        const qsizetype bracket = text.endsWith(']') ? text.lastIndexOf('[') : -1;
        const std::size_t number = bracket < 0 ? 0 : text.mid(bracket + 1).chopped(1).toUInt();
        const QString encoded = number == 0 ? text : text.left(bracket);
        return {QByteArray::fromPercentEncoding(encoded.toUtf8()).toStdString(), std::max<std::size_t>(number, 1) - 1};
    }

    [[nodiscard]] QString written() const {
        QString text;
        for (const QChar each : QString::fromStdString(name)) {
            const bool confusing = each.unicode() < ' ' || QLatin1String("%/[{\"").contains(each);
            text += confusing ? QString::fromLatin1(QString(each).toLatin1().toPercentEncoding()) : QString(each);
        }
        return place > 0 || text.isEmpty() ? text + QString("[%1]").arg(place + 1) : text;
    }

    [[nodiscard]] std::uint32_t among(std::span<const std::uint32_t> ids) const {
        return place < ids.size() ? ids[place] : none;
    }
};

/// `ids` rise by `key`.
template <class Key = std::identity>
std::size_t placeAmong(const std::vector<std::uint32_t>& ids, std::uint32_t id, const Key& key = {}) {
    return std::ranges::lower_bound(ids, key(id), {}, key) - ids.begin();
}

std::vector<MaterialId> materialsCalled(const Scene& scene, const std::string& name) {
    std::vector<MaterialId> ids;
    for (MaterialId id = 0; id < scene.data().materials.size(); ++id) {
        if (!scene.material(id).removed && scene.material(id).name == name) {
            ids.push_back(id);
        }
    }
    return ids;
}

} // namespace

std::string_view Addresses::nameOf(NodeId id) const {
    return scene_.parent(id) == none ? std::string_view("*") : scene_.name(id);
}

Addresses::ByText& Addresses::byGuid() {
    if (!guids_) {
        guids_.emplace();
        for (const NodeId id : scene_.nodes()) {
            if (const std::string_view guid = guidOf(scene_, id); !guid.empty()) {
                (*guids_)[guid].push_back(id);
            }
        }
    }
    return *guids_;
}

Addresses::ByText& Addresses::childrenOf(NodeId group) {
    const auto [entry, isNew] = children_.try_emplace(group);
    if (isNew) {
        for (const NodeId id : scene_.children(group)) {
            entry->second[nameOf(id)].push_back(id);
        }
    }
    return entry->second;
}

QString Addresses::of(NodeId id) {
    if (const std::string_view guid = guidOf(scene_, id); !guid.empty() && withGuid(guid).size() == 1) {
        return Namesake{std::string(guid)}.written();
    }
    return pathOf(id);
}

std::span<const NodeId> Addresses::withGuid(std::string_view guid) {
    constexpr std::size_t mostScans = 3; // as for a measurement, which is not worth a table of a million
    if (auto scanned = scanned_.find(guid); !guids_ && (scanned != scanned_.end() || scanned_.size() < mostScans)) {
        if (scanned == scanned_.end()) {
            scanned = scanned_.try_emplace(std::string(guid)).first;
            std::ranges::copy_if(scene_.nodes(), std::back_inserter(scanned->second),
                                 [&](NodeId id) { return !guid.empty() && guidOf(scene_, id) == guid; });
        }
        return scanned->second;
    }
    const auto found = byGuid().find(guid);
    return found != byGuid().end() ? found->second : std::span<const NodeId>();
}

QString Addresses::pathOf(NodeId id) {
    QString path;
    for (const NodeId step : pathTo(scene_, id)) {
        const std::size_t place = placeAmong(childrenOf(scene_.parent(step))[nameOf(step)], step,
                                             [&](NodeId each) { return scene_.position(each); });
        path += '/' + Namesake{std::string(nameOf(step)), place}.written();
    }
    return path;
}

QStringList Addresses::of(std::span<const NodeId> ids) {
    QStringList addresses;
    for (const NodeId id : ids) {
        addresses.append(of(id));
    }
    return addresses;
}

NodeId Addresses::find(const QString& address) {
    const auto lookUp = [](const ByText& table, const QString& text) {
        const Namesake wanted = Namesake::read(text);
        const auto found = table.find(wanted.name);
        return found == table.end() ? none : wanted.among(found->second);
    };
    if (!address.startsWith('/')) {
        const Namesake wanted = Namesake::read(address);
        return wanted.among(withGuid(wanted.name));
    }
    NodeId id = none;
    for (const QString& step : address.mid(1).split('/')) {
        if (id = lookUp(childrenOf(id), step); id == none) {
            break;
        }
    }
    return id;
}

Addresses::Found Addresses::find(const QStringList& addresses) {
    Found found;
    QStringList missing;
    for (const QString& address : addresses) {
        if (const NodeId id = find(address); id != none) {
            found.nodes.insert(id);
        } else {
            missing.append(address);
        }
    }
    if (missing.size() == 1) {
        found.complaint = Text::tr("%1 is not in this model.").arg(missing.front());
    } else if (!missing.empty()) {
        found.complaint = Text::tr("%1 of %2 are not in this model, such as %3.")
                              .arg(formatCount(missing.size()), formatCount(addresses.size()), missing.front());
    }
    return found;
}

QString addressOfMaterial(const Scene& scene, MaterialId id) {
    const std::string& name = scene.material(id).name;
    return Namesake{name, placeAmong(materialsCalled(scene, name), id)}.written();
}

MaterialId materialAt(const Scene& scene, const QString& address) {
    const Namesake wanted = Namesake::read(address);
    const MaterialId id = wanted.among(materialsCalled(scene, wanted.name));
    if (id == none) {
        throw Error(Text::tr("There is no material \"%1\".").arg(address));
    }
    return id;
}

} // namespace lariat
