#include "app/cli/command.h"
#include "app/cli/terminal.h"
#include "core/base/decoding.h"
#include "core/query/scene_keys.h"
#include "core/scene/hierarchy.h"
#include "core/steps/selector.h"

#include <QBuffer>
#include <QFile>

namespace lariat::cli {
namespace {

void printAnswer(const Scene& scene, const Answer& answer) {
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
    if (!scene.markers().empty()) {
        (out << R"(, "markers": )").list(answer.markers, [&](NodeId id) { identify(id) << "}"; });
    }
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
        out.text(pathText(scene, id));
        if (answer.faces) {
            (out << "\t").number(answer.faces->of(id).size());
        }
        out << "\n";
    }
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

void answerLines(QFile& file, const QString& source, const SelectStep& defaults, const Scene& scene,
                 const Selector& selector) {
    QBuffer decoded; // a file on disk may be UTF-16, as PowerShell writes it; a pipe cannot be read ahead
    decoded.setData(file.isSequential() ? QByteArray() : decodeStrictly(file.readAll(), source));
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
            const SelectStep query = parseJsonQuery(line, defaults);
            if (!query.hasPlace()) {
                throw Error(Text::tr("a query needs one of \"rect\", \"polygon\", \"circle\" and \"point\""));
            }
            printAnswer(scene, selector.answer(query, unwatched));
        } catch (const Error& failure) {
            throw Error(Text::tr("%1, line %2: %3").arg(source, QString::number(number), messageOf(failure)));
        }
    }
}

bool spreadsFaces(const OperationStep& step) {
    return step.operation.kind().needs == OperationKind::Faces &&
           step.operation.kind().effect == OperationKind::Selects;
}

class SelectCommand : public Command {
public:
    void run(Arguments arguments) override {
        expectAtLeast(arguments, 1, Text::tr("select needs a file."));
        SelectStep::checkPlace(arguments);
        arguments.allowOneOf({"queries", "export", "export-each"});
        protect(arguments.files);
        checkTable(arguments);
        checkExport(arguments);
        QFile queries;
        if (queries_) {
            openQueries(queries, *queries_);
        } else if (!step_.hasPlace() && !arguments.hasAny(step_.filterOptions()) && !tabulates_) {
            throw UsageError(Text::tr("select needs a region such as --rect, a filter such as --name, or --queries."));
        }

        const Contents contents = read(arguments.files);
        if (queries_) {
            answerAll(contents, queries);
        } else {
            answerOnce(contents);
        }
    }

private:
    Options ownOptions() override {
        using parameter::textIfGiven;
        const OptionGroup results{
            Text::tr("Results"),
            {jsonOption().options.front(),
             {"queries", textIfGiven(queries_, "FILE"), Text::tr("Answers a JSON query a line; - is standard input")},
             {"table", textIfGiven(columns_, "KEY,KEY,..."), Text::tr("Prints CSV, with a row for each object")},
             {"export", textIfGiven(file_, "FILE"), Text::tr("Writes the selection, in the format of the extension")},
             {"export-each", textIfGiven(folder_, "FOLDER"), Text::tr("Writes one file for each object")}}};
        return step_.placeOptions() + step_.filterOptions() + Options{results, table_.layoutOptions()} +
               export_.fileOptions();
    }

    void checkTable(const Arguments& arguments) {
        tabulates_ = columns_ || arguments.hasAny({table_.layoutOptions()});
        if (tabulates_ && (json || queries_)) {
            throw UsageError(Text::tr("A table is CSV, so it goes with neither --json nor --queries."));
        }
        if (tabulates_) {
            table_.setColumns(columns_.value_or(QString()));
        }
    }

    void checkExport(const Arguments& arguments) {
        if (!file_ && !folder_) {
            if (arguments.hasAny(export_.fileOptions())) {
                throw UsageError(Text::tr("Operations and export options need --export FILE or --export-each FOLDER."));
            }
            return;
        }
        export_.each = folder_.has_value();
        export_.file = folder_ ? *folder_ : *file_;
        export_.checkFile(arguments);
        export_.shareMeshesWithin(step_.filters.shapeTolerance);
        // These need the rest of the mesh, so they come before the faces are cut out.
        std::vector<OperationStep>& operations = export_.operations;
        spreading_.assign(operations.begin(), std::ranges::find_if_not(operations, spreadsFaces));
        operations.erase(operations.begin(), operations.begin() + std::ssize(spreading_));
        if (!spreading_.empty() && step_.rules.level != Level::Face) {
            throw UsageError(
                Text::tr("--%1 needs faces: use it with --level face.").arg(spreading_.front().operation.kind().word));
        }
        checkOutput(export_);
    }

    void answerAll(const Contents& contents, QFile& queries) {
        SceneIndex index;
        std::optional<NodeSet> allowed;
        work(Text::tr("Filtering"), [&](StepContext& context) {
            Runner runner(contents, context, Runner::Interactive);
            index = runner.index();
            allowed = step_.filters.apply(runner);
        });
        answerLines(queries, queries_ == "-" ? Text::tr("standard input") : *queries_, step_, index.scene(),
                    Selector(index, contents.view, allowed));
    }

    /// The file comes first, so that a reader that stops early, such as head, does not cost it.
    void answerOnce(const Contents& contents) {
        Scene scene;
        Answer answer;
        std::string csv;
        work(Text::tr("Selecting"), [&](StepContext& context) {
            Runner runner(contents, context, Runner::Interactive);
            scene = runner.scene();
            if (tabulates_) {
                for (const QueryKey& key : table_.layout.keys()) {
                    requireKey(key, scene, context.progress);
                }
            }
            answer = step_.answer(runner, runner.index());
            if (tabulates_) {
                runner.select(step_, step_.take(runner, answer));
            } else {
                runner.apply(step_.take(runner, answer));
            }
            for (const OperationStep& operation : spreading_) {
                runner.run(operation);
                answer.faces = runner.faces().empty() ? FaceSet::allOf(scene, runner.selection()) : runner.faces();
                answer.objects = answer.faces->objects();
            }
            if (file_ || folder_) {
                runner.run(export_);
            }
            csv = tabulates_ ? table_.table(runner).csv(Csv::ForStream, context.progress) : std::string();
        });
        if (tabulates_) {
            (Printer() << csv).flush();
        } else if (json) {
            printAnswer(scene, answer);
        } else {
            printPaths(scene, answer);
        }
    }

    SelectStep step_;
    std::optional<QString> queries_;
    std::optional<QString> columns_;
    bool tabulates_ = false;
    TableStep table_;
    std::optional<QString> file_;
    std::optional<QString> folder_;
    std::vector<OperationStep> spreading_;
    ExportStep export_;
};

} // namespace

std::unique_ptr<Command> makeSelect() {
    return std::make_unique<SelectCommand>();
}

} // namespace lariat::cli
