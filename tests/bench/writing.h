#pragma once

#include "core/steps/runner.h"
#include "tests/bench/report.h"

namespace lariat::bench {

/// Rows for writing a model in its source's format: from the scene to the file on the disk, with the source read again.
inline void writingRows(const Contents& contents, const QString& path, double readingMs) {
    for (const auto& [what, steps] : {std::pair("Writing the whole", QStringList{"select-all"}),
                                      {"Writing a quarter", {}},
                                      {"Writing the whole, with a quarter moved and relabelled",
                                       {"move 1,0,0", "set-property Set.Lot B7", "select-all"}}}) {
        Progress progress;
        StepContext context{progress};
        context.deliver = [&](const Output& output) { writeOutput(output, progress); };
        Runner runner(contents, context);
        const std::vector<NodeId> objects = runner.scene().objects().toVector();
        NodeSet quarter;
        for (std::size_t i = 0; i < objects.size(); i += 4) {
            quarter.insert(objects[i]);
        }
        runner.apply(selectionEdit(runner.scene(), quarter, {}));
        for (const QString& step : steps) {
            runner.run(Step::parse(step));
        }
        row(what, bestOf(2, [&] { runner.run(Step::parse(QString("export " + path))); }), "reading it", readingMs, 1);
    }
}

} // namespace lariat::bench
