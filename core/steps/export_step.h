#pragma once

#include "core/io/export/export.h"
#include "core/io/lariat/contents.h"
#include "core/steps/operation_step.h"
#include "core/steps/output.h"

namespace lariat {

struct StepContext;

/// What a step writes.
enum class Scope { Selection, Shown, Scene };

/// Writes meshes or a document.
struct ExportStep : WritingStep {
    Scope scope = Scope::Selection;
    bool each = false;                       ///< `file` is a folder, which gets a file for each object or group
    bool perGroup = false;                   ///< of `each`, as is the format
    std::size_t format = 0;                  ///< one of `exportFormats()`
    ExportOptions settings{};                ///< without the inputs, which are the context's
    std::vector<OperationStep> operations{}; ///< taken first, on a copy of what is written

    [[nodiscard]] const char* word() const { return each ? "export-each" : "export"; }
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

    struct Size {
        std::size_t bytes;
        std::size_t files;
    };
    /// It does all the work of an export of meshes, and touches no file.
    [[nodiscard]] Size size(Runner& runner) const;
};

} // namespace lariat
