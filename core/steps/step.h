#pragma once

#include "core/steps/clash_step.h"
#include "core/steps/compare_step.h"
#include "core/steps/picture_step.h"
#include "core/steps/piece_step.h"
#include "core/steps/recipe.h"
#include "core/steps/review_step.h"
#include "core/steps/select_step.h"
#include "core/steps/source_step.h"
#include "core/steps/table_step.h"

#include <variant>

namespace lariat {

/// Anything that the window, the command line or a recipe does to a document. `Runner` takes it, and the history keeps
/// it. Text is only how it is printed and parsed.
class Step {
public:
    using Value = std::variant<OperationStep, SelectStep, ExportStep, TableStep, PictureStep, ClashStep, CompareStep,
                               SourceStep, PieceStep, ReviewStep, TriageStep, RepeatStep, RecipeStep>;

    template <class Kind>
        requires std::constructible_from<Value, Kind>
    Step(Kind kind) : value(std::move(kind)) {} // NOLINT(google-explicit-constructor)

    /// From a line of a recipe. Throws `Error` for all that can be found wrong without a model.
    [[nodiscard]] static Step parse(QStringView line);
    /// One line, or for a repeat or a recipe several.
    [[nodiscard]] QString text() const;

    /// Null if it is of another kind. `WritingStep` stands for all that write.
    template <class Kind>
    [[nodiscard]] const Kind* as() const {
        const auto cast = []<class Held>(const Held& held) -> const Kind* {
            if constexpr (std::derived_from<Held, Kind>) {
                return &held;
            }
            return nullptr;
        };
        return std::visit(cast, value);
    }
    template <class Kind>
    [[nodiscard]] Kind* as() {
        return const_cast<Kind*>(std::as_const(*this).as<Kind>());
    }

    /// Whether all that it does is to select.
    [[nodiscard]] bool selects() const;
    /// Whether what it does depends on what is selected.
    [[nodiscard]] bool readsSelection() const;

    /// What a job that takes it is called. Empty if it is quick enough to need none.
    [[nodiscard]] QString working() const;

    Value value;
};

/// A step that takes options.
struct StepKind {
    const char* word;
    const char* arguments;
    QString help;
    Step blank;

    /// They are bound to `blank`.
    [[nodiscard]] Options options();
};

/// Beside these, each operation is a step.
[[nodiscard]] std::vector<StepKind> stepKinds();

} // namespace lariat
