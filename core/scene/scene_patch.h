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

/// Another list, if it changes.
template <class T>
using ListPatch = std::optional<std::vector<T>>;

/// Any change to a scene. Applying it leaves it holding the change back.
struct ScenePatch : SceneTables<Patch, ListPatch> {
    /// Rows that join the arrays when the patch is first applied, and then stay. Nodes and materials join as
    /// removed, and the patches bring them to life.
    SceneData additions;

    [[nodiscard]] bool changesTree() const {
        return !parents.empty() || !flags.empty() || !meshIds.empty() || !ranks.empty();
    }

    [[nodiscard]] bool empty() const {
        bool any = false;
        forEachColumn([&](const auto& patch) { any = any || !patch.empty(); }, *this);
        forEachList([&](const auto& list) { any = any || list.has_value(); }, *this);
        return !any;
    }

    [[nodiscard]] std::size_t bytes() const {
        std::size_t total = measurements ? measurements->size() * sizeof(Measurement) : 0;
        forEachColumn([&](const auto& patch) { total += patch.bytes(); }, *this);
        return total;
    }
};

} // namespace lariat
