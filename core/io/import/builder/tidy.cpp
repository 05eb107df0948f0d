#include "core/io/import/builder/tidy.h"

#include "core/base/error.h"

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
        for (NodeId id = top; id < drafts_.size(); ++id) {
            Node& node = drafts_[id].node;
            if (id != top && node.parent == none) {
                continue;
            }
            node.parent = id == top ? none : ids[node.parent];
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
                scene_.add(Node{std::move(node.name), ids[id], Affine::translate(origins_[mesh]), mesh});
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

} // namespace

void addTidied(std::vector<Draft> drafts, std::span<const Vec3> origins, const std::string& modelName,
               SceneData& scene) {
    Tidier(std::move(drafts), origins, scene).run(modelName);
}

} // namespace lariat
