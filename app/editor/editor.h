#pragma once

#include "app/editor/highlights.h"
#include "app/editor/jobs.h"
#include "app/editor/settings.h"
#include "app/editor/source_watch.h"
#include "app/editor/view_state.h"
#include "core/steps/step.h"

#include <QTimer>

namespace lariat {

/// Something to tell the user without stopping them.
struct Message {
    enum Kind { Note, Warning, Failure };

    Kind kind;
    QString text;
    QStringList details{};
    QString offer{}; ///< the label of a button beside the text, if any
    QString offerTip{};
    std::function<void()> accept{};
};

/// The state of one window, without widgets. Panels and tools know only this, and never each other.
/// It alone changes the document, and gives one notice of each change.
class Editor : public QObject {
    Q_OBJECT

public:
    using MakeLongEdit = std::function<Edit(const SceneIndex&, const NodeSet& selection, Progress&)>;

    Editor();

    [[nodiscard]] const Document& document() const { return document_; }
    [[nodiscard]] const History& history() const { return document_.history(); }
    [[nodiscard]] const SceneIndex& index() const { return document_.index(); }
    [[nodiscard]] const Scene& scene() const { return document_.scene(); }
    [[nodiscard]] const NodeSet& selection() const { return document_.selection(); }
    [[nodiscard]] const FaceSet& faces() const { return document_.faces(); }
    [[nodiscard]] ViewState& viewState() { return viewState_; }
    [[nodiscard]] Highlights& highlights() { return highlights_; }
    [[nodiscard]] SourceWatch& sourceWatch() { return sourceWatch_; }
    [[nodiscard]] Jobs& jobs() { return jobs_; }
    [[nodiscard]] const Settings& settings() const { return settings_; }

    template <class T>
    void set(T Settings::* field, T value) {
        if (std::exchange(settings_.*field, value) != value) {
            Q_EMIT settingsChanged();
        }
    }

    /// Takes another document, in turn, and then calls `then`.
    void replace(Document document, Jobs::Finish then = {});

    using IdHold = std::shared_ptr<const bool>;
    /// While a copy of this lives, nodes keep their ids, and no tidying interrupts the user.
    [[nodiscard]] IdHold holdIds() const;

    /// `request`, to be called later. It then does nothing if another document has been opened, in which it would mean
    /// nothing. Until then nodes keep their ids.
    [[nodiscard]] Jobs::Finish deferred(Jobs::Finish request) const;
    void inTurn(Jobs::Finish request) { jobs_.inTurn(deferred(std::move(request))); }
    /// For a request that holds no ids. It is carried out only if `condition`, if any, holds in its turn.
    void command(const QString& label, std::function<bool()> condition, Jobs::Finish request);

    // Each becomes one entry of the history, after any job that is running. A failure becomes a message.

    /// A job if the step is slow or the selection large. `label` takes the place of the step's own.
    void take(const Step& step, const QString& label = {});
    /// `nodes` stand in for the selection.
    void perform(const Operation& operation, const std::optional<NodeSet>& nodes = {}) {
        take(OperationStep{operation, {}, nodes});
    }
    /// On what is selected now, as the user sees it, whatever the jobs before it select.
    void performOnShown(const Operation& operation) { perform(operation, selection()); }
    /// For an edit that is no step, such as a paste. A recipe says that it lacks it, or lists what it has selected.
    void performLong(const QString& label, MakeLongEdit make);
    /// For nodes that are known already. A recipe lists them, unless there is a step that selects the `same`.
    void select(NodeSet picked, Combine how, const QString& label, const std::optional<Step>& same = {});
    /// Remembers for recipes a step that has written files.
    void noteOutput(const Step& step);

    /// Undoes or redoes, in turn, until `steps` steps are in effect.
    void goTo(std::size_t steps);
    void undo();
    void redo();

    void fail(const QString& text) { Q_EMIT message({Message::Failure, text}); }

    /// From how many nodes on a step is taken off the UI thread.
    void setLargeStep(std::size_t nodes) { largeStep_ = nodes; }

    /// What was hit, or at the level of models or assemblies, the wholes that it is in.
    [[nodiscard]] NodeSet atLevel(const NodeSet& hit) const;
    /// The assembly that the user has stepped into, or `none`. An empty selection leaves it.
    [[nodiscard]] NodeId entered() const { return entered_; }
    void enter(NodeId group) { entered_ = group; }

    /// Takes the tool that builds, with an `op::Add` or a `PieceStep` whose place a click is to give.
    void takeInHand(const Step& step);
    [[nodiscard]] const std::optional<Step>& inHand() const { return inHand_; }
    /// Where pieces may read their textures, beside their own folders. The user has agreed to each.
    [[nodiscard]] const QStringList& pieceFolders() const { return pieceFolders_; }
    void allowPieceFolders(const QStringList& folders) { pieceFolders_ += folders; }

    /// For a group that its file left without a name, one made of what it holds.
    [[nodiscard]] QString nameOf(NodeId id) const;

Q_SIGNALS:
    /// The piece in hand names files in `folders`, which it may not read.
    void pieceFoldersWanted(const QStringList& folders);
    void changed(const lariat::Changes& changes);
    void settingsChanged();
    void inHandChanged();
    void outputNoted();
    void message(const lariat::Message& message);
    /// The user pointed at this node, so lists should bring it into view.
    void revealed(lariat::NodeId id);

private:
    using EditOf = std::function<Edit(const Document&, Progress&)>;

    struct Outcome {
        Changes changes;
        QString report{};
        std::optional<Camera> camera{};
    };

    /// A job that takes `step` on a copy of the document, which then takes the document's place.
    [[nodiscard]] Jobs::Work onCopy(std::function<Outcome(Document&, Progress&)> step);
    void performAsJob(const QString& label, EditOf make);
    void apply(Edit edit);
    void goToInPlace(std::size_t steps);
    void announce(const Outcome& outcome);
    void tidyIfNeeded();

    Document document_;
    Settings settings_ = Settings::recall();
    ViewState viewState_{document_};
    SourceWatch sourceWatch_{document_};
    Highlights highlights_;
    NodeId entered_ = none;
    std::optional<Step> inHand_;
    QStringList pieceFolders_;
    std::uint64_t documentsOpened_ = 0;
    mutable IdHold::weak_type idHold_;
    QTimer tidyAgain_;
    std::size_t largeStep_ = 20'000;
    Jobs jobs_;
};

/// Stops showing a motion. If an edit is under way, the objects stay where they were let go until the scene has them
/// there.
void endMotion(Editor& editor, bool performed);

/// Shift adds, Ctrl removes from a region and toggles a click, and both intersect.
[[nodiscard]] Combine combineFor(Qt::KeyboardModifiers modifiers, bool click);

/// That of its icon, as in "object", "group" or "light".
[[nodiscard]] QString kindOfNode(const Scene& scene, NodeId id);
[[nodiscard]] QString kindOfMarker(const Components& marker);

/// A name from a file, as one short line that no label takes for markup.
[[nodiscard]] QString displayName(std::string_view name);

} // namespace lariat
