#pragma once

#include "core/base/progress.h"
#include "core/edit/document.h"

#include <QStringList>

namespace lariat {

struct Recording {
    QString text;
    std::size_t steps = 0;
    QStringList gaps{}; ///< a sentence for each thing that could not be recorded. The text has them as comments
};

/// The recipe that does what the steps in effect did. Selections that nothing used are left out.
[[nodiscard]] Recording record(Document document, Progress& progress);

/// A word for the file that the user wrote at `path`, such that each input of the recipe gets one of its own. `title`
/// is the name of the input that it came from.
[[nodiscard]] QString outputWord(const QString& path, const QString& title);

} // namespace lariat
