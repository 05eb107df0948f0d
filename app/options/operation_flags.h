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

private:
    std::vector<Operation> operations_;
};

} // namespace lariat::cli
