#include "app/editor/exports.h"

#include "app/editor/files.h"
#include "core/base/error.h"
#include "core/base/units.h"
#include "core/edit/faces/face_edits.h"

namespace lariat {
namespace {

/// Returns a line for each thing that the file could not hold.
using Write = std::function<QStringList(const Scene&, Progress&)>;

Jobs::Work exportWork(Editor& editor, const QString& target, const Write& write) {
    return [&editor, target, write, scene = editor.scene()](Progress& progress) -> Jobs::Finish {
        const QStringList dropped = write(scene, progress);
        const Message done{dropped.isEmpty() ? Message::Note : Message::Warning, Text::tr("Exported %1").arg(target),
                           dropped};
        return [&editor, done] { Q_EMIT editor.message(done); };
    };
}

void runExport(Editor& editor, const QString& target, const Write& write) {
    editor.jobs().run(Text::tr("Exporting %1").arg(target), [=, &editor] { return exportWork(editor, target, write); });
}

} // namespace

void startExport(Editor& editor, const QString& path, const ExportContent& content, const ExportOptions& options) {
    const QString what = content.faces.empty() ? formatObjects((content.nodes & editor.scene().objects()).size())
                                               : formatFaces(content.faces.size());
    const QString target = Text::tr("%1 to %2").arg(what, namesOf({path}));
    const Write write = [=](const Scene& scene, Progress& progress) {
        return exportNodes(croppedScene(scene, content.faces, progress), content.nodes, path, options, progress);
    };
    editor.inTurn([=, &editor] { runExport(editor, target, write); });
}

void startExport(Editor& editor, const ExportPlan& plan, const FaceSet& faces, const ExportOptions& options) {
    const Write write = [=](const Scene& scene, Progress& progress) {
        return exportEach(croppedScene(scene, faces, progress), plan, options, progress);
    };
    editor.inTurn([=, &editor] { runExport(editor, namesOf(plan.paths), write); });
}

} // namespace lariat
