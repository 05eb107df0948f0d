#pragma once

#include "core/base/progress.h"
#include "core/document/edit.h"

namespace lariat {

/// What taking a table would do. The lists hold the first thousand of each.
struct TableChanges {
    struct Cell {
        std::size_t row; ///< as a spreadsheet counts
        NodeId node;
        QString key;
        std::string before; ///< empty for no value, as is the next
        std::string after;
    };

    Edit edit; ///< its report sums this up
    std::vector<Cell> cells{};
    std::size_t cellCount = 0;
    QStringList problems{}; ///< a sentence for each row that finds nothing, and each cell that does not suit
    std::size_t problemCount = 0;
};

/// Holds a CSV table against the scene, as docs/reference/editing.md has it. Throws `Error` if it cannot be read, or if
/// none of its rows finds anything.
[[nodiscard]] TableChanges readPropertyTable(const Scene& scene, const QString& path, const QString& encoding,
                                             Progress& progress);

} // namespace lariat
