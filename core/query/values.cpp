#include "core/query/values.h"

#include "core/base/buckets.h"
#include "core/base/csv.h"
#include "core/base/parallel.h"
#include "core/base/utf8.h"
#include "core/mesh/fitted_box.h"
#include "core/scene/hierarchy.h"
#include "core/scene/ifc_elements.h"
#include "core/scene/measure.h"
#include "core/scene/renumbering.h"
#include "core/spatial/projected_area.h"

#include <charconv>
#include <cmath>
#include <mutex>
#include <unordered_map>

namespace lariat {
namespace {

constexpr double noMeasure = std::numeric_limits<double>::quiet_NaN();

double roundedToDecimals(double number, int decimals) {
    constexpr int largestExactPower = 22; // of ten, in a double
    if (std::abs(decimals) > largestExactPower) {
        return number;
    }
    const double power = std::pow(10.0, std::abs(decimals));
    return decimals >= 0 ? std::round(number * power) / power : std::round(number / power) * power;
}

double roundedToDigits(double number, int digits) {
    return roundedToDecimals(number, digits - 1 - static_cast<int>(std::floor(std::log10(std::abs(number)))));
}

/// A box whose bottom and top are the object's. The vertices are read only if it is tilted.
Box uprightBounds(const Scene& scene, NodeId object) {
    const Mat3& linear = scene.world(object).linear;
    const bool upright = std::ranges::count(std::array{linear[0].y, linear[1].y, linear[2].y}, 0.0) >= 2;
    return upright ? scene.looseBounds(object) : scene.geometry(object).boundsUnder(scene.world(object));
}

/// By mesh, for those of `objects`.
std::vector<FittedBox> boxesOf(const Scene& scene, const NodeSet& objects, Progress& progress) {
    const std::vector<MeshId> meshes = meshesOf(scene, objects).toVector();
    std::vector<FittedBox> boxes(scene.data().meshes.size());
    parallelFor(meshes.size(), 16, [&](std::size_t begin, std::size_t end) {
        progress.report(begin, meshes.size());
        for (const MeshId id : std::span(meshes).subspan(begin, end - begin)) {
            boxes[id] = fittedBoxOf(*scene.data().meshes[id].geometry);
        }
    });
    return boxes;
}

double massOf(const Scene& scene, NodeId object) {
    const std::optional<double> density = numberIn(propertyOf(scene, object, densityKey));
    return density ? *density * scene.geometry(object).volume(scene.world(object).linear).value_or(noMeasure)
                   : noMeasure;
}

/// Of instances that differ only by a turn about the vertical, each area is worked out once.
class ProjectedAreas {
public:
    double of(const Scene& scene, NodeId object, QueryKey::Kind kind) {
        const Mat3& linear = scene.world(object).linear;
        const glm::vec3 up = unitAxis(1) * linear;
        const glm::mat3 metric = glm::transpose(linear) * linear;
        const Pose pose{
            &scene.geometry(object),
            {up.x, up.y, up.z, metric[0][0], metric[1][1], metric[2][2], metric[0][1], metric[0][2], metric[1][2]}};
        std::unique_lock lock(mutex_);
        const Lazy<double>& area = known_[pose];
        lock.unlock();
        return area.get([&] { return (kind == QueryKey::Side ? sideAreaOf : footprintOf)(*pose.first, linear); });
    }

private:
    using Pose = std::pair<const Geometry*, std::array<float, 9>>;

