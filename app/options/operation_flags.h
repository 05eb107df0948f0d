#pragma once

#include "app/options/arguments.h"
#include "core/io/document/contents.h"
#include "core/operations/operation.h"

namespace lariat::cli {

/// The operations among the options, in the order of their table.
class OperationFlags {
public:
    explicit OperationFlags(const Arguments& arguments);

    /// They act on the whole scene, unless one of them selects. `reports` gains what each has changed.
    [[nodiscard]] Contents apply(const Contents& contents, Progress& progress, QStringList& reports) const;
    /// What the first of them make of `faces`, as far as they only select faces. `apply` passes over those.
    [[nodiscard]] FaceSet spread(const SceneIndex& index, FaceSet faces, Progress& progress) const;

private:
    std::vector<Operation> spreading_;
    std::vector<Operation> operations_;
};

} // namespace lariat::cli
