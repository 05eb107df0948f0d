#include "core/review/elements.h"

#include "core/base/utf8.h"
#include "core/query/key.h"
#include "core/scene/hierarchy.h"
#include "core/scene/identity.h"
#include "core/scene/measure.h"
#include "core/scene/models.h"
#include "core/spatial/clash/relations.h"

#include <map>
#include <set>

namespace lariat {
namespace {

bool standsAsApproved(const Stance& approved, const Stance& now) {
    const double tolerance = std::min(duplicateTolerance, now.bounds.diagonal() / 1000) + 1e-9;
    const auto isNear = [&](const Vec3& a, const Vec3& b) { return glm::distance(a, b) <= tolerance; };
    return approved.bounds.empty() ||
           (isNear(approved.bounds.min, now.bounds.min) && isNear(approved.bounds.max, now.bounds.max) &&
            isNear(approved.centroid, now.centroid) && std::abs(approved.area - now.area) <= 1e-4 * now.area);
}

/// For each model of an earlier run, how many of its elements each model of the scene might hold.
class ModelVotes {
public:
    void add(const std::string& earlier, const std::set<std::string_view>& holders) {
        Tally& tally = tallies_[earlier];
        ++tally.elements;
        for (const std::string_view holder : holders) {
            ++tally.held[holder];
        }
    }

