#include "render/passes/face_marks.h"

#include <numeric>
#include <unordered_map>

namespace lariat {
namespace {

constexpr std::size_t faceColumns = 4096; // as in face_set.glsl

void appendBitset(std::vector<std::uint32_t>& words, const IdSet& faces) {
    const std::size_t length = faces.bytes() / sizeof(std::uint32_t);
    words.push_back(static_cast<std::uint32_t>(length));
    words.resize(words.size() + length);
    const auto bits = std::span(words).last(length);
    for (const FaceId face : faces) {
        bits[face / 32] |= 1U << (face % 32);
    }
}

std::vector<std::uint32_t> wordsOfFaces(const FaceSet& faces) {
    const std::uint32_t tableLength = faces.empty() ? 1 : faces.entries().back().object + 2;
    std::vector<std::uint32_t> words(tableLength);
    words.at(0) = tableLength;
    std::unordered_map<const IdSet*, std::uint32_t> starts;
    for (const auto& [object, own] : faces.entries()) {
        const auto [start, isNew] = starts.try_emplace(&own.ids(), words.size());
        words[object + 1] = start->second;
        if (isNew) {
            appendBitset(words, own.ids());
        }
    }
    return words;
}

} // namespace

void FaceTexture::set(const FaceSet& faces) {
    if (faces_ == faces) {
        return;
    }
    std::vector<std::uint32_t> words = wordsOfFaces(faces);
    const std::size_t rows = (words.size() + faceColumns - 1) / faceColumns;
    words.resize(rows * faceColumns);
    gl_.glBindTexture(GL_TEXTURE_2D, texture_);
    gl_.glTexImage2D(GL_TEXTURE_2D, 0, GL_R32UI, faceColumns, static_cast<GLsizei>(rows), 0, GL_RED_INTEGER,
                     GL_UNSIGNED_INT, words.data());
    gl_.glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_NEAREST);
    gl_.glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, GL_NEAREST);
    checkDriver(gl_);
    faces_ = faces;
}

FaceMarks::FaceMarks(Gl& gl)
    : gl_(gl), program_(gl, "screen.vert", "faces.frag"), noVertices_(gl), selected_(gl), next_(gl) {}

void FaceMarks::set(const HighlightStates& highlights, std::uint32_t firstStandIn) {
    any_ = highlights.anyFaces();
    previews_ = highlights.preview.has_value();
    hovered_ = highlights.hoveredFace;
    firstStandIn_ = firstStandIn;
    if (any_) {
        selected_.set(highlights.selectedFaces);
        next_.set(previews_ ? highlights.previewedFaces : FaceSet());
    }
}

GLuint FaceMarks::marked(Use use, const GBuffer& picture, const RenderTexture& ids) {
    std::optional<RenderTarget>& copy = copies_.at(use);
    if (!picture.hasFaces()) {
        copy.reset();
    }
    if (!picture.hasFaces() || !any_) {
        return ids;
    }
    fitTarget(gl_, copy, picture.size(), GL_R32UI).framebuffer.bind();
    gl_.glViewport(0, 0, copy->size.x, copy->size.y);
    program_.use({{"PREVIEW", previews_}});
    program_.setTexture("ids", 0, ids);
    program_.setTexture("selectedFaces", 1, selected_);
    program_.setTexture("nextFaces", 2, next_);
    program_.set("hoveredId", hovered_ ? static_cast<int>(hovered_->object + 1) : -1);
    program_.set("hoveredFace", hovered_ ? static_cast<int>(hovered_->face) : -1);
    program_.set("firstStandIn", static_cast<int>(firstStandIn_));
    gl_.glBindVertexArray(noVertices_);
    gl_.glDrawArrays(GL_TRIANGLES, 0, 3);
    return copy->texture;
}

} // namespace lariat
