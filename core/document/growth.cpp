#include "core/document/growth.h"

#include "core/base/limits.h"
#include "core/scene/measure.h"

namespace lariat {

void Growth::addNodes(std::size_t count, std::size_t nameBytes) {
    limits::requireNodes(count); // so that nothing below overflows
    limits::requireNodes(nodes_ += count);
    limits::require(nameBytes_ += count * nameBytes, limits::nameBytes,
                    QT_TRANSLATE_NOOP("lariat::Text", "bytes of new names"));
}

void Growth::addCopies(const NodeSet& nodes, std::size_t times) {
    for (const NodeId id : nodes) {
        addNodes(times, scene_.name(id).size());
    }
}

void Growth::addMeshes(std::size_t count, std::size_t bytes) {
    limits::requireMeshes(meshes_ += count);
    limits::requireMeshBytes(meshBytes_ += bytes);
}

void Growth::requireMeshesToFit(const NodeSet& replaced) const {
    if (meshes_ > 0) {
        const Weight kept = weigh(scene_, scene_.objects() - replaced);
        limits::requireMeshes(kept.meshes + meshes_);
        limits::requireMeshBytes(kept.bytes + meshBytes_);
    }
}

} // namespace lariat
