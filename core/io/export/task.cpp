#include "core/io/export/task.h"

#include "core/base/error.h"
#include "core/base/units.h"
#include "core/io/export/preparing.h"
#include "core/math/decompose.h"
#include "core/mesh/vertices.h"
#include "core/scene/measure.h"

namespace lariat {
namespace {

Box boundsOf(const Scene& scene, std::span<const NodeId> objects) {
    if (objects.size() == 1) { // a set would cost as much as the scene, for each of a folder of files
        return scene.geometry(objects.front()).boundsUnder(scene.world(objects.front()));
    }
    NodeSet set;
    set.insert(objects);
    return tightBounds(scene, set);
}

} // namespace

QString namesOfNodes(const Scene& scene, std::span<const NodeId> nodes) {
    constexpr std::size_t listed = 5;
    QStringList names;
    for (const NodeId id : nodes | std::views::take(listed)) {
        names << QString("“%1”").arg(QString::fromStdString(scene.name(id)).left(100));
    }
    return nodes.size() > listed ? Text::tr("%1 and %2 more").arg(names.join(", "), formatCount(nodes.size() - listed))
                                 : names.join(", ");
}

ExportTask::ExportTask(const Scene& source, std::vector<NodeId> included, QString file, ExportOptions how,
                       Progress& watcher)
    : scene(source), nodes(std::move(included)), path(std::move(file)), options(std::move(how)), progress(watcher) {
    options.inputs.refuseToReplace(path);
    for (const NodeId id : nodes) {
        if (!scene.world(id).inRange()) {
            throwCannotWrite(
                path, Text::tr("\"%1\" is too large or too far away").arg(QString::fromStdString(scene.name(id))));
        }
        if (scene.isObject(id)) {
            objects.push_back(id);
        }
    }
    if (options.atOrigin && !objects.empty()) {
        const Box box = boundsOf(scene, objects);
        placement = Affine::translate(-Vec3(box.centre().x, box.min.y, box.centre().z));
    }
    placement =
        Affine{(options.zUp == true ? glm::transpose(zUpToYUp) : Mat3(1.0)) / options.unit.value_or(1), Vec3(0.0)} *
        placement;
}

bool ExportTask::needsDoubles(double rounding) const {
    const double farthest = rounding * 0x1p24 * placement.largestScale();
    return std::ranges::any_of(objects, [&](NodeId id) {
        const Box box = transformed(scene.geometry(id).bounds(), toFile(id));
        return box.magnitude() > farthest;
    });
}

std::vector<MaterialId> ExportTask::materials() const {
    IdSet seen;
    std::vector<MaterialId> result;
    for (const NodeId id : objects) {
        for (const MaterialId material : scene.mesh(id).materials) {
            if (!seen.contains(material)) {
                seen.insert(material);
                result.push_back(material);
            }
        }
    }
    return result;
}

const MeshData& ExportTask::partOf(const Geometry& geometry, std::size_t part) {
    const MeshData& whole = geometry.data();
    if (whole.parts.size() == 1) {
        return whole;
    }
    std::vector<MeshData>& parts = parts_[&geometry];
    if (parts.empty()) {
        for (const Part& each : whole.parts) {
            parts.push_back(extractPrimitives(whole, each.kind, whole.indicesOf(each)));
        }
    }
    return parts[part];
}

void ExportTask::note(const QString& text) {
    if (!notes.contains(text)) {
        notes.append(text);
    }
}

Scene preparedScene(const Scene& scene, const NodeSet& nodes, const ExportOptions& options, QStringList& notes,
                    Progress& progress) {
    const Scene baked = options.bakeScale ? withScaleBaked(scene, nodes, notes, progress) : scene;
    return options.textureSize > 0 ? withTexturesWithin(baked, nodes, options.textureSize, notes, progress) : baked;
}

} // namespace lariat