    /// Empty if there is none. A model that was there under its own label is no other's successor.
    [[nodiscard]] std::string_view successorOf(const std::string& earlier,
                                               const std::set<std::string_view>& labels) const {
        if (const auto same = labels.find(earlier); same != labels.end()) {
            return *same;
        }
        const Tally& tally = tallies_.at(earlier);
        std::string_view best;
        std::size_t most = (tally.elements - 1) / 2;
        for (const auto& [label, count] : tally.held) {
            if (count > most && !earlier.empty() && !tallies_.contains(std::string(label))) {
                best = label;
                most = count;
            }
        }
        return best;
    }

private:
    struct Tally {
        std::size_t elements = 0;
        std::map<std::string_view, std::size_t> held;
    };
    std::map<std::string, Tally> tallies_;
};

} // namespace

ClashElements::ClashElements(const Scene& scene)
    : scene_(scene), addresses_(scene), models_(modelLabels(scene)),
      storeys_(inheritedTexts(scene, QueryKey("storey"))) {}

ClashElement ClashElements::describe(NodeId object) {
    const std::string_view guid = guidOf(scene_, object);
    const bool isEnough = !guid.empty() && std::ranges::count_if(addresses_.withGuid(guid),
                                                                 [&](NodeId id) { return scene_.isObject(id); }) == 1;
    const std::vector<std::string> systems = systemsOf(scene_, object);
    return {object,
            toQString(guid),
            isEnough ? QString() : '/' + addresses_.pathOf(object).section('/', 2),
            toQString(scene_.name(object)),
            toQString(models_[object]),
            toQString(storeys_[object]),
            toQString(ifcClassOf(scene_, object)),
            systems.empty() ? QString() : toQString(systems.front())};
}

NodeSet ClashElements::withGuids(const QStringList& guids) {
    NodeSet nodes;
    for (const QString& guid : guids) {
        nodes.insert(addresses_.withGuid(guid.toStdString()));
    }
    return objectsIn(scene_, nodes);
}

qsizetype ClashElements::countMissing(const QStringList& guids) {
    return std::ranges::count_if(guids,
                                 [&](const QString& guid) { return addresses_.withGuid(guid.toStdString()).empty(); });
}

std::vector<NodeId> ClashElements::candidatesFor(const ClashElement& element) {
    std::vector<NodeId> found;
    if (!element.guid.isEmpty()) {
        std::ranges::copy(addresses_.withGuid(element.guid.toStdString()), std::back_inserter(found));
    } else if (!element.address.isEmpty()) {
        if (tops_.empty()) {
            for (const NodeId top : scene_.children(none)) {
                tops_ << addresses_.pathOf(top);
            }
        }
        for (const QString& top : tops_) {
            found.push_back(addresses_.find(element.address == "/" ? top : top + element.address));
        }
    }
    std::erase_if(found, [&](NodeId id) { return !scene_.objects().contains(id); });
    return found;
}

std::vector<ClashElements::Whereabouts> ClashElements::locate(const ClashRun& run) {
    std::set<std::string_view> labels;
    std::set<std::string_view> partial;
    if (!run.elements.empty()) {
        for (const NodeId id : scene_.objects()) {
            const ModelId model = scene_.origin(id).model;
            if (labels.insert(models_[id]).second && model != none && scene_.model(model).partial) {
                partial.insert(models_[id]);
            }
        }
    }
    std::vector<Vec3> places(run.elements.size(), Vec3(0.0));
    for (const Clash& clash : run.clashes) {
        places[clash.elements[0]] = places[clash.elements[1]] = clash.at;
    }

    const auto distanceOf = [&](NodeId id, std::size_t element) {
        const Box box = scene_.looseBounds(id);
        return glm::distance(places[element], glm::clamp(places[element], box.min, box.max));
    };

    NodeSet taken;
    ModelVotes votes;
    std::vector<std::vector<NodeId>> candidates;
    for (const ClashElement& element : run.elements) {
        const NodeId known = objectOf(element, scene_);
        const std::size_t place = candidates.size();
        std::set<std::string_view> holders;
        for (const NodeId id : candidates.emplace_back(known != none ? std::vector{known} : candidatesFor(element))) {
            // Unrelated files have the same addresses too, so one counts only where the clash was.
            if (known != none || !element.guid.isEmpty() ||
                distanceOf(id, place) <= scene_.looseBounds(id).diagonal() / 10) {
                holders.insert(models_[id]);
            }
        }
        votes.add(element.model.toStdString(), holders);
        if (known != none) {
            taken.insert(known);
        }
    }

    std::vector<Whereabouts> all;
    for (std::size_t i = 0; i < run.elements.size(); ++i) {
        const ClashElement& element = run.elements[i];
        const std::string_view model = votes.successorOf(element.model.toStdString(), labels);
        // Only a GUID that was its own alone can be followed into another model.
        const auto isOut = [&](NodeId id) {
            return id != element.node && (taken.contains(id) || (models_[id] != model && !element.address.isEmpty()));
        };
        const auto unlikeness = [&](NodeId id) { return std::pair(models_[id] != model, distanceOf(id, i)); };
        std::erase_if(candidates[i], isOut);
        const NodeId object = candidates[i].empty() ? none : std::ranges::min(candidates[i], {}, unlikeness);
        all.push_back({object, partial.contains(model) ? std::string_view() : model});
        if (object != none) {
            taken.insert(object);
        }
    }
    return all;
}

std::vector<std::string> systemsOf(const Scene& scene, NodeId object) {
    const Property property = propertyIn(scene.properties(object), systemKey);
    if (std::vector<std::string> members = membersOf(property); !members.empty() || property.value.empty()) {
        return members;
    }
    return {std::string(property.value)};
}

Stance Stances::of(NodeId object) {
    const auto [entry, isNew] = known_.try_emplace(object);
    Stance& stance = entry->second;
    if (!isNew || object == none) {
        return stance;
    }
    const PlacedMesh mesh = placedMesh(scene_, object);
    stance.bounds = mesh.bounds();
    const Affine centred = Affine::translate(-stance.bounds.centre()) * mesh.world;
    const MeshData& data = mesh.geometry->data();
    Vec3 moment(0.0);
    for (const std::uint32_t item : mesh.geometry->tree().items()) {
        const Triangle triangle = centred * data.asTriangle(item);
        const double area = glm::length(triangle.scaledNormal()) / 2;
        stance.area += area;
        moment += triangle.centroid() * area;
    }
    stance.centroid = stance.bounds.centre() + (stance.area > 0 ? moment / stance.area : moment);
    return stance;
}

bool approvalHolds(const std::array<Stance, 2>& approval, const std::array<Stance, 2>& now) {
    return (standsAsApproved(approval[0], now[0]) && standsAsApproved(approval[1], now[1])) ||
           (standsAsApproved(approval[0], now[1]) && standsAsApproved(approval[1], now[0]));
}

} // namespace lariat
