#include "app/editor/imports.h"

#include "core/base/error.h"
#include "core/base/units.h"
#include "core/edit/structure.h"
#include "core/io/document/format.h"
#include "core/scene/measure.h"

#include <QFileInfo>

namespace lariat {
namespace {

/// The files as one scene. The selection is the first one's.
Contents loadAll(const QStringList& paths, const ImportOptions& options, Progress& progress) {
    Contents all = load(paths.front(), options, progress);
    for (const QString& path : paths.mid(1)) {
        const Contents next = load(path, options, progress);
        Scene scene(std::move(all.scene));
        Edit edit = insertScene(scene, next.scene, {});
        scene.swap(edit.patch);
        all.scene = scene.data();
        all.warnings += next.warnings;
        all.sources += next.sources;
        all.view.reset();
    }
    return all;
}

} // namespace

void Imports::open(const QStringList& paths, const ImportOptions& options) {
    files_.open(
        QFileInfo(paths.front()).completeBaseName(), paths.size() == 1 ? paths.front() : QString(),
        [=](Progress& progress) { return loadAll(paths, options, progress); },
        [=, this](const Contents& read) {
            announce({paths, options, false}, editor_.scene().objects(), read.warnings);
        });
}

void Imports::add(const QStringList& paths, const ImportOptions& options) {
    const QString label = tr("Import %1").arg(namesOf(paths));
    const auto read = std::make_shared<Contents>();
    const auto insert = [=](const SceneIndex& index, const NodeSet&, Progress& progress) {
        *read = loadAll(paths, options, progress);
        return insertScene(index.scene(), std::exchange(read->scene, {}), label);
    };
    const auto present = [=, this] {
        files_.addInputs(read->sources);
        editor_.stage().suitUnit();
        editor_.stage().frame(editor_.scene().objects());
        announce({paths, options, true}, editor_.selection(), read->warnings);
    };
    const auto intoWhicheverIsOpen = [=, this] {
        editor_.performLong(label, insert);
        editor_.inTurn(present);
    };
    editor_.jobs().inTurn(intoWhicheverIsOpen, label);
}

void Imports::announce(Reading reading, const NodeSet& nodes, const QStringList& warnings) {
    std::ranges::for_each(reading.paths, Files::noteRecent);
    reading.size = formatSize(tightBounds(editor_.scene(), nodes));
    reading.revision = editor_.document().revision();
    const QString objects = formatObjects((nodes & editor_.scene().objects()).size());
    Message message{warnings.isEmpty() ? Message::Note : Message::Warning,
                    tr("%1: %2, %3").arg(namesOf(reading.paths), objects, reading.size), warnings};
    if (!std::ranges::all_of(reading.paths, isDocumentPath)) {
        message.offer =
            std::ranges::any_of(reading.paths, isCadPath) ? tr("Quality or axis…") : tr("Wrong size or axis?");
        message.offerTip = tr("Read the model again with other options (Ctrl+U)");
        message.accept = [this] { Q_EMIT correctionWanted(); };
        last_ = std::move(reading);
    }
    Q_EMIT editor_.message(message);
}

void Imports::reread(const ImportOptions& options) {
    editor_.jobs().inTurn([this, options] {
        if (!canReread()) {
            throw Error(tr("The scene has been edited since. Use File ▸ Import with Options."));
        }
        Reading again = *last_;
        again.options = options;
        again.added ? addAgain(again) : open(again.paths, options);
    });
}

void Imports::addAgain(const Reading& reading) {
    if (editor_.document().revision() != reading.revision) {
        add(reading.paths, reading.options);
    } else if (editor_.history().done() == 0) {
        throw Error(tr("The history no longer holds that import."));
    } else {
        editor_.undo();
        editor_.jobs().inTurn([this, reading] { addAgain(reading); });
    }
}

} // namespace lariat
