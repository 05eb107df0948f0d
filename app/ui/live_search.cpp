#include "app/ui/live_search.h"

#include "core/query/evaluate.h"
#include "core/scene/hierarchy.h"

namespace lariat {
namespace {

bool quickToSearch(const QString& text, const Scene& scene) {
    constexpr NodeId mostNodes = 10'000;
    constexpr qsizetype mostCharacters = 500;
    try {
        return scene.idLimit() < mostNodes && text.size() < mostCharacters && !Query::parse(text).root().isCostly();
    } catch (const QueryError&) { // then it is plain text, or a mistake
        return true;
    }
}

/// The step that selects `nodes`, which are what `text` has found, if there is one.
std::optional<Step> stepOfSearch(const SearchResult& result, const QString& text, const NodeSet& nodes,
                                 const Scene& scene, Combine how) {
    if (result.mistake) {
        throw Error(messageOf(*result.mistake));
    }
    if (result.query) {
        return SelectStep::of({.where = result.query}, how);
    }
    const bool hasGroups = !(nodes - scene.objects()).empty(); // which --name does not select
    return hasGroups ? std::nullopt : std::optional<Step>(SelectStep::of({.name = text}, how));
}

} // namespace

LiveSearch::LiveSearch(Editor& editor, Groups groups) : editor_(editor), groups_(groups) {
    connect(&task_, &LatestTask::failed, this,
            [this](const QString& message) { take({.mistake = QueryError(text_, {0, text_.size()}, message)}); });
}

void LiveSearch::ask(const QString& text) {
    task_.cancel();
    text_ = text;
    if (text.isEmpty()) {
        take({});
        return;
    }
    pending_ = true;
    start([this, text, index = editor_.index(),
           selection = editor_.selection()](Progress& progress) -> LatestTask::Finish {
        return [this, result = searchScene(text, index, selection, progress)] { take(result); };
    });
    if (pending_) {
        Q_EMIT changed();
    }
}

void LiveSearch::start(const LatestTask::Work& work) {
    Progress unwatched;
    if (quickToSearch(text_, editor_.scene())) {
        work(unwatched)();
    } else {
        task_.start(work);
    }
}

void LiveSearch::take(SearchResult result) {
    if (result.mistake) {
        result.nodes = result_.nodes;
    }
    result_ = std::move(result);
    pending_ = false;
    misses_.clear();
    Q_EMIT answered();
    Q_EMIT changed();
    if (result_.query) { // apart, since looking for the nearest values takes longer than the search
        start([this, query = *result_.query, found = objects(), index = editor_.index(),
               selection = editor_.selection()](Progress& progress) -> LatestTask::Finish {
            return [this, misses = describeMisses(query, found, index, selection, progress)] {
                misses_ = misses;
                Q_EMIT changed();
            };
        });
    }
}

void LiveSearch::follow(const Changes& changes) {
    if (changes.renumbering) {
        result_.nodes = changes.renumbering->nodes(result_.nodes);
    }
    result_.nodes &= changes.everything ? NodeSet() : editor_.scene().nodes();
    const bool plain = !pending_ && !result_.query && !result_.mistake;
    const bool readsSelection = text_.contains("selected", Qt::CaseInsensitive);
    if (!text_.isEmpty() &&
        (changes.tree || (!plain && (changes.picture || changes.sets || (changes.selection && readsSelection))))) {
        ask(text_);
    }
}

NodeSet LiveSearch::objects() const {
    return result_.mistake ? NodeSet()
                           : withDescendants(editor_.scene(), result_.nodes) & editor_.scene().objectsAndMarkers() &
                                 editor_.scene().selectable();
}

void LiveSearch::select(Combine how, const QString& label) {
    const auto result = std::make_shared<SearchResult>(result_);
    if (pending_ || !editor_.jobs().idle()) {
        editor_.performLong(label,
                            [=, text = text_](const SceneIndex& index, const NodeSet& selection, Progress& progress) {
                                *result = searchScene(text, index, selection, progress);
                                return Edit(index.scene(), {});
                            });
    }
    editor_.inTurn([=, &editor = editor_, text = text_, whole = groups_ == WholeGroups] {
        const NodeSet nodes = whole ? result->nodes : objectsIn(editor.scene(), result->nodes);
        editor.select(nodes, how, label, stepOfSearch(*result, text, nodes, editor.scene(), how));
    });
}

} // namespace lariat
