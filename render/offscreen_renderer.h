#pragma once

#include "render/frame.h"

#include <QImage>

class QOffscreenSurface;

namespace lariat {

/// Takes finished pictures without a window. Make it in the GUI thread; any one thread at a time may then use it.
class OffscreenRenderer {
public:
    OffscreenRenderer();

    /// Of the look's size. Throws `Error` if the driver fails, and adds to `warnings` what could not be shown.
    [[nodiscard]] QImage take(const SceneIndex& index, const Look& look, const Appearance& appearance,
                              Progress& progress, QStringList& warnings) const;

private:
    std::shared_ptr<QOffscreenSurface> surface_;
};

} // namespace lariat
