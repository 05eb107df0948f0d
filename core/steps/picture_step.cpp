#include "core/steps/picture_step.h"

#include "core/steps/runner.h"
#include "core/steps/selector.h"

namespace lariat {

Options PictureStep::options() {
    using namespace parameter;
    const OptionGroup look{
        Text::tr("The picture"),
        {{"style", choice(style.shading, {}, "solid|hidden-line|x-ray|wireframe"), Text::tr("How the model is drawn")},
         {"background", choice(style.background, {}, "light|dark"), Text::tr("What lies behind it")},
         {"transparent", flag(style.transparent), Text::tr("Leaves the background out")},
         {"no-edges", flag(style.edges, false), Text::tr("Draws no lines on silhouettes, creases and borders")},
         {"no-occlusion", flag(style.occlusion, false), Text::tr("Puts no shade in corners")},
         {"ghost", flag(ghostsOthers), Text::tr("Draws what is not selected faintly")},
         overwriteOption()}};
    return Options{look} + viewpoint.options();
}

void PictureStep::check(Arguments& arguments) {
    takeFile(arguments, ".png");
    arguments.allowFiles(0);
    arguments.allowOneOf({"transparent", "background"});
    Viewpoint::check(arguments);
    if (const Vec2 size = viewpoint.size();
        size != glm::round(size) || std::max(size.x, size.y) > PictureRequest::largestSide) {
        throw UsageError(Text::tr("A picture's --viewport is in whole pixels, at most %1 each way.")
                             .arg(PictureRequest::largestSide));
    }
}

DrawPictures drawingFor(const Runner& runner, const QString& file) {
    if (!runner.context().draw) {
        throw Error(Text::tr("This program is built without drawing. Use lariat itself."));
    }
    return [draw = runner.context().draw, file](const SceneIndex& index, const PictureSeries& series,
                                                Progress& progress, QStringList& warnings) {
        try {
            return draw(index, series, progress, warnings);
        } catch (const Error& failure) {
            throw Error(Text::tr("No picture was written to %1. %2").arg(file, messageOf(failure)));
        }
    };
}

Output PictureStep::output(Runner& runner) const {
    const DrawPictures draw = drawingFor(runner, file);
    const Selector selector(runner.index(), runner.view(), {});
    PictureRequest request{selector.viewOf(viewpoint), selector.sectionOf(viewpoint), style};
    if (const QString remark = selector.unframed(viewpoint); !remark.isEmpty()) {
        runner.warn(remark);
    }
    const NodeSet selected = runner.document().selection() | runner.document().faces().objects();
    if (ghostsOthers && selected.empty()) {
        runner.warn(Text::tr("Nothing is selected, so nothing is ghosted."));
    } else if (ghostsOthers) {
        request.ghosted = runner.scene().objects() - selected;
    }
    return outputOf(*this, Text::tr("a picture"),
                    [draw, request, index = runner.index()](Progress& progress, QStringList& warnings) {
                        return draw(index, {1, [&](std::size_t) { return request; }}, progress, warnings).front();
                    });
}

} // namespace lariat
