#include "core/io/import/builder/tidying.h"

#include "core/base/error.h"

namespace lariat {
namespace {

bool isMarker(const Node& node) {
    return node.components && node.components->isMarker();
}

/// Whether its own place matters, whatever it holds.
bool standsForItself(const Node& node) {
    return isMarker(node) || (node.components && node.components->isBone);
}

std::string nameOfMarker(const Components& marker) {
    if (marker.light) {
        return marker.light->name.empty() ? Text::tr("Light").toStdString() : marker.light->name;
    }
    if (marker.camera) {
        return marker.camera->name.empty() ? Text::tr("Camera").toStdString() : marker.camera->name;
    }
    return Text::tr("Empty").toStdString();
}

/// For a node that takes in the mesh of its only child.
ComponentsPtr withShape(const ComponentsPtr& own, const Node& shape) {
    if (!own) {
        return shape.components;
    }
    Components both = *own;
    both.inner = shape.local;
    if (shape.components) {
        both.skin = shape.components->skin;
        std::ranges::copy(shape.components->channels, std::back_inserter(both.channels));
    }
    return makeComponents(std::move(both));
}

class Tidier {
public:
    Tidier(std::vector<Draft> drafts, std::span<const Vec3> origins, NodeFlags roles, SceneData& scene)
        : drafts_(std::move(drafts)), origins_(origins), roles_(roles), scene_(scene), childCounts_(drafts_.size()),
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
        if (drafts_[top].helper) {
            drafts_[top].node.flags |= roles_ & wrapperFlag;
        }
        add(top, modelName);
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
            if (parent != none && parent != 0 && drafts_[parent].helper && drafts_[parent].node.mesh == none &&
                !drafts_[parent].node.components) {
                liftOutOfParent(draft.node);
            }
        }
    }

    /// Decides on a node whose children are settled. One that is dropped is left without a parent.
    void settle(NodeId id) {
        Draft& draft = drafts_[id];
        Node& node = draft.node;
        if (childCounts_[id] == 1 && node.mesh == none && !standsForItself(node) && isBareShape(someChild_[id])) {
            Node& shape = drafts_[someChild_[id]].node;
            node.local = node.local * shape.local;
            node.mesh = shape.mesh;
            node.components = withShape(node.components, shape);
            draft.record = draft.record == none ? drafts_[someChild_[id]].record : draft.record;
            shape.parent = none;
            childCounts_[id] = 0;
        }
        if (node.mesh == none && childCounts_[id] == 0 && (draft.helper || draft.placeholder) &&
            !standsForItself(node)) {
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
               !standsForItself(node) && !(node.components && node.components->moves()) &&
               (drafts_[id].helper || meshName(node).empty());
    }

    /// For a node that has none.
    [[nodiscard]] std::string nameFor(const Node& node, const std::string& otherwise) const {
        if (const std::string ofMesh = meshName(node); !ofMesh.empty()) {
            return ofMesh;
        }
        return isMarker(node) ? nameOfMarker(*node.components) : otherwise;
    }

    void add(NodeId top, const std::string& modelName) {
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
            const bool isGroup = node.mesh == none || childCounts_[id] > 0 || standsForItself(node);
            if (node.name.empty()) {
                node.flags |= isGroup ? roles_ & namelessFlag : 0;
                node.name =
                    nameFor(node, id == top ? modelName : (node.mesh == none ? group : scene_.names[node.parent]));
            }
            if (node.mesh != none && scene_.meshes[node.mesh].name.empty()) {
                namesakes.emplace_back(node.mesh, scene_.size());
            }
            if (node.mesh != none && isGroup) {
                const MeshId mesh = std::exchange(node.mesh, none);
                const auto [ofGroup, ofMesh] = splitOffMesh(node.components);
                node.components = ofGroup;
                ids[id] = scene_.add(node);
                const NodeId body = scene_.add(Node{.name = std::move(node.name),
                                                    .parent = ids[id],
                                                    .local = Affine::translate(origins_[mesh]),
                                                    .mesh = mesh,
                                                    .flags = static_cast<NodeFlags>(roles_ & bodyFlag),
                                                    .origin = node.origin,
                                                    .components = ofMesh});
                if (drafts_[id].describesBody) {
                    scene_.properties[body] = node.properties;
                }
            } else {
                if (node.mesh != none) {
                    node.local.translation = node.local * origins_[node.mesh];
                }
                ids[id] = scene_.add(std::move(node));
            }
        }
        if (scene_.components.isFilled()) {
            for (ComponentsPtr& each : scene_.components.writable()) {
                each = withJoints(each, [&](NodeId draft) { return ids[draft]; });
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
    NodeFlags roles_;
    SceneData& scene_;
    std::vector<std::uint32_t> childCounts_;
    std::vector<NodeId> someChild_;
};

} // namespace

void addTidied(std::vector<Draft> drafts, std::span<const Vec3> origins, const std::string& modelName, NodeFlags roles,
               SceneData& scene) {
    Tidier(std::move(drafts), origins, roles, scene).run(modelName);
}

} // namespace lariat
