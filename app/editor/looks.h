#pragma once

#include "app/editor/files.h"

#include <QImage>

namespace lariat {

// How the editor's state is to be drawn, for the canvas, for pictures, and for the tools that point at what is drawn.

[[nodiscard]] Look lookOf(Editor& editor, double pixelRatio);
/// That of the override in use. Unless it has ghosts of its own, the unselected are ghosts if the user wants that.
[[nodiscard]] Appearance appearanceOf(Editor& editor);
[[nodiscard]] NodeSet ghostsOf(Editor& editor);
/// Whether clicks and marquees meet caps, which they do in the shadings that have them, drawn yet or not.
[[nodiscard]] bool picksCaps(Editor& editor);

[[nodiscard]] inline Appearance::Colour toPaint(const QColor& colour) {
    return {colour.red(), colour.green(), colour.blue()};
}

/// From colours as 0xRRGGBB.
[[nodiscard]] std::vector<Appearance::Paint> paintsOf(std::span<const std::pair<std::uint32_t, NodeSet>> paints);

/// `look` in a picture of `size` pixels. It keeps the height of the view, and its lines grow with a large size.
[[nodiscard]] Look resized(Look look, const glm::ivec2& size);

/// For the command line and for recipes. Call it in the main thread; what it gives may be called in any.
[[nodiscard]] DrawPictures pictureTaker();

/// A job that draws the scene as the editor shows it, but without selection, grid and guides, and tells how it went.
/// `annotate` paints on the picture, in another thread.
void savePicture(Editor& editor, const Files& files, const QString& path, const Look& look,
                 const std::function<void(QImage&)>& annotate);

} // namespace lariat
