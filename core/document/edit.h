#pragma once

#include "core/scene/face_set.h"

#include <QStringList>

namespace lariat {

class Step;
using StepPtr = std::shared_ptr<const Step>;

/// A change that an operation has worked out and `Document::apply` carries out.
///
/// Operations only read the scene, so a long one can run on a copy in another thread, and one that fails or is
/// cancelled leaves nothing half done. An edit fits only the scene that it was made for.
class Edit {
public:
    Edit(const Scene& scene, QString name);

    /// Each returns the id that the new row will have. A node's transform is checked as in `place`.
    NodeId add(Node node);
    MeshId add(Mesh mesh);
    MaterialId add(Material material);
    ModelId add(Model model);

    /// Sets a node's local transform. Throws `Error` if that is out of range, since no document could hold it.
    void place(const Scene& scene, NodeId id, const Affine& local);
    void remove(const Scene& scene, NodeId id) { patch.flags.set(id, scene.flags(id) | removedFlag); }
    /// Its images go into the step, and are freed with that.
    void removeMaterial(MaterialId id);

    QString label; ///< its name in the history
    ScenePatch patch;
    std::optional<NodeSet> selection;              ///< what is selected afterwards, if that changes
    std::optional<FaceSet> faces;                  ///< the same for faces. If there are any, no node is selected
    std::optional<std::optional<Section>> section; ///< what cuts the view afterwards, if that changes
    std::optional<Camera> camera;                  ///< from where to look afterwards. Undo leaves the camera alone
    QString report;                                ///< what to tell the user
    QStringList warnings;                          ///< of what it was asked to do, and does not
    NodeSet spared;                                ///< the nodes that it leaves alone because they are locked
    StepPtr step;                                  ///< that made it. Without one, a recipe cannot do the same
    StepPtr again;                                 ///< the step that would do as much once more, if there is one
    std::optional<NodeSet> subject;                ///< what that step acts on, if it edits some nodes

private:
    NodeId firstNode_;
    MeshId firstMesh_;
    MaterialId firstMaterial_;
    ModelId firstModel_;
};

/// A copy of `scene` with `edit` in effect.
[[nodiscard]] Scene sceneAfter(Scene scene, const Edit& edit);

/// "Spared 3 locked objects.", or nothing.
[[nodiscard]] QString describeSpared(const Scene& scene, const Edit& edit);

/// Adds to the report that the edit leaves these alone for the sake of their animation. Nothing if there are none.
void reportRigged(Edit& edit, const NodeSet& nodes);

/// An edit of the selection alone.
[[nodiscard]] Edit selectionEdit(const Scene& scene, NodeSet selection, QString label);
[[nodiscard]] Edit faceSelectionEdit(const Scene& scene, FaceSet faces, QString label);

/// One edit that does what several did. `after` is a copy of `before` to which they were applied, and that has not been
/// renumbered.
[[nodiscard]] Edit editBetween(const Scene& before, const Scene& after, const QString& label);

} // namespace lariat
