#pragma once

#include "core/io/import/step/entities.h"

#include <unordered_set>

namespace lariat::step {

/// The colours that a file gives to its faces, solids and representations, and what it hides.
class Styles {
public:
    /// A colour for `item` that holds only in some `contexts`, each of which stands for an occurrence.
    struct Override {
        Entity item;
        std::vector<Entity> contexts;
        MaterialId material;
        bool hides; ///< there, the item is invisible
    };

    Styles(const File& file, SceneBuilder& scene, Warnings& warnings);

    [[nodiscard]] MaterialId of(const Entity& item, MaterialId otherwise = none) const;
    [[nodiscard]] bool hides(const Entity& item) const { return hidden_.contains(item.index()); }
    [[nodiscard]] bool isOverridden(const Entity& item) const { return overridden_.contains(item.index()); }
    [[nodiscard]] const std::vector<Override>& overrides() const { return overrides_; }

private:
    void read(const Entity& styled);
    void hide(const Entity& invisible);
    [[nodiscard]] MaterialId materialIn(const Entity& assignment);

    SceneBuilder& scene_;
    std::unordered_map<std::uint32_t, MaterialId> byItem_;
    std::unordered_set<std::uint32_t> hidden_;
    std::unordered_set<std::uint32_t> overridden_;
    std::vector<Override> overrides_;
};

} // namespace lariat::step
