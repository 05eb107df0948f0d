#include "core/steps/compare_step.h"

#include "core/io/import/load.h"
#include "core/revisions/counterpart.h"
#include "core/scene/hierarchy.h"
#include "core/scene/measure.h"
#include "core/steps/runner.h"

#include <QFileInfo>

namespace lariat {

namespace {

Output outputOfChanges(const WritingStep& step, const CompareStep::Found& found) {
    Csv csv(Csv::ForFile);
    const auto addRow = [&](std::string_view change, std::string_view path, std::string_view details) {
        csv.text(change).text(path).text(details).endRow();
    };
    addRow("change", "path", "details");
    forEachDifference(found.comparison, found.before, found.after, addRow);
    return outputOf(step, Text::tr("the changes (%1)").arg(summarize(found.comparison)),
                    [bytes = QByteArray::fromStdString(csv.take())](Progress&, QStringList&) { return bytes; });
}

} // namespace

Option CompareStep::toleranceOption() {
    return {"shape-tolerance", parameter::lengthIfGiven(settings.tolerance),
            Text::tr("How far a vertex may stray; about 0.1mm if not given")};
}

Options CompareStep::options() {
    return {{Text::tr("Comparing"), {toleranceOption()}}, {Text::tr("Output"), {overwriteOption()}}};
}

void CompareStep::check(Arguments& arguments) {
    takeFile(arguments, ".csv");
    arguments.allowFiles(1);
    if (older = arguments.files.value(0); older.isEmpty()) {
        throw UsageError(Text::tr("The file of the older revision is missing."));
    }
}

Output CompareStep::output(Runner& runner) const {
    if (found) {
        return outputOfChanges(*this, *found);
    }
    const Contents old = runner.context().read(older, optionsToCompare(runner.scene(), older));
    const QString name = QFileInfo(older).fileName();
    const Scene asRead(old.scene);
    const Counterpart counterpart = counterpartOf(asRead, runner.scene(), runner.selection());
    if (const QString how = describePlacing(counterpart.placing, tightBounds(asRead, asRead.objects()));
        !how.isEmpty()) {
        runner.context().tell(Text::tr("To compare, %1 was %2.").arg(name, how));
    }
    const Scene before = placed(asRead, counterpart.placing);
    const Revision present(runner.scene(), counterpart.tops);
    return outputOfChanges(*this,
                           {compare(Revision(before), present, runner.progress(), settings), before, runner.scene()});
}

ImportOptions optionsToCompare(const Scene& scene, const QString& path) {
    ImportOptions options;
    for (const ModelId id : modelsOf(scene, scene.nodes())) {
        const Model& model = scene.model(id);
        if (QFileInfo(model.file.path).suffix().compare(QFileInfo(path).suffix(), Qt::CaseInsensitive) == 0 ||
            (hasExactSurfaces(model.file.path) && hasExactSurfaces(path) &&
             isCadPath(model.file.path) == isCadPath(path))) {
            options = {.quality = model.options.quality, .encoding = model.options.encoding};
        }
    }
    return options;
}

void forEachDifference(const Comparison& comparison, const Scene& before, const Scene& after,
                       const std::function<void(std::string_view, std::string_view, std::string_view)>& visit) {
    for (const Fate fate : fates) {
        for (const Difference& each : comparison[fate]) {
            visit(wordFor(fate), fate == Fate::Removed ? pathText(before, each.before) : pathText(after, each.after),
                  describe(each, fate, before, after, 100).join("; ").toStdString());
        }
    }
}

} // namespace lariat
