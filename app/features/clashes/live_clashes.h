#pragma once

#include "app/editor/editor.h"

namespace lariat {

/// With its setting on, lights up what a drag runs into. The search runs beside the drag and never holds it up: when
/// it is slow, places that the drag has already left are passed over.
class LiveClashes : public QObject {
    Q_OBJECT

public:
    LiveClashes(Editor& editor, QObject* parent);

private:
    void follow();

    Editor& editor_;
    std::optional<MovingClashes> clashes_; ///< of this drag
    LatestTask search_;
};

} // namespace lariat
