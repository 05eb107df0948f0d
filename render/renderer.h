#pragma once

#include "render/layers.h"
#include "render/passes/g_buffer.h"

namespace lariat {

/// Draws a scene only when it or the camera changes, into kept images. Everything else is laid over those.
/// All calls but the setters need the OpenGL context to be current, and so does destruction. They throw `Error` if the
/// driver fails, after which the renderer can only be destroyed.
class Renderer {
public:
    /// Throws `Error` if the current context is not OpenGL 3.3 or newer. `index` must last until another takes its
    /// place.
    explicit Renderer(const SceneIndex& index, const QualityLimits& quality = {},
                      const Gl::Resolver& resolve = resolveWithQt);
    ~Renderer();
    Renderer(const Renderer&) = delete;
    Renderer& operator=(const Renderer&) = delete;

    enum class Change {
        Edit, ///< the old picture stays until the new one is ready, unless that takes more than a few seconds
        Other ///< the old picture is of no use, or the scene is being dragged about
    };
    /// Also to say that the same one has changed.
    void setScene(const SceneIndex& index, Change change = Change::Other);
    void setLook(const Look& look);
    void setAppearance(Appearance appearance);
    void setGuides(Guides guides);
    void setSelection(NodeSet selection, FaceSet faces = {});
    void setPreview(std::optional<NodeSet> preview, FaceSet faces = {});
    void setHovered(NodeSet hovered, std::optional<FaceHit> face = {});
    void setStruck(NodeSet struck);
    void setTinted(bool tinted);
    /// During one drag, only `change` may differ from call to call.
    void setMotion(std::optional<Motion> motion);

    /// What the driver calls the card. Empty if software draws, which has no use for a pace.
    [[nodiscard]] QString card() const;
    /// The display's frames a second, and what `speed` was when this card last drew, if that is known.
    void setPace(double refreshRate, std::optional<double> speed = {});
    /// In triangles a millisecond.
    [[nodiscard]] double speed() const;

    /// A hurried frame leaves edges jagged, and covered objects unmarked, if this machine is slow.
    void paint(unsigned framebuffer, bool hurried);

    /// Whether the last frame showed everything with its real geometry, and nothing has changed since.
    [[nodiscard]] bool complete() const;
    /// Whether it also was as fine as it gets.
    [[nodiscard]] bool finished() const;
    /// Of the last picture that was drawn at once.
    [[nodiscard]] const Fidelity& fidelity() const;
    enum class Refinement { Working, Waiting, ReadyToPaint };
    /// Works on the full picture for a moment.
    Refinement refine();
    /// Once that is finished: works for a moment on the meshes, shaders and depth ranks that later frames may need.
    /// Gives nothing when all are there.
    std::optional<Refinement> prepareAhead();

    /// Of the picture as far as it has got. It waits for the card, unless they are ready.
    const IdImage& ids();
    /// Has the card begin to send them.
    [[nodiscard]] bool idsAreReady();
    /// What could not be shown, since the last call.
    [[nodiscard]] QStringList takeWarnings();

private:
    struct Parts;

    /// How far the `PostProcessor` has got with the present picture.
    enum class Polish { None, Draft, Fine };

    void adaptLook();
    void redraw(bool sketchy);
    void redrawMask();
    /// Returns whether the picture is out of date by it.
    bool collect();
    void forgetIds();
    bool rehearse();
    void compose();
    [[nodiscard]] Polish mostPolish() const;
    Refinement refineDrawing();
    Refinement polish();

    const SceneIndex* index_;
    QualityLimits quality_;
    std::unique_ptr<Parts> parts_;
    Look asked_;
    Look look_; ///< as it is drawn
    Layering layering_;
    Guides guides_;
    HighlightStates highlights_;
    std::optional<Motion> motion_;
    std::optional<IdImage> ids_;
    Polish polish_ = Polish::None;
    bool mayKeepOld_ = false; ///< what is on screen could stay while the next picture is drawn
    bool keepsOld_ = false;   ///< and it does
    bool rehearsed_ = false;  ///< the shaders for this scene, from any side, have been compiled
    bool pictureStale_ = true;
    bool maskStale_ = true;
    bool compositionStale_ = true;
    bool highlightsStale_ = true;
};

} // namespace lariat
