#include "core/operations/unseen.h"

#include "core/base/units.h"
#include "core/operations/faces.h"
#include "core/spatial/visibility/visibility.h"

namespace lariat {
namespace {

/// Points with spaces between.
Parameter viewpointsParameter(std::vector<Vec3>& points) {
    const auto read = [&points](const QString& text) {
        std::vector<Vec3> given;
        for (const QString& word : text.simplified().split(' ', Qt::SkipEmptyParts)) {
            const std::optional<Vec3> point = parameter::parseTriple(word, parseLength);
            if (!point || !inRange(*point)) {
                return false;
            }
            given.push_back(*point);
        }
        points = std::move(given);
        return true;
    };
    const auto write = [&points] {
        QStringList words;
        std::ranges::transform(points, std::back_inserter(words), parameter::writeTriple);
        return words.join(' ');
    };
    return Parameter{Text::tr("Viewpoints"), "X,Y,Z...",
                     Text::tr("Type points with spaces between, such as 0,1.6,0 4,1.6,2."), read, write}
        .orLeftOut();
}

QString nothingIsUnseen() {
    return Text::tr("Every face can be seen.");
}

} // namespace

Parameters op::SelectUnseen::parameters() {
    return {viewpointsParameter(viewpoints)};
}

Edit op::SelectUnseen::run(const Subject& subject) const {
    const NodeSet& nodes = subject.nodes.empty() ? subject.scene().selectable() : subject.nodes;
    const FaceSet faces =
        unseenFaces(subject.index, nodes, viewpoints, subject.progress).within(subject.scene().selectable());
    Edit edit = faceSelectionEdit(subject.scene(), faces, Text::tr("Select unseen faces"));
    edit.report = faces.empty() ? nothingIsUnseen() : QString();
    return edit;
}

Parameters op::RemoveUnseen::parameters() {
    return {viewpointsParameter(viewpoints)};
}

Edit op::RemoveUnseen::run(const Subject& subject) const {
    const FaceSet faces = unseenFaces(subject.index, subject.nodes, viewpoints, subject.progress);
    Edit edit = deleteFaces(subject.scene(), faces, subject.progress);
    edit.label = Text::tr("Remove unseen");
    edit.report = faces.empty() ? nothingIsUnseen() : edit.report;
    return edit;
}

OperationKinds OperationTable::unseen() {
    return {
        operationRow<op::SelectUnseen>("select-unseen", Nothing, Selects, "Unseen Faces",
                                       "Select the faces that --remove-unseen would drop",
                                       "Looking for what is never seen"),
        operationRow<op::RemoveUnseen>("remove-unseen", Objects, Reshapes, "Remove &Unseen…",
                                       "Drop the triangles that cannot be seen from outside, or from some viewpoints",
                                       "Removing what is never seen"),
    };
}

} // namespace lariat
