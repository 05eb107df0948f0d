#pragma once

#include "core/scene/scene_data.h"

namespace lariat {

/// Other values for some rows of one array.
template <class T>
class Patch {
public:
    void set(std::uint32_t id, T value) {
        ids_.push_back(id);
        values_.push_back(std::move(value));
    }

    /// Exchanges the values with those in `column`. Doing it again takes it back exactly.
    void swapWith(Column<T>& column) {
        for (std::size_t i = 0; i < ids_.size(); ++i) {
            std::swap(column[ids_[i]], values_[i]);
        }
        // A row may be set twice, so the way back runs in the other order.
        std::ranges::reverse(ids_);
        std::ranges::reverse(values_);
    }

    [[nodiscard]] bool empty() const { return ids_.empty(); }
    [[nodiscard]] std::span<const std::uint32_t> ids() const { return ids_; }
    [[nodiscard]] std::span<const T> values() const { return values_; }
    [[nodiscard]] std::size_t bytes() const {
        return ids_.capacity() * sizeof(std::uint32_t) + values_.capacity() * sizeof(T);
    }

private:
    std::vector<std::uint32_t> ids_;
    std::vector<T> values_;
};

/// Any change to a scene. Applying it leaves it holding the change back.
struct ScenePatch {
    /// Rows that join the arrays when the patch is first applied, and then stay. Nodes and materials join as
    /// removed, and the patches below bring them to life.
    SceneData additions;

    Patch<std::string> names;
    Patch<NodeId> parents;
    Patch<Affine> locals;
    Patch<MeshId> meshIds;
    Patch<NodeFlags> flags;
    Patch<std::uint32_t> ranks;
    Patch<Material> materials;
    std::optional<std::vector<SelectionSet>> sets;
    std::optional<std::vector<NamedView>> views;

    [[nodiscard]] bool changesTree() const {
        return !parents.empty() || !flags.empty() || !meshIds.empty() || !ranks.empty();
    }
    [[nodiscard]] bool empty() const {
        return !changesTree() && names.empty() && locals.empty() && materials.empty() && !sets && !views;
    }
    [[nodiscard]] std::size_t bytes() const {
        return names.bytes() + parents.bytes() + locals.bytes() + meshIds.bytes() + flags.bytes() + ranks.bytes() +
               materials.bytes();
    }
};

} // namespace lariat
