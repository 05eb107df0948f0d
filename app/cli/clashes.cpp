#include "app/cli/command.h"
#include "app/cli/terminal.h"
#include "core/review/clash_tests.h"
#include "core/review/report.h"
#include "core/scene/models.h"

#include <QFileInfo>

namespace lariat::cli {
namespace {

/// As a further member of an object. It is null if empty.
void printFact(Printer& out, std::string_view key, const QString& text) {
    out << ", \"" << key << "\": ";
    if (text.isEmpty()) {
        out << "null";
    } else {
        out.quoted(text.toStdString());
    }
}

void printElement(Printer& out, const Scene& scene, const ClashElement& element) {
    out << R"({"id": )";
    if (objectOf(element, scene) != none) {
        out.number(element.node);
    } else {
        out << "null";
    }
    (out << R"(, "name": )").quoted(element.name.toStdString());
    printFact(out, "guid", element.guid);
    printFact(out, "model", element.model);
    printFact(out, "storey", element.storey);
    printFact(out, "class", element.ifcClass);
    out << "}";
}

void printPairs(Printer& out, const Scene& scene, const ClashRun& run, std::span<const std::uint32_t> places) {
    const Affine toModel = toAxesOfFirstModel(scene);
    const auto printPoint = [&](const Vec3& point) {
        out.list(std::array{point.x, point.y, point.z}, [&](double part) { out.number(asReported(part)); });
    };
    out.list(places, [&](std::uint32_t place) {
        const Clash& clash = run.clashes[place];
        printElement(out << "\n {\"a\": ", scene, run.element(clash, 0));
        printElement(out << R"(, "b": )", scene, run.element(clash, 1));
        (out << R"(, "gap": )").number(asReported(clash.gap)) << R"(, "at": )";
        printPoint(clash.at);
        (out << R"(, "depth": )").number(asReported(clash.depth)) << R"(, "position": )";
        printPoint(toModel * clash.at);
        printFact(out, "status", wordOfStatus(clash.status()));
        printFact(out, "guid", clash.id.toString(QUuid::WithoutBraces));
        out << "}";
    });
}

class ClashesCommand : public Command {
public:
    void run(Arguments arguments) override {
        expectAtLeast(arguments, 1, Text::tr("clashes needs a file."));
        ClashStep::checkOptions(arguments);
        protect(arguments.files);
        const std::vector<ClashStep> writing = writingSteps();
        const Contents contents = read(arguments.files);
        Scene scene;
        ClashStep::Result found;
        work(Text::tr("Searching"), [&](StepContext& context) {
            Runner runner(contents, context, Runner::Interactive);
            scene = runner.scene();
            found = step_.search(runner, ClashRound::Next);
            std::vector<Output> outputs; // so that none is written if another is refused
            std::ranges::transform(writing, std::back_inserter(outputs),
                                   [&](const ClashStep& step) { return step.output(runner, found.run); });
            std::ranges::for_each(outputs, context.deliver);
        });
        const std::vector<std::uint32_t> listed = step_.listed(*found.run);
        Printer out;
        if (json) {
            printPairs(out << R"({"pairs": )", scene, *found.run, listed);
            (out << R"(, "ms": )").number(found.milliseconds) << "}\n";
        } else {
            out << clashesAsCsv(scene, *found.run, listed, Csv::ForStream);
        }
        out.flush();
        if (!step_.test.isEmpty() || !step_.since.isEmpty()) {
            tell(Text::tr("Clashes: %1.").arg(ClashCounts(*found.run).text()));
        }
    }

private:
    Options ownOptions() override {
        const OptionGroup files{
            Text::tr("Handing on"),
            {{"bcf", parameter::text(bcf_, {}, "OUT.bcf"),
              Text::tr("Writes BCF 2.1, with a topic for each clash or group")},
             {"report", parameter::text(report_, {}, "OUT.html"), Text::tr("Writes a page with a picture of each")}}};
        return step_.options() + Options{files, jsonOption()};
    }

    [[nodiscard]] std::vector<ClashStep> writingSteps() const {
        std::vector<ClashStep> steps;
        for (const auto& [file, extension] : {std::pair(bcf_, ".bcf"), {report_, ".htm"}}) {
            if (file.isEmpty()) {
                continue;
            }
            ClashStep& step = steps.emplace_back(step_);
            Arguments arguments{{file}, {}};
            step.check(arguments);
            if (!('.' + QFileInfo(file).suffix()).startsWith(extension, Qt::CaseInsensitive)) {
                throw UsageError(Text::tr("--bcf needs a file that ends in .bcf, and --report one in .html."));
            }
            checkOutput(step);
        }
        return steps;
    }

    ClashStep step_;
    QString bcf_;
    QString report_;
};

} // namespace

std::unique_ptr<Command> makeClashes() {
    return std::make_unique<ClashesCommand>();
}

} // namespace lariat::cli
