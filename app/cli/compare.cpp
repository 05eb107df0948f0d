#include "app/cli/command.h"
#include "app/cli/terminal.h"
#include "core/scene/hierarchy.h"
#include "core/steps/federation.h"

namespace lariat::cli {
namespace {

/// Prints a comparison of two scenes.
class ComparisonPrinter {
public:
    ComparisonPrinter(const Scene& before, const Scene& after) : before_(before), after_(after) {}

    void printJson(const Comparison& comparison) {
        out_ << "{";
        for (const Fate fate : fates) {
            (out_.quoted(wordFor(fate)) << ": ").list(comparison[fate], [&](const Difference& each) {
                printEntry(each, fate);
            });
            out_ << ",\n";
        }
        (out_ << R"("unchanged": )").number(comparison.unchanged) << "}\n";
        out_.flush();
    }

    void printLines(const Comparison& comparison) {
        forEachDifference(comparison, before_, after_, [&](auto fate, auto path, auto details) {
            ((out_ << fate << "\t").text(path) << "\t").text(details) << "\n";
        });
        out_.flush();
    }

private:
    void printIdentity(const Scene& scene, NodeId id) {
        (out_ << R"("id": )").number(id);
        (out_ << R"(, "name": )").quoted(scene.name(id));
        (out_ << R"(, "path": )").list(pathTo(scene, id), [&](NodeId step) { out_.quoted(scene.name(step)); });
    }

    void printChange(const PropertyChange& change) {
        (out_ << R"({"key": )").quoted(change.key) << R"(, "old": )";
        (change.before ? out_.quoted(*change.before) : out_ << "null") << R"(, "new": )";
        (change.after ? out_.quoted(*change.after) : out_ << "null") << "}";
    }

    void printChanges(NodeId old, NodeId next) {
        (out_ << R"(, "properties": )")
            .list(propertyChanges(before_.properties(old), after_.properties(next)),
                  [&](const PropertyChange& change) { printChange(change); });
    }

    void printEntry(const Difference& difference, Fate fate) {
        out_ << "\n {";
        if (fate == Fate::Removed) {
            printIdentity(before_, difference.before);
        } else {
            printIdentity(after_, difference.after);
        }
        if (fate != Fate::Added && fate != Fate::Removed) {
            out_ << R"(, "old": {)";
            printIdentity(before_, difference.before);
            out_ << "}";
        }
        if (fate == Fate::Moved) {
            (out_ << R"(, "distance": )").number(difference.distance);
        }
        if (difference.regrouped) {
            out_ << R"(, "regrouped": true)";
        }
        if (difference.otherMaterial) {
            out_ << R"(, "material": true)";
        }
        if (difference.otherProperties) {
            printChanges(difference.before, difference.after);
        }
        if (difference.wholeBefore != none) {
            out_ << R"(, "whole": {)";
            printIdentity(after_, difference.wholeAfter);
            printChanges(difference.wholeBefore, difference.wholeAfter);
            out_ << "}";
        }
        out_ << "}";
    }

    const Scene& before_;
    const Scene& after_;
    Printer out_;
};

class CompareCommand : public Command {
public:
    void run(Arguments arguments) override {
        expectFiles(arguments, 2, Text::tr("compare needs an old and a new file."));
        const std::vector<Contents> files = readEach(arguments.files);
        const Scene before(files[0].scene);
        Contents told;
        const Scene after = alignedWith(before, Scene(files[1].scene), told);
        warn(told.warnings);
        std::ranges::for_each(told.notes, tell);
        Comparison comparison;
        work(Text::tr("Comparing"), [&](StepContext& context) {
            comparison = compare(Revision(before), Revision(after), context.progress, step_.settings);
        });
        if (ComparisonPrinter printer(before, after); json) {
            printer.printJson(comparison);
        } else {
            printer.printLines(comparison);
            tell(summarize(comparison) + '.');
        }
    }

private:
    Options ownOptions() override { return {{Text::tr("Comparing"), {step_.toleranceOption()}}, jsonOption()}; }

    CompareStep step_;
};

} // namespace

std::unique_ptr<Command> makeCompare() {
    return std::make_unique<CompareCommand>();
}

} // namespace lariat::cli
