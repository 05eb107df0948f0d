#pragma once

#include "app/editor/jobs.h"
#include "app/editor/settings.h"
#include "app/editor/stage.h"
#include "core/select/combine.h"

namespace lariat {

/// Something to tell the user without stopping them.
struct Message {
    enum Kind { Note, Warning, Failure };

    Kind kind;
    QString text;
    QStringList details{};
    QString offer{}; ///< the label of a button beside the text, if any
    std::function<void()> accept{};
};

/// The state of one window, without widgets. Panels and tools know only this, and never each other.
class Editor : public QObject {
    Q_OBJECT

public:
    using Operation = std::function<Edit(const Scene&, const NodeSet& selection)>;
    using LongOperation = std::function<Edit(const SceneIndex&, const NodeSet& selection, Progress&)>;

    using Search = std::function<NodeSet(const SceneIndex&, const NodeSet& selection, Progress&)>;

    Editor();

    [[nodiscard]] Document& document() { return document_; }
    [[nodiscard]] const SceneIndex& index() const { return document_.index(); }
    [[nodiscard]] const Scene& scene() const { return document_.scene(); }
    [[nodiscard]] const NodeSet& selection() const { return document_.selection(); }
    [[nodiscard]] Stage& stage() { return stage_; }
    [[nodiscard]] Jobs& jobs() { return jobs_; }
    [[nodiscard]] const Settings& settings() const { return settings_; }

    template <class T>
    void set(T Settings::* field, T value) {
        if (std::exchange(settings_.*field, value) != value) {
            Q_EMIT settingsChanged();
        }
    }

    /// `Jobs::inTurn`, unless another document has been opened by then, in which the request would mean nothing.
    void inTurn(Jobs::Finish request);
    /// Each becomes one step of history, after any job that is running. A failure becomes a message.
    /// `perform` is a job itself if the selection is large.
    void perform(Operation operation);
    void performLong(const QString& label, LongOperation operation);
    void select(NodeSet picked, Combine how, const QString& label);
    void selectLong(const QString& label, Combine how, Search find);

    /// Undoes or redoes, in turn, until `steps` steps are in effect.
    void goTo(std::size_t steps);
    void undo();
    void redo();
    /// From how many nodes on a step is taken off the UI thread.
    void setLargeStep(std::size_t nodes) { largeStep_ = nodes; }

    /// `objects`, or at the level of models, their whole models.
    [[nodiscard]] NodeSet atLevel(const NodeSet& objects) const;
    [[nodiscard]] QString nameOf(NodeId id) const;

Q_SIGNALS:
    void settingsChanged();
    void message(const lariat::Message& message);
    /// The user pointed at this node, so lists should bring it into view.
    void revealed(lariat::NodeId id);

private:
    void apply(Edit edit);
    void report(const QString& text);

    Document document_;
    Stage stage_{document_};
    Settings settings_ = Settings::recall();
    std::uint64_t documentsOpened_ = 0;
    std::size_t largeStep_ = 20'000;
    Jobs jobs_;
};

/// Shift adds, Ctrl removes from a region and toggles a click, and both intersect.
[[nodiscard]] Combine combineFor(Qt::KeyboardModifiers modifiers, bool click);

/// A name from a file, as one short line that no label takes for markup.
[[nodiscard]] QString displayName(std::string_view name);

} // namespace lariat