    std::mutex mutex_;
    std::map<Pose, Lazy<double>> known_;
};

std::vector<double> takeMeasures(const Scene& scene, QueryKey::Kind kind, const NodeSet& objects, Progress& progress) {
    if (kind == QueryKey::Volume) {
        prepareSolids(scene, objects, progress);
    }
    const std::vector<FittedBox> boxes =
        isSideOfBox(kind) ? boxesOf(scene, objects, progress) : std::vector<FittedBox>();
    ProjectedAreas projected;
    const auto measure = [&](NodeId id) {
        switch (kind) {
        case QueryKey::Footprint:
        case QueryKey::Side:
            return projected.of(scene, id, kind);
        case QueryKey::Mass:
            return massOf(scene, id);
        case QueryKey::Size:
            return (scene.world(id) * unitCubeTo(scene.geometry(id).bounds())).largestScale();
        case QueryKey::Width:
        case QueryKey::Depth:
        case QueryKey::Height:
            return boxes[scene.meshId(id)].widthDepthHeight(scene.world(id).linear)[kind - QueryKey::Width];
        case QueryKey::Area:
            return scene.geometry(id).area(scene.world(id).linear);
        case QueryKey::Volume:
            return scene.geometry(id).volume(scene.world(id).linear).value_or(noMeasure);
        case QueryKey::Bottom:
            return uprightBounds(scene, id).min.y;
        case QueryKey::Top:
            return uprightBounds(scene, id).max.y;
        default:
            return static_cast<double>(scene.geometry(id).triangleCount());
        }
    };
    std::vector<double> measures(scene.idLimit(), noMeasure);
    parallelFor(measures.size(), 256, [&](std::size_t begin, std::size_t end) {
        progress.report(begin, measures.size());
        for (auto id = static_cast<NodeId>(begin); id < end; ++id) {
            measures[id] = objects.contains(id) ? roundedFor(kind, measure(id)) : noMeasure;
        }
    });
    return measures;
}

KeyValue materialsListed(const Scene& scene, NodeId object) {
    std::string list;
    std::unordered_set<std::string_view> listed;
    for (const MaterialId id : scene.mesh(object).materials) {
        if (const std::string& name = scene.material(id).name; listed.insert(name).second) {
            list.append(listed.size() > 1 ? ", " : "").append(name);
        }
    }
    return list;
}

} // namespace

KeyValue statedValue(const Property* property) {
    if (property == nullptr) {
        return {};
    }
    if (property->key == systemKey || property->key == layerKey) {
        std::string list;
        for (const std::string& member : membersOf(*property)) {
            list += (list.empty() ? "" : ", ") + member;
        }
        return list.empty() ? std::string(property->value) : list;
    }
    const std::optional<double> number = property->type == Property::Text ? std::nullopt : numberIn(property->value);
    return number ? KeyValue(roundedFor(QueryKey::Stated, *number)) : KeyValue(std::string(property->value));
}

std::string textOf(const KeyValue& value) {
    if (const auto* const number = std::get_if<double>(&value)) {
        return plainNumber(*number);
    }
    return std::holds_alternative<std::string>(value) ? std::get<std::string>(value) : std::string();
}

bool comesBefore(const KeyValue& a, const KeyValue& b, bool descending) {
    if (std::holds_alternative<std::monostate>(a) || std::holds_alternative<std::monostate>(b)) {
        return !std::holds_alternative<std::monostate>(a);
    }
    const KeyValue& lesser = descending ? b : a;
    const KeyValue& greater = descending ? a : b;
    const auto* const first = std::get_if<std::string>(&lesser);
    const auto* const second = std::get_if<std::string>(&greater);
    const int order = first != nullptr && second != nullptr ? compareNaturally(*first, *second) : 0;
    return order != 0 ? order < 0 : lesser < greater;
}

std::optional<double> numberIn(std::string_view text) {
    constexpr std::size_t mostDigitsOfWhole = 15;
    double number = 0;
    const auto [end, failure] = std::from_chars(text.data(), text.data() + text.size(), number);
    const bool identifier =
        text.size() > mostDigitsOfWhole && text.find_first_not_of("0123456789") == std::string::npos;
    return failure == std::errc() && end == text.data() + text.size() && std::isfinite(number) && !identifier
               ? std::optional(number)
               : std::nullopt;
}

double roundedFor(QueryKey::Kind kind, double number) {
    if (!std::isnormal(number)) {
        return number;
    }
    switch (kind) {
    case QueryKey::Bottom:
    case QueryKey::Top:
        return std::abs(number) < 1e9 ? roundedToDecimals(number, 6) : number;
    case QueryKey::Size:
    case QueryKey::Width:
    case QueryKey::Depth:
    case QueryKey::Height:
    case QueryKey::Area:
    case QueryKey::Footprint:
    case QueryKey::Side:
    case QueryKey::Volume:
    case QueryKey::Mass:
        return roundedToDigits(number, 7);
    default:
        return number == std::floor(number) ? number : roundedToDigits(number, 12);
    }
}

KeyValues::KeyValues(Scene scene, QueryKey key, const NodeSet& objects, Progress& progress, LayerClass layers)
    : scene_(std::move(scene)), key_(std::move(key)),
      classesByElement_(layers == LayerClass::OfElement && key_.isClass()) {
    if (key_.isMeasure()) {
        measures_ = takeMeasures(scene_, key_.kind(), objects & scene_.objects(), progress);
    } else if (key_.isInherited()) {
        inherited_ = inheritedTexts(scene_, key_);
    } else if (key_.kind() == QueryKey::Stated) {
        standIns_ = standInsOf(scene_);
    }
}

KeyValue KeyValues::of(NodeId object) const {
    switch (key_.kind()) {
    case QueryKey::Name:
        return scene_.name(object);
    case QueryKey::MaterialName:
        return materialsListed(scene_, object);
    case QueryKey::Path:
        return pathText(scene_, scene_.parent(object));
    case QueryKey::ModelLabel:
    case QueryKey::Storey:
    case QueryKey::Assembly:
        return inherited_[object].empty() ? KeyValue() : std::string(inherited_[object]);
    case QueryKey::Stated:
        if (classesByElement_ && standIns_.contains(object) && ifcClassOf(scene_, object) == layerClass) {
            return std::string(ifcClassOf(scene_, standIns_.at(object)));
        }
        return statedValue(key_.findFor(scene_, object, standIns_));
    default:
        return std::isnan(measures_[object]) ? KeyValue() : KeyValue(measures_[object]);
    }
}

const Property* KeyValues::nearestProperty(NodeId id) const {
    const Property* const own = key_.findIn(scene_.properties(id));
    return own == nullptr && standIns_.contains(id) ? key_.findIn(scene_.properties(standIns_.at(id))) : own;
}

bool KeyValues::addsUpIn(std::span<const NodeId> objects) const {
    if (key_.addsUp() || key_.kind() != QueryKey::Stated) {
        return key_.addsUp();
    }
    return std::ranges::any_of(objects, [&](NodeId id) {
        // The names of the standard sets tell where the type was lost, as in glTF.
        const Property* const property = nearestProperty(id);
        return property != nullptr && (property->type == Property::Quantity || property->key.starts_with("Qto_") ||
                                       property->key.starts_with("BaseQuantities."));
    });
}

QString KeyValues::unitIn(std::span<const NodeId> objects) const {
    if (key_.kind() == QueryKey::Stated) {
        for (const NodeId id : objects) {
            if (const Property* const property = nearestProperty(id)) {
                return toQString(property->unit);
            }
        }
    }
    return key_.unit();
}

void ValueGroups::divideBy(const KeyValues& values, Progress& progress) {
    std::vector<KeyValue> divided;
    std::vector<std::size_t> starts{0};
    for (std::size_t group = 0; group < size(); ++group) {
        const std::vector<NodeId> members(objects(group).begin(), objects(group).end());
        std::vector<KeyValue> own(members.size());
        std::ranges::transform(members, own.begin(), [&](NodeId id) { return values.of(id); });
        const auto valueAt = [&](std::uint32_t member) -> const KeyValue& { return own[member]; };
        const std::vector<std::uint32_t> order = orderByValue(own.size(), valueAt, false, progress);
        for (std::size_t i = 0; i < order.size(); ++i) {
            objects_[starts_[group] + i] = members[order[i]];
            if (i + 1 == order.size() || own[order[i + 1]] != own[order[i]]) {
                divided.push_back(own[order[i]]);
                starts.push_back(starts_[group] + i + 1);
            }
        }
    }
    values_ = std::move(divided);
    starts_ = std::move(starts);
}

ValueGroups::ValueGroups(const KeyValues& values, const NodeSet& objects, Progress& progress, bool descending) {
    const std::vector<NodeId> ids = objects.toVector();
    std::unordered_map<KeyValue, std::uint32_t> numbers;
    std::vector<KeyValue> distinct;
    std::vector<std::uint32_t> numberOfEach;
    numberOfEach.reserve(ids.size());
    for (const NodeId id : ids) {
        progress.report(numberOfEach.size(), 2 * ids.size());
        const auto [entry, isNew] = numbers.try_emplace(values.of(id), static_cast<std::uint32_t>(distinct.size()));
        if (isNew) {
            distinct.push_back(entry->first);
        }
        numberOfEach.push_back(entry->second);
    }

    const Buckets members(numberOfEach, distinct.size());
    const auto valueAt = [&](std::uint32_t number) -> const KeyValue& { return distinct[number]; };
    objects_.reserve(ids.size());
    for (const std::uint32_t number : orderByValue(distinct.size(), valueAt, descending, progress)) {
        values_.push_back(std::move(distinct[number]));
        for (const std::uint32_t member : members[number]) {
            objects_.push_back(ids[member]);
        }
        starts_.push_back(objects_.size());
    }
}

} // namespace lariat
