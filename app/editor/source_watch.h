#pragma once

#include "app/editor/background.h"
#include "core/document/document.h"
#include "core/io/import/source_file.h"

#include <QTimer>

namespace lariat {

/// Notices when the file of a model changes or goes. It looks at lengths and times, and reads a file only once
/// for each new time.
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
    /// A file that is not as a model remembers it, if only in its time.
    struct Finding {
        SourceFile remembered;
        SourceFile found;
        SourceState state;

        bool operator==(const Finding&) const = default;
    };
    using Findings = std::vector<Finding>;

    [[nodiscard]] static Finding examine(const SourceFile& file, const Findings& earlier);

    const Document& document_;
    Findings findings_;
    QTimer ticks_; ///< QFileSystemWatcher loses a file that is replaced, and hears nothing from a network share
    LatestTask looking_;
};

} // namespace lariat
