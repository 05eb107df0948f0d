#include "app/panels/compare_panel.h"
#include "app/window/main_window.h"
#include "app/window/menus/menus.h"

namespace lariat {

void Menus::addRevisions(Menu& menu, MainWindow& window) {
    Comparer& comparer = window.findChild<ComparePanel*>()->comparer();
    // Meshed in another quality, every curved part would count as reshaped.
    const auto options = [&window] { return ImportOptions{.quality = window.imports().last().options.quality}; };
    menu.separator();
    menu.add("compare", tr("Co&mpare with a File…"), {},
             tr("Colour and list what differs between the scene and another revision"))
        .when(anyObjects(window.editor()))
        .doesInTurn([&window, &comparer, options] {
            for (const QString& path : window.fileDialogs().askForModels(tr("Compare With"), FileChooser::One)) {
                comparer.start(namesOf({path}), [path, chosen = options()](Progress& progress) {
                    return load(path, chosen, progress).scene;
                });
            }
        });
    menu.add("replace", tr("Rep&lace with a New Revision…"), {},
             tr("Swap a model for a newer file, keeping its placing, its sets, and what is hidden or locked"))
        .when(anyObjects(window.editor()))
        .doesInTurn([&window, &comparer, options] {
            for (const QString& path : window.fileDialogs().askForModels(tr("Replace With"), FileChooser::One)) {
                replaceWithFile(window.editor(), window.files(), comparer, path, options());
            }
        });
}

} // namespace lariat
