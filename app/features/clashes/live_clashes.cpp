#include "app/features/clashes/live_clashes.h"

namespace lariat {

LiveClashes::LiveClashes(Editor& editor, QObject* parent) : QObject(parent), editor_(editor) {
    connect(&editor.highlights(), &Highlights::motionChanged, this, &LiveClashes::follow);
    connect(&search_, &LatestTask::failed, &editor, &Editor::fail);
}

void LiveClashes::follow() {
    const std::optional<Motion>& motion = editor_.highlights().motion();
    if (!motion || !editor_.settings().liveClashes) {
        search_.cancel();
        clashes_.reset();
        editor_.highlights().setStruck({});
        return;
    }
    if (!clashes_) {
        clashes_.emplace(editor_.index(), motion->objects, editor_.scene().shown());
    }
    // The motion's function reads the editor's scene, which no other thread may do.
    const auto ids = std::make_shared<const std::vector<NodeId>>(motion->objects.toVector());
    const auto changes = std::make_shared<std::vector<Affine>>(ids->size());
    std::ranges::transform(*ids, changes->begin(), motion->change);
    const auto changeOf = [ids, changes](NodeId id) {
        return (*changes)[std::ranges::lower_bound(*ids, id) - ids->begin()];
    };
    search_.follow([this, changeOf, clashes = *clashes_](Progress& progress) -> LatestTask::Finish {
        return [this, struck = clashes.struck(changeOf, progress)] { editor_.highlights().setStruck(struck); };
    });
}

} // namespace lariat
