#include "render/passes/post_processor.h"

namespace lariat {
namespace {

constexpr glm::ivec2 largestTile{1600, 1100}; ///< in pixels of the result
constexpr int stripPixels = 100'000;

glm::ivec2 dividedUp(const glm::ivec2& size, const glm::ivec2& by) {
    return (size + by - 1) / by;
}

} // namespace

PostProcessor::PostProcessor(RenderContext& context)
    : context_(context), occlude_(context.gl, "screen.vert", "occlude.frag"),
      ink_(context.gl, "screen.vert", "ink.frag"), resolve_(context.gl, "screen.vert", "resolve.frag"),
      noVertices_(context.gl) {}

void PostProcessor::begin(const GBuffer& whole, const Look& look, bool ghosts) {
    stop();
    fitTarget(context_.gl, result_, look.deviceSize());
    whole_ = &whole;
    look_ = look;
    ghosts_ = ghosts;
    tile_ = row_ = 0;
}

void PostProcessor::beginDraft(const GBuffer& picture, const Look& look, bool ghosts) {
    begin(picture, look, ghosts);
    samples_ = 1;
    margin_ = 0;
    tiles_ = glm::ivec2(1);
    tileSize_ = look.deviceSize();
    stage_ = Occlude;
}

void PostProcessor::beginFine(LayerStack& layers, const GBuffer& whole, const Look& look, bool ghosts) {
    begin(whole, look, ghosts);
    layers_ = &layers;
    samples_ = 2;
    margin_ = 4 + static_cast<int>(2 * look.pixelRatio);
    tiles_ = dividedUp(look.deviceSize(), largestTile);
    tileSize_ = dividedUp(look.deviceSize(), tiles_);
    stage_ = Draw;
}

void PostProcessor::stop() {
    whole_ = nullptr;
    layers_ = nullptr;
    drawing_.reset();
    if (tilePicture_) { // they are large, and not wanted again for a while
        tilePicture_.reset();
        inked_.reset();
    }
}

void PostProcessor::beginTile() {
    const Vec2 pixel = look_.view.size() / Vec2(look_.deviceSize());
    const glm::ivec2 corner = tileCorner();
    const Vec2 topLeft(corner.x - margin_, look_.deviceSize().y - corner.y - tileSize_.y - margin_);
    const glm::ivec2 size = tileSize_ + 2 * margin_;
    Look look = look_;
    look.tile = Rect{topLeft * pixel, (topLeft + Vec2(size)) * pixel};
    look.pixelRatio *= samples_;
    look.faces = false;
    if (!tilePicture_) {
        tilePicture_.emplace(context_.gl, size * samples_, false);
    }
    drawing_.emplace(context_, *layers_, Passes(), look, *tilePicture_);
}

double PostProcessor::fraction() const {
    const double ofTile =
        stage_ == Draw ? (drawing_ ? 0.7 * drawing_->fraction() : 0) : 0.6 + 0.1 * static_cast<int>(stage_);
    return (tile_ + ofTile) / (tiles_.x * tiles_.y);
}

Slice PostProcessor::step() {
    if (stage_ == Draw) {
        if (!drawing_) {
            beginTile();
            return Slice::Working;
        }
        if (const Slice slice = drawing_->step(); slice != Slice::Done) {
            return slice;
        }
        drawing_.reset();
        stage_ = Occlude;
        return Slice::Working;
    }
    Pacer& pacer = context_.pacer;
    if (!pacer.software() && layers_ == nullptr) {
        pacer.beginDraft();
        while (busy()) {
            fillStrip();
        }
        pacer.endDraft();
        return Slice::Done;
    }
    QElapsedTimer timer;
    timer.start();
    while (busy() && stage_ != Draw && millisecondsOf(timer) < sliceMilliseconds) {
        if (!pacer.readyForSlice()) {
            return Slice::Waiting;
        }
        fillStrip();
        pacer.endSlice();
    }
    return busy() ? Slice::Working : Slice::Done;
}

void PostProcessor::fillStrip() {
    if (stage_ == Occlude && !occludes()) {
        stage_ = Ink;
    }
    constexpr std::array passes{&PostProcessor::useOcclusion, &PostProcessor::useInk, &PostProcessor::useResolve};
    const glm::ivec4 window = (this->*passes.at(stage_ - Occlude))();
    const int rows = std::min(window.w - row_, context_.pacer.software() ? stripPixels / window.z + 1 : window.w);
    Gl& gl = context_.gl;
    gl.glViewport(window.x, window.y + row_, window.z, rows);
    gl.glBindVertexArray(noVertices_);
    gl.glDrawArrays(GL_TRIANGLES, 0, 3);
    row_ = (row_ + rows) % window.w;
    if (row_ > 0) {
        return;
    }
    stage_ = stage_ == Resolve ? Draw : static_cast<Stage>(stage_ + 1);
    if (stage_ == Draw && ++tile_ == tiles_.x * tiles_.y) {
        stop();
    }
}

bool PostProcessor::occludes() const {
    return look_.finish.occlusion && (look_.shading == Shading::Solid || look_.shading == Shading::BackFaces);
}

void PostProcessor::setLens(Program& program) const {
    const Camera& camera = look_.view.camera();
    program.set("perspective", !camera.orthographic());
    program.set("depthRange", glm::vec2(camera.nearDepth, camera.farDepth));
    program.set("pixelSize", look_.view.pixelSize(1) / look_.pixelRatio);
    program.set("corner", tileCorner() - margin_);
    program.set("samples", samples_);
    program.setTexture("depths", 0, source().depth());
    program.setTexture("normals", 1, source().normals());
}

glm::ivec4 PostProcessor::useOcclusion() {
    const RenderTarget& target = fitTarget(context_.gl, occlusion_, source().size() / samples_, GL_RG32F);
    target.framebuffer.bind();
    occlude_.use();
    setLens(occlude_);
    occlude_.setTexture("wholeDepths", 2, whole_->depth());
    occlude_.set("wholeSize", glm::vec2(look_.deviceSize()));
    return {0, 0, target.size};
}

std::vector<Program::Option> PostProcessor::inkOptions(bool glass) const {
    const bool paper = look_.shading == Shading::HiddenLine;
    return {{"OCCLUSION", occludes()},
            {"EDGES", paper || (look_.finish.edges && look_.shading != Shading::Wireframe)},
            {"CAPS", look_.section && hasCaps(look_.shading)},
            {"PAPER", paper},
            {"GLASS", glass},
            {"GHOSTS", ghosts_}};
}

bool PostProcessor::rehearse() {
    return ink_.prepare(inkOptions(false)) || ink_.prepare(inkOptions(true));
}

glm::ivec4 PostProcessor::useInk() {
    const RenderTarget& target = fitTarget(context_.gl, inked_, source().size());
    target.framebuffer.bind();
    const GBuffer::GlassLayer* glass = source().glass();
    ink_.use(inkOptions(glass != nullptr));
    setLens(ink_);
    ink_.setTexture("colours", 2, source().colour());
    ink_.setTexture("ids", 3, source().ids());
    if (occludes()) {
        ink_.setTexture("occlusion", 4, occlusion_->texture);
    }
    if (glass != nullptr) {
        ink_.setTexture("glassColours", 5, glass->colour);
        ink_.setTexture("glassWeights", 6, glass->weight);
        ink_.setTexture("glassIds", 7, glass->ids);
    }
    ink_.set("lineWidth", look_.pixelRatio * samples_);
    ink_.set("onLight", look_.finish.backdrop != Backdrop::Dark);
    return {0, 0, target.size};
}

glm::ivec4 PostProcessor::useResolve() {
    result_->framebuffer.bind();
    resolve_.use({{"FOUR_SAMPLES", samples_ == 2}});
    resolve_.setTexture("colours", 0, inked_->texture);
    resolve_.set("corner", tileCorner() - margin_);
    resolve_.set("height", static_cast<double>(result_->size.y));
    resolve_.set("backdrop", static_cast<int>(look_.finish.backdrop));
    return {tileCorner(), tileSize_};
}

} // namespace lariat
