#include "core/io/export/plan.h"

#include "core/io/export/task.h"
#include "core/io/import/step/model.h"
#include "core/scene/hierarchy.h"
#include "core/scene/identity.h"
#include "core/scene/renumbering.h"
#include "core/scene/rigs.h"

#include <QDir>
#include <set>

namespace lariat {
namespace {

/// Its objects and markers among `nodes`.
NodeSet contentOfModel(const Scene& scene, const NodeSet& nodes, ModelId model) {
    NodeSet content;
    for (const NodeId id : nodes& scene.objectsAndMarkers()) {
        if (scene.origin(id).model == model) {
            content.insert(id);
        }
    }
    return content;
}

void addFile(ExportPlan& plan, const Scene& scene, NodeId head, const QString& path, const Inputs& inputs) {
    inputs.refuseToReplace(path);
    plan.heads.push_back(head);
    plan.paths.append(path);
    plan.files.append(path);
    if (const ExportFormat& format = formatOfPath(path); format.sidecars != nullptr) {
        Progress unwatched;
        plan.files += format.sidecars(
            {scene, nodesOfFile(scene, plan, plan.heads.size() - 1), path, {.inputs = inputs}, unwatched});
    }
}

QString pathIn(const QString& folder, const std::string& name, const QString& format, UniqueNames& names) {
    return QDir(folder).filePath(names.claim(safeFileName(QString::fromStdString(name), longestObjectName)) + '.' +
                                 format);
}

} // namespace

const ExportFormat& formatOfPath(const QString& path) {
    const ExportFormat* const format = exportFormatOf(QFileInfo(path).suffix());
    if (format == nullptr) {
        throwCannotWrite(path, Text::tr("its name must end in .%1").arg(exportExtensions().join(", .")));
    }
    return *format;
}

std::vector<NodeId> nodesOfFile(const Scene& scene, const ExportPlan& plan, std::size_t file) {
    const NodeId head = plan.heads[file];
    const NodeSet ofModel =
        plan.models.empty()
            ? NodeSet()
            : withAncestors(scene, withBones(scene, contentOfModel(scene, plan.nodes, plan.models[file])));
    const NodeSet& wanted = plan.models.empty() ? plan.nodes : ofModel;
    std::vector<NodeId> nodes = pathTo(scene, head);
    std::ranges::copy_if(head == none ? scene.order() : scene.subtree(head).subspan(1), std::back_inserter(nodes),
                         [&](NodeId id) { return wanted.contains(id); });
    if (head != none && std::ranges::any_of(nodes, [&](NodeId id) { return scene.components(id).skin.has_value(); })) {
        NodeSet all;
        all.insert(nodes);
        nodes = withAncestors(scene, withBones(scene, all)).toVector();
        std::ranges::sort(nodes, {}, [&](NodeId id) { return scene.position(id); });
    }
    return nodes;
}

ExportPlan planExport(const Scene& scene, const NodeSet& nodes, const QString& path, const Inputs& inputs) {
    ExportPlan plan{withAncestors(scene, withBones(scene, nodes & scene.nodes()))};
    addFile(plan, scene, none, path, inputs);
    return plan;
}

NodeSet groupsForFiles(const Scene& scene, const NodeSet& nodes, const NodeSet& selection) {
    const NodeSet objects = nodes & scene.objects();
    const NodeSet holders = withAncestors(scene, objects) - objects;
    NodeSet chosen;
    NodeSet tooLarge;
    for (const NodeId id : topmost(scene, selection & holders)) {
        if (scene.parent(id) != none) {
            chosen.insert(id);
            tooLarge.insert(scene.parent(id));
        }
    }
    if (chosen.empty() && !objects.empty()) {
        const std::vector<NodeId> all(objects.begin(), objects.end());
        if (const NodeId whole = commonParent(scene, all); whole != none) {
            tooLarge.insert(whole);
        }
    }
    NodeSet groups;
    groups.insert(topmost(scene, holders - withAncestors(scene, tooLarge)));
    return groups;
}

ExportPlan planExportEach(const Scene& scene, const NodeSet& nodes, const QString& folder, const QString& format,
                          const Inputs& inputs, const NodeSet& groups) {
    ExportPlan plan{withAncestors(scene, nodes & scene.nodes())};
    UniqueNames names;
    for (const NodeId id : ((nodes & scene.objects()) - withDescendants(scene, groups)) | groups) {
        addFile(plan, scene, id, pathIn(folder, scene.name(id), format, names), inputs);
    }
    return plan;
}

ExportPlan planExportParts(const Scene& scene, const NodeSet& nodes, const QString& folder, const QString& format,
                           const Inputs& inputs) {
    NodeSet firsts;
    std::set<std::pair<const Geometry*, std::string_view>> parts;
    for (const NodeId id : nodes& scene.objects()) {
        if (parts.emplace(&scene.geometry(id), propertyOf(scene, id, step::partNumberKey)).second) {
            firsts.insert(id);
        }
    }
    ExportPlan plan = planExportEach(scene, firsts, folder, format, inputs);
    plan.loneParts = true;
    return plan;
}

ExportPlan planExportModels(const Scene& scene, const NodeSet& nodes, const QString& folder, const QString& format,
                            const Inputs& inputs) {
    ExportPlan plan{withAncestors(scene, nodes & scene.nodes())};
    UniqueNames names;
    std::vector<ModelId> models = modelsOf(scene, nodes & scene.objectsAndMarkers()).toVector();
    if (!contentOfModel(scene, nodes, none).empty()) {
        models.push_back(none);
    }
    for (const ModelId id : models) {
        const std::string label = id == none ? Text::tr("Other objects").toStdString() : scene.model(id).label;
        const QString extension = format.isEmpty() ? exportFormatFor(sourceFormatOf(scene, id)).extension : format;
        plan.models.push_back(id);
        addFile(plan, scene, none, pathIn(folder, label, extension, names), inputs);
    }
    return plan;
}

} // namespace lariat
