#pragma once

#include "app/editor/editor.h"
#include "app/editor/files.h"

class QImage;

namespace lariat {

/// `look` in a picture of `size` pixels. It keeps the height of the view, and its lines grow with a large size.
[[nodiscard]] Look resized(Look look, const glm::ivec2& size);

/// For the command line and for recipes. Call it in the GUI thread; what it gives may be called in any.
[[nodiscard]] DrawPicture pictureTaker();

/// A job that draws the scene as the editor shows it, but without selection, grid and guides, and tells how it went.
/// `annotate` paints on the picture, in another thread.
void savePicture(Editor& editor, const Files& files, const QString& path, const Look& look,
                 const std::function<void(QImage&)>& annotate);

} // namespace lariat
