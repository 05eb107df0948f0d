#pragma once

#include "core/io/import/ifc/faults.h"
#include "core/io/import/ifc/shapes/context.h"
#include "core/io/import/part21/file.h"

namespace lariat::ifc {

/// What the relations of a file say of one product or type.
struct Links {
    std::optional<Entity> whole;     ///< of which it is a part
    std::optional<Entity> container; ///< the storey or the like that holds it
    std::optional<Entity> host;      ///< that it is nested in or stuck to, or the opening that it fills
    std::optional<Entity> voided;    ///< of an opening: what it cuts
    std::optional<Entity> type;
    std::optional<Entity> material;
    std::vector<Entity> propertySets;
    std::vector<Entity> classifications;
    std::vector<Entity> openings;
};

class Relations {
public:
    Relations(const part21::File& file, Faults& faults);

    const Links& operator[](const Entity& entity) const;

    /// The IfcMaterials of a product, or else of its type, in the order of their layers or parts, each once.
    [[nodiscard]] std::vector<Entity> materialsOf(const Entity& product) const;
    /// Its own openings, and those of the elements that it is a part of.
    [[nodiscard]] std::vector<Entity> openingsOf(const Entity& product) const;
    /// What it belongs under in a tree. Such links may form a cycle.
    [[nodiscard]] std::optional<Entity> parentOf(const Entity& product) const;

private:
    /// The product, what it is a part of, and so on up. A cycle is followed only a few times round.
    [[nodiscard]] std::vector<Entity> wholesFrom(const Entity& product) const;

    std::unordered_map<std::uint32_t, Links> links_;
    std::unordered_map<std::uint32_t, std::vector<Entity>> materials_; ///< by `Links::material`
};

} // namespace lariat::ifc
