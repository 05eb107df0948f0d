#pragma once

#include "core/io/export/export.h"
#include "core/io/lariat/contents.h"
#include "core/steps/operation_step.h"
#include "core/steps/output.h"

namespace lariat {

struct StepContext;

/// What a step writes.
enum class Scope { Selection, Shown, Scene };

/// What each of the files in a folder holds.
enum class Per { Object, Group, Model, Part };

/// Writes meshes, a source's own statements, or a document.
struct ExportStep : WritingStep {
    Scope scope = Scope::Selection;
    bool each = false;        ///< `file` is a folder
    std::optional<Per> per{}; ///< of `each`, as is the format. If not given, a part for STEP and else an object
    std::optional<std::size_t> format{};     ///< one of `exportFormats()`. If not given, a model's own, and else glb
    ExportOptions settings{};                ///< without the inputs, which are the context's
    std::vector<OperationStep> operations{}; ///< taken first, on a copy of what is written

    [[nodiscard]] const char* word() const { return each ? "export-each" : "export"; }
    /// Unless models get their own.
    [[nodiscard]] QString extension() const;

    /// Those of the commands, which say the scope in their own ways.
    [[nodiscard]] Options fileOptions();
    [[nodiscard]] Options options();
    /// Throws `UsageError` for options that do not go with the format, or with each other.
    void checkFile(const Arguments& arguments) const;
    void check(Arguments& arguments);
    /// Gives the tolerance to each share-meshes that has none of its own.
    void shareMeshesWithin(std::optional<double> tolerance);

    [[nodiscard]] Output output(Runner& runner) const;
    /// For a scope other than the selection, this needs no runner, and so no index unless there are operations.
    [[nodiscard]] Output output(const Contents& contents, StepContext& context) const;

    /// It does all the work of an export, and writes nothing. The notes start with what it leaves out.
    [[nodiscard]] ExportTrial trial(Runner& runner) const;
};

} // namespace lariat
