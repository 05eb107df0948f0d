#include "render/renderer.h"

#include "core/base/error.h"
#include "core/geometry/navigation.h"
#include "render/compositor.h"
#include "render/kept_picture.h"

#include <QOpenGLContext>
#include <QOpenGLVersionFunctionsFactory>

namespace lariat {
namespace {

Gl& currentFunctions() {
    QOpenGLContext* context = QOpenGLContext::currentContext();
    Gl* gl = context != nullptr ? QOpenGLVersionFunctionsFactory::get<Gl>(context) : nullptr;
    if (gl == nullptr || !gl->initializeOpenGLFunctions()) {
        throw Error(Renderer::needsOpenGl());
    }
    for (int stale = 0; stale < 8; ++stale) { // the errors of whoever drew before
        gl->glGetError();
    }
    return *gl;
}

/// Lets depth run from 0 to 1 in clip space where the driver can, which makes a float depth buffer equally fine at
/// every distance.
bool useZeroToOneDepth() {
    const QOpenGLContext& context = *QOpenGLContext::currentContext();
    const auto clipControl =
        reinterpret_cast<void(QOPENGLF_APIENTRYP)(GLenum, GLenum)>(context.getProcAddress("glClipControl"));
    if (clipControl == nullptr || !context.hasExtension("GL_ARB_clip_control")) {
        return false;
    }
    constexpr GLenum zeroToOne = 0x935F;
    clipControl(GL_LOWER_LEFT, zeroToOne);
    return true;
}

} // namespace

struct Renderer::Parts {
    explicit Parts(const Economy& economy)
        : budget(economy.refines ? DrawBudget() : DrawBudget(DrawBudget::atFirst)), cache(gl, economy.largestTexture) {}

    Gl& gl = currentFunctions();
    bool zeroToOne = useZeroToOneDepth();
    DrawBudget budget;
    GpuCache cache;
    ScenePainter painter{gl, zeroToOne, cache};
    Compositor compositor{gl, zeroToOne};
    KeptPicture still{gl, painter, budget, {Pass::Solid, Pass::Glass, Pass::GlassIds}};
    KeptPicture moved{gl, painter, budget, {Pass::Solid, Pass::Glass, Pass::GlassIds}};
    KeptPicture mask{gl, painter, budget, {Pass::Mask}};
    Plan moving;
};

Renderer::Renderer(const SceneIndex& index, const Economy& economy)
    : index_(&index), economy_(economy), parts_(std::make_unique<Parts>(economy)) {}

Renderer::~Renderer() = default;

QString Renderer::needsOpenGl() {
    return Text::tr("The 3D view needs OpenGL 3.3, which the graphics driver does not offer.");
}

void Renderer::setScene(const SceneIndex& index) {
    index_ = &index;
    sceneChanged_ = pictureStale_ = highlightsStale_ = true;
}

void Renderer::setLook(const Look& look) {
    asked_ = look;
    adaptLook();
}

void Renderer::setAppearance(Appearance appearance) {
    layering_ = Layering(std::move(appearance));
    setScene(*index_);
    adaptLook();
}

void Renderer::adaptLook() {
    Look drawn = asked_;
    drawn.faces = drawn.faces || highlights_.anyFaces();
    drawn.pixelRatio /= economy_.pixelStep;
    if (Box bounds = layering_.phantomBounds(); !bounds.empty()) { // the depth range fits only the scene
        bounds.add(index_->bounds());
        drawn.view = View(withDepthRange(asked_.view.camera(), bounds), asked_.view.size());
    }
    pictureStale_ = pictureStale_ || drawn != look_;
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

void Renderer::bringUpToDate(bool withMask) {
    const Scene& scene = index_->scene();
    if (std::exchange(sceneChanged_, false)) {
        parts_->cache.dropUnused();
    }
    if (std::exchange(pictureStale_, false)) {
        const NodeSet moving = motion_ ? motion_->objects & scene.shown() : NodeSet();
        parts_->still.draw(layering_.withPhantoms(*index_, scene.shown() - moving), look_);
        parts_->moving =
            planLayers(parts_->budget.triangles() / 2, layering_.of(*index_, moving), look_, Culling::None);
        maskStale_ = compositionStale_ = true;
        ids_.reset();
    }
    if (withMask && std::exchange(maskStale_, false)) {
        const FaceSet& faces = highlights_.nextFaces();
        parts_->painter.setMaskedFaces(faces.empty() ? 0 : parts_->compositor.nextFaces());
        parts_->mask.draw(layering_.of(*index_, faces.empty() ? highlights_.next() : faces.objects()), look_);
    }
}

void Renderer::paint(unsigned framebuffer, bool hurried) {
    const bool plain = hurried && parts_->budget.triangles() < 1'000'000;
    const bool withMask = !plain && !motion_ && !(hurried && highlights_.preview) &&
                          !(highlights_.next().empty() && highlights_.nextFaces().empty());
    if (std::exchange(highlightsStale_, false)) {
        parts_->compositor.setHighlights(highlights_, index_->scene().idLimit());
    }
    bringUpToDate(withMask);
    const KeptPicture& shown = motion_ ? parts_->moved : parts_->still;
    if (std::exchange(compositionStale_, false)) {
        if (motion_) {
            parts_->moved.drawOver(parts_->still.picture(), parts_->moving, look_, *motion_);
        }
        parts_->compositor.compose(shown.picture(), look_, guides_, layering_.hasGhosts());
    }
    const bool stretched = economy_.pixelStep > 1;
    parts_->compositor.present(shown.picture(), withMask ? &parts_->mask.picture() : nullptr, look_, !plain,
                               stretched ? parts_->compositor.reduced(look_) : framebuffer);
    if (stretched) {
        parts_->compositor.stretchReduced(framebuffer, asked_.deviceSize());
    }
    checkDriver(parts_->gl);
}

bool Renderer::finished() const {
    return !pictureStale_ && !compositionStale_ && parts_->still.finished() && (maskStale_ || parts_->mask.finished());
}

Renderer::Refinement Renderer::refine() {
    if (pictureStale_ || compositionStale_ || finished()) {
        return Refinement::ReadyToPaint;
    }
    KeptPicture& picture = parts_->still.finished() ? parts_->mask : parts_->still;
    economy_.refines ? picture.refine(look_) : picture.settleForCoarse(look_);
    checkDriver(parts_->gl);
    if (!picture.finished()) {
        return picture.waiting() ? Refinement::Waiting : Refinement::Working;
    }
    compositionStale_ = true;
    ids_.reset();
    return Refinement::ReadyToPaint;
}

const IdImage& Renderer::ids() {
    bringUpToDate(false);
    if (!ids_) {
        const Picture& picture = parts_->still.picture();
        ids_.emplace(picture.size(), look_.pixelRatio, picture.read(picture.ids()),
                     picture.glass() != nullptr ? picture.read(picture.glass()->ids) : std::vector<std::uint32_t>());
    }
    return *ids_;
}

QStringList Renderer::takeWarnings() {
    return parts_->cache.takeWarnings();
}

} // namespace lariat
