#include "app/features/compare/comparer.h"

#include "core/base/error.h"
#include "core/revisions/replace.h"
#include "core/scene/hierarchy.h"
#include "core/scene/measure.h"
#include "core/scene/renumbering.h"

namespace lariat {
namespace {

/// `earlier` may be null. It spares building the other revision's index again.
Comparer::Findings findDifferences(const Scene& scene, const NodeSet& selection, const Scene& other, bool otherIsNewer,
                                   const Comparer::Findings* earlier, Progress& progress) {
    const Counterpart counterpart = counterpartOf(other, scene, selection);
    const Affine& placing = counterpart.placing;
    const auto index = earlier != nullptr && earlier->placing == placing
                           ? earlier->other
                           : std::make_shared<const SceneIndex>(placed(other, placing));
    const Revision mine(scene, counterpart.tops);
    const Revision theirs(index->scene());
    Comparer::Findings findings{
        scene,        index,
        placing,      describePlacing(placing, tightBounds(other, other.objects())),
        otherIsNewer, otherIsNewer ? compare(mine, theirs, progress) : compare(theirs, mine, progress)};
    for (const Fate fate : fates) {
        for (const Difference& each : findings.comparison[fate]) {
            findings.objects.at(static_cast<std::size_t>(fate)).insert(findings.idOf(each));
        }
    }
    return findings;
}

/// What a replacement leaves for its message.
struct Replacement {
    Contents read; ///< without its scene
    QString report;
    Scene before;
    NodeSet tops; ///< of what was replaced
};

} // namespace

Comparer::Comparer(Editor& editor) : editor_(editor) {
    connect(&task_, &LatestTask::failed, this, [this](const QString& text) { conclude({}, text); });
    connect(&editor, &Editor::changed, this, [this](const Changes& changes) {
        if (name_.isEmpty() && !changes.everything) {
            return;
        }
        if (changes.everything) {
            stop();
        } else if (changes.renumbering) {
            conclude({});
            refresh();
        } else if (changes.tree || changes.picture) {
            refresh();
        }
    });
}

void Comparer::start(const QString& name, std::function<SceneData(Progress&)> read) {
    const Jobs::Work work = [this, name, readOther = std::move(read)](Progress& progress) -> Jobs::Finish {
        return [this, name, other = Scene(readOther(progress))] {
            name_ = name;
            other_ = other;
            otherIsNewer_ = false;
            conclude({});
            refresh();
            Q_EMIT started();
        };
    };
    editor_.jobs().run(tr("Reading %1").arg(name), [work] { return Jobs::Work(work); });
}

void Comparer::setOtherIsNewer(bool newer) {
    if (std::exchange(otherIsNewer_, newer) != newer && !name_.isEmpty()) {
        refresh();
    }
}

void Comparer::stop() {
    task_.cancel();
    name_.clear();
    other_ = {};
    conclude({});
}

void Comparer::refresh() {
    task_.start([this, scene = editor_.scene(), selection = editor_.selection(), other = other_, newer = otherIsNewer_,
                 earlier = findings_](Progress& progress) -> LatestTask::Finish {
        const auto found =
            std::make_shared<const Findings>(findDifferences(scene, selection, other, newer, earlier.get(), progress));
        return [this, found] { conclude(found); };
    });
}

void Comparer::conclude(std::shared_ptr<const Findings> findings, const QString& failure) {
    findings_ = std::move(findings);
    failure_ = failure;
    Q_EMIT changed();
}

void replaceWithFile(Editor& editor, Files& files, Comparer& comparer, const QString& path, Contents read) {
    const QString name = namesOf({path});
    const QString label = Comparer::tr("Replace with %1").arg(name);
    const auto done = std::make_shared<Replacement>();
    done->read = std::move(read);
    editor.performLong(label, [=](const SceneIndex& index, const NodeSet& selection, Progress& progress) {
        const Scene file(std::exchange(done->read.scene, {}));
        try {
            const Counterpart counterpart = counterpartOf(file, index.scene(), selection);
            Edit edit = replaceWithRevision(index.scene(), selection, counterpart, file, label, progress);
            done->report = std::exchange(edit.report, {});
            done->before = index.scene();
            done->tops.insert(counterpart.tops);
            return edit;
        } catch (const Error& failure) {
            throw Error(QStringLiteral("%1: %2").arg(name, messageOf(failure)));
        }
    });
    const auto showChanges = [&comparer, done] {
        comparer.start(Comparer::tr("the model that was replaced"), [done](Progress&) {
            return excerpt(done->before, withDescendants(done->before, done->tops)).data;
        });
    };
    editor.inTurn([&editor, &files, done, showChanges] {
        files.addInputs(done->read.sources);
        const QStringList& warnings = done->read.warnings;
        Q_EMIT editor.message({warnings.isEmpty() ? Message::Note : Message::Warning, done->report, warnings,
                               Comparer::tr("Show the Changes"),
                               Comparer::tr("Colour and list what differs from the old model"), showChanges});
    });
}

} // namespace lariat
