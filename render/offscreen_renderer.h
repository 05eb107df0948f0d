#pragma once

#include "render/frame.h"

#include <QImage>

class QOffscreenSurface;

namespace lariat {

/// Takes finished pictures without a window. Make it in the main thread; any one thread at a time may then use it.
/// In a program without a `QGuiApplication`, it needs no display.
class OffscreenRenderer {
public:
    struct Shot {
        Look look;
        Appearance appearance{};
        std::optional<NodeSet> objects{}; ///< in place of those that are shown
    };

    OffscreenRenderer();

    /// Of the look's size. Throws `Error` if the driver fails, and adds to `warnings` what could not be shown.
    [[nodiscard]] QImage take(const SceneIndex& index, const Look& look, const Appearance& appearance,
                              Progress& progress, QStringList& warnings) const;
    /// The same for `count` shots in turn. Meshes, images and shaders go to the card once for all.
    void takeSeries(const SceneIndex& index, std::size_t count, const std::function<Shot(std::size_t)>& shotAt,
                    const std::function<void(QImage)>& deliver, Progress& progress, QStringList& warnings) const;

private:
    std::shared_ptr<QOffscreenSurface> surface_;
};

} // namespace lariat
