#include "core/io/export/ifc/source.h"

#include "core/base/guid.h"
#include "core/io/import/ifc/shapes/bodies.h"

namespace lariat::ifc {

IfcSource::IfcSource(const Scene& scene, ModelId model, Progress& progress)
    : reopened_(scene.model(model), progress), provenance(scene, model), file(reopened_.text({"ifc"}), progress),
      units(unitsOf(file, faults_, reopened_.source().warnings)), relations(file, faults_), placements(file),
      products(productsOf(file)), graph({&file}), styles_(file, reopened_.source(), faults_) {
    for (const Entity& product : products) {
        productSet_.insert(product.index());
        if (const std::optional<Entity> placement = product[IfcProduct::ObjectPlacement].target()) {
            placements_.insert(placement->index());
        }
    }
    progress.report(0.35);
    tieStatements(*this);
    graph.finish(progress);
    progress.report(0.5);
}

bool IfcSource::hasBody(const Entity& product) try {
    ShapeContext shaping(units, styles_);
    return product.is("IFCALIGNMENT") || !bodyOf(product, placements, shaping).itemLists.empty();
} catch (const Error&) {
    return true; // though a damaged one
}

Affine IfcSource::worldOf(const Value& placement) {
    ShapeContext shaping(units, styles_);
    return placements.world(placement, shaping);
}

std::vector<Entity> IfcSource::relationsOf(const Entity& entity, std::string_view type) const {
    std::vector<Entity> found;
    for (const Tie& tie : graph.tiesOn(entity.index())) {
        if (const Entity relation = graph.entity(tie.dependent);
            relation.is(type) && (found.empty() || found.back() != relation)) {
            found.push_back(relation);
        }
    }
    return found;
}

std::vector<Entity> IfcSource::partsOf(const Entity& whole, std::string_view type) const {
    std::vector<Entity> parts;
    for (const Entity& relation : relationsOf(whole, type)) {
        if (relation[IfcRelAggregates::RelatingObject].target() == whole) {
            std::ranges::copy_if(part21::targetsOf(relation[IfcRelAggregates::RelatedObjects]),
                                 std::back_inserter(parts), [&](const Entity& part) { return isProduct(part); });
        }
    }
    return parts;
}

std::string rootAttributes(const IfcSource& source, const Entity& product, const std::string& seed) {
    std::optional<Entity> owner = product[IfcRoot::OwnerHistory].target();
    if (!owner && source.file.schema().starts_with("IFC2X")) { // which requires one
        const std::vector<Entity> owners = source.file.all("IFCOWNERHISTORY");
        owner = owners.empty() ? std::nullopt : std::optional(owners.front());
    }
    // The source may be an export itself, and have what the same seed made then.
    return '\'' + ifcGuidFrom(seed + std::to_string(source.provenance.model().file.hash)) + "'," +
           (owner ? '#' + std::to_string(source.graph.numberOf(owner->index())) : "$");
}

} // namespace lariat::ifc
