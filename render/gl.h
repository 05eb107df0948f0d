#pragma once

#include <QOpenGLFunctions_3_3_Core>
#include <QSurfaceFormat>

#include <glm/glm.hpp>

#include <memory>
#include <optional>

namespace lariat {

// Everything in this file needs its context to be current, also when it is destroyed.
using Gl = QOpenGLFunctions_3_3_Core;

/// Throws `Error` if the driver has run out of memory, or lost the context, since it was last asked.
void checkDriver(Gl& gl);

/// Those of the current context. Throws `Error` if it is not OpenGL 3.3 or newer.
[[nodiscard]] Gl& currentFunctions();
/// What to tell the user where the driver is too old.
[[nodiscard]] QString needsOpenGl();
/// What to ask of a context.
[[nodiscard]] QSurfaceFormat contextFormat();

/// Owns the name of one OpenGL object.
template <auto Generate, auto Delete>
class GlObject {
public:
    explicit GlObject(Gl& gl) : gl_(gl) { (gl.*Generate)(1, &name_); }
    ~GlObject() { (gl_.*Delete)(1, &name_); }
    GlObject(const GlObject&) = delete;
    GlObject& operator=(const GlObject&) = delete;

    operator GLuint() const { return name_; }

private:
    Gl& gl_;
    GLuint name_ = 0;
};

using GlBuffer = GlObject<&Gl::glGenBuffers, &Gl::glDeleteBuffers>;
using GlVertexArray = GlObject<&Gl::glGenVertexArrays, &Gl::glDeleteVertexArrays>;
using GlTexture = GlObject<&Gl::glGenTextures, &Gl::glDeleteTextures>;
using GlFramebuffer = GlObject<&Gl::glGenFramebuffers, &Gl::glDeleteFramebuffers>;

/// A byte offset into the bound buffer, in the form that OpenGL wants.
inline const void* bufferOffset(std::size_t bytes) {
    return reinterpret_cast<const void*>(bytes);
}

/// A texture of the viewport's size, to draw into.
class RenderTexture {
public:
    /// Throws `Error` if the driver has no room for it.
    RenderTexture(Gl& gl, const glm::ivec2& size, GLenum internalFormat);

    operator GLuint() const { return texture_; }
    [[nodiscard]] bool isDepth() const { return internalFormat_ == GL_DEPTH_COMPONENT32F; }
    void copyFrom(const RenderTexture& source);

private:
    Gl& gl_;
    glm::ivec2 size_;
    GLenum internalFormat_;
    GlTexture texture_;
};

/// A framebuffer over some textures.
class Framebuffer {
public:
    /// Throws `Error` if the driver cannot draw into them.
    Framebuffer(Gl& gl, std::initializer_list<const RenderTexture*> textures);

    operator GLuint() const { return framebuffer_; }
    void bind() const { gl_.glBindFramebuffer(GL_FRAMEBUFFER, framebuffer_); }

private:
    Gl& gl_;
    GlFramebuffer framebuffer_;
};

/// One texture, ready to be drawn into.
struct RenderTarget {
    RenderTarget(Gl& gl, const glm::ivec2& extent, GLenum format = GL_RGBA8)
        : size(extent), texture(gl, extent, format), framebuffer(gl, {&texture}) {}

    glm::ivec2 size;
    RenderTexture texture;
    Framebuffer framebuffer;
};

/// Makes `target` anew unless it has that size.
RenderTarget& fitTarget(Gl& gl, std::optional<RenderTarget>& target, const glm::ivec2& size, GLenum format = GL_RGBA8);

} // namespace lariat
