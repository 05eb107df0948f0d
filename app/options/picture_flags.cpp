#include "app/options/picture_flags.h"

#include "app/options/answerer.h"
#include "core/io/document/output_file.h"

namespace lariat::cli {

PictureFlags::PictureFlags(const Arguments& arguments, const QString& name)
    : place_(queryFromFlags(arguments)), ghosts_(arguments.has("ghost")) {
    if (!name.endsWith(".png", Qt::CaseInsensitive)) {
        throw UsageError(Text::tr("A picture needs a file that ends in .png, not \"%1\".").arg(name));
    }
    const Vec2& size = place_.viewport;
    if (size != glm::round(size) || std::max(size.x, size.y) > PictureRequest::largestSide) {
        throw UsageError(Text::tr("A picture's --viewport is in whole pixels, at most %1 each way.")
                             .arg(PictureRequest::largestSide));
    }
    if (arguments.has("transparent") && arguments.has("background")) {
        throw UsageError(Text::tr("Give only one of --transparent and --background."));
    }
    request_.style = static_cast<PictureRequest::Style>(arguments.choice("style").value_or(0));
    request_.background = arguments.has("transparent")
                              ? PictureRequest::Transparent
                              : static_cast<PictureRequest::Background>(arguments.choice("background").value_or(0));
    request_.edges = !arguments.has("no-edges");
    request_.occlusion = !arguments.has("no-occlusion");
}

void PictureFlags::check(const QString& path, const Inputs& inputs, const TakePicture& take) {
    if (!take) {
        throwCannotWrite(path, Text::tr("this program is built without drawing. Use lariat itself"));
    }
    inputs.refuseToReplace(path);
    const OutputFile trial(path);
}

QStringList PictureFlags::write(const QString& path, const SceneIndex& index, const NodeSet& selection,
                                const std::optional<SavedView>& saved, const TakePicture& take,
                                Progress& progress) const {
    const Answerer answerer(index, saved, {}, false);
    PictureRequest request = request_;
    request.view = answerer.viewOf(place_);
    request.section = answerer.optionsOf(place_).section;
    QStringList warnings;
    if (ghosts_ && selection.empty()) {
        warnings << Text::tr("Nothing is selected, so nothing is ghosted.");
    } else if (ghosts_) {
        request.ghosted = index.scene().objects() - selection;
    }
    OutputFile file(path);
    try {
        file.write(take(index, request, progress, warnings));
    } catch (const Error& failure) {
        throw Error(Text::tr("No picture was written to %1. %2").arg(path, messageOf(failure)));
    }
    file.commit();
    return warnings;
}

} // namespace lariat::cli
