#pragma once

#include "core/io/export/part21/extract.h"
#include "core/io/export/provenance.h"
#include "core/io/import/ifc/model/placement.h"
#include "core/io/import/ifc/model/units.h"
#include "core/io/import/ifc/styles.h"
#include "core/io/import/ifc/textures.h"

namespace lariat::ifc {

using part21::Extract;
using part21::Handle;
using part21::Statement;
using part21::Tie;

/// An IFC file that a model was read from, open for making other files of it. An entity's handle is its index.
class IfcSource {
    ReopenedSource reopened_;
    Faults faults_;

public:
    IfcSource(const Scene& scene, ModelId model, Progress& progress);

    void noteBadText(ExportTask& task) const { reopened_.noteBadText(task); }
    [[nodiscard]] bool isProduct(const Entity& entity) const { return productSet_.contains(entity.index()); }
    /// Whether Lariat would show it as an object.
    [[nodiscard]] bool hasBody(const Entity& product);
    /// Whether that is the ObjectPlacement of some product.
    [[nodiscard]] bool placesAProduct(const Entity& placement) const { return placements_.contains(placement.index()); }
    /// Throws `Error` if it cannot be read.
    [[nodiscard]] Affine worldOf(const Value& placement);
    /// The relations of an upper-case type that name `entity`.
    [[nodiscard]] std::vector<Entity> relationsOf(const Entity& entity, std::string_view type) const;
    /// The products that `whole` aggregates or nests, by the upper-case type of the relation.
    [[nodiscard]] std::vector<Entity> partsOf(const Entity& whole, std::string_view type) const;

    const Provenance provenance;
    const part21::File file;
    const Units units;
    const Relations relations;
    Placements placements;
    const std::vector<Entity> products;
    part21::Graph graph;
    TextureReader textures{reopened_.source()};

private:
    Styles styles_;
    IdSet productSet_;
    IdSet placements_;
};

/// States which of the file's statements hang on which, and guards its products.
void tieStatements(IfcSource& source);

/// Of a new statement that belongs to `product`, the GlobalId and the OwnerHistory. `seed` tells it from all others.
[[nodiscard]] std::string rootAttributes(const IfcSource& source, const Entity& product, const std::string& seed);

} // namespace lariat::ifc
