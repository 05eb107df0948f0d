#pragma once

#include "app/editor/background.h"
#include "core/document/document.h"
#include "core/io/import/source_file.h"

#include <QTimer>

namespace lariat {

/// Notices when the file of a model changes or goes. It looks only at lengths and times, and opens nothing.
class SourceWatch : public QObject {
    Q_OBJECT

public:
    explicit SourceWatch(const Document& document);

    /// `Current` until it has looked.
    [[nodiscard]] SourceState stateOf(const Model& model) const;
    void follow(const Changes& changes);
    /// Without waiting for the next time.
    void look();

Q_SIGNALS:
    void changed();

private:
    using Findings = std::vector<std::pair<SourceFile, SourceState>>;

    const Document& document_;
    Findings amiss_;
    QTimer ticks_; ///< QFileSystemWatcher loses a file that is replaced, and hears nothing from a network share
    LatestTask looking_;
};

} // namespace lariat
