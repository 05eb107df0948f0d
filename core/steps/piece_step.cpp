#include "core/steps/piece_step.h"

#include "core/document/measurements.h"
#include "core/operations/addresses.h"
#include "core/scene/models.h"
#include "core/steps/runner.h"

#include <QFileInfo>

namespace lariat {

Options PieceStep::options() {
    if (action == ReplaceWith) {
        return {{Text::tr("Replacing"),
                 {{"keep-scale", parameter::flag(scale, BuildingPiece::Scale::Replaced),
                   Text::tr("Scales each piece as what it replaces was scaled")}}}};
    }
    return {{Text::tr("Placing"),
             {{"at", parameter::point(at, {}), Text::tr("Where it stands; the origin if not given")},
              {"turn", parameter::number(degrees, {}, "DEGREES", -360, 360),
               Text::tr("About the vertical, anticlockwise from above")}}}};
}

void PieceStep::check(Arguments& arguments) {
    arguments.allowFiles(1);
    piece = arguments.files.value(0);
    if (piece.isEmpty()) {
        throw UsageError(Text::tr("%1 needs a file, the label of a model, or an address.").arg(word()));
    }
}

BuildingPiece PieceStep::pieceIn(const Scene& scene, StepContext& context) const {
    if (namesAModel(piece)) {
        return BuildingPiece::ofFile(context.read(piece).scene, QFileInfo(piece).completeBaseName().toStdString());
    }
    const ModelId model = modelLabelled(scene, piece);
    const NodeId top = model != none
                           ? *std::ranges::find(scene.order(), model, [&](NodeId id) { return scene.origin(id).model; })
                           : Addresses(scene).find(piece);
    if (top == none) {
        throw Error(
            Text::tr("\"%1\" is no file of a model, and nothing in the scene has that label or address.").arg(piece));
    }
    return BuildingPiece::ofNode(scene, top);
}

Edit PieceStep::run(Runner& runner) const {
    const Scene& scene = runner.scene();
    if (action == Insert) {
        return pieceIn(scene, runner.context()).insertAt(scene, standingAt(at, degrees));
    }
    if (runner.selection().empty()) {
        runner.warn(Text::tr("Nothing is selected, so it does nothing."));
        return {scene, {}};
    }
    Edit edit = pieceIn(scene, runner.context()).replace(scene, runner.selection(), scale);
    edit.report = (edit.report + ' ' + describeSpared(scene, edit)).trimmed();
    followMeasurements(edit, scene);
    edit.subject = runner.selection();
    return edit;
}

} // namespace lariat
