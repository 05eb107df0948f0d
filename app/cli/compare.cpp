#include "core/revisions/compare.h"
#include "app/cli/commands.h"
#include "app/cli/terminal.h"
#include "core/scene/hierarchy.h"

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
        for (const Fate fate : fates) {
            for (const Difference& each : comparison[fate]) {
                out_ << wordFor(fate);
                const Scene& scene = fate == Fate::Removed ? before_ : after_;
                std::string_view separator = "\t";
                for (const NodeId step : pathTo(scene, fate == Fate::Removed ? each.before : each.after)) {
                    (out_ << std::exchange(separator, "/")).text(scene.name(step));
                }
                (out_ << "\t").text(describe(each, fate, before_, after_).join("; ").toStdString()) << "\n";
            }
        }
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

    void printEntry(const Difference& difference, Fate fate) {
        out_ << "\n {";
        fate == Fate::Removed ? printIdentity(before_, difference.before) : printIdentity(after_, difference.after);
        if (fate != Fate::Added && fate != Fate::Removed) {
            out_ << R"(, "old": {)";
            printIdentity(before_, difference.before);
            out_ << "}";
        }
        if (fate == Fate::Moved) {
            (out_ << R"(, "distance": )").number(difference.distance);
        }
        if (difference.otherMaterial) {
            out_ << R"(, "material": true)";
        }
        if (difference.otherProperties) {
            (out_ << R"(, "properties": )")
                .list(propertyChanges(before_.properties(difference.before), after_.properties(difference.after)),
                      [&](const PropertyChange& change) { printChange(change); });
        }
        out_ << "}";
    }

    const Scene& before_;
    const Scene& after_;
    Printer out_;
};

} // namespace

void runCompare(const Arguments& arguments) {
    if (arguments.files().size() < 2) {
        throw UsageError(Text::tr("compare needs an old and a new file."));
    }
    expectFiles(arguments, 2);
    const CompareOptions options{arguments.read("shape-tolerance", parseSize)};
    const Scene before(loadInput(arguments, arguments.files()[0]).scene);
    const Scene after(loadInput(arguments, arguments.files()[1]).scene);
    const Comparison comparison = withProgress(Text::tr("Comparing"), [&](Progress& progress) {
        return compare(Revision(before), Revision(after), progress, options);
    });
    if (ComparisonPrinter printer(before, after); arguments.has("json")) {
        printer.printJson(comparison);
    } else {
        printer.printLines(comparison);
        tell(summarize(comparison) + '.');
    }
}

} // namespace lariat::cli
