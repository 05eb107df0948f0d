#pragma once

#include <QOpenGLFunctions_3_3_Core>
#include <QOpenGLShaderProgram>

#include <glm/glm.hpp>

#include <map>
#include <memory>

namespace lariat {

// Everything in this file needs its context to be current, also when it is destroyed.
using Gl = QOpenGLFunctions_3_3_Core;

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
class Plate {
public:
    Plate(Gl& gl, const glm::ivec2& size, GLenum internalFormat);

    operator GLuint() const { return texture_; }
    [[nodiscard]] bool isDepth() const { return internalFormat_ == GL_DEPTH_COMPONENT32F; }
    void copyFrom(const Plate& source);

private:
    Gl& gl_;
    glm::ivec2 size_;
    GLenum internalFormat_;
    GlTexture texture_;
};

/// A framebuffer over some plates.
class Target {
public:
    Target(Gl& gl, std::initializer_list<const Plate*> plates);

    operator GLuint() const { return framebuffer_; }
    void bind() const { gl_.glBindFramebuffer(GL_FRAMEBUFFER, framebuffer_); }

private:
    Gl& gl_;
    GlFramebuffer framebuffer_;
};

/// A shader program in resources/shaders, compiled once for each set of options that it is used with.
class Program {
public:
    Program(Gl& gl, QString vertexFile, QString fragmentFile);

    /// `options` is a list of macro names, each followed by a space. Throws `Error` if the driver refuses the shader.
    void use(const std::string& options = {});

    void set(const char* name, bool value) { gl_.glUniform1i(locate(name), value ? 1 : 0); }
    void set(const char* name, int value) { gl_.glUniform1i(locate(name), value); }
    void set(const char* name, double value) { gl_.glUniform1f(locate(name), static_cast<float>(value)); }
    void set(const char* name, const glm::vec2& value) { gl_.glUniform2fv(locate(name), 1, &value.x); }
    void set(const char* name, const glm::vec3& value) { gl_.glUniform3fv(locate(name), 1, &value.x); }
    void set(const char* name, const glm::vec4& value) { gl_.glUniform4fv(locate(name), 1, &value.x); }
    void set(const char* name, const glm::mat3& value) {
        gl_.glUniformMatrix3fv(locate(name), 1, GL_FALSE, &value[0].x);
    }
    void set(const char* name, const glm::mat4& value) {
        gl_.glUniformMatrix4fv(locate(name), 1, GL_FALSE, &value[0].x);
    }
    void setTexture(const char* name, int unit, GLuint texture);

private:
    GLint locate(const char* name) { return gl_.glGetUniformLocation(current_, name); }

    Gl& gl_;
    QString vertexFile_;
    QString fragmentFile_;
    std::map<std::string, QOpenGLShaderProgram> variants_;
    GLuint current_ = 0;
};

} // namespace lariat
