#pragma once

#include "core/document/document.h"
#include "core/io/import/load.h"
#include "core/steps/step.h"

namespace lariat {

/// What steps reach beyond the document.
struct StepContext {
    struct Remark {
        QString text;
        bool warns;
    };

    Progress& progress;
    Inputs inputs{};
    DrawPictures draw{};
    /// Gets what each step would write, to write it now or later. Throws `Error` to refuse.
    std::function<void(Output)> deliver{};
    std::vector<Remark> remarks{};
    QStringList allowedFolders{}; ///< for the models that steps read
    ImportQuestions questions{};  ///< what those lacked
    QString encoding{};           ///< of the tables that steps read, if the user has named one
    bool hasNewClashes = false;   ///< in a step that was asked to fail on those

    // Each passes over an empty text.
    void tell(const QString& text);
    void warn(const QString& text);
    [[nodiscard]] QStringList texts(bool warnings) const;

    /// Reads a further file for a step, which makes it an input, and passes its warnings on.
    [[nodiscard]] Contents read(const QString& path, ImportOptions options = {});
};

/// Takes steps on a document, in the same way for the window, the command line and recipes.
class Runner {
public:
    enum Mode {
        Interactive, ///< steps act on the selection
        Batch,       ///< they act on everything until one selects, and again once they have deleted what was selected
    };

    /// `camera` is that of the saved view, if there is one.
    Runner(Document document, const std::optional<Camera>& camera, Mode mode, StepContext& context);
    /// As a batch, without undo.
    Runner(const Contents& contents, StepContext& context, Mode mode = Batch);

    /// Works out a step, and delivers what it writes. The document stays as it is.
    [[nodiscard]] Edit editFor(const Step& step);
    /// Takes a step. `prefix` goes before each of its warnings.
    void run(const Step& step, const QString& prefix = {});
    void apply(Edit edit);

    /// A runner that goes on from here without undo, and the one edit that does all that it has done.
    [[nodiscard]] Runner branch(Mode mode) const;
    [[nodiscard]] Edit editTo(const Runner& branch, const QString& label) const;

    [[nodiscard]] const Document& document() const { return document_; }
    [[nodiscard]] const SceneIndex& index() const { return document_.index(); }
    [[nodiscard]] const Scene& scene() const { return document_.scene(); }
    [[nodiscard]] bool actsOnEverything() const { return everything_; }
    /// What the next step acts on.
    [[nodiscard]] NodeSet selection() const;
    /// With what only a lock has kept out of it. A table lists that too.
    [[nodiscard]] NodeSet selectionWithLocked() const;
    /// Applies `edit`, which is that of `step`.
    void select(const Step& step, Edit edit);
    [[nodiscard]] FaceSet faces() const { return everything_ ? FaceSet() : document_.faces(); }
    /// If there is a section but no camera, it frames the scene.
    [[nodiscard]] std::optional<SavedView> view() const;
    [[nodiscard]] Contents contents() const;

    [[nodiscard]] StepContext& context() const { return context_; }
    [[nodiscard]] Progress& progress() const { return context_.progress; }
    void warn(const QString& text) const { context_.warn(text); }

private:
    Document document_;
    std::optional<Camera> camera_;
    StepContext& context_;
    Mode mode_;
    bool everything_;
    bool selectionDeleted_ = false;
    NodeSet lockedOut_; ///< what the steps that made the selection would have taken, but for its lock
};

} // namespace lariat
