#include "core/io/import/builder/scene_builder.h"

#include "core/base/limits.h"
#include "core/io/import/source.h"
#include "core/io/import/surface.h"
#include "core/math/decompose.h"
#include "core/scene/scene.h"

namespace lariat {
namespace {

class Tidier {
public:
    Tidier(std::vector<Draft> drafts, std::span<const Vec3> origins, SceneData& scene)
        : drafts_(std::move(drafts)), origins_(origins), scene_(scene), childCounts_(drafts_.size()),
          someChild_(drafts_.size(), none) {}

    void run(const std::string& modelName) {
        dissolveHelpers();
        for (std::size_t id = drafts_.size(); id-- > 0;) {
            settle(static_cast<NodeId>(id));
        }
        NodeId top = 0;
        if (drafts_[0].helper && drafts_[0].node.mesh == none && childCounts_[0] == 1) {
            top = someChild_[0];
            liftOutOfParent(drafts_[top].node);
        }
        if (drafts_[top].node.name.empty() && meshName(drafts_[top].node).empty()) {
            drafts_[top].node.name = modelName;
        }
        add(top);
    }

private:
    [[nodiscard]] std::string meshName(const Node& node) const {
        return node.mesh == none ? std::string() : scene_.meshes.at(node.mesh).name;
    }

    void liftOutOfParent(Node& node) const {
        const Node& parent = drafts_[node.parent].node;
        node.local = parent.local * node.local;
        node.flags |= parent.flags;
        node.parent = parent.parent;
    }

    void dissolveHelpers() {
        for (Draft& draft : drafts_) {
            const NodeId parent = draft.node.parent;
            if (parent != none && parent != 0 && drafts_[parent].helper && drafts_[parent].node.mesh == none) {
                liftOutOfParent(draft.node);
            }
        }
    }

    /// Decides on a node whose children are settled. One that is dropped is left without a parent.
    void settle(NodeId id) {
        Draft& draft = drafts_[id];
        Node& node = draft.node;
        if (childCounts_[id] == 1 && node.mesh == none && isBareShape(someChild_[id])) {
            Node& shape = drafts_[someChild_[id]].node;
            node.local = node.local * shape.local;
            node.mesh = shape.mesh;
            draft.record = draft.record == none ? drafts_[someChild_[id]].record : draft.record;
            shape.parent = none;
            childCounts_[id] = 0;
        }
        if (node.mesh == none && childCounts_[id] == 0 && (draft.helper || draft.placeholder)) {
            node.parent = none;
        } else if (node.parent != none) {
            ++childCounts_[node.parent];
            someChild_[node.parent] = id;
        }
    }

    /// Whether a node adds nothing to its parent but a mesh and where that stands.
    [[nodiscard]] bool isBareShape(NodeId id) const {
        const Node& node = drafts_[id].node;
        return childCounts_[id] == 0 && node.mesh != none && node.name.empty() && !node.properties && node.flags == 0 &&
               (drafts_[id].helper || meshName(node).empty());
    }

    void add(NodeId top) {
        const std::string group = Text::tr("Group").toStdString();
        std::vector<NodeId> ids(drafts_.size(), none);
        std::vector<std::pair<MeshId, NodeId>> namesakes;
        scene_.names.reserve(std::ssize(drafts_));
        scene_.locals.reserve(std::ssize(drafts_));
        scene_.origins.reserve(std::ssize(drafts_));
        for (NodeId id = top; id < drafts_.size(); ++id) {
            Node& node = drafts_[id].node;
            if (id != top && node.parent == none) {
                continue;
            }
            node.parent = id == top ? none : ids[node.parent];
            node.origin = {0, drafts_[id].record};
            if (node.name.empty()) {
                node.name = node.mesh == none ? group : meshName(node);
            }
            if (node.name.empty()) {
                node.name = scene_.names[node.parent];
            }
            if (node.mesh != none && scene_.meshes[node.mesh].name.empty()) {
                namesakes.emplace_back(node.mesh, scene_.size());
            }
            if (node.mesh != none && childCounts_[id] > 0) {
                const MeshId mesh = std::exchange(node.mesh, none);
                ids[id] = scene_.add(node);
                scene_.add(Node{.name = std::move(node.name),
                                .parent = ids[id],
                                .local = Affine::translate(origins_[mesh]),
                                .mesh = mesh,
                                .origin = node.origin});
            } else {
                if (node.mesh != none) {
                    node.local.translation = node.local * origins_[node.mesh];
                }
                ids[id] = scene_.add(std::move(node));
            }
        }
        for (const auto& [mesh, object] : namesakes) { // a mesh without a name takes that of its first object
            if (scene_.meshes[mesh].name.empty()) {
                scene_.meshes[mesh].name = scene_.names[object];
            }
        }
    }

    std::vector<Draft> drafts_;
    std::span<const Vec3> origins_;
    SceneData& scene_;
    std::vector<std::uint32_t> childCounts_;
    std::vector<NodeId> someChild_;
};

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

void addTidied(std::vector<Draft> drafts, std::span<const Vec3> origins, const std::string& modelName,
               SceneData& scene) {
    Tidier(std::move(drafts), origins, scene).run(modelName);
}

void SceneBuilder::setUp(UpAxis up) {
    turn_ = turnToYUp(up);
}

MaterialId SceneBuilder::addMaterial(Material material) {
    clampValues(material);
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
    if (origins_.empty()) {
        throw noGeometry();
    }
    addTidied(std::move(drafts_), origins_, name, scene);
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
    const MaterialId white =
        addMaterial({.name = Text::tr("Vertex colours").toStdString(), .colour = glm::vec4(1), .textures = {}});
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
