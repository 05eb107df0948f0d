#include "render/renderer.h"

#include "render/passes/compositor.h"
#include "render/passes/kept_picture.h"
#include "render/passes/post_processor.h"

namespace lariat {

struct Renderer::Parts {
    Parts(const QualityLimits& quality, const Gl::Resolver& resolve) : context(quality, resolve) {}

    RenderContext context;
    Compositor compositor{context.gl, context.zeroToOne};
    KeptPicture still{context};
    KeptPicture moved{context};
    KeptPicture mask{context};
    PostProcessor postProcessor{context};
    std::optional<IdReadback> readback;
    const KeptPicture* composed = nullptr;
};

Renderer::Renderer(const SceneIndex& index, const QualityLimits& quality, const Gl::Resolver& resolve)
    : index_(&index), quality_(quality), parts_(std::make_unique<Parts>(quality, resolve)) {}

Renderer::~Renderer() = default;

void Renderer::setScene(const SceneIndex& index, Change change) {
    index_ = &index;
    pictureStale_ = highlightsStale_ = true;
    mayKeepOld_ = mayKeepOld_ && change == Change::Edit;
    rehearsed_ = false;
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
    look_.view = drawn.view;
    rehearsed_ = rehearsed_ && look_ == drawn;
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

QString Renderer::card() const {
    return parts_->context.pacer.software() ? QString() : parts_->context.gl.deviceName();
}

void Renderer::setPace(double refreshRate, std::optional<double> speed) {
    parts_->context.pacer.setPace(refreshRate, speed);
}

double Renderer::speed() const {
    return parts_->context.pacer.speed();
}

const Fidelity& Renderer::fidelity() const {
    return parts_->still.fidelity();
}

void Renderer::redraw(bool sketchy) {
    RenderContext& context = parts_->context;
    KeptPicture& still = parts_->still;
    const Scene& scene = index_->scene();
    pictureStale_ = false;
    parts_->postProcessor.stop();
    context.update(*index_, layering_);
    context.caps.prepare(*index_, look_);
    const NodeSet moving = motion_ ? motion_->objects & scene.shown() : NodeSet();
    still.begin(layering_.withPhantoms(*index_, scene.shown() - moving));
    parts_->moved.begin(layering_.of(*index_, moving));

    // Changes that come faster than they can be finished are shown as they come, if that needs no stand-ins.
    const bool inARush = keepsOld_ || (polish_ == Polish::None && parts_->composed == &still);
    keepsOld_ = mayKeepOld_ && !motion_ && quality_.refines && !(inARush && still.fitsBudget(look_));
    if (!keepsOld_) {
        const bool sketch = sketchy && look_.shading != Shading::HiddenLine;
        still.draw(look_, sketch ? GBuffer::Detail::Sketch : GBuffer::Detail::Full);
    }
    polish_ = Polish::None;
    maskStale_ = compositionStale_ = true;
    forgetIds();
}

void Renderer::redrawMask() {
    const FaceSet& faces = highlights_.nextFaces();
    maskStale_ = false;
    parts_->mask.begin(layering_.of(*index_, faces.empty() ? highlights_.next() : faces.objects()),
                       {{Pass::Mask}, faces.empty()});
    parts_->context.painter.setMaskedFaces(faces.empty() ? 0 : parts_->compositor.nextFaces());
    parts_->mask.draw(look_, GBuffer::Detail::Sketch);
}

void Renderer::compose() {
    const GBuffer& still = parts_->still.picture();
    const bool needsDraft = look_.shading == Shading::HiddenLine; // without edges there would be nothing to see
    const bool drafts = needsDraft || (parts_->context.pacer.affordsDraft() && quality_.refines && !still.isSketch());
    compositionStale_ = false;
    if (motion_) {
        parts_->moved.drawOver(still, look_, *motion_, drafts ? GBuffer::Detail::Full : GBuffer::Detail::Sketch);
    }
    parts_->composed = motion_ ? &parts_->moved : &parts_->still;
    const GBuffer& picture = parts_->composed->picture();
    PostProcessor& postProcessor = parts_->postProcessor;
    if (drafts && polish_ == Polish::None) {
        postProcessor.beginDraft(picture, look_, layering_.hasGhosts());
        while (postProcessor.step() != Slice::Done) {
        }
    }
    parts_->compositor.compose(picture, drafts || polish_ != Polish::None ? &postProcessor.result() : nullptr, look_,
                               guides_, layering_.hasGhosts());
    mayKeepOld_ = motion_ || parts_->still.exact();
}

void Renderer::paint(unsigned framebuffer, bool hurried) {
    parts_->context.gl.glDisable(GL_BLEND); // newer versions of Qt turn it on for a widget
    const bool plain = hurried && parts_->context.pacer.isSlow();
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
    if (parts_->context.waiting()) {
        return collect() ? Refinement::ReadyToPaint : Refinement::Waiting;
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
    if (keepsOld_ && picture.fullCost() > mostFramesToWait * parts_->context.pacer.triangles()) {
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
    forgetIds();
    return keepsOld_ ? Refinement::Working : Refinement::ReadyToPaint;
}

Renderer::Refinement Renderer::polish() {
    PostProcessor& postProcessor = parts_->postProcessor;
    KeptPicture& still = parts_->still;
    if (!postProcessor.busy() && polish_ == Polish::None) {
        postProcessor.beginDraft(still.picture(), look_, layering_.hasGhosts());
    } else if (!postProcessor.busy()) {
        postProcessor.beginFine(still.layers(), still.picture(), look_, layering_.hasGhosts());
    }
    if (const Slice slice = postProcessor.step(); slice != Slice::Done) {
        return slice == Slice::Waiting ? Refinement::Waiting : Refinement::Working;
    }
    polish_ = polish_ == Polish::None ? Polish::Draft : Polish::Fine;
    keepsOld_ = false;
    compositionStale_ = true;
    return Refinement::ReadyToPaint;
}

bool Renderer::collect() {
    pictureStale_ = parts_->context.collect();
    return pictureStale_;
}

std::optional<Renderer::Refinement> Renderer::prepareAhead() {
    RenderContext& context = parts_->context;
    if (!finished()) {
        return refine();
    }
    context.mainScene().tidy();
    if (collect()) {
        return Refinement::ReadyToPaint;
    }
    context.mainScene().rank();
    context.meshes.beginRound();
    const bool textured = context.mainScene().prefetch(context.pacer.triangles() / 2);
    checkDriver(context.gl);
    if (!textured || context.working() || context.meshes.working()) {
        return Refinement::Waiting;
    }
    rehearsed_ = rehearsed_ || context.pacer.software() || !rehearse(); // software compiles most when it first draws
    return rehearsed_ ? std::nullopt : std::optional(Refinement::Working);
}

bool Renderer::rehearse() {
    return parts_->compositor.rehearse(look_, guides_, layering_.hasGhosts()) || parts_->postProcessor.rehearse() ||
           parts_->still.rehearse(look_);
}

void Renderer::forgetIds() {
    ids_.reset();
    parts_->readback.reset();
}

bool Renderer::idsAreReady() {
    if (pictureStale_) {
        redraw(false);
    }
    if (!ids_ && !parts_->readback) {
        parts_->readback.emplace(parts_->context.gl, parts_->still.picture());
    }
    return ids_ || parts_->readback->arrived();
}

const IdImage& Renderer::ids() {
    if (!idsAreReady() || !ids_) {
        ids_.emplace(parts_->readback->image());
        parts_->readback.reset();
    }
    return *ids_;
}

QStringList Renderer::takeWarnings() {
    return parts_->context.textures.takeWarnings();
}

} // namespace lariat
