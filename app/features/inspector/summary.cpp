#include "app/features/inspector/summary.h"

#include "app/ui/fields.h"
#include "core/math/decompose.h"
#include "core/operations/materials.h"
#include "core/operations/property_changes.h"
#include "core/scene/hierarchy.h"
#include "core/scene/measure.h"
#include "core/scene/models.h"
#include "core/scene/renumbering.h"
#include "core/scene/rigs.h"

#include <unordered_map>

namespace lariat {
namespace {

/// `value` is in metres to that power, which is left for the caller to write.
QString inSuitableUnit(double value, int power) {
    const double side = std::pow(value, 1.0 / power);
    if (value == 0 || side >= 0.1) {
        return *numberText(value) + " m";
    }
    return side >= 0.01 ? *numberText(value * std::pow(100, power)) + " cm"
                        : *numberText(value * std::pow(1000, power)) + " mm";
}

Vec3 withoutNoise(const Vec3& values, double noise) {
    return glm::mix(values, Vec3(0.0), glm::lessThan(magnitudes(values), Vec3(noise)));
}

/// Rotation and scale come out of a decomposition, so equal ones differ in their last digits.
bool agree(int kind, double a, double b) {
    const double slack = kind == Field::Rotation ? 1e-5 * std::max(std::abs(b), 1.0)
                                                 : (kind == Field::Scale ? 1e-5 * std::abs(b) : 1e-9);
    return std::abs(a - b) <= slack;
}

/// Marks those of `shared` that the user has changed, and adds an empty one for each that they have removed from all.
void markChanges(const Scene& scene, std::span<const NodeId> nodes, std::vector<SharedProperty>& shared) {
    struct Tally {
        std::optional<std::string_view> original;
        std::size_t changed = 0;
        std::size_t removed = 0;
    };
    std::map<std::string_view, Tally> tallies;
    for (const NodeId id : nodes) {
        for (const Property& original : scene.originalProperties(id)) {
            Tally& tally = tallies.try_emplace(original.key, Tally{original.value}).first->second;
            tally.original = tally.original == original.value ? tally.original : std::nullopt;
            ++tally.changed;
            tally.removed += propertyIn(scene.properties(id), original.key).isBlank() ? 1 : 0;
        }
    }
    for (const auto& [key, tally] : tallies) {
        if (tally.removed == nodes.size()) {
            shared.push_back({std::string(key), ""});
        }
        if (const auto row = std::ranges::find(shared, key, &SharedProperty::key); row != shared.end()) {
            row->isChanged = true;
            row->original = tally.changed == nodes.size() ? std::optional<std::string>(tally.original) : std::nullopt;
        }
    }
}

} // namespace

std::vector<SharedProperty> sharedProperties(const Scene& scene, std::span<const NodeId> nodes) {
    struct Tally {
        std::string_view value;
        std::size_t holders = 0; ///< how many of the nodes, from the first on and without a gap, have the key
        bool agreed = true;
    };
    std::unordered_map<std::string_view, Tally> tallies;
    for (std::size_t i = 0; i < nodes.size(); ++i) {
        bool anyLeft = false;
        for (const Property& property : scene.properties(nodes[i])) {
            const auto entry =
                i == 0 ? tallies.try_emplace(property.key, Tally{property.value}).first : tallies.find(property.key);
            if (entry != tallies.end() && entry->second.holders == i) {
                entry->second.agreed = entry->second.agreed && entry->second.value == property.value;
                ++entry->second.holders;
                anyLeft = true;
            }
        }
        if (!anyLeft) {
            break;
        }
    }

    std::vector<SharedProperty> shared;
    if (!nodes.empty()) {
        for (const Property& property : scene.properties(nodes.front())) {
            if (const Tally& tally = tallies[property.key]; tally.holders == nodes.size()) {
                shared.push_back({std::string(property.key),
                                  tally.agreed ? std::optional(std::string(property.value)) : std::nullopt,
                                  std::string(property.unit), isSettable(scene, nodes.front(), property.key)});
            }
        }
    }
    markChanges(scene, nodes, shared);
    return shared;
}

Bulk Bulk::of(const Scene& scene, const NodeSet& objects, Progress& progress) {
    const std::size_t count = objects.size();
    Bulk bulk;
    for (const NodeId id : objects) {
        progress.report(bulk.objects++, count);
        const Geometry& geometry = scene.geometry(id);
        bulk.area += geometry.area(scene.world(id).linear);
        if (const std::optional<double> volume = geometry.volume(scene.world(id).linear)) {
            bulk.volume += *volume;
            ++bulk.solids;
        }
    }
    return bulk;
}

QString Bulk::areaText() const {
    return inSuitableUnit(area, 2) + u'²';
}

QString Bulk::volumeText() const {
    if (solids == 0) {
        return tr("None: no closed solid");
    }
    const QString figure = inSuitableUnit(volume, 3) + u'³';
    return solids == objects ? figure
                             : tr("%1\nSolids only: %2 of %3").arg(figure, formatCount(solids), formatCount(objects));
}

Summary summarize(const Scene& scene, const NodeSet& selection, bool onMap) {
    const std::vector<NodeId> nodes = topmost(scene, selection);
    Summary summary;
    if (nodes.empty()) {
        return summary;
    }
    summary.axes = onMap && mapOf(scene) ? Field::Map : (scene.frame().zUp ? Field::ZUp : Field::YUp);
    const Affine fromWorld = worldTo(summary.axes, scene);
    const NodeSet objects = objectsIn(scene, selection);
    summary.bounds = summary.axes == Field::Map ? boundsUnder(scene, objects, fromWorld)
                                                : scene.frame().fromWorld(tightBounds(scene, objects));
    // What floats cannot tell from 0 in a thing of this size.
    const double noise = std::clamp(4 * roundingAt(summary.bounds.empty() ? 0 : summary.bounds.diagonal()), 1e-9, 1e-5);
    summary.nodes = nodes.size();
    summary.first = nodes.front();
    summary.name = scene.name(summary.first);
    summary.sheared = factorize(scene.local(summary.first).linear).sheared();
    for (const NodeId id : nodes) {
        if (summary.name != scene.name(id)) {
            summary.name.reset();
        }
        std::array values = fieldsOf(scene, id, summary.axes, fromWorld);
        values[Field::Position] = withoutNoise(values[Field::Position], noise);
        values[Field::WorldPosition] = withoutNoise(values[Field::WorldPosition], noise);
        values[Field::Rotation] = withoutNoise(values[Field::Rotation], 5e-5);
        for (int kind = 0; kind < Field::KindCount; ++kind) {
            for (int axis = 0; axis < 3; ++axis) {
                std::optional<double>& common = summary.fields.at(kind).at(axis);
                if (id == summary.first) {
                    common = values.at(kind)[axis];
                } else if (common && !agree(kind, *common, values.at(kind)[axis])) {
                    common.reset();
                }
            }
        }
    }
    summary.bounds = {withoutNoise(summary.bounds.min, noise), withoutNoise(summary.bounds.max, noise)};
    summary.triangles = countTriangles(scene, objects);
    summary.materials = materialsOf(scene, selection);
    summary.properties = sharedProperties(scene, nodes);
    summary.hasObjects = !objects.empty();
    summary.components = describeComponents(scene, withDescendants(scene, selection));
    for (const NodeId id : nodes) {
        for (int i = 0; i < op::SetMarker::SettingCount && (scene.components(id).light || scene.components(id).camera);
             ++i) {
            const auto setting = static_cast<op::SetMarker::Setting>(i);
            if (const std::optional<QString> value = op::SetMarker::valueIn(scene.components(id), setting)) {
                std::optional<QString>& common = summary.markerSettings.try_emplace(setting, value).first->second;
                common = common == value ? common : std::nullopt;
            }
        }
    }
    return summary;
}

Summary summarize(const Scene& scene, const FaceSet& faces) {
    Summary summary;
    summary.faceObjects = faces.entries().size();
    summary.triangles = faces.size();
    summary.bounds = scene.frame().fromWorld(faceBounds(scene, faces));
    for (const auto& [object, own] : faces.entries()) {
        const MeshData& mesh = scene.geometry(object).data();
        const Mat3& linear = scene.world(object).linear;
        for (const FaceId face : own.ids()) {
            const std::uint32_t first = firstIndexOf(mesh, face);
            const auto edge = [&](std::uint32_t to) { return linear * (mesh.corner(first + to) - mesh.corner(first)); };
            summary.faceArea += glm::length(glm::cross(edge(1), edge(2))) / 2;
            summary.materials.insert(scene.mesh(object).materials[mesh.partAt(first)]);
        }
    }
    return summary;
}

} // namespace lariat
