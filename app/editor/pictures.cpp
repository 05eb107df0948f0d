#include "app/editor/pictures.h"

#include "app/editor/files.h"
#include "app/editor/looks.h"
#include "core/io/document/output_file.h"
#include "render/photograph.h"

#include <QBuffer>

namespace lariat {
namespace {

QByteArray asPng(const QImage& picture) {
    QBuffer png;
    if (!picture.save(&png, "PNG")) {
        throw Error(Text::tr("The picture could not be encoded."));
    }
    return png.data();
}

Look lookFor(const cli::PictureRequest& request) {
    constexpr std::array shadings{Shading::Solid, Shading::HiddenLine, Shading::XRay, Shading::Wireframe};
    constexpr std::array backdrops{Backdrop::Light, Backdrop::Dark, Backdrop::None};
    const Finish finish{backdrops.at(request.background), request.edges, request.occlusion};
    return resized({request.view, 1, shadings.at(request.style), request.section, false, finish}, request.view.size());
}

} // namespace

Look resized(Look look, const glm::ivec2& size) {
    constexpr double fullHd = 1920 * 1080;
    look.pixelRatio = std::max(1.0, std::sqrt(static_cast<double>(size.x) * size.y / fullHd));
    look.view = View(look.view.camera(), Vec2(size) / look.pixelRatio);
    return look;
}

cli::TakePicture pictureTaker() {
    return [photographer = Photographer()](const SceneIndex& index, const cli::PictureRequest& request,
                                           Progress& progress, QStringList& warnings) {
        return asPng(photographer.take(index, lookFor(request), {.ghosted = request.ghosted}, progress, warnings));
    };
}

void savePicture(Editor& editor, const QString& path, const Look& look, const Inputs& inputs,
                 const std::function<void(QImage&)>& annotate) {
    const QString name = namesOf({path});
    editor.jobs().run(Text::tr("Drawing %1").arg(name), [=, &editor]() -> Jobs::Work {
        Look fitting = look; // a job that came before may have changed the scene
        fitting.view = View(withDepthRange(look.view.camera(), editor.stage().index().bounds()), look.view.size());
        fitting.faces = false;
        return [=, &editor, index = editor.stage().index(), appearance = appearanceOf(editor),
                photographer = Photographer()](Progress& progress) -> Jobs::Finish {
            inputs.refuseToReplace(path);
            OutputFile file(path);
            QStringList warnings;
            QImage picture = photographer.take(index, fitting, appearance, progress, warnings);
            annotate(picture);
            file.write(asPng(picture));
            file.commit();
            const Message done{warnings.isEmpty() ? Message::Note : Message::Warning,
                               Text::tr("Saved the picture %1").arg(name), warnings};
            return [&editor, done] { Q_EMIT editor.message(done); };
        };
    });
}

} // namespace lariat
