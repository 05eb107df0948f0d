#include "core/steps/export_step.h"

#include "core/base/units.h"
#include "core/io/lariat/format.h"
#include "core/operations/faces.h"
#include "core/operations/meshes.h"
#include "core/operations/states.h"
#include "core/scene/hierarchy.h"
#include "core/scene/ifc_elements.h"
#include "core/scene/measure.h"
#include "core/scene/rigs.h"
#include "core/steps/runner.h"

#include <QFileInfo>

namespace lariat {

namespace {

Parameter compressionParameter(Compression& value) {
    static const QStringList words{{}, "meshopt", "draco"};
    const auto read = [&value](const QString& text) {
        const qsizetype place = text.isEmpty() ? 1 : words.indexOf(text.toLower());
        value = place > 0 ? static_cast<Compression>(place) : value;
        return place > 0;
    };
    return Parameter{{}, "meshopt|draco", {}, read, [&value] { return words[static_cast<int>(value)]; }}.orLeftOut();
}

/// Other options add to it, wherever they stand.
Parameter presetParameter(ExportOptions& options) {
    const auto take = [&options](int place) {
        const ExportOptions preset = optionsFor(static_cast<ExportPreset>(place));
        options.compression = std::max(options.compression, preset.compression);
        options.gpuInstances |= preset.gpuInstances;
        options.bakeScale |= preset.bakeScale;
        options.textureSize = options.textureSize > 0 ? options.textureSize : preset.textureSize;
    };
    return parameter::choice({}, "web|game", [] { return 0; }, take);
}

/// Those that the step writes in the format of their sources.
IdSet modelsInOwnFormat(const ExportStep& step, const Scene& scene) {
    const ExportFormat* const format = exportFormatOf(step.extension());
    IdSet models;
    for (ModelId id = 0; format != nullptr && id < scene.data().models.size(); ++id) {
        const SourceFormat own = sourceFormatOf(scene, id);
        if (own != SourceFormat::Other && (own == format->source || (step.per == Per::Model && !step.format))) {
            models.insert(id);
        }
    }
    return models;
}

/// What is shown, and what came hidden from a file of the format that the step writes.
NodeSet exportable(const ExportStep& step, const Scene& scene) {
    const ExportFormat* const format = exportFormatOf(step.extension());
    if (format == nullptr || (step.each && step.per != Per::Group && step.per != Per::Model)) {
        return scene.shown();
    }
    const NodeSet unseen = scene.nodes() - scene.shown();
    // An isolation is a way to choose a part, which the rooms around it are not in.
    const IdSet own = isIsolating(scene) ? IdSet() : modelsInOwnFormat(step, scene);
    NodeSet leftOut;
    for (const NodeId id : unseen) {
        const auto isShown = [&](NodeId part) { return scene.isObject(part) && scene.shown().contains(part); };
        const bool goesAsItCame =
            own.contains(scene.origin(id).model)
                ? cameHidden(scene, id) &&
                      (!isFilledBody(scene, id) || std::ranges::any_of(scene.subtree(scene.parent(id)), isShown))
                : format->has(ExportFormat::Gltf) && (scene.flags(id) & authoredHiddenFlag) != 0;
        if ((scene.flags(id) & hiddenFlag) != 0 && !goesAsItCame) {
            leftOut.insert(id);
        }
    }
    return scene.nodes() - withDescendants(scene, leftOut);
}

void tellOfLeftOut(StepContext& context, const QString& form, const NodeSet& objects) {
    if (!objects.empty()) {
        context.warn(form.arg(formatObjects(objects.size())));
    }
}

Contents contentsInScope(const ExportStep& step, Runner& runner) {
    if (step.scope != Scope::Selection) {
        return runner.contents();
    }
    const Scene scene = croppedScene(runner.scene(), runner.faces(), runner.progress());
    NodeSet selected = runner.selection() | runner.faces().objects();
    if (!scene.withComponents().empty()) {
        selected |= withCompleteGroups(scene, selected) & scene.withComponents() & scene.selectable();
    }
    if ((selected & scene.objectsAndMarkers()).empty()) {
        throw Error(Text::tr("Nothing is selected, so nothing was written."));
    }
    const NodeSet meant = runner.actsOnEverything() ? scene.nodes() : withDescendants(scene, selected);
    const NodeSet allowed = exportable(step, scene);
    tellOfLeftOut(runner.context(), Text::tr("Left out, since hidden: %1."), (meant & scene.objects()) - allowed);
    tellOfLeftOut(runner.context(), Text::tr("Left out, since locked: %1."),
                  (meant & scene.objects() & scene.shown()) - selected);
    NodeSet unseen = allowed - scene.shown();
    if (!unseen.empty()) { // a wall's layers bring its body
        unseen &= meant | withCompleteGroups(scene, selected);
    }
    return partOf(scene, selected | unseen,
                  {.scene = {}, .selection = step.per == Per::Group ? selected : NodeSet(), .view = runner.view()},
                  modelsInOwnFormat(step, scene));
}

/// `contents` after the step's operations, and without what is hidden, unless that is to go along.
Contents contentsToWrite(const ExportStep& step, Contents contents, StepContext& context) {
    if (!step.operations.empty()) {
        Runner runner(contents, context);
        for (const OperationStep& operation : step.operations) {
            runner.run(operation, QString("--%1: ").arg(operation.operation.kind().word));
        }
        contents = runner.contents();
    }
    const bool hasHidden = std::ranges::any_of(contents.scene.flags, [](NodeFlags f) { return (f & hiddenFlag) != 0; });
    if (!hasHidden || step.scope == Scope::Scene || (step.scope == Scope::Selection && step.extension() == "lariat")) {
        return contents;
    }
    const Scene scene(contents.scene);
    const NodeSet kept = exportable(step, scene);
    if ((kept & scene.objectsAndMarkers()).empty()) {
        throw Error(Text::tr("All objects are hidden, so nothing was written."));
    }
    tellOfLeftOut(context, Text::tr("Left out, since hidden: %1."), scene.objects() - kept);
    return kept == scene.nodes() ? contents : partOf(scene, kept, contents, modelsInOwnFormat(step, scene));
}

ExportPlan planOf(const ExportStep& step, const Scene& scene, const NodeSet& selection, const Inputs& inputs) {
    if (!step.each) {
        return planExport(scene, scene.nodes(), step.file, inputs);
    }
    if (step.per == Per::Model) {
        return planExportModels(scene, scene.nodes(), step.file, step.format ? step.extension() : QString(), inputs);
    }
    if (step.per == Per::Part || (!step.per && exportFormatOf(step.extension())->source == SourceFormat::Step)) {
        return planExportParts(scene, scene.nodes(), step.file, step.extension(), inputs);
    }
    const NodeSet groups = step.per == Per::Group ? groupsForFiles(scene, scene.nodes(), selection) : NodeSet();
    return planExportEach(scene, scene.nodes(), step.file, step.extension(), inputs, groups);
}

NodeSet markersInNoFile(const Scene& scene, const ExportPlan& plan) {
    if (plan.heads.empty() || plan.heads.front() == none) {
        return {};
    }
    NodeSet heads;
    heads.insert(plan.heads);
    return scene.markers() - withAncestors(scene, withBones(scene, withDescendants(scene, heads)));
}

} // namespace

QString ExportStep::extension() const {
    return each ? exportFormats()[format.value_or(0)].extension : QFileInfo(file).suffix().toLower();
}

Options ExportStep::fileOptions() {
    using namespace parameter;
    Parameter pixels = count(settings.textureSize, {}, 1, Image::largestSide);
    pixels.form = "PIXELS";
    return {
        {Text::tr("Writing"),
         {overwriteOption(),
          {"per", choiceIfGiven(per, "object|group|model|part"),
           Text::tr(
               "What each file of export-each holds: an object, or for STEP a part, once however often it occurs")},
          {"format", choiceIfGiven(format, exportExtensions().join('|')),
           Text::tr("The format of those files: glb, or for a model its source's if that is IFC or STEP")},
          {"export-unit", unitIfGiven(settings.unit),
           Text::tr(
               "The unit of an OBJ, STL, PLY or 3MF file: m, or mm for 3MF and for an STL of STEP, IGES, 3MF or AMF")},
          {"export-up", choiceIfGiven(settings.zUp, "y|z"), Text::tr("Its up axis: y, or z for those")},
          {"at-origin", flag(settings.atOrigin),
           Text::tr("Stands each file's content on the origin, by its bottom centre")},
          {"no-properties", flag(settings.properties, false),
           Text::tr("Leaves the properties of objects and groups out of a glTF or IFC file, or a document")},
          {"compress", compressionParameter(settings.compression), Text::tr("Rounds and packs a glTF file's meshes")},
          {"gpu-instances", flag(settings.gpuInstances),
           Text::tr("Writes one glTF node for the objects of a group that share a mesh")},
          {"bake-scale", flag(settings.bakeScale),
           Text::tr("Leaves each glTF node with a scale of 1, and keeps pivots and shared meshes")},
          {"texture-size", pixels, Text::tr("Scales down the textures whose longer side is over this")},
          {"preset", presetParameter(settings),
           Text::tr("Sets those four for the web or a game engine. Others add to it")}}},
        {.heading = Text::tr("Operations before writing, in the order typed"), .operations = &operations}};
}

Options ExportStep::options() {
    return Options{{Text::tr("Scope"),
                    {{"scope", parameter::choice(scope, {}, "selection|shown|scene"),
                      Text::tr("What to write. Only scene takes along what is hidden")}}}} +
           fileOptions();
}

void ExportStep::checkFile(const Arguments& arguments) const {
    const ExportFormat* const meshes = exportFormatOf(extension());
    if (meshes == nullptr && !isDocumentPath(file)) {
        throw UsageError(
            Text::tr("Cannot write %1: its name must end in .lariat, .%2.").arg(file, exportExtensions().join(", .")));
    }
    const auto refuse = [&](std::initializer_list<const char*> names, const QString& why) {
        if (const auto* name = std::ranges::find_if(names, [&](const char* option) { return arguments.has(option); });
            name != names.end()) {
            throw UsageError(why.arg(*name));
        }
    };
    const auto has = [&](ExportFormat::Feature feature) { return meshes != nullptr && meshes->has(feature); };
    if (!each) {
        refuse({"format", "per"}, Text::tr("--%1 goes with --export-each."));
    }
    if (per == Per::Part && (meshes == nullptr || meshes->source != SourceFormat::Step)) {
        throw UsageError(Text::tr("--per part goes with --format step."));
    }
    if (meshes != nullptr && !meshes->isOfMeshes()) {
        refuse({"export-unit", "export-up", "at-origin", "texture-size"},
               Text::tr("--%1 is not for this format, which keeps its source's unit, axes and places."));
    }
    if (meshes != nullptr && meshes->source == SourceFormat::Step) {
        refuse({"no-properties"}, Text::tr("--%1 is not for STEP files."));
    }
    if (!has(ExportFormat::UnitAndAxis) && (settings.unit.value_or(1) != 1 || settings.zUp == true)) {
        refuse({"export-unit", "export-up"}, Text::tr("--%1 is not for this format, which is in metres with Y up."));
    }
    if (!has(ExportFormat::Gltf)) {
        refuse({"compress", "gpu-instances", "bake-scale", "preset"},
               Text::tr("--%1 is only for .glb and .gltf files."));
    }
    if (meshes == nullptr) {
        refuse({"at-origin", "texture-size"}, Text::tr("--%1 is not for .lariat files."));
    } else {
        refuse({"set-section", "section-at-storey"},
               Text::tr("--%1 is only for .lariat files, since a section cuts the view and not the meshes. To export "
                        "what reaches into a box, use select --section."));
    }
}

void ExportStep::check(Arguments& arguments) {
    arguments.allowFiles(1);
    file = arguments.files.value(0);
    checkFile(arguments);
}

void ExportStep::shareMeshesWithin(std::optional<double> tolerance) {
    for (OperationStep& step : operations) {
        if (const auto* const sharing = step.operation.as<op::ShareMeshes>();
            sharing != nullptr && !sharing->tolerance) {
            step.operation = op::ShareMeshes{tolerance};
        }
    }
}

Output ExportStep::output(Runner& runner) const {
    return output(contentsInScope(*this, runner), runner.context());
}

Output ExportStep::output(const Contents& contents, StepContext& context) const {
    Contents written = contentsToWrite(*this, contents, context);
    const Scene scene(written.scene);
    if (extension() == "lariat") {
        written = contentsOf(scene, written.selection, written.view, written.faces);
        if (!settings.properties) {
            dropProperties(written.scene);
        }
        return outputOf(*this, describeContent(scene, scene.nodes()),
                        [written, path = file](Progress&, QStringList&) { return documentBytes(path, written); });
    }
    ExportOptions how = settings;
    how.inputs = context.inputs;
    const ExportPlan plan = planOf(*this, scene, written.selection, how.inputs);
    NodeSet content = scene.objects();
    if (exportFormatOf(extension())->has(ExportFormat::Gltf)) {
        const NodeSet strays = markersInNoFile(scene, plan);
        content = scene.nodes() - strays;
        if (!strays.empty()) {
            context.warn(Text::tr("Left out, since in no object or group that gets a file: %1.")
                             .arg(describeContent(scene, strays)));
        }
    }
    return {*this, plan.files, describeContent(scene, content),
            [=](Progress& progress) { return writePlan(scene, plan, how, progress); }};
}

ExportTrial ExportStep::trial(Runner& runner) const {
    const Contents written = contentsToWrite(*this, contentsInScope(*this, runner), runner.context());
    const Scene scene(written.scene);
    ExportTrial result = tryExport(scene, planOf(*this, scene, written.selection, {}), settings, runner.progress());
    result.notes = runner.context().texts(true) + result.notes;
    return result;
}

} // namespace lariat
