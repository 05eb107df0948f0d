#pragma once

#include "core/base/error.h"
#include "render/gl/gl_functions.h"

#include <QSurfaceFormat>

#include <glm/glm.hpp>

#include <map>
#include <memory>
#include <optional>
#include <span>

namespace lariat {

// Everything in this file needs its context to be current, also when it is destroyed.

/// The driver was reset. The context is of no more use, but a new one may be.
struct ContextLost : Error {
    using Error::Error;
};

/// Throws `Error` if the driver has run out of memory, or `ContextLost`, since it was last asked.
void checkDriver(Gl& gl);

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

/// A shader program in resources/shaders, compiled once for each set of options that it is used with.
/// The context must be current, also when it is destroyed.
class Program {
public:
    /// A macro, and whether it is defined.
    struct Option {
        const char* name;
        bool on;
    };

    /// The name of a uniform. It must be a literal, whose address then finds the location without asking the driver.
    struct Uniform {
        consteval Uniform(const char* literal) : name(literal) {}
        const char* name;
    };

    Program(Gl& gl, QString vertexFile, QString fragmentFile);
    ~Program();
    Program(const Program&) = delete;
    Program& operator=(const Program&) = delete;

    /// Every call must list the same options, in the same order. Returns a number that stands for those that are on.
    /// Throws `Error` if the driver refuses the shader.
    unsigned use(const std::vector<Option>& options = {});
    /// Compiles it ahead of `use`. Returns false if that has been done.
    bool prepare(const std::vector<Option>& options = {});

    void set(Uniform uniform, bool value) { gl_.glUniform1i(locate(uniform), value ? 1 : 0); }
    void set(Uniform uniform, int value) { gl_.glUniform1i(locate(uniform), value); }
    void set(Uniform uniform, double value) { gl_.glUniform1f(locate(uniform), static_cast<float>(value)); }
    void set(Uniform uniform, const glm::vec2& value) { gl_.glUniform2fv(locate(uniform), 1, &value.x); }
    void set(Uniform uniform, const glm::vec3& value) { gl_.glUniform3fv(locate(uniform), 1, &value.x); }
    void set(Uniform uniform, const glm::vec4& value) { gl_.glUniform4fv(locate(uniform), 1, &value.x); }
    void set(Uniform uniform, std::span<const glm::vec4> values) {
        gl_.glUniform4fv(locate(uniform), static_cast<GLsizei>(values.size()), &values.front().x);
    }
    void set(Uniform uniform, const glm::mat3& value) {
        gl_.glUniformMatrix3fv(locate(uniform), 1, GL_FALSE, &value[0].x);
    }
    void set(Uniform uniform, const glm::mat4& value) {
        gl_.glUniformMatrix4fv(locate(uniform), 1, GL_FALSE, &value[0].x);
    }
    void set(Uniform uniform, const glm::ivec2& value) { gl_.glUniform2iv(locate(uniform), 1, &value.x); }
    void setTexture(Uniform uniform, int unit, GLuint texture, GLenum target = GL_TEXTURE_2D);

private:
    struct Variant {
        GLuint program = 0;
        std::vector<std::pair<const char*, GLint>> locations;
    };

    [[nodiscard]] GLuint compile(const std::vector<Option>& options) const;
    GLint locate(Uniform uniform);

    Gl& gl_;
    QString vertexFile_;
    QString fragmentFile_;
    std::map<unsigned, Variant> variants_;
    Variant* current_ = nullptr;
};

} // namespace lariat
