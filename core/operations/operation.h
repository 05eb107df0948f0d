#pragma once

#include "core/base/progress.h"
#include "core/document/edit.h"
#include "core/operations/parameter.h"
#include "core/spatial/scene_index.h"

#include <any>

namespace lariat {

/// What an operation acts on.
struct Subject {
    const SceneIndex& index;
    const NodeSet& nodes;
    Progress& progress;
    FaceSet faces{}; ///< selected in place of nodes
    std::optional<Section> section{};
    QString encoding{}; ///< of the text files that it reads, if the user has named one

    [[nodiscard]] const Scene& scene() const { return index.scene(); }
};

/// A row of the table of operations, from which their menu items, dialogs, flags and recipe steps are made.
struct OperationKind {
    enum Needs {
        Nothing,
        Nodes,
        Objects,
        Survivors, ///< nodes, and it does away with all others, so a recipe may not pass over it for lack of them
        Faces,
    };
    enum Effect {
        Selects,
        Edits,
        Reshapes, ///< it leaves alone what deforms, and tells what it did to the scene's weight
    };

    const char* word;
    const char* title; ///< in a menu, with its & and any ellipsis. The texts are given to `Text::tr` when shown
    const char* tip;
    Needs needs;
    Effect effect;
    const char* working; ///< what a job that runs it is called; empty if it is quick enough to need none

    std::any blank;
    Parameters (*parameters)(std::any& value);
    Edit (*run)(const std::any& value, const Subject& subject);
    bool takesFaces = false;  ///< it acts on faces when those are selected
    bool repeats = false;     ///< it makes sense to do it once more, to the same nodes or to others
    bool takesLocked = false; ///< it changes only the names, states or sets of its nodes, locked or not

    // Each gives the row with one of those set.
    [[nodiscard]] OperationKind orFaces() const { return with(&OperationKind::takesFaces); }
    [[nodiscard]] OperationKind repeating() const { return with(&OperationKind::repeats); }
    [[nodiscard]] OperationKind evenLocked() const { return with(&OperationKind::takesLocked); }

    /// Throws `Error` if `faces` are selected, and it needs nodes.
    void requireFitting(const FaceSet& faces) const;
    /// What follows the word: "X,Y,Z [world|own]".
    [[nodiscard]] QString form() const;

private:
    [[nodiscard]] OperationKind with(bool OperationKind::* flag) const {
        OperationKind kind = *this;
        kind.*flag = true;
        return kind;
    }
};

using OperationKinds = std::vector<OperationKind>;

/// A plain struct whose `run` gives an `Edit` and changes nothing. If it has members, `parameters()` binds them.
template <class T>
concept OperationStruct =
    requires(const T& operation, const Subject& on) { operation.run(on); } ||
    requires(const T& operation, const Subject& on) { operation.run(on.scene(), on.nodes); } ||
    requires(const T& operation, const Subject& on) { operation.run(on.scene(), on.nodes, on.progress); };

template <OperationStruct T>
OperationKind operationRow(const char* word, OperationKind::Needs needs, OperationKind::Effect effect,
                           const char* title, const char* tip, const char* working = "") {
    const auto parameters = []([[maybe_unused]] std::any& value) {
        if constexpr (std::is_empty_v<T>) {
            return Parameters();
        } else {
            return std::any_cast<T&>(value).parameters();
        }
    };
    const auto run = [](const std::any& value, const Subject& subject) {
        const auto& operation = std::any_cast<const T&>(value);
        if constexpr (requires { operation.run(subject); }) {
            return operation.run(subject);
        } else if constexpr (requires { operation.run(subject.scene(), subject.nodes); }) {
            return operation.run(subject.scene(), subject.nodes);
        } else {
            return operation.run(subject.scene(), subject.nodes, subject.progress);
        }
    };
    return {word, title, tip, needs, effect, working, T(), parameters, run, needs == OperationKind::Faces};
}

/// Each function is at the end of the source of its name.
struct OperationTable {
    using enum OperationKind::Needs;
    using enum OperationKind::Effect;
    using Rows = OperationKinds();

    static Rows selection, faces, unseen, structure, markers, naming, properties, arrays, states, setsAndViews,
        sections, transforms, layout, landing, pivots, materials, colouring, meshes, simplify, measuring, models;
    static constexpr std::array topics{selection, faces,     unseen,       structure, markers,    naming,    properties,
                                       arrays,    states,    setsAndViews, sections,  transforms, layout,    landing,
                                       pivots,    materials, colouring,    meshes,    simplify,   measuring, models};
};

[[nodiscard]] std::span<const OperationKind> operationKinds();
[[nodiscard]] const OperationKind* operationNamed(QStringView word);

/// One thing to do to a scene or its selection, as a value. It holds a struct that has a row in the table.
class Operation {
public:
    template <OperationStruct T>
    Operation(T value) : value_(std::move(value)), kind_(&kindOf(value_)) {} // NOLINT(google-explicit-constructor)

    /// From what follows the word in a recipe. Throws `Error`.
    Operation(const OperationKind& kind, QStringView arguments);
    /// From a text for each parameter. Throws `Error`.
    Operation(const OperationKind& kind, const QStringList& texts);

    [[nodiscard]] const OperationKind& kind() const { return *kind_; }
    /// They are bound to this very object.
    [[nodiscard]] Parameters parameters() { return kind_->parameters(value_); }
    /// As a recipe's step.
    [[nodiscard]] QString words() const;

    /// Null if it is of another kind.
    template <class T>
    [[nodiscard]] const T* as() const {
        return std::any_cast<T>(&value_);
    }
    /// The edit spares what is locked and says so, and takes the measurements along.
    [[nodiscard]] Edit run(const Subject& subject) const;

private:
    static const OperationKind& kindOf(const std::any& value);

    std::any value_;
    const OperationKind* kind_;
};

} // namespace lariat
