#include "core/steps/compare_step.h"

#include "core/io/import/load.h"
#include "core/scene/hierarchy.h"
#include "core/steps/federation.h"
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

Comparison CompareStep::differences(const Scene& before, const Scene& after, Progress& progress) const {
    return compare(Revision(before), Revision(after), progress, settings);
}

Output CompareStep::output(Runner& runner) const {
    if (found) {
        return outputOfChanges(*this, *found);
    }
    Contents old = load(older, {}, runner.progress());
    runner.context().inputs.add(old.inputs);
    const Scene before = alignedWith(runner.scene(), Scene(old.scene), old);
    for (const QString& warning : old.warnings) {
        runner.warn(QFileInfo(older).fileName() + ": " + warning);
    }
    runner.context().tell(old.notes.join(' '));
    return outputOfChanges(*this, {differences(before, runner.scene(), runner.progress()), before, runner.scene()});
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
