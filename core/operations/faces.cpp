#include "core/operations/faces.h"

#include "core/base/error.h"
#include "core/operations/face_edits.h"
#include "core/scene/hierarchy.h"
#include "core/select/faces/select_faces.h"
#include "core/select/faces/spreading.h"

namespace lariat::op {
namespace {

Parameters floodAngle(double& degrees) {
    return {parameter::number(degrees, Text::tr("Angle in degrees"), "DEGREES", 0, 180).orLeftOut()};
}

Edit flood(const Subject& subject, Flood way, double degrees, const QString& label) {
    const Scene& scene = subject.scene();
    return faceSelectionEdit(scene, floodedFaces(scene, facesOf(subject), way, degrees, subject.progress), label);
}

} // namespace

FaceSet facesOf(const Subject& subject) {
    const Scene& scene = subject.scene();
    return subject.faces.empty() ? FaceSet::allOf(scene, withDescendants(scene, subject.nodes) - scene.locked())
                                 : subject.faces;
}

Edit GrowFaces::run(const Subject& subject) {
    const Scene& scene = subject.scene();
    return faceSelectionEdit(scene, grownFaces(scene, facesOf(subject), subject.progress), Text::tr("Grow faces"));
}

Edit ShrinkFaces::run(const Subject& subject) {
    const Scene& scene = subject.scene();
    return faceSelectionEdit(scene, shrunkFaces(scene, facesOf(subject), subject.progress), Text::tr("Shrink faces"));
}

Parameters FloodToCrease::parameters() {
    return floodAngle(degrees);
}

Edit FloodToCrease::run(const Subject& subject) const {
    return flood(subject, Flood::ToCrease, degrees,
                 degrees < 180 ? Text::tr("Flood to a crease") : Text::tr("Select connected faces"));
}

Parameters FloodOverPlane::parameters() {
    return floodAngle(degrees);
}

Edit FloodOverPlane::run(const Subject& subject) const {
    return flood(subject, Flood::OverPlane, degrees, Text::tr("Flood over a plane"));
}

Edit SelectInCopies::run(const Subject& subject) {
    const Scene& scene = subject.scene();
    return faceSelectionEdit(scene, withSameInCopies(scene, facesOf(subject)), Text::tr("Select the faces in copies"));
}

Edit SelectObjects::run(const Subject& subject) {
    return selectionEdit(subject.scene(), subject.nodes | subject.faces.objects(),
                         Text::tr("Select the faces' objects"));
}

Edit Crop::run(const Subject& subject) {
    return cropToFaces(subject.scene(), facesOf(subject), subject.progress);
}

Edit Separate::run(const Subject& subject) {
    return separateFaces(subject.scene(), facesOf(subject), subject.progress);
}

Edit Flip::run(const Subject& subject) {
    Edit edit = flipFaces(subject.scene(), facesOf(subject), subject.progress);
    if (subject.faces.empty()) { // the objects stay selected
        edit.faces.reset();
    }
    return edit;
}

} // namespace lariat::op
