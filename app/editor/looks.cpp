#include "app/editor/looks.h"

#include "app/editor/outputs.h"
#include "render/offscreen_renderer.h"

#include <QBuffer>
#include <QPainter>

namespace lariat {
namespace {

QByteArray asPng(const QImage& picture) {
    QBuffer png;
    if (!picture.save(&png, "PNG")) {
        throw Error(Text::tr("The picture could not be encoded."));
    }
    return png.data();
}

constexpr std::array pictureShadings{Shading::Solid, Shading::HiddenLine, Shading::XRay, Shading::Wireframe};

/// Whether most of its materials are textured or unlit, by a sample of them. Lines would spoil such a look.
bool isArt(const Scene& scene) {
    const Column<Material>& materials = scene.data().materials;
    int majority = 0;
    for (std::size_t id = 0; id < materials.size(); id += materials.size() / 256 + 1) {
        if (const Material& material = materials[id]; !material.removed) {
            majority += material.unlit || material.textures[Material::BaseColour].image ? 1 : -1;
        }
    }
    return majority > 0;
}

Look lookFor(const PictureRequest& request) {
    const PictureStyle& style = request.style;
    const Backdrop opaque = style.background == PictureStyle::Dark ? Backdrop::Dark : Backdrop::Light;
    const Finish finish{style.transparent ? Backdrop::None : opaque, style.edges, style.occlusion};
    return resized({request.view, 1, pictureShadings.at(style.shading), request.section, false, finish},
                   request.view.size());
}

void ringPlaces(QImage& picture, const PictureRequest& request) {
    const double radius = request.ringed.size() == 1 ? 18 : 7;
    for (const Vec3& place : request.ringed) {
        QPainter painter(&picture);
        painter.setRenderHint(QPainter::Antialiasing);
        const Vec2 pixel = request.view.project(place);
        for (const QPen& pen : {QPen(Qt::white, 4), QPen(Qt::black, 1.5)}) {
            painter.setPen(pen);
            painter.drawEllipse(QPointF(pixel.x, pixel.y), radius, radius);
        }
    }
}

/// The step that draws the same, as far as one can.
PictureStep stepFor(Editor& editor, const QString& path, const Look& look) {
    PictureStep step{{path}, Viewpoint::of(View(look.view.camera(), look.deviceSize()), look.section)};
    step.viewpoint.nearDepth = step.viewpoint.farDepth = std::nullopt;
    const auto* const shading = std::ranges::find(pictureShadings, look.shading);
    if (shading == pictureShadings.end()) {
        step.unrecorded << Text::tr("its shading");
    } else {
        step.style.shading = static_cast<PictureStyle::Shading>(shading - pictureShadings.begin());
    }
    step.style.background = look.finish.backdrop == Backdrop::Dark ? PictureStyle::Dark : PictureStyle::Light;
    step.style.transparent = look.finish.backdrop == Backdrop::None;
    step.style.edges = look.finish.edges;
    step.style.occlusion = look.finish.occlusion;

    const Appearance& added = editor.highlights().appearance();
    step.ghostsOthers = added.ghosted.empty() && !ghostsOf(editor).empty();
    if (!added.paints.empty() || !added.ghosted.empty() || !added.phantoms.empty()) {
        step.unrecorded << Text::tr("the colours and ghosts of a panel");
    }
    if (editor.viewState().standIn()) {
        step.unrecorded << Text::tr("the exploded view");
    }
    if (!editor.scene().data().measurements.empty()) {
        step.unrecorded << Text::tr("the measurements");
    }
    return step;
}

} // namespace

Look lookOf(Editor& editor, double pixelRatio) {
    const Settings& settings = editor.settings();
    return {editor.viewState().view(),
            pixelRatio,
            settings.shading,
            editor.viewState().section(),
            settings.level == Level::Face,
            {settings.backdrop, isArt(editor.scene()) ? settings.edgesOnArt : settings.edges, settings.occlusion}};
}

NodeSet ghostsOf(Editor& editor) {
    const NodeSet& overridden = editor.highlights().appearance().ghosted;
    if (!editor.settings().ghostsOthers || !overridden.empty()) {
        return overridden;
    }
    const NodeSet chosen = editor.selection() | editor.faces().objects();
    return chosen.empty() ? NodeSet() : editor.scene().objects() - chosen;
}

Appearance appearanceOf(Editor& editor) {
    Appearance appearance = editor.highlights().appearance();
    appearance.ghosted = ghostsOf(editor);
    return appearance;
}

bool picksCaps(Editor& editor) {
    return editor.viewState().section() && hasCaps(editor.settings().shading);
}

Look resized(Look look, const glm::ivec2& size) {
    constexpr double fullHd = 1920 * 1080;
    look.pixelRatio = std::max(1.0, std::sqrt(static_cast<double>(size.x) * size.y / fullHd));
    look.view = View(look.view.camera(), Vec2(size) / look.pixelRatio);
    return look;
}

DrawPictures pictureTaker() {
    return [renderer = OffscreenRenderer()](const SceneIndex& index, const PictureSeries& series, Progress& progress,
                                            QStringList& warnings) {
        std::vector<QByteArray> files;
        std::optional<PictureRequest> request;
        const auto shotAt = [&](std::size_t number) {
            request = series.request(number);
            return OffscreenRenderer::Shot{
                lookFor(*request), {paintsOf(request->paints), request->ghosted}, request->objects};
        };
        const auto deliver = [&](QImage picture) {
            ringPlaces(picture, *request);
            files.push_back(asPng(picture));
        };
        renderer.takeSeries(index, series.count, shotAt, deliver, progress, warnings);
        return files;
    };
}

std::vector<Appearance::Paint> paintsOf(std::span<const std::pair<std::uint32_t, NodeSet>> paints) {
    std::vector<Appearance::Paint> all;
    for (const auto& [rgb, objects] : paints) {
        all.push_back({objects, toPaint(QColor::fromRgb(rgb))});
    }
    return all;
}

void savePicture(Editor& editor, const Files& files, const QString& path, const Look& look,
                 const std::function<void(QImage&)>& annotate) {
    editor.inTurn([=, &editor, &files] { // a job that came before may change the scene
        Look fitting = look;
        fitting.view = View(withDepthRange(look.view.camera(), editor.viewState().index().bounds()), look.view.size());
        fitting.faces = false;
        const auto draw = [=, index = editor.viewState().index(), appearance = appearanceOf(editor),
                           renderer = OffscreenRenderer()](const SceneIndex&, const PictureSeries&, Progress& progress,
                                                           QStringList& warnings) {
            QImage picture = renderer.take(index, fitting, appearance, progress, warnings);
            annotate(picture);
            return std::vector{asPng(picture)};
        };
        takeWritingStep(editor, files, stepFor(editor, path, look), draw);
    });
}

} // namespace lariat
