#include "app/cli/commands.h"
#include "app/cli/terminal.h"
#include "core/scene/hierarchy.h"

namespace lariat::cli {

void runPicture(const Arguments& arguments, const TakePicture& take) {
    expectFiles(arguments, 2);
    const QString& path = arguments.files().back();
    const PictureFlags flags(arguments, path);
    Inputs inputs;
    inputs.add({arguments.files().front()});
    PictureFlags::check(path, inputs, take);

    const Contents contents = loadInput(arguments);
    inputs.add(contents.sources);
    inputs.refuseToReplace(path); // it may be one of the model's textures
    const SceneIndex index{Scene(contents.scene)};
    warn(withProgress(Text::tr("Drawing"), [&](Progress& progress) {
        return flags.write(path, index, withDescendants(index.scene(), contents.selection), contents.view, take,
                           progress);
    }));
}

} // namespace lariat::cli
