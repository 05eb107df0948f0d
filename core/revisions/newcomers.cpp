#include "core/revisions/newcomers.h"

#include "core/scene/baseline.h"
#include "core/scene/hierarchy.h"
#include "core/scene/identity.h"

namespace lariat {

bool isAsWritten(const Affine& a, const Affine& b) {
    return Affine{a.linear - b.linear}.largestScale() <= 1e-5 * a.largestScale() &&
           glm::distance(a.translation, b.translation) <= 1e-4;
}

Newcomers::Newcomers(const Scene& file, const Affine& placing, const Succession& succession)
    : file_(file), placing_(placing) {
    const NodeSet paired = succession.paired();
    nodes_ = withAncestors(file, succession.added | paired) - paired;
    for (const NodeId id : nodes_) {
        if (const Fingerprint& print = file.model(0).baseline->fingerprints[id]; print.guid != 0) {
            byGuid_.emplace(std::pair(print.guid, print.shape != 0), id);
        }
        byPlace_.emplace(spotOf(file.name(id), placing * file.world(id)), id);
    }
}

NodeId Newcomers::withGuidOf(const Fingerprint& print) const {
    const auto found = byGuid_.find({print.guid, print.shape != 0});
    return found == byGuid_.end() ? none : found->second;
}

NodeId Newcomers::takeTwinOf(const Scene& scene, NodeId id) {
    const auto isTwin = [&](const auto& entry) {
        const NodeId other = entry.second;
        const auto countOf = [](const Scene& in, NodeId node) {
            return in.isObject(node) ? in.geometry(node).primitiveCount() : 0;
        };
        return countOf(scene, id) == countOf(file_, other) && guidOf(scene, id) == guidOf(file_, other) &&
               isAsWritten(placing_ * file_.world(other), scene.world(id));
    };
    const auto [first, last] = byPlace_.equal_range(spotOf(scene.name(id), scene.world(id)));
    const auto found = std::find_if(first, last, isTwin);
    return found == last ? none : byPlace_.extract(found).mapped();
}

Newcomers::Spot Newcomers::spotOf(std::string_view name, const Affine& world) {
    constexpr double cellsPerMetre = 10;
    constexpr double offCentre = 0.137; // so that no round figure lies where two cells meet
    const Vec3 cell = glm::floor(world.translation * cellsPerMetre + offCentre);
    return {name, {cell.x, cell.y, cell.z}};
}

} // namespace lariat
