#include "core/io/import/builder/scene_builder.h"

#include "core/base/limits.h"
#include "core/io/import/source.h"
#include "core/io/import/surface.h"
#include "core/math/decompose.h"
#include "core/scene/scene.h"

namespace lariat {
namespace {

/// What a conversion is worth shows only by where most of the objects are. Some sites are in the map's coordinates
/// already, and state the same offset once more.
MapConversion heldAgainst(const SceneData& data, MapConversion map) {
    const Scene scene(data);
    const Vec2 offset(map.toMap.translation);
    const Affine unconverted{glm::transpose(zUpToYUp)};
    std::size_t atOrigin = 0;
    std::size_t atOffset = 0;
    for (const NodeId id : scene.objects()) {
        const Vec2 place(unconverted * scene.looseBounds(id).centre());
        atOrigin += glm::length(place) < surveyDistance ? 1 : 0;
        atOffset +=
            glm::length(place) > surveyDistance && glm::distance(place, offset) < glm::length(place) / 10 ? 1 : 0;
    }
    map.isPlaceholder = offset == Vec2(0.0) && 2 * atOrigin > scene.objects().size();
    map.toMap = 2 * atOffset > scene.objects().size() ? unconverted : map.toMap;
    return map;
}

void requireInRange(const Affine& transform) {
    if (!transform.inRange()) {
        throw Error(Text::tr("Its transforms add up to coordinates past the limit of %1.").arg(largestCoordinate));
    }
}

} // namespace

void SceneBuilder::setUp(UpAxis up) {
    turn_ = turnToYUp(up);
}

MaterialId SceneBuilder::addMaterial(Material material) {
    forEachLook(material, clampValues);
    if (material.name.empty()) {
        material.name = (material == Material() ? Text::tr("Default") : Text::tr("Material")).toStdString();
    }
    const std::size_t hash = qHashMulti(0, material.name, material.colour.r, material.colour.g, material.colour.b);
    const std::scoped_lock lock(materialsLock_);
    for (auto [known, end] = materialsByHash_.equal_range(hash); known != end; ++known) {
        if (materials_[known->second] == material) {
            return known->second;
        }
    }
    materials_.push_back(std::move(material));
    return materialsByHash_.emplace(hash, static_cast<MaterialId>(materials_.size() - 1))->second;
}

MeshId SceneBuilder::addMesh(BuiltMesh built) {
    faults_ += built.faults;
    if (!built.mesh.geometry) {
        return none;
    }
    limits::requireMeshes(++geometryCount_);
    limits::requireMeshBytes(geometryBytes_ += built.mesh.geometry->bytes());
    meshes_.push_back(std::move(built.mesh));
    origins_.push_back(built.origin);
    return static_cast<MeshId>(meshes_.size() - 1);
}

MeshId SceneBuilder::addVariant(MeshId id, std::vector<MaterialId> materials) {
    meshes_.push_back(meshes_[id]);
    meshes_.back().materials = std::move(materials);
    origins_.push_back(origins_[id]);
    return static_cast<MeshId>(meshes_.size() - 1);
}

void SceneBuilder::reserveNodes(std::size_t count) {
    limits::requireNodes(count);
    drafts_.reserve(count + 1);
    worlds_.reserve(count + 1);
    depths_.reserve(count + 1);
}

NodeId SceneBuilder::addNode(Draft draft) {
    Node& node = draft.node;
    node.parent = node.parent == none ? 0 : node.parent;
    limits::requireNodes(drafts_.size());
    limits::requireDepth(depths_[node.parent]);
    if (!node.local.inRange()) {
        node.local = {};
        ++badTransforms_;
    }
    depths_.push_back(depths_[node.parent] + 1);
    worlds_.push_back(worlds_[node.parent] * node.local);
    requireInRange(worlds_.back());
    drafts_.push_back(std::move(draft));
    return static_cast<NodeId>(drafts_.size() - 1);
}

Components SceneBuilder::components(NodeId id) const {
    return drafts_[id].node.components ? *drafts_[id].node.components : Components();
}

SceneData SceneBuilder::finish(const std::string& name, const ImportOptions& options, Warnings& warnings) && {
    warn(warnings);
    const Mat3 turn = options.up ? turnToYUp(*options.up) : turn_;
    const std::optional<double> unit = options.unit ? options.unit : unit_;
    const Affine frame{turn * unit.value_or(1), Vec3(0.0)};
    drafts_[0].node.local = frame;
    for (const Affine& world : std::exchange(worlds_, {})) {
        requireInRange(frame * world);
    }
    SceneData scene;
    moveMeshesInto(scene);
    // Markers do not excuse meshes of which nothing is left.
    const auto isMarker = [](const Draft& draft) { return draft.node.components && draft.node.components->isMarker(); };
    if (origins_.empty() &&
        (std::ranges::none_of(drafts_, isMarker) || std::ranges::any_of(drafts_, &Draft::placeholder))) {
        throw noGeometry();
    }
    addTidied(std::move(drafts_), origins_, name, roles_, scene);
    std::ranges::for_each(std::as_const(scene.locals), requireInRange);

    const UpAxis up = turn[2].y > 0.5 ? UpAxis::Z : (turn[0].y > 0.5 ? UpAxis::X : UpAxis::Y);
    scene.add(Model{.label = name,
                    .options = options,
                    .unit = unit.value_or(1),
                    .up = up,
                    .map = map_ ? std::optional(heldAgainst(scene, *map_)) : std::nullopt});
    scene.frame = {up == UpAxis::Z, unitOfLength(unit.value_or(0))};
    return scene;
}

void SceneBuilder::warn(Warnings& warnings) const {
    warnings.addBadIndices(faults_.indices);
    warnings.addCount(
        Text::tr("Faces or points with a coordinate that is not a number, or is too large, were left out: %1."),
        faults_.coordinates);
    warnings.addCount(Text::tr("Transforms with a value that is not a number, or is too large, were reset: %1."),
                      badTransforms_);
    warnings.addCount(Text::tr("Meshes whose coordinates are too large for their detail to survive in floats: %1. "
                               "Export the model again, nearer to its origin."),
                      faults_.coarse);
}

/// Takes only what is in use, numbered in the order of that use, so that the reader's threads leave no trace.
void SceneBuilder::moveMeshesInto(SceneData& scene) {
    const MaterialId plain = addMaterial({});
    const MaterialId white = addMaterial(
        {.name = Text::tr("Vertex colours").toStdString(), .colour = glm::vec4(1), .textures = {}, .variants = {}});
    std::vector<MaterialId> materialIds(materials_.size(), none);
    std::vector<MeshId> meshIds(meshes_.size(), none);
    std::vector<Vec3> origins;
    for (Draft& draft : drafts_) {
        const MeshId id = draft.node.mesh;
        if (id != none && meshIds[id] == none) {
            const MaterialId unstated = meshes_[id].geometry->data().colours.empty() ? plain : white;
            for (MaterialId& material : meshes_[id].materials) {
                const MaterialId given = material == none ? unstated : material;
                if (materialIds[given] == none) {
                    materialIds[given] = scene.add(std::move(materials_[given]));
                }
                material = materialIds[given];
            }
            meshIds[id] = scene.add(std::move(meshes_[id]));
            origins.push_back(origins_[id]);
        }
        draft.node.mesh = id == none ? none : meshIds[id];
    }
    origins_ = std::move(origins);
}

} // namespace lariat
