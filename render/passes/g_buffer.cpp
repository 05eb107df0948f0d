#include "render/passes/g_buffer.h"

namespace lariat {
namespace {

constexpr std::array<GLuint, 4> noId{};
constexpr std::array<GLfloat, 4> noLight{0, 0, 0, 1};

} // namespace

GBuffer::GlassLayer::GlassLayer(Gl& gl, const glm::ivec2& size, GLenum idFormat, const RenderTexture& solidDepth)
    : colour(gl, size, GL_RGBA16F), weight(gl, size, GL_R16F), ids(gl, size, idFormat),
      depth(gl, size, GL_DEPTH_COMPONENT32F), colourTarget(gl, {&colour, &weight, &solidDepth}),
      idTarget(gl, {&ids, &depth}) {}

GBuffer::GBuffer(Gl& gl, const glm::ivec2& size, bool faces)
    : gl_(gl), size_(size), idFormat_(faces ? GL_RG32UI : GL_R32UI), colour_(gl, size, GL_RGBA8),
      ids_(gl, size, idFormat_), depth_(gl, size, GL_DEPTH_COMPONENT32F), solidTarget_(gl, {&ids_, &colour_, &depth_}),
      maskTarget_(gl, {&ids_, &depth_}) {}

GBuffer::NormalLayer::NormalLayer(Gl& gl, const GBuffer& picture)
    : texture(gl, picture.size_, GL_RGBA8),
      framebuffer(gl, {&picture.ids_, &picture.colour_, &texture, &picture.depth_}) {}

void GBuffer::setDetail(Detail detail) {
    detail_ = detail;
    if (!isSketch() && !normals_) {
        normals_.emplace(gl_, *this);
    }
}

void GBuffer::clear(Detail detail) { // colour and normals count only where there is a depth
    setDetail(detail);
    maskTarget_.bind();
    gl_.glDepthMask(GL_TRUE);
    gl_.glClearBufferuiv(GL_COLOR, 0, noId.data());
    gl_.glClearBufferfv(GL_DEPTH, 0, noLight.data());
    hasGlass_ = false;
}

void GBuffer::copyFrom(const GBuffer& source, Detail detail) {
    setDetail(detail);
    if (!isSketch()) {
        normals_->texture.copyFrom(source.normals());
    }
    colour_.copyFrom(source.colour_);
    ids_.copyFrom(source.ids_);
    depth_.copyFrom(source.depth_);
    hasGlass_ = false;
    if (const GlassLayer* other = source.glass()) {
        startGlass();
        for (const auto texture : {&GlassLayer::colour, &GlassLayer::weight, &GlassLayer::ids, &GlassLayer::depth}) {
            ((*glass_).*texture).copyFrom(other->*texture);
        }
    }
}

void GBuffer::startGlass() {
    if (!glass_) {
        glass_.emplace(gl_, size_, idFormat_, depth_);
    }
    glass_->depth.copyFrom(depth_);
    glass_->colourTarget.bind();
    gl_.glClearBufferfv(GL_COLOR, 0, noLight.data());
    gl_.glClearBufferfv(GL_COLOR, 1, noLight.data());
    glass_->idTarget.bind();
    gl_.glClearBufferuiv(GL_COLOR, 0, noId.data());
    hasGlass_ = true;
}

void GBuffer::bind(Pass pass) {
    if (pass == Pass::Solid) {
        (isSketch() ? solidTarget_ : normals_->framebuffer).bind();
    } else if (pass == Pass::Mask) {
        maskTarget_.bind();
    } else {
        if (!hasGlass_) {
            startGlass();
        }
        (pass == Pass::Glass ? glass_->colourTarget : glass_->idTarget).bind();
    }
    gl_.glViewport(0, 0, size_.x, size_.y);
}

IdReadback::IdReadback(Gl& gl, const GBuffer& picture)
    : size_(picture.size()), solid_(gl, picture.ids(), size_, picture.hasFaces() ? 2 : 1) {
    if (picture.glass() != nullptr) {
        glass_.emplace(gl, picture.glass()->ids, size_, picture.hasFaces() ? 2 : 1);
    }
}

IdImage IdReadback::image() const {
    return {size_, solid_.pixels(), glass_ ? glass_->pixels() : std::vector<std::uint32_t>()};
}

FaceHit IdImage::faceAt(const glm::ivec2& pixel) const {
    constexpr std::uint32_t nearFaceBit = 1U << 31; // as in face_set.glsl
    const std::size_t place = (static_cast<std::size_t>(size_.y - 1 - pixel.y) * size_.x + pixel.x) * stride_;
    return {solid_.at(place) - 1, solid_.at(place + 1) & ~nearFaceBit};
}

NodeSet IdImage::objectsSeen() const {
    NodeSet objects;
    for (const auto* layer : {&solid_, &glass_}) {
        for (std::size_t place = 0; place < layer->size(); place += stride_) {
            if (const std::uint32_t id = (*layer)[place]; id != 0) {
                objects.insert(id - 1);
            }
        }
    }
    return objects;
}

} // namespace lariat
