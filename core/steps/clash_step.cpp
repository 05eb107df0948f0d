#include "core/steps/clash_step.h"

#include "core/base/units.h"
#include "core/query/evaluate.h"
#include "core/scene/hierarchy.h"
#include "core/steps/runner.h"

#include <QElapsedTimer>

namespace lariat {

namespace {

/// Places come hidden, so one that is asked for counts unless its group is hidden too.
NodeSet sideOf(const Query& query, Runner& runner) {
    const Scene& scene = runner.scene();
    NodeSet among = withoutPlaces(scene, scene.objects() & scene.shown());
    for (const NodeId place : placesAskedFor(query.root(), scene, runner.progress())) {
        if (scene.parent(place) == none || scene.shown().contains(scene.parent(place))) {
            among.insert(place);
        }
    }
    const NodeSet selection = runner.selection();
    NodeSet objects = evaluateAmong(among, query, runner.index(), selection, runner.progress());
    runner.warn(describeMisses(query, objects, runner.index(), selection, runner.progress()));
    return objects;
}

} // namespace

OptionGroup ClashTest::options() {
    return {Text::tr("Clashes"),
            {{"between", queryParameter(between), Text::tr("Only pairs of these objects")},
             {"and", queryParameter(against), Text::tr("Pairs of one of those and one of these")},
             {"deeper-than", parameter::lengthIfGiven(depth),
              Text::tr("The overlap that is a clash; 1mm if not given, or 0.05mm between STEP or IGES parts")},
             {"within", parameter::lengthIfGiven(gap), Text::tr("Lists the pairs with at most this gap instead")}}};
}

void ClashTest::check(const Arguments& arguments) {
    if (arguments.has("and") && !arguments.has("between")) {
        throw UsageError(Text::tr("--and goes with --between."));
    }
    arguments.allowOneOf({"within", "deeper-than"});
}

bool ClashTest::readsSelection() const {
    return between.value_or(Query()).root().uses(QueryTerm::Selected) ||
           against.value_or(Query()).root().uses(QueryTerm::Selected);
}

ClashTest::Result ClashTest::run(Runner& runner) const {
    Result result;
    result.first = sideOf(between.value_or(Query()), runner);
    result.second = against ? sideOf(*against, runner) : result.first;
    QElapsedTimer timer;
    timer.start();
    result.pairs = gap ? pairsWithin(runner.index(), result.first, result.second, *gap, runner.progress())
                       : findClashes(runner.index(), result.first, result.second, depth, runner.progress());
    result.milliseconds = std::round(static_cast<double>(timer.nsecsElapsed()) / 1000) / 1000;
    return result;
}

Options ClashStep::options() {
    return {test.options(), {Text::tr("Output"), {overwriteOption()}}};
}

void ClashStep::check(Arguments& arguments) {
    takeFile(arguments, ".csv");
    arguments.allowFiles(0);
    ClashTest::check(arguments);
}

Output ClashStep::output(Runner& runner) const {
    const std::vector<ObjectPair> pairs = test.run(runner).pairs;
    return outputOf(*this, pairs.size() == 1 ? Text::tr("1 pair") : Text::tr("%1 pairs").arg(formatCount(pairs.size())),
                    [pairs, scene = runner.scene()](Progress&, QStringList&) {
                        return QByteArray::fromStdString(pairsAsCsv(scene, pairs));
                    });
}

} // namespace lariat
