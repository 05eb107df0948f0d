#pragma once

#include "core/document/history.h"
#include "core/scene/renumbering.h"
#include "core/spatial/scene_index.h"

namespace lariat {

/// What one step, or a run of undos, changed.
struct Changes {
    bool everything = false; ///< another document: old ids mean nothing
    bool tree = false;       ///< names, properties, hierarchy or states
    bool picture = false;    ///< anything that is drawn
    bool selection = false;  ///< of nodes or of faces
    bool sets = false;       ///< or named views
    bool section = false;
    bool measurements = false;
    bool review = false;                              ///< clash tests or topics
    std::shared_ptr<const Renumbering> renumbering{}; ///< if set, the scene is the same, under other ids

    static Changes all() { return {true, true, true, true, true, true, true, true}; }
    bool operator==(const Changes&) const = default;
};

/// A scene, its selection and its section, and the steps that led there. Copies are cheap and independent, so a long
/// step can be taken on a copy in another thread. A step that throws, for lack of memory too, changes nothing.
class Document {
public:
    static constexpr std::size_t defaultBudget = std::size_t{1} << 30;

    /// `budget` is the most bytes to keep for undo, with what `tidy` has yet to free.
    explicit Document(SceneIndex index = {}, const NodeSet& selection = {}, std::size_t budget = defaultBudget);

    [[nodiscard]] const SceneIndex& index() const { return index_; }
    [[nodiscard]] const Scene& scene() const { return index_.scene(); }
    [[nodiscard]] const NodeSet& selection() const { return selection_; }
    /// Either faces are selected or nodes are, never both. An object that is hidden, locked or given another mesh
    /// leaves them, unless the edit says which they are afterwards.
    [[nodiscard]] const FaceSet& faces() const { return faces_; }
    /// Like the selection, it is undone, and a change of it leaves the revision as it is.
    [[nodiscard]] const std::optional<Section>& section() const { return section_; }
    /// Sets them without a step, for a document that has none yet.
    void startWith(const std::optional<Section>& section, const FaceSet& faces = {});
    [[nodiscard]] const History& history() const { return history_; }
    /// Names the scene's present content, as no other's is named. Undo brings the old name back, and selecting does
    /// not change it.
    [[nodiscard]] std::uint64_t revision() const { return revision_; }

    /// All that a user would miss if it were not saved.
    using Version = std::pair<std::uint64_t, std::optional<Section>>;
    [[nodiscard]] Version version() const { return {revision_, section_}; }

    /// A copy that keeps nothing for undo.
    [[nodiscard]] Document withoutHistory() const;

    /// Makes `edit` one step, unless it changes nothing.
    Changes apply(Edit edit);
    void addOutput(const StepPtr& step) { history_.addOutput(step); }
    /// Undoes or redoes until `count` steps are in effect. `changes` gains what each did, also if a later one throws.
    void goTo(std::size_t count, Changes& changes);

    /// About how many nodes an edit of the selection, or `goTo(count)`, would have to work on.
    [[nodiscard]] std::size_t costOfEdit() const;
    [[nodiscard]] std::size_t costOfGoingTo(std::size_t count) const;

    /// Whether the rows that no step can bring back have outgrown their share of the budget.
    [[nodiscard]] bool needsTidying() const { return wasted_ > mostWasted_; }
    /// Drops those rows, and gives the others new ids. It takes as long as opening the scene.
    Changes tidy();

private:
    /// The rows that are live now, or after some number of undos or redos.
    [[nodiscard]] Rows reachableWith(const History& history) const;

    SceneIndex index_;
    NodeSet selection_;
    FaceSet faces_;
    std::optional<Section> section_;
    History history_;
    std::uint64_t revision_;
    std::size_t wasted_ = 0;
    std::size_t mostWasted_;
};

} // namespace lariat
