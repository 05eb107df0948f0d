#pragma once

#include "core/operations/operation.h"

namespace lariat {

/// An equal material of the scene, or else a new one.
MaterialId findOrAdd(Edit& edit, const Scene& scene, const Material& material);

/// Changes a material wherever it is used.
[[nodiscard]] Edit editMaterial(const Scene& scene, MaterialId id, Material material);

/// Changes `materials` as far as the objects of `nodes` have them. One that others have too is copied first.
[[nodiscard]] Edit editMaterialsOf(const Scene& scene, const NodeSet& nodes, const IdSet& materials,
                                   const std::function<void(Material&)>& change);

/// Gives the objects of `nodes` one material throughout. Other objects with the same mesh keep theirs.
[[nodiscard]] Edit assignMaterial(const Scene& scene, const NodeSet& nodes, MaterialId id);
[[nodiscard]] Edit assignNewMaterial(const Scene& scene, const NodeSet& nodes, Material material);

/// Those of `objects` that have any of `materials`.
[[nodiscard]] NodeSet usersOf(const Scene& scene, const NodeSet& objects, const IdSet& materials);

namespace op {

struct NewMaterial {
    QString name;
    QString like{}; ///< the address of the material to start from

    [[nodiscard]] Parameters parameters() {
        return {parameter::text(name, Text::tr("Name")), parameter::text(like, {}, "MATERIAL").orLeftOut()};
    }
    [[nodiscard]] Edit run(const Subject& subject) const;
};

/// Gives the objects a mass. Others keep their density, whatever they share with these.
struct SetDensity {
    double density = 7850; ///< in kilograms a cubic metre

    [[nodiscard]] Parameters parameters() {
        return {parameter::number(density, Text::tr("Density, kg/m³"), "KG/M3", 1e-3, 1e5)};
    }
    [[nodiscard]] Edit run(const Scene& scene, const NodeSet& nodes) const;
};

struct AssignMaterial {
    QString material; ///< its address

    [[nodiscard]] Parameters parameters() { return {parameter::text(material, {}, "MATERIAL")}; }
    [[nodiscard]] Edit run(const Subject& subject) const;
};

struct EditMaterial {
    enum Aspect { Name, Colour, Opacity, Metallic, Roughness };

    QString material; ///< its address
    Aspect aspect = Name;
    QString value{};

    [[nodiscard]] Parameters parameters();
    [[nodiscard]] Edit run(const Subject& subject) const;
};

/// Changes one aspect of the selection's materials.
struct Paint {
    enum Reach { Selection, Everywhere };

    EditMaterial::Aspect aspect = EditMaterial::Colour;
    QString value = "#ffffff";
    Reach reach = Selection;
    QString material{}; ///< the address of the only one to change, if not all

    [[nodiscard]] Parameters parameters();
    [[nodiscard]] Edit run(const Subject& subject) const;
};

} // namespace op

} // namespace lariat
