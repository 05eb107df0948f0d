#include "app/cli/commands.h"
#include "app/cli/terminal.h"
#include "core/base/units.h"
#include "core/query/evaluate.h"
#include "core/query/misses.h"
#include "core/relations/relations.h"
#include "core/scene/hierarchy.h"

#include <QElapsedTimer>

namespace lariat::cli {
namespace {

std::optional<double> parseDistance(const QString& text) {
    const std::optional<double> length = parseLength(text);
    return length >= 0 ? length : std::nullopt;
}

/// The shown objects for which the query holds. Locked ones count, since they are in the way like any other.
NodeSet sideOf(const Query& query, const SceneIndex& index, const NodeSet& selection) {
    QString misses;
    NodeSet objects = withProgress(Text::tr("Filtering"), [&](Progress& progress) {
        NodeSet found =
            evaluateAmong(index.scene().objects() & index.scene().shown(), query, index, selection, progress);
        misses = describeMisses(query, found, index, selection, progress);
        return found;
    });
    if (!misses.isEmpty()) {
        warn({misses});
    }
    return objects;
}

void printPairs(Printer& out, const Scene& scene, std::span<const ObjectPair> pairs, double ms) {
    const auto printObject = [&](NodeId id) {
        ((out << R"({"id": )").number(id) << R"(, "name": )").quoted(scene.name(id)) << "}";
    };
    (out << R"({"pairs": )").list(pairs, [&](const ObjectPair& pair) {
        out << "\n {\"a\": ";
        printObject(pair.a);
        out << R"(, "b": )";
        printObject(pair.b);
        (out << R"(, "gap": )").number(asReported(pair.gap)) << R"(, "at": )";
        out.list(std::array{pair.at.x, pair.at.y, pair.at.z}, [&](double part) { out.number(asReported(part)); })
            << "}";
    });
    (out << R"(, "ms": )").number(ms) << "}\n";
}

} // namespace

void runClashes(const Arguments& arguments) {
    expectFiles(arguments, 1);
    if (arguments.has("and") && !arguments.has("between")) {
        throw UsageError(Text::tr("--and goes with --between."));
    }
    if (arguments.has("within") && arguments.has("deeper-than")) {
        throw UsageError(Text::tr("--within lists gaps in place of clashes, so it does not go with --deeper-than."));
    }
    const std::optional<double> distance = arguments.read("within", parseDistance);
    const double depth = arguments.read("deeper-than", parseDistance).value_or(defaultClashDepth);
    const Query between = arguments.has("between") ? Query::parse(arguments.value("between")) : Query();
    const std::optional<Query> against =
        arguments.has("and") ? std::optional(Query::parse(arguments.value("and"))) : std::nullopt;

    const Contents contents = loadInput(arguments);
    const SceneIndex index{Scene(contents.scene)};
    const NodeSet selection = withDescendants(index.scene(), contents.selection);
    const NodeSet first = sideOf(between, index, selection);
    const NodeSet second = against ? sideOf(*against, index, selection) : first;

    QElapsedTimer timer;
    double ms = 0;
    const std::vector<ObjectPair> pairs = withProgress(Text::tr("Searching"), [&](Progress& progress) {
        timer.start();
        std::vector<ObjectPair> found = distance ? pairsWithin(index, first, second, *distance, progress)
                                                 : findClashes(index, first, second, depth, progress);
        ms = std::round(static_cast<double>(timer.nsecsElapsed()) / 1000) / 1000;
        return found;
    });
    Printer out;
    if (arguments.has("json")) {
        printPairs(out, index.scene(), pairs, ms);
    } else {
        out << pairsAsCsv(index.scene(), pairs, Csv::ForStream);
    }
    out.flush();
}

} // namespace lariat::cli
