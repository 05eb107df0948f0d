#include "render/passes/compositor.h"

#include "render/scene/eye_space.h"

#include <numeric>

namespace lariat {
namespace {

// As in highlight.frag.
constexpr std::uint8_t selectedBit = 1;
constexpr std::uint8_t aboutToBeBit = 2;
constexpr std::uint8_t hoveredBit = 4;
constexpr std::uint8_t struckBit = 8;

int edgeWidth(const Look& look) {
    return std::max(1, static_cast<int>(std::lround(1.4 * look.pixelRatio)));
}

std::vector<Program::Option> composeOptions(bool finished, bool glass, const Look& look, const Guides& guides,
                                            bool ghosts) {
    return {{"FINISHED", finished}, {"GLASS", glass}, {"GHOSTS", ghosts}, {"GRID", guides.grid}, {"FACES", look.faces}};
}

std::vector<Program::Option> highlightOptions(bool states, bool smooth, bool glass, bool mask) {
    return {{"STATES", states}, {"AT_LEISURE", smooth}, {"GLASS", states && glass}, {"MASK", states && mask}};
}

} // namespace

Compositor::Compositor(Gl& gl, bool zeroToOne)
    : gl_(gl), zeroToOne_(zeroToOne), compose_(gl, "screen.vert", "compose.frag"),
      highlight_(gl, "screen.vert", "highlight.frag"), smooth_(gl, "screen.vert", "smooth.frag"),
      guides_(gl, "guides.vert", "guides.frag"), noVertices_(gl), guideArray_(gl), guideBuffer_(gl),
      states_(gl, GL_R8UI), faceMarks_(gl) {}

void Compositor::compose(const GBuffer& picture, const RenderTarget* finished, const Look& look, const Guides& guides,
                         bool ghosts) {
    bind(composed_, look);
    compose_.use(composeOptions(finished != nullptr, picture.glass() != nullptr, look, guides, ghosts));
    compose_.set("backdrop", static_cast<int>(look.finish.backdrop));
    compose_.setTexture("colours", 0, finished != nullptr ? finished->texture : picture.colour());
    compose_.setTexture("ids", 1, picture.ids());
    compose_.setTexture("depths", 2, picture.depth());
    if (const GBuffer::GlassLayer* glass = picture.glass()) {
        compose_.setTexture("glassColours", 3, glass->colour);
        compose_.setTexture("glassWeights", 4, glass->weight);
    }
    compose_.set("zUp", static_cast<int>(guides.zUp));
    setGrid(look.view);
    fillScreen();
    drawGuides(picture, look, guides);
}

void Compositor::setGrid(const View& view) {
    const Camera& camera = view.camera();
    const double span = camera.heightAt(std::max(camera.distance(), std::abs(camera.eye.y)));
    const double level = std::log10(span / 6);
    const double spacing = std::pow(10.0, std::floor(level));
    const Vec2 half = view.size() * (view.pixelSize(1) / 2);
    const Vec2 eye(camera.eye.x, camera.eye.z);
    compose_.set("axes", glm::mat3(view.axes()[0] * half.x, view.axes()[1] * half.y, -view.axes()[2]));
    compose_.set("perspective", !camera.orthographic());
    compose_.set("depthRange", glm::vec2(camera.nearDepth, camera.farDepth));
    compose_.set("eye", glm::vec3(camera.eye));
    compose_.set("eyeInCells", glm::vec2(glm::mod(eye / spacing, 10.0)));
    compose_.set("focus", glm::vec2(Vec2(camera.target.x, camera.target.z) - eye));
    compose_.set("spacing", spacing);
    compose_.set("fineness", 1 - glm::fract(level));
    compose_.set("reach", span * 1.6);
}

void Compositor::uploadGuides(const Guides& guides) {
    struct Vertex {
        SplitPoint position;
        glm::u8vec4 colour;
    };
    std::vector<Vertex> vertices;
    for (const std::vector<Guides::Vertex>* some : {&guides.triangles, &guides.lines, &guides.points}) {
        for (const Guides::Vertex& vertex : *some) {
            vertices.push_back({SplitPoint(vertex.position), vertex.colour});
        }
    }
    gl_.glBindBuffer(GL_ARRAY_BUFFER, guideBuffer_);
    gl_.glBufferData(GL_ARRAY_BUFFER, static_cast<GLsizeiptr>(std::span(vertices).size_bytes()), vertices.data(),
                     GL_DYNAMIC_DRAW);
    gl_.glVertexAttribPointer(0, 3, GL_FLOAT, GL_FALSE, sizeof(Vertex), nullptr);
    gl_.glVertexAttribPointer(1, 3, GL_FLOAT, GL_FALSE, sizeof(Vertex), bufferOffset(offsetof(SplitPoint, low)));
    gl_.glVertexAttribPointer(2, 4, GL_UNSIGNED_BYTE, GL_TRUE, sizeof(Vertex), bufferOffset(offsetof(Vertex, colour)));
    for (GLuint location = 0; location < 3; ++location) {
        gl_.glEnableVertexAttribArray(location);
    }
    guidesOnCard_ = guides;
}

void Compositor::drawGuides(const GBuffer& picture, const Look& look, const Guides& guides) {
    if (guides.triangles.empty() && guides.lines.empty() && guides.points.empty()) {
        return;
    }
    gl_.glBindVertexArray(guideArray_);
    if (guides != guidesOnCard_) {
        uploadGuides(guides);
    }
    guides_.use();
    setEye(guides_, look, zeroToOne_);
    guides_.set("pointSize", 5 * look.pixelRatio);
    guides_.setTexture("depths", 0, picture.depth());
    GLint first = 0;
    const auto draw = [&](GLenum mode, const std::vector<Guides::Vertex>& vertices) {
        guides_.set("coveredAlpha", mode == GL_POINTS ? 0.9 : 0.35);
        gl_.glDrawArrays(mode, first, static_cast<GLsizei>(vertices.size()));
        first += static_cast<GLint>(vertices.size());
    };
    gl_.glEnable(GL_BLEND);
    gl_.glEnable(GL_DEPTH_CLAMP); // the depth range fits the scene, not the guides
    gl_.glEnable(GL_PROGRAM_POINT_SIZE);
    gl_.glBlendFuncSeparate(GL_SRC_ALPHA, GL_ONE_MINUS_SRC_ALPHA, GL_ONE, GL_ONE); // alpha marks what is jagged
    draw(GL_TRIANGLES, guides.triangles);
    draw(GL_LINES, guides.lines);
    draw(GL_POINTS, guides.points);
    gl_.glDisable(GL_DEPTH_CLAMP);
    gl_.glDisable(GL_BLEND);
}

void Compositor::setHighlights(const HighlightStates& highlights, NodeId idLimit) {
    const NodeSet& next = highlights.next();
    tinted_ = highlights.tinted;
    const std::uint32_t firstStandIn = idLimit + 1;
    faceMarks_.set(highlights, firstStandIn);
    anyHighlight_ = highlights.anyFaces() || !highlights.selected.empty() || !next.empty() ||
                    !highlights.hovered.empty() || !highlights.struck.empty();
    if (!anyHighlight_) {
        return;
    }
    std::vector<std::uint8_t> states(firstStandIn + FaceMarks::stateCount);
    const auto mark = [&](const NodeSet& nodes, std::uint8_t bit) {
        for (const NodeId id : nodes) {
            states.at(id + 1) |= bit;
        }
    };
    mark(highlights.selected, selectedBit);
    mark(next, aboutToBeBit);
    mark(highlights.hovered, hoveredBit);
    mark(highlights.struck, struckBit);
    std::iota(states.begin() + firstStandIn, states.end(), 0);
    states_.set(std::move(states));
}

void Compositor::present(const GBuffer& picture, const GBuffer* mask, const Look& look, bool smooth,
                         GLuint framebuffer) {
    const GBuffer::GlassLayer* glass = picture.glass();
    const GLuint ids = faceMarks_.marked(FaceMarks::Solid, picture, picture.ids());
    const GLuint glassIds = glass != nullptr ? faceMarks_.marked(FaceMarks::Glass, picture, glass->ids) : ids;
    const GLuint maskIds = mask != nullptr ? faceMarks_.marked(FaceMarks::Mask, *mask, mask->ids()) : ids;
    const glm::ivec2 size = look.deviceSize();
    gl_.glViewport(0, 0, size.x, size.y);
    GLuint shown = composed_->texture;
    if (anyHighlight_ || !smooth) {
        if (smooth) {
            bind(highlighted_, look);
            shown = highlighted_->texture;
        } else {
            gl_.glBindFramebuffer(GL_FRAMEBUFFER, framebuffer);
        }
        highlight_.use(highlightOptions(anyHighlight_, smooth, glass != nullptr, mask != nullptr));
        highlight_.setTexture("colours", 0, composed_->texture);
        highlight_.setTexture("ids", 1, ids);
        states_.texture().bind(highlight_, "states", 2);
        highlight_.setTexture("glassIds", 3, glassIds);
        highlight_.setTexture("maskIds", 4, maskIds);
        highlight_.setTexture("depths", 5, picture.depth());
        highlight_.setTexture("maskDepths", 6, (mask != nullptr ? *mask : picture).depth());
        highlight_.set("selectedTint", tinted_ ? 1.0 : 0.0);
        highlight_.set("width", edgeWidth(look));
        fillScreen();
    }
    gl_.glBindFramebuffer(GL_FRAMEBUFFER, framebuffer);
    if (smooth) {
        smooth_.use();
        smooth_.setTexture("colours", 0, shown);
        fillScreen();
    }
}

GLuint Compositor::reduced(const Look& look) {
    bind(reduced_, look);
    return reduced_->framebuffer;
}

void Compositor::stretchReduced(GLuint framebuffer, const glm::ivec2& size) {
    gl_.glBindFramebuffer(GL_FRAMEBUFFER, framebuffer);
    gl_.glBindFramebuffer(GL_READ_FRAMEBUFFER, reduced_->framebuffer);
    gl_.glBlitFramebuffer(0, 0, reduced_->size.x, reduced_->size.y, 0, 0, size.x, size.y, GL_COLOR_BUFFER_BIT,
                          GL_LINEAR);
    gl_.glBindFramebuffer(GL_READ_FRAMEBUFFER, framebuffer);
}

bool Compositor::rehearse(const Look& look, const Guides& guides, bool ghosts) {
    for (unsigned ways = 0; ways < 16; ++ways) {
        const auto has = [&](unsigned bit) { return (ways >> bit & 1) != 0; };
        if (compose_.prepare(composeOptions(has(0), has(1), look, guides, ghosts)) ||
            highlight_.prepare(highlightOptions(has(0), has(1), has(2), has(3)))) {
            return true;
        }
    }
    return guides_.prepare() || smooth_.prepare();
}

void Compositor::bind(std::optional<RenderTarget>& target, const Look& look) {
    fitTarget(gl_, target, look.deviceSize()).framebuffer.bind();
    gl_.glViewport(0, 0, target->size.x, target->size.y);
}

void Compositor::fillScreen() {
    gl_.glBindVertexArray(noVertices_);
    gl_.glDrawArrays(GL_TRIANGLES, 0, 3);
}

} // namespace lariat
