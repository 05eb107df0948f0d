#include "app/cli/commands.h"

namespace lariat::cli {

void runConvert(const Arguments& arguments) {
    expectFiles(arguments, arguments.has("export-each") && arguments.files().size() != 2 ? 1 : 2);
    const Destination destination = destinationOf(arguments, arguments.files().value(1));
    if (!destination.exists()) {
        throw UsageError(Text::tr("The output's name is empty."));
    }
    Contents contents = loadInput(arguments);
    if (arguments.has("skip-hidden")) {
        const Scene scene(contents.scene);
        contents = partOf(scene, scene.shown(), contents);
    }
    writeOutput(destination, contents);
}

} // namespace lariat::cli
