#pragma once

#include "render/frame.h"
#include "render/id_image.h"
#include "render/layers.h"

namespace lariat {

/// Draws a scene only when it or the camera changes, into kept images. Everything else is laid over those.
/// All calls but the setters need the OpenGL context to be current, and so does destruction. They throw `Error` if the
/// driver fails, after which the renderer can only be destroyed.
class Renderer {
public:
    /// Throws `Error` if the current context is not OpenGL 3.3 or newer. `index` must last until another takes its
    /// place.
    explicit Renderer(const SceneIndex& index, const Economy& economy = {});
    ~Renderer();
    Renderer(const Renderer&) = delete;
    Renderer& operator=(const Renderer&) = delete;

    /// What to tell the user where the driver is too old.
    [[nodiscard]] static QString needsOpenGl();

    /// Also to say that the same one has changed.
    void setScene(const SceneIndex& index);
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

    /// A hurried frame leaves edges jagged, and covered objects unmarked, if this machine is slow.
    void paint(unsigned framebuffer, bool hurried);

    /// Whether the last frame showed everything with its real geometry, and nothing has changed since.
    [[nodiscard]] bool finished() const;
    enum class Refinement { Working, Waiting, ReadyToPaint };
    /// Works on the full picture for a moment.
    Refinement refine();

    /// Of the picture as far as it has got.
    const IdImage& ids();
    /// What could not be shown, since the last call.
    [[nodiscard]] QStringList takeWarnings();

private:
    struct Parts;

    void adaptLook();
    void bringUpToDate(bool withMask);

    const SceneIndex* index_;
    Economy economy_;
    std::unique_ptr<Parts> parts_;
    Look asked_;
    Look look_; ///< as it is drawn
    Layering layering_;
    Guides guides_;
    Highlights highlights_;
    std::optional<Motion> motion_;
    std::optional<IdImage> ids_;
    bool sceneChanged_ = true;
    bool pictureStale_ = true;
    bool maskStale_ = true;
    bool compositionStale_ = true;
    bool highlightsStale_ = true;
};

} // namespace lariat
