#include "app/cli/commands.h"
#include "app/cli/terminal.h"

namespace lariat::cli {

Destination destinationOf(const Arguments& arguments, const QString& file) {
    Destination destination(arguments, file, arguments.value("export-each"));
    Inputs inputs;
    inputs.add({arguments.files().front()});
    destination.prepare(inputs);
    return destination;
}

void writeOutput(const Destination& destination, const Contents& contents) {
    const auto [reports, warnings] =
        withProgress(Text::tr("Writing"), [&](Progress& progress) { return destination.write(contents, progress); });
    std::ranges::for_each(reports, tell);
    warn(warnings);
}

} // namespace lariat::cli
