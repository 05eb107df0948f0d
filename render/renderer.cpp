#include "render/renderer.h"

#include "render/passes/compositor.h"
#include "render/passes/kept_picture.h"
#include "render/passes/post_processor.h"

namespace lariat {

struct Renderer::Parts {
    explicit Parts(const QualityLimits& quality) : context(quality) {}

    RenderContext context;
    Compositor compositor{context.gl, context.zeroToOne};
    KeptPicture still{context};
    KeptPicture moved{context};
    KeptPicture mask{context};
    PostProcessor postProcessor{context};
    Plan moving;
    const KeptPicture* composed = nullptr;
};

Renderer::Renderer(const SceneIndex& index, const QualityLimits& quality)
    : index_(&index), quality_(quality), parts_(std::make_unique<Parts>(quality)) {}

Renderer::~Renderer() = default;

void Renderer::setScene(const SceneIndex& index, Change change) {
    index_ = &index;
    sceneChanged_ = pictureStale_ = highlightsStale_ = true;
    mayKeepOld_ = mayKeepOld_ && change == Change::Edit;
}

void Renderer::setLook(const Look& look) {
    asked_ = look;
    adaptLook();
}

void Renderer::setAppearance(Appearance appearance) {
    layering_ = Layering(std::move(appearance));
    setScene(*index_, Change::Edit); // its stand-in and its phantoms have meshes of their own
    adaptLook();
}

void Renderer::adaptLook() {
    Look drawn = asked_;
    drawn.faces = drawn.faces || highlights_.anyFaces();
    drawn.pixelRatio /= quality_.pixelStep;
    drawn.view = layering_.withRoomForPhantoms(asked_.view, *index_);
    pictureStale_ = pictureStale_ || drawn != look_;
    mayKeepOld_ = mayKeepOld_ && drawn.seesAs(look_);
    look_ = drawn;
}

void Renderer::setGuides(Guides guides) {
    guides_ = std::move(guides);
    compositionStale_ = true;
}

void Renderer::setSelection(NodeSet selection, FaceSet faces) {
    highlights_.selected = std::move(selection);
    highlights_.selectedFaces = std::move(faces);
    maskStale_ = highlightsStale_ = true;
    adaptLook();
}

void Renderer::setPreview(std::optional<NodeSet> preview, FaceSet faces) {
    highlights_.preview = std::move(preview);
    highlights_.previewedFaces = std::move(faces);
    maskStale_ = highlightsStale_ = true;
    adaptLook();
}

void Renderer::setHovered(NodeSet hovered, std::optional<FaceHit> face) {
    highlights_.hovered = std::move(hovered);
    highlights_.hoveredFace = face;
    highlightsStale_ = true;
    adaptLook();
}

void Renderer::setStruck(NodeSet struck) {
    highlights_.struck = std::move(struck);
    highlightsStale_ = true;
}

void Renderer::setTinted(bool tinted) {
    highlights_.tinted = tinted;
    highlightsStale_ = true;
}

void Renderer::setMotion(std::optional<Motion> motion) {
    pictureStale_ = pictureStale_ || motion.has_value() != motion_.has_value();
    motion_ = std::move(motion);
    compositionStale_ = true;
}

void Renderer::redraw(bool sketchy) {
    RenderContext& context = parts_->context;
    KeptPicture& still = parts_->still;
    const Scene& scene = index_->scene();
    pictureStale_ = false;
    parts_->postProcessor.stop();
    if (std::exchange(sceneChanged_, false)) {
        context.caps.forget();
        context.cache.dropUnused();
    }
    context.caps.prepare(*index_, look_);
    const NodeSet moving = motion_ ? motion_->objects & scene.shown() : NodeSet();
    still.begin({layering_.withPhantoms(*index_, scene.shown() - moving)});
    parts_->moving = planLayers(context.budget.triangles() / 2, layering_.of(*index_, moving), look_, Culling::None);

    // Changes that come faster than they can be finished are shown as they come, if that needs no stand-ins.
    const bool inARush = keepsOld_ || (polish_ == Polish::None && parts_->composed == &still);
    keepsOld_ = mayKeepOld_ && !motion_ && quality_.refines && !(inARush && still.fitsBudget(look_));
    if (!keepsOld_) {
        const bool sketch = sketchy && look_.shading != Shading::HiddenLine;
        still.draw(look_, sketch ? GBuffer::Detail::Sketch : GBuffer::Detail::Full);
    }
    polish_ = Polish::None;
    maskStale_ = compositionStale_ = true;
    ids_.reset();
}

void Renderer::redrawMask() {
    const FaceSet& faces = highlights_.nextFaces();
    maskStale_ = false;
    parts_->mask.begin(
        {layering_.of(*index_, faces.empty() ? highlights_.next() : faces.objects()), {Pass::Mask}, faces.empty()});
    parts_->context.painter.setMaskedFaces(faces.empty() ? 0 : parts_->compositor.nextFaces());
    parts_->mask.draw(look_, GBuffer::Detail::Sketch);
}

void Renderer::compose() {
    const bool needsEdges = look_.shading == Shading::HiddenLine; // without them there would be nothing to see
    compositionStale_ = false;
    if (motion_) {
        parts_->moved.drawOver(parts_->still.picture(), parts_->moving, look_, *motion_,
                               needsEdges ? GBuffer::Detail::Full : GBuffer::Detail::Sketch);
    }
    parts_->composed = motion_ ? &parts_->moved : &parts_->still;
    const GBuffer& picture = parts_->composed->picture();
    PostProcessor& postProcessor = parts_->postProcessor;
    if (needsEdges && polish_ == Polish::None) {
        postProcessor.beginDraft(picture, look_, layering_.hasGhosts());
        while (postProcessor.step() != Slice::Done) {
        }
    }
    parts_->compositor.compose(picture, needsEdges || polish_ != Polish::None ? &postProcessor.result() : nullptr,
                               look_, guides_, layering_.hasGhosts());
    mayKeepOld_ = motion_ || parts_->still.exact();
}

void Renderer::paint(unsigned framebuffer, bool hurried) {
    parts_->context.gl.glDisable(GL_BLEND); // newer versions of Qt turn it on for a widget
    const bool plain = hurried && parts_->context.budget.triangles() < 1'000'000;
    if (std::exchange(highlightsStale_, false)) {
        parts_->compositor.setHighlights(highlights_, index_->scene().idLimit());
    }
    if (pictureStale_) {
        redraw(plain);
    }
    const bool withMask = !plain && !motion_ && !keepsOld_ && !(hurried && highlights_.preview) &&
                          !(highlights_.next().empty() && highlights_.nextFaces().empty());
    if (withMask && maskStale_) {
        redrawMask();
    }
    if (compositionStale_ && !keepsOld_) {
        compose();
    }
    const bool stretched = quality_.pixelStep > 1;
    parts_->compositor.present(parts_->composed->picture(), withMask ? &parts_->mask.picture() : nullptr, look_, !plain,
                               stretched ? parts_->compositor.reduced(look_) : framebuffer);
    if (stretched) {
        parts_->compositor.stretchReduced(framebuffer, asked_.deviceSize());
    }
    checkDriver(parts_->context.gl);
}

Renderer::Polish Renderer::mostPolish() const {
    if (motion_ || !quality_.refines) {
        return Polish::None;
    }
    return quality_.pixelStep > 1 ? Polish::Draft : Polish::Fine;
}

bool Renderer::complete() const {
    return !pictureStale_ && !compositionStale_ && parts_->still.finished() && (maskStale_ || parts_->mask.finished());
}

bool Renderer::finished() const {
    return complete() && polish_ == mostPolish();
}

Renderer::Refinement Renderer::refine() {
    if (pictureStale_ || (compositionStale_ && !keepsOld_) || finished()) {
        return Refinement::ReadyToPaint;
    }
    const bool draftIsDue = parts_->still.finished() && polish_ == Polish::None && mostPolish() != Polish::None;
    const Refinement outcome = draftIsDue || complete() ? polish() : refineDrawing();
    checkDriver(parts_->context.gl);
    return outcome;
}

Renderer::Refinement Renderer::refineDrawing() {
    constexpr std::size_t mostFramesToWait = 200;
    KeptPicture& picture = parts_->still.finished() ? parts_->mask : parts_->still;
    const Slice slice = quality_.refines ? picture.refine(look_) : picture.settleForCoarse(look_);
    if (keepsOld_ && picture.fullCost() > mostFramesToWait * parts_->context.budget.triangles()) {
        mayKeepOld_ = false;
        pictureStale_ = true;
        return Refinement::ReadyToPaint;
    }
    if (slice != Slice::Done) {
        return slice == Slice::Waiting ? Refinement::Waiting : Refinement::Working;
    }
    if (&picture == &parts_->mask) {
        return Refinement::ReadyToPaint;
    }
    compositionStale_ = true;
    ids_.reset();
    return keepsOld_ ? Refinement::Working : Refinement::ReadyToPaint;
}

Renderer::Refinement Renderer::polish() {
    PostProcessor& postProcessor = parts_->postProcessor;
    const KeptPicture& still = parts_->still;
    if (!postProcessor.busy() && polish_ == Polish::None) {
        postProcessor.beginDraft(still.picture(), look_, layering_.hasGhosts());
    } else if (!postProcessor.busy()) {
        postProcessor.beginFine(still.request(), still.picture(), look_, layering_.hasGhosts());
    }
    if (const Slice slice = postProcessor.step(); slice != Slice::Done) {
        return slice == Slice::Waiting ? Refinement::Waiting : Refinement::Working;
    }
    polish_ = polish_ == Polish::None ? Polish::Draft : Polish::Fine;
    keepsOld_ = false;
    compositionStale_ = true;
    return Refinement::ReadyToPaint;
}

const IdImage& Renderer::ids() {
    if (pictureStale_) {
        redraw(false);
    }
    if (!ids_) {
        const GBuffer& picture = parts_->still.picture();
        ids_.emplace(picture.size(), picture.read(picture.ids()),
                     picture.glass() != nullptr ? picture.read(picture.glass()->ids) : std::vector<std::uint32_t>());
    }
    return *ids_;
}

QStringList Renderer::takeWarnings() {
    return parts_->context.cache.takeWarnings();
}

} // namespace lariat
