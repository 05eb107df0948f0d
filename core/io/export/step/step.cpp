#include "core/io/export/buffered_file.h"
#include "core/io/export/step/assembly.h"

namespace lariat {

void writeStep(ExportTask& task) {
    const auto& source = openSourceOf<step::StepSource>(task);
    source.noteBadText(task);
    const step::AssemblyPlan plan = planAssembly(source, task);
    for (const step::Variant& variant : plan.variants) {
        if (std::ranges::any_of(variant.children,
                                [](const auto& child) { return child.relabelling.name.has_value(); })) {
            task.note(Text::tr(
                "A part that occurs under several names keeps its own, and yours are those of its occurrences."));
        }
    }
    part21::Extract extract(source.graph);
    writeAssembly(source, plan, extract);
    using enum part21::Extract::Rest;
    extract.settle(plan.isWhole ? (extract.isChanged() ? Loose : All) : Nothing);
    BufferedFile file(task.path, task.tally);
    extract.write(QFileInfo(task.path).fileName(), [&](std::string_view piece) { file << piece; }, task.progress);
    file.commit();
}

} // namespace lariat
