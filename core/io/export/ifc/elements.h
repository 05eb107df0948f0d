#pragma once

#include "core/io/export/ifc/source.h"

namespace lariat::ifc {

/// A product that is written: one of the source's, or a copy of one.
struct Element {
    Entity product;
    std::vector<NodeId> nodes{}; ///< its group and its object. It has none if it only holds others, or goes with one
    std::uint32_t parent = none; ///< an earlier element: that of its group, or the one that it goes with
    Affine move{};
    bool isCopy = false;
    bool isRehoused = false; ///< it is to stand in `parent`, and not where the source has `product`
    bool keepsShape = true;
    bool keepsProperties = true;
    Handle handle = product.index();
    std::string guid = product[IfcRoot::GlobalId].text();
};

struct Elements {
    std::vector<Element> all{};
    std::unordered_map<std::uint32_t, std::uint32_t> originals{}; ///< by product, its element that is no copy
    /// The file is the model less what was deleted, and not a part that was picked out of it. So it keeps what Lariat
    /// does not show, such as grids, annotations and schedules.
    bool isRemainder = false;
    bool isWhole = false; ///< and nothing was deleted
};

/// Those of the task's nodes, those that hold them, and those that go with them, such as openings and ports.
[[nodiscard]] Elements chooseElements(IfcSource& source, ExportTask& task);

// Each changes `extract` for all the elements. The first gives the copies their handles.

/// Copies, names, and what each stands in.
void writeStructure(IfcSource& source, Elements& elements, const Scene& scene, Extract& extract);
/// Places each where it has been moved to, and relative to nothing that stays behind.
void writePlacements(IfcSource& source, const Elements& elements, Extract& extract);
void writePropertySets(const IfcSource& source, const Elements& elements, ExportTask& task, Extract& extract);

[[nodiscard]] bool isSpatial(const Entity& product);

} // namespace lariat::ifc
