#include "app/editor/looks.h"
#include "app/features/workspace.h"
#include "app/ui/form_dialog.h"

#include <QSettings>

namespace lariat {
namespace {

constexpr int largestPictureSide = PictureRequest::largestSide;

std::optional<double> parseSide(const QString& text) {
    const int pixels = text.toInt();
    return pixels >= 1 && pixels <= largestPictureSide ? std::optional<double>(pixels) : std::nullopt;
}

/// Asks for the size and the background of a picture of `look`. Nothing if the user cancels.
std::optional<Look> askForPicture(QWidget& window, const Look& look) {
    QSettings stored;
    constexpr std::array backdrops{Backdrop::Light, Backdrop::Dark, Backdrop::None};
    FormDialog dialog(window, Text::tr("Save a Picture"), Text::tr("Save…"));
    const QString expected = Text::tr("Type a whole number of pixels, up to %1.").arg(largestPictureSide);
    const auto width =
        dialog.number(Text::tr("&Width"), stored.value("picture/width", "1920").toString(), parseSide, expected);
    const auto height =
        dialog.number(Text::tr("&Height"), {}, parseSide, expected, Text::tr("In the view's proportion"));
    const auto backdrop = dialog.choice(
        Text::tr("&Background"), {Text::tr("White"), Text::tr("Dark"), Text::tr("Transparent")},
        Text::tr("What lies behind the model"), std::clamp(stored.value("picture/background").toInt(), 0, 2));
    dialog.note(Text::tr("It shows the view without the selection, the grid or any handle."));
    if (dialog.exec() != QDialog::Accepted) {
        return std::nullopt;
    }
    stored.setValue("picture/width", *width());
    stored.setValue("picture/background", backdrop());

    Vec2 size(*width(), height().value_or(*width() * look.view.size().y / look.view.size().x));
    size *= std::min(1.0, largestPictureSide / size.y);
    Look picture = resized(look, glm::max(glm::round(size), 1.0));
    picture.finish.backdrop = backdrops.at(backdrop());
    return picture;
}

void askAndSavePicture(Workspace& window) {
    Editor& editor = window.editor();
    const std::optional<Look> look = askForPicture(window, lookOf(editor, 1));
    const FileChooser chooser(window, "export", Text::tr("Save a Picture"));
    const QString path = look ? chooser.output(window.files().title(), Text::tr("PNG pictures"), {"png"}) : QString();
    if (!path.isEmpty()) {
        savePicture(editor, window.files(), path, *look, measurementPainter(editor.viewState(), look->view));
    }
}

} // namespace

void Features::pictures(Workspace& window) {
    window.menu("export")
        .add("save-picture", tr("Sa&ve a Picture…"), "F12", tr("Write the view as a PNG file, at any size"))
        .when([&] { return window.viewport().canvas() != nullptr; })
        .does([&] { askAndSavePicture(window); });
}

} // namespace lariat
