#include "app/features/compare/compare_panel.h"
#include "app/window/main_window.h"
#include "app/window/menus/menus.h"

namespace lariat {

void Menus::addRevisions(Menu& menu, MainWindow& window) {
    Comparer& comparer = window.findChild<ComparePanel*>()->comparer();
    // Meshed in another quality, every curved part would count as reshaped, and in another encoding as renamed.
    const auto readRevision = [&window](const QString& path, const Imports::Read& then) {
        const ImportOptions last = window.imports().last().options;
        window.imports().read(tr("Reading %1").arg(namesOf({path})),
                              {{path}, {.quality = last.quality, .encoding = last.encoding}}, then);
    };
    menu.separator();
    menu.add("compare", tr("Co&mpare with a File…"), {},
             tr("Colour and list what differs between the scene and another revision"))
        .when(anyObjects(window.editor()))
        .doesInTurn([&window, &comparer, readRevision] {
            for (const QString& path : window.fileDialogs().askForModels(tr("Compare With"), FileChooser::One)) {
                readRevision(path, [&comparer, path](const auto&, const std::shared_ptr<Contents>& read) {
                    comparer.start(namesOf({path}), [read](Progress&) { return std::move(read->scene); });
                });
            }
        });
    menu.add("replace", tr("Rep&lace with a New Revision…"), {},
             tr("Swap a model for a newer file, keeping its placing, its sets, and what is hidden or locked"))
        .when(anyObjects(window.editor()))
        .doesInTurn([&window, &comparer, readRevision] {
            for (const QString& path : window.fileDialogs().askForModels(tr("Replace With"), FileChooser::One)) {
                readRevision(path, [&window, &comparer, path](const auto&, const std::shared_ptr<Contents>& read) {
                    replaceWithFile(window.editor(), window.files(), comparer, path, std::move(*read));
                });
            }
        });
}

} // namespace lariat
