#pragma once

#include "core/base/progress.h"
#include "core/document/document.h"

#include <QStringList>

namespace lariat {

struct Recording {
    QString text;
    std::size_t steps = 0;
    QStringList gaps{}; ///< a sentence for each thing that could not be recorded. The text has them as comments
};

/// The recipe that does what the steps in effect did. Selections that nothing used are left out. In the names of the
/// files that it writes, {name} takes the place of `title`, so that each input gets files of its own.
[[nodiscard]] Recording record(Document document, const QString& title, Progress& progress);

} // namespace lariat
