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
    std::vector<Entity> groups; ///< systems and zones too
    std::vector<Entity> nested; ///< in order
};

class Relations {
public:
    Relations(const part21::File& file, Faults& faults);

    const Links& operator[](const Entity& entity) const;

    /// The IfcMaterials of a product, or else of its type, in the order of their layers or parts, each once.
    [[nodiscard]] std::vector<Entity> materialsOf(const Entity& product) const;
    /// Those of them that belong to a constituent, layer or profile with a name, by that name.
    [[nodiscard]] std::map<std::string, Entity> namedMaterialsOf(const Entity& product) const;
    /// The groups that it is in, or an element that it is a part of, and the groups that those are in.
    [[nodiscard]] std::vector<Entity> groupsOf(const Entity& product) const;
    /// Its own, and its type's in other systems of classification.
    [[nodiscard]] std::vector<Entity> classificationsOf(const Entity& product) const;
    /// Its own openings, and those of the elements that it is a part of.
    [[nodiscard]] std::vector<Entity> openingsOf(const Entity& product) const;
    /// What it belongs under in a tree. Such links may form a cycle.
    [[nodiscard]] std::optional<Entity> parentOf(const Entity& product) const;

private:
    struct Materials {
        std::vector<Entity> all;
        std::map<std::string, Entity> named;

        void gather(const Entity& select, int levelsLeft, Faults& faults);
    };

    [[nodiscard]] const Materials& selectedFor(const Entity& product) const;
    /// The product, what it is a part of, and so on up. A cycle is followed only a few times round.
    [[nodiscard]] std::vector<Entity> wholesFrom(const Entity& product) const;

    std::unordered_map<std::uint32_t, Links> links_;
    std::unordered_map<std::uint32_t, Materials> materials_; ///< by `Links::material`
};

} // namespace lariat::ifc
