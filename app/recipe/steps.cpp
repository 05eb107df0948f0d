#include "app/recipe/steps.h"

#include "app/options/answerer.h"
#include "app/options/destination.h"
#include "app/options/filter_flags.h"
#include "app/options/table_flags.h"
#include "app/options/view_edits.h"
#include "core/edit/faces/face_edits.h"
#include "core/operations/addresses.h"
#include "core/operations/words.h"
#include "core/select/combine.h"
#include "core/select/faces/select_faces.h"

namespace lariat {
namespace {

void warnIfNoneFound(RecipeRun& run) {
    if (run.document.selection().empty() && run.document.faces().empty()) {
        run.warn(Text::tr("It finds nothing."));
    }
}

/// `targets` stand in for the selection, if there are any.
void takeOperation(RecipeRun& run, const Operation& operation, const QStringList& targets) {
    const OperationKind& kind = operation.kind();
    const Scene& scene = run.document.scene();
    const Addresses::Found found = Addresses(scene).find(targets);
    if (!found.complaint.isEmpty()) {
        run.warn(found.complaint);
    }
    const NodeSet& nodes = targets.empty() ? run.document.selection() : found.nodes;
    const FaceSet faces = targets.empty() ? run.document.faces() : FaceSet();
    kind.requireFitting(faces);
    const bool nothing = nodes.empty() && faces.empty();
    if (nothing && kind.needs == OperationKind::Survivors) {
        throw Error(Text::tr("Nothing is selected, so nothing would be left."));
    }
    if (nothing && kind.needs != OperationKind::Nothing) {
        run.warn(Text::tr("Nothing is selected, so it does nothing."));
        return;
    }
    Edit edit =
        operation.run({run.document.index(), nodes, run.progress, faces, run.view ? run.view->section : std::nullopt});
    cli::followView(run.view, edit, scene);
    const QString report = kind.effect == OperationKind::Reshapes ? reportWeight(scene, edit) : edit.report;
    run.document.apply(std::move(edit));
    if (kind.effect == OperationKind::Selects && QLatin1String(kind.word) != "select-none") {
        warnIfNoneFound(run);
    }
    if (!report.isEmpty()) {
        kind.effect == OperationKind::Selects ? run.warn(report) : run.tell(report);
    }
}

RecipeStep operationStep(const OperationKind& kind, QStringView arguments) {
    QStringList targets;
    for (QStringView rest = arguments; kind.needs != OperationKind::Nothing && !rest.isEmpty();) {
        const QStringView from = rest;
        if (takeWord(rest) == "--on" && !from.startsWith('"')) {
            if (targets = splitWords(rest); targets.empty()) {
                throw Error(Text::tr("--on needs a GUID or a path."));
            }
            arguments.chop(from.size());
            break;
        }
    }
    return {
        [operation = Operation(kind, arguments), targets](RecipeRun& run) { takeOperation(run, operation, targets); }};
}

cli::Arguments optionsOfStep(const char* step, const QStringList& words) {
    cli::Arguments arguments(QStringList{step} + words);
    if (!arguments.files().empty()) {
        throw Error(Text::tr("Unexpected argument \"%1\".").arg(arguments.files().front()));
    }
    return arguments;
}

/// `select` with the options of the command of that name.
RecipeStep placeStep(const QStringList& words) {
    const cli::Arguments arguments = optionsOfStep(cli::selectStep, words);
    const cli::PlaceQuery query = cli::queryFromFlags(arguments);
    if (!query.hasPlace() && !arguments.has(cli::Topic::Filter)) {
        throw Error(Text::tr("select needs a query, a region such as --rect, or a filter such as --name."));
    }
    Combine how = Combine::Replace;
    for (const auto& [flag, way] :
         {std::pair("add", Combine::Add), {"remove", Combine::Remove}, {"intersect", Combine::Intersect}}) {
        if (arguments.has(flag) && std::exchange(how, way) != Combine::Replace) {
            throw Error(Text::tr("Give only one of --add, --remove and --intersect."));
        }
    }
    return {[query, how, filters = cli::FilterFlags(arguments), invert = arguments.has("invert")](RecipeRun& run) {
        const SceneIndex& index = run.document.index();
        const Scene& scene = index.scene();
        QStringList misses;
        const cli::Answerer answerer(index, run.view,
                                     filters.apply(index, run.document.selection(), run.progress, misses), invert);
        std::ranges::for_each(misses, [&](const QString& text) { run.warn(text); });
        const cli::Answer answer = answerer.answer(query, run.progress);
        if (answer.objects.empty()) {
            run.warn(Text::tr("It finds nothing."));
        }
        if (answer.faces) {
            const FaceSet faces =
                combineFaces(scene, run.document.selection(), run.document.faces(), *answer.faces, how);
            run.document.apply(faceSelectionEdit(scene, faces, {}));
            return;
        }
        const NodeSet found =
            query.options.level == Level::Model ? withFullGroups(scene, answer.objects) : answer.objects;
        run.document.apply(selectionEdit(scene, combine(scene, run.document.selection(), found, how), {}));
    }};
}

/// What a step writes: the selection, unless --scope says otherwise.
NodeSet nodesInScope(const RecipeRun& run, int scope) {
    const Scene& scene = run.document.scene();
    NodeSet nodes =
        std::array{run.document.selection() | run.document.faces().objects(), scene.shown(), scene.nodes()}.at(scope);
    if ((nodes & scene.objects()).empty()) {
        throw Error(Text::tr("Nothing is selected, so nothing was written."));
    }
    return nodes;
}

/// The scene to write those from: in place of objects with selected faces, it has just the faces.
Scene sceneInScope(const RecipeRun& run, int scope) {
    return croppedScene(run.document.scene(), scope == 0 ? run.document.faces() : FaceSet(), run.progress);
}

RecipeStep exportStep(QStringList words, bool fileForEach) {
    const QString name = words.empty() ? QString() : words.takeFirst();
    OutputFolder::checkName(name);
    const cli::Arguments arguments = optionsOfStep(cli::exportStep, words);
    if (arguments.has("export-each")) {
        throw Error(Text::tr("export-each is a step of its own."));
    }
    const auto destinationAt = [=](const QString& path) {
        return fileForEach ? cli::Destination(arguments, {}, path) : cli::Destination(arguments, path, {});
    };
    std::ignore = destinationAt(name);
    const auto take = [=, scope = arguments.choice("scope").value_or(0)](RecipeRun& run) {
        const NodeSet nodes = nodesInScope(run, scope);
        const QString path = run.folder.claim(name);
        cli::Destination destination = destinationAt(path);
        destination.prepare(run.inputs);
        const Contents whole{.scene = {}, .selection = run.document.selection(), .view = run.view};
        const Scene scene = sceneInScope(run, scope);
        const auto [reports, warnings] = destination.write(partOf(scene, nodes, whole), run.progress);
        std::ranges::for_each(reports, [&](const QString& text) { run.tell(text); });
        std::ranges::for_each(warnings, [&](const QString& text) { run.warn(text); });
        run.tell(Text::tr("Wrote %1.").arg(path));
    };
    return {take, true};
}

RecipeStep tableStep(QStringList words) {
    const QString name = words.empty() ? QString() : words.takeFirst();
    OutputFolder::checkName(name);
    if (!name.endsWith(".csv", Qt::CaseInsensitive)) {
        throw Error(Text::tr("A table needs a file that ends in .csv, and then its keys."));
    }
    const cli::Arguments arguments(QStringList{cli::tableStep} + words);
    const TableLayout layout = cli::tableLayoutOf(arguments.files().join(' '), arguments);
    const auto take = [=, scope = arguments.choice("scope").value_or(0)](RecipeRun& run) {
        const Scene scene = sceneInScope(run, scope);
        const NodeSet objects = nodesInScope(run, scope) & scene.objects();
        const QString path = run.folder.claim(name);
        for (const QueryKey& key : layout.keys()) {
            if (const std::optional<QString> complaint = complaintAbout(key, scene, objects, run.progress)) {
                run.warn(*complaint);
            }
        }
        cli::writeTable(path, ObjectTable(scene, objects, layout, run.progress), run.inputs, run.progress);
        run.tell(Text::tr("Wrote %1.").arg(path));
    };
    return {take, true};
}

RecipeStep pictureStep(QStringList words) {
    const QString name = words.empty() ? QString() : words.takeFirst();
    OutputFolder::checkName(name);
    const auto take = [name, flags = cli::PictureFlags(optionsOfStep(cli::pictureStep, words), name)](RecipeRun& run) {
        const QString path = run.folder.claim(name);
        cli::PictureFlags::check(path, run.inputs, run.takePicture);
        const NodeSet chosen = run.document.selection() | run.document.faces().objects();
        for (const QString& text :
             flags.write(path, run.document.index(), chosen, run.view, run.takePicture, run.progress)) {
            run.warn(text);
        }
        run.tell(Text::tr("Wrote %1.").arg(path));
    };
    return {take, true};
}

} // namespace

RecipeStep readStep(QStringView line) {
    const QString word = takeWord(line).toLower();
    if (word == "select" && line.startsWith(u"--")) {
        return placeStep(splitWords(line));
    }
    if (word == "export" || word == "export-each") {
        return exportStep(splitWords(line), word == "export-each");
    }
    if (word == "table") {
        return tableStep(splitWords(line));
    }
    if (word == "picture") {
        return pictureStep(splitWords(line));
    }
    if (const OperationKind* kind = operationNamed(word)) {
        return operationStep(*kind, line);
    }
    throw Error(word.startsWith("--") ? Text::tr("A step starts without dashes: %1.").arg(word.mid(2))
                                      : Text::tr("There is no step \"%1\".").arg(word));
}

} // namespace lariat
