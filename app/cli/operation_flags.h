#pragma once

#include "app/cli/arguments.h"
#include "core/base/progress.h"
#include "core/edit/edit.h"

#include <functional>

namespace lariat::cli {

/// The operations on the command line, in the order in which each helps the next.
class OperationFlags {
public:
    explicit OperationFlags(const Arguments& arguments);

    /// Runs each on the whole scene, and says on standard error what it changed.
    void apply(Scene& scene) const;

private:
    std::vector<std::function<Edit(const Scene&, Progress&)>> operations_;
};

} // namespace lariat::cli
