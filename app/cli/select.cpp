#include "app/cli/commands.h"
#include "app/cli/terminal.h"
#include "app/options/answerer.h"
#include "app/options/filter_flags.h"
#include "app/options/table_flags.h"
#include "core/edit/faces/face_edits.h"
#include "core/io/import/text.h"
#include "core/scene/hierarchy.h"

#include <QBuffer>
#include <QFile>

namespace lariat::cli {
namespace {

void printJson(const Scene& scene, const Answer& answer) {
    Printer out;
    const auto identify = [&](NodeId id) -> Printer& {
        return ((out << R"({"id": )").number(id) << R"(, "name": )").quoted(scene.name(id));
    };
    (out << R"({"selected": )").list(answer.objects, [&](NodeId id) {
        identify(id);
        if (answer.faces) {
            (out << R"(, "faces": )").number(answer.faces->of(id).size());
        }
        out << "}";
    });
    if (answer.hits) {
        (out << R"(, "hits": )").list(*answer.hits, [&](const Hit& hit) {
            (identify(hit.object) << R"(, "distance": )").number(hit.distance) << "}";
        });
    }
    (out << R"(, "ms": )").number(static_cast<float>(answer.milliseconds)) << "}\n";
    out.flush();
}

/// A number of faces follows its path after a tab.
void printPaths(const Scene& scene, const Answer& answer) {
    Printer out;
    for (const NodeId id : answer.objects) {
        for (const NodeId step : pathTo(scene, id)) {
            out.text(scene.name(step)) << (step == id ? "" : "/");
        }
        if (answer.faces) {
            (out << "\t").number(answer.faces->of(id).size());
        }
        out << "\n";
    }
    out.flush();
}

std::optional<TableLayout> tableAskedFor(const Arguments& arguments) {
    if (!arguments.has(Topic::Table)) {
        return std::nullopt;
    }
    if (arguments.has("json") || arguments.has("queries")) {
        throw UsageError(Text::tr("A table is CSV, so it goes with neither --json nor --queries."));
    }
    return tableLayoutOf(arguments.value("table"), arguments);
}

void printTable(const Scene& scene, const NodeSet& objects, const TableLayout& layout) {
    Printer out;
    out << withProgress(Text::tr("Listing"), [&](Progress& progress) {
        return ObjectTable(scene, objects, layout, progress).csv(Csv::ForStream, progress);
    });
    out.flush();
}

/// Unbuffered by Qt, which would otherwise wait for more than the line that a program at the other end has sent.
void openQueries(QFile& file, const QString& path) {
    file.setFileName(path);
    if (!(path == "-" ? file.open(stdin, QIODevice::ReadOnly | QIODevice::Unbuffered)
                      : file.open(QIODevice::ReadOnly))) {
        throw Error(Text::tr("Cannot open %1: %2").arg(path, file.errorString()));
    }
}

void answerLines(QFile& file, const QString& source, const PlaceQuery& defaults, const Scene& scene,
                 const Answerer& answerer) {
    QBuffer decoded; // a file on disk may be UTF-16, as PowerShell writes it; a pipe cannot be read ahead
    decoded.setData(file.isSequential() ? QByteArray() : decodeText(file.readAll()));
    decoded.open(QIODevice::ReadOnly);
    QIODevice& lines = file.isSequential() ? static_cast<QIODevice&>(file) : decoded;
    Progress unwatched;
    std::size_t number = 0;
    for (QByteArray line = lines.readLine(); !line.isEmpty(); line = lines.readLine()) {
        ++number;
        if (line.trimmed().isEmpty()) {
            continue;
        }
        try {
            const PlaceQuery query = parseQuery(viewOf(line), defaults);
            if (!query.hasPlace()) {
                throw Error(Text::tr("a query needs one of \"rect\", \"polygon\", \"circle\" and \"point\""));
            }
            printJson(scene, answerer.answer(query, unwatched));
        } catch (const Error& failure) {
            throw Error(Text::tr("%1, line %2: %3").arg(source, QString::number(number), messageOf(failure)));
        }
    }
}

} // namespace

void runSelect(const Arguments& arguments) {
    expectFiles(arguments, 1);
    const PlaceQuery query = queryFromFlags(arguments);
    const FilterFlags filters(arguments);
    const std::optional<TableLayout> table = tableAskedFor(arguments);
    const Destination destination = destinationOf(arguments, arguments.value("export"));
    const QString source = arguments.value("queries");
    QFile queries;
    if (arguments.has("queries")) {
        if (destination.exists()) {
            throw UsageError(Text::tr("--queries gives many selections, so it cannot export one."));
        }
        openQueries(queries, source);
    } else if (!query.hasPlace() && !arguments.has(Topic::Filter) && !table) {
        throw UsageError(Text::tr("select needs a region such as --rect, a filter such as --name, or --queries."));
    }

    const Contents contents = loadInput(arguments);
    const SceneIndex index{Scene(contents.scene)};
    const Scene& scene = index.scene();
    QStringList misses;
    const auto allowed = withProgress(Text::tr("Filtering"), [&](Progress& progress) {
        for (const QueryKey& key : table ? table->keys() : std::vector<QueryKey>()) {
            requireKey(key, scene, progress);
        }
        return filters.apply(index, withDescendants(scene, contents.selection), progress, misses);
    });
    warn(misses);
    const Answerer answerer(index, contents.view, allowed, arguments.has("invert"));
    if (queries.isOpen()) {
        answerLines(queries, source == "-" ? Text::tr("standard input") : source, query, scene, answerer);
        return;
    }

    const Answer answer = withProgress(Text::tr("Selecting"), [&](Progress& progress) {
        Answer found = answerer.answer(query, progress);
        if (found.faces) {
            found.faces = destination.operations().spread(index, *found.faces, progress);
            found.objects = found.faces->objects();
        }
        return found;
    });
    const auto crop = [&](Progress& progress) { return croppedScene(scene, *answer.faces, progress); };
    const bool crops = answer.faces && (destination.exists() || table);
    const Scene chosen = crops ? withProgress(Text::tr("Cropping"), crop) : scene;
    // The file comes first, so that a reader that stops early, such as head, does not cost it.
    if (destination.exists()) {
        if (answer.objects.empty()) {
            throw Error(Text::tr("Nothing in %1 is selected, so nothing was written.").arg(arguments.files().front()));
        }
        writeOutput(destination, partOf(chosen, answer.objects, contents));
    }
    if (table) {
        printTable(chosen, answer.objects, *table);
    } else if (arguments.has("json")) {
        printJson(scene, answer);
    } else {
        printPaths(scene, answer);
    }
}

} // namespace lariat::cli
