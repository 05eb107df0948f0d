// Every operation is declared here, once.
#include "core/base/error.h"
#include "core/operations/arranging.h"
#include "core/operations/colouring.h"
#include "core/operations/copying.h"
#include "core/operations/faces.h"
#include "core/operations/measuring.h"
#include "core/operations/painting.h"
#include "core/operations/placing.h"
#include "core/operations/querying.h"
#include "core/operations/reshaping.h"
#include "core/operations/seeing.h"
#include "core/operations/selecting.h"
#include "core/operations/viewing.h"

namespace lariat {
namespace {

template <class T>
OperationKind row(const char* word, OperationKind::Needs needs, OperationKind::Effect effect, const char* title,
                  const char* tip, const char* working = "") {
    const auto parameters = []([[maybe_unused]] std::any& value) {
        if constexpr (std::is_empty_v<T>) {
            return Parameters();
        } else {
            return std::any_cast<T&>(value).parameters();
        }
    };
    const auto run = [](const std::any& value, const Subject& subject) {
        return std::any_cast<const T&>(value).run(subject);
    };
    return {word, title, tip, needs, effect, working, T(), parameters, run, needs == OperationKind::Faces};
}

OperationKind orFaces(OperationKind kind) {
    kind.takesFaces = true;
    return kind;
}

OperationKind repeating(OperationKind kind) {
    kind.repeats = true;
    return kind;
}

OperationKind evenLocked(OperationKind kind) {
    kind.takesLocked = true;
    return kind;
}

std::vector<OperationKind> selectingAndArranging() {
    using namespace op;
    using enum OperationKind::Needs;
    using enum OperationKind::Effect;
    return {
        row<Select>("select", Nothing, Selects, "Select by Query", "Select what a query finds", "Searching"),
        row<SelectAll>("select-all", Nothing, Selects, "&All", "Select all that is neither hidden nor locked"),
        row<SelectNone>("select-none", Nothing, Selects, "&None", "Clear the selection"),
        row<Pick>("pick", Nothing, Selects, "Pick", "Select by GUID or path"),
        row<SelectAlike>("select-alike", Objects, Selects, "Same S&hape", "Select all copies of the selected objects",
                         "Select same shape"),
        row<SelectDuplicates>("select-duplicates", Nothing, Selects, "&Duplicates",
                              "Select each object that repeats another in the same place", "Finding duplicates"),
        row<SelectParents>("select-parent", Nodes, Selects, "&Parent", "Select the groups around the selection"),
        row<SelectChildren>("select-children", Nodes, Selects, "&Children", "Select what is in the selected groups"),
        row<SelectInverse>("select-inverse", Nothing, Selects, "&Invert", "Select what is not selected"),
        row<SelectUnseen>("select-unseen", Nothing, Selects, "Unseen Faces",
                          "Select the faces that --remove-unseen would drop", "Looking for what is never seen"),

        row<FloodToCrease>("flood-to-crease", Faces, Selects, "Flood to a &Crease…",
                           "Spread the selected faces up to edges that are sharper than an angle", "Flooding"),
        row<FloodOverPlane>("flood-over-plane", Faces, Selects, "Flood over a &Plane…",
                            "Spread the selected faces while the surface is within an angle of theirs", "Flooding"),
        row<GrowFaces>("grow-faces", Faces, Selects, "&Grow",
                       "Add the faces that share a corner with the selected ones", "Growing"),
        row<ShrinkFaces>("shrink-faces", Faces, Selects, "S&hrink",
                         "Deselect the faces that share a corner with others", "Shrinking"),
        row<SelectInCopies>("select-in-copies", Faces, Selects, "Same Faces in Cop&ies",
                            "Select the same faces of all objects that share the mesh"),
        row<SelectObjects>("select-objects", Faces, Selects, "Their &Objects",
                           "Select the objects that have selected faces"),

        row<Crop>("crop", Faces, Edits, "C&rop", "Delete the other faces of the objects that have selected ones",
                  "Cropping"),
        orFaces(row<Flip>("flip", Objects, Edits, "&Flip",
                          "Turn the selected faces, or all of the objects' faces, over", "Flipping")),
        row<Separate>("separate", Faces, Edits, "&Separate into an Object",
                      "Move the selected faces into an object of their own", "Separating"),

        evenLocked(row<KeepSet>("keep-set", Nodes, Edits, "Keep as a Set", "Keep the selection under a name")),
        row<KeepQuery>("keep-query", Nothing, Edits, "Keep a Query as a Set", "Keep a query as a set, which stays true",
                       "Keeping a query"),
        row<RemoveSet>("remove-set", Nothing, Edits, "Remove a Set", "Forget a selection set"),
        evenLocked(orFaces(row<Keep>("keep", Survivors, Edits, "Delete the Re&st", "Delete all that is not selected"))),
        repeating(
            row<Duplicate>("duplicate", Nodes, Edits, "Dup&licate", "Copy the selection in place, sharing its meshes")),
        row<CopiesInRow>("copies-in-row", Nodes, Edits, "Copy in a &Row…",
                         "Make numbered copies, each a step from the last", "Copying"),
        row<CopiesInGrid>("copies-in-grid", Nodes, Edits, "Copy in a &Grid…", "Make numbered copies along X, Y and Z",
                          "Copying"),
        row<CopiesInCircle>("copies-in-circle", Nodes, Edits, "Copy in a &Circle…",
                            "Make numbered copies, turned about a point", "Copying"),
        row<Ungroup>("ungroup", Nodes, Edits, "U&ngroup", "Replace the selected groups with what is in them"),
        row<Group>("group", Nodes, Edits, "&Group", "Put the selection in a new group"),
        row<MoveInto>("move-into", Nodes, Edits, "Move Into",
                      "Put the selection in a group, or at the top of the tree, at some place there"),
        evenLocked(row<Rename>("rename", Nodes, Edits, "Rename", "Give the selection a name")),
        row<RenameEach>("rename-each", Nodes, Edits, "Rename &Each…",
                        "Rename by a pattern, where * is the old name, and # or ### a number"),

        repeating(row<Scale>("scale", Nodes, Edits, "&Scale By…", "Scale or mirror the selection about its centre")),
        repeating(row<Rotate>("rotate", Nodes, Edits, "&Rotate By…", "Rotate the selection about its centre")),
        row<Centre>("centre", Nodes, Edits, "&Centre on the Origin",
                    "Move the selection's centre to the world's origin"),
        row<Drop>("drop", Nodes, Edits, "&Drop to Ground",
                  "Lower or raise the selection until it stands on the ground"),
        repeating(
            row<Move>("move", Nodes, Edits, "&Move By…", "Move the selection by a distance, in metres or with a unit")),
        repeating(row<Lay>("lay", Nodes, Edits, "Lay", "Bring a point and a normal against another point and normal")),
        row<Align>("align", Nodes, Edits, "Align", "Line up the selection's bounds along an axis"),
        row<Distribute>("distribute", Nodes, Edits, "Distribute", "Space the selection evenly along an axis"),
        repeating(row<Land>("land", Nodes, Edits, "Drop onto What Is &Below",
                            "Lower the selection until it touches something, or else to the ground", "Dropping")),
        row<Explode>("explode", Nodes, Edits, "Explode",
                     "Move the parts of an assembly apart, down to some level of it"),
        row<SetField>("place", Nodes, Edits, "Place", "Set one number of each transform"),
        row<ApplyTransform>("apply-transform", Nodes, Edits, "&Apply Rotation and Scale",
                            "Bake rotation and scale into the meshes, and leave the pivots where they are",
                            "Applying transforms"),
        row<SetPivot>("pivot", Nodes, Edits, "Pivot",
                      "Put each pivot at its object's centre, under that, or at a point", "Setting pivots"),
    };
}

std::vector<OperationKind> paintingReshapingAndViewing() {
    using namespace op;
    using enum OperationKind::Needs;
    using enum OperationKind::Effect;
    return {
        row<ColourAllBy>("colour-all-by", Nothing, Edits, "Colour All by a Key",
                         "Give every object a material for its value of a key", "Colouring"),
        row<ColourBy>("colour-by", Objects, Edits, "Colour by a Key…",
                      "Give each selected object a material for its value of a key", "Colouring"),
        orFaces(row<NewMaterial>("new-material", Objects, Edits, "New Material",
                                 "Give the selection a new material, or a copy of one")),
        orFaces(row<AssignMaterial>("assign-material", Objects, Edits, "Assign a Material",
                                    "Give the selection a material that is there")),
        orFaces(row<Paint>("paint", Objects, Edits, "Paint",
                           "Change the selection's materials, for it alone or wherever they are used")),
        row<EditMaterial>("edit-material", Nothing, Edits, "Edit a Material", "Change a material wherever it is used"),

        row<Split>("split", Objects, Reshapes, "Split", "Split objects into pieces", "Splitting"),
        row<Clean>("clean", Nodes, Reshapes, "&Clean Up",
                   "Weld vertices, and drop empty triangles, empty groups and unused materials", "Cleaning up"),
        row<RecomputeNormals>("recompute-normals", Objects, Reshapes, "Recompute &Normals…",
                              "Smooth the shading where faces meet at under an angle", "Recomputing normals"),
        row<ShareMeshes>("share-meshes", Objects, Reshapes, "S&hare Meshes…", "Turn copies into instances of one mesh",
                         "Sharing meshes"),
        row<RemoveUnseen>("remove-unseen", Objects, Reshapes, "Remove &Unseen…",
                          "Drop the triangles that cannot be seen from outside, or from some viewpoints",
                          "Removing what is never seen"),
        row<Simplify>("simplify", Objects, Reshapes, "&Simplify…",
                      "Use fewer triangles: a budget (20000 or 25%) or an error (0.5mm)", "Simplifying"),
        row<Merge>("merge", Objects, Reshapes, "Merge", "Make one object, or one for each material", "Merging"),

        row<ShowView>("show-view", Nothing, Edits, "Show a View", "Go to a saved view"),
        row<EndIsolation>("end-isolation", Nothing, Edits, "En&d Isolation",
                          "Show what Isolate hid, and leave hidden what was so before"),
        row<ShowAll>("show-all", Nothing, Edits, "Sho&w All", "Show all that is hidden"),
        evenLocked(row<Show>("show", Nodes, Edits, "Show", "Show what --on names")),
        row<Rooms>("rooms", Nothing, Edits, "Show Rooms (Spaces)", "Show or hide the spaces of an IFC building"),
        evenLocked(row<Isolate>("isolate", Survivors, Edits, "&Isolate", "Hide all but the selection")),
        evenLocked(row<Hide>("hide", Nodes, Edits, "&Hide", "Hide the selection")),
        row<UnlockAll>("unlock-all", Nothing, Edits, "&Unlock All", "Unlock all that is locked"),
        evenLocked(row<Unlock>("unlock", Nodes, Edits, "Unlock", "Unlock what --on names")),
        evenLocked(row<Lock>("lock", Nodes, Edits, "Loc&k", "Keep the selection in view, but out of reach")),
        orFaces(row<Delete>("delete", Nodes, Edits, "&Delete", "Delete the selection")),

        row<EndSection>("end-section", Nothing, Edits, "End the Section", "Cut nothing away"),
        row<SetSection>("set-section", Nothing, Edits, "Cut by &Numbers…",
                        "Cut the view with a box between two corners, turned by some degrees"),
        row<SectionAtStorey>("section-at-storey", Nothing, Edits, "Section at a Storey",
                             "Cut the view at a height over a storey's floor"),
        row<RemoveView>("remove-view", Nothing, Edits, "Remove a View", "Forget a saved view"),
        row<KeepView>("keep-view", Nothing, Edits, "Keep the View",
                      "Save an eye and a target under a name, with the section and what is hidden"),
        row<RemoveMeasurements>("remove-measurements", Nothing, Edits, "Remove Measurements",
                                "Remove all measurements, or the last"),
        row<Measure>("measure", Nothing, Edits, "Measure", "Keep a distance, an angle or a diameter, by its points"),
        row<MeasureGap>("measure-gap", Nothing, Edits, "Measure a Gap", "Keep the least distance between two objects",
                        "Measuring the gap"),
    };
}

} // namespace

std::span<const OperationKind> operationKinds() {
    static const std::vector<OperationKind> kinds = [] {
        std::vector<OperationKind> all = selectingAndArranging();
        std::ranges::move(paintingReshapingAndViewing(), std::back_inserter(all));
        return all;
    }();
    return kinds;
}

} // namespace lariat
