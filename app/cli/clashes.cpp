#include "app/cli/command.h"
#include "app/cli/terminal.h"

namespace lariat::cli {
namespace {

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

class ClashesCommand : public Command {
public:
    void run(Arguments arguments) override {
        expectAtLeast(arguments, 1, Text::tr("clashes needs a file."));
        ClashTest::check(arguments);
        const Contents contents = read(arguments.files);
        Scene scene;
        ClashTest::Result found;
        work(Text::tr("Searching"), [&](StepContext& context) {
            Runner runner(contents, context, Runner::Interactive);
            scene = runner.scene();
            found = test_.run(runner);
        });
        Printer out;
        if (json) {
            printPairs(out, scene, found.pairs, found.milliseconds);
        } else {
            out << pairsAsCsv(scene, found.pairs, Csv::ForStream);
        }
        out.flush();
    }

private:
    Options ownOptions() override { return {test_.options(), jsonOption()}; }

    ClashTest test_;
};

} // namespace

std::unique_ptr<Command> makeClashes() {
    return std::make_unique<ClashesCommand>();
}

} // namespace lariat::cli
