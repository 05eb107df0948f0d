#include "app/features/compare/comparer.h"

#include "core/revisions/counterpart.h"
#include "core/scene/hierarchy.h"
#include "core/scene/measure.h"

namespace lariat {
namespace {

/// `earlier` may be null. It spares building the other revision's index again.
Comparer::Findings findDifferences(const Scene& scene, const NodeSet& selection, const Scene& other, bool inPlace,
                                   bool otherIsNewer, const Comparer::Findings* earlier, Progress& progress) {
    const Counterpart counterpart =
        inPlace ? Counterpart{scene.children(none)} : counterpartOf(other, scene, selection);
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

void Comparer::start(const QString& name, std::function<Scene(Progress&)> read, bool inPlace) {
    const Jobs::Work work = [this, name, inPlace, readOther = std::move(read)](Progress& progress) -> Jobs::Finish {
        return [this, name, inPlace, other = readOther(progress)] {
            name_ = name;
            other_ = other;
            inPlace_ = inPlace;
            otherIsNewer_ = false;
            conclude({});
            refresh();
            Q_EMIT started();
        };
    };
    editor_.jobs().runWork(tr("Reading %1").arg(name), work);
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
    task_.start([this, scene = editor_.scene(), selection = editor_.selection(), other = other_, inPlace = inPlace_,
                 newer = otherIsNewer_, earlier = findings_](Progress& progress) -> LatestTask::Finish {
        const auto found = std::make_shared<const Findings>(
            findDifferences(scene, selection, other, inPlace, newer, earlier.get(), progress));
        return [this, found] { conclude(found); };
    });
}

void Comparer::conclude(std::shared_ptr<const Findings> findings, const QString& failure) {
    findings_ = std::move(findings);
    failure_ = failure;
    Q_EMIT changed();
}

} // namespace lariat
