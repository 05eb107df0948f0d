#pragma once

#include <QString>
#include <qopengl.h>

#include <functional>

/// The functions of OpenGL 3.3 that Lariat calls.
// clang-format off
#define LARIAT_GL_FUNCTIONS(X) \
    X(glActiveTexture) X(glAttachShader) X(glBeginQuery) X(glBindBuffer) X(glBindFramebuffer) X(glBindTexture) \
    X(glBindVertexArray) X(glBlendFuncSeparate) X(glBlitFramebuffer) X(glBufferData) X(glBufferSubData) \
    X(glCheckFramebufferStatus) X(glClearBufferfv) X(glClearBufferuiv) X(glClientWaitSync) X(glCompileShader) \
    X(glCopyBufferSubData) X(glCreateProgram) X(glCreateShader) X(glDeleteBuffers) X(glDeleteFramebuffers) \
    X(glDeleteProgram) X(glDeleteQueries) X(glDeleteShader) X(glDeleteSync) X(glDeleteTextures) \
    X(glDeleteVertexArrays) X(glDepthFunc) X(glDepthMask) X(glDisable) X(glDrawArrays) X(glDrawBuffers) \
    X(glDrawElementsInstanced) X(glEnable) X(glEnableVertexAttribArray) X(glEndQuery) X(glFenceSync) X(glFinish) \
    X(glFlush) X(glFramebufferTexture2D) X(glGenBuffers) X(glGenFramebuffers) X(glGenQueries) X(glGenTextures) \
    X(glGenVertexArrays) X(glGenerateMipmap) X(glGetBufferSubData) X(glGetError) X(glGetFloatv) X(glGetIntegerv) \
    X(glGetProgramInfoLog) X(glGetProgramiv) X(glGetQueryObjectui64v) X(glGetShaderInfoLog) X(glGetString) \
    X(glGetStringi) X(glGetUniformLocation) X(glLineWidth) X(glLinkProgram) X(glMultiDrawArrays) \
    X(glMultiDrawElements) X(glPolygonMode) X(glReadBuffer) X(glReadPixels) X(glShaderSource) X(glTexBuffer) \
    X(glTexImage2D) X(glTexParameteri) X(glUniform1f) X(glUniform1i) X(glUniform2fv) X(glUniform2iv) X(glUniform3fv) \
    X(glUniform4fv) X(glUniformMatrix3fv) X(glUniformMatrix4fv) X(glUseProgram) X(glVertexAttribDivisor) \
    X(glVertexAttribIPointer) X(glVertexAttribPointer) X(glViewport)
// clang-format on

namespace lariat {

/// Those functions in one context. Qt's own classes need a context of Qt's, and so a display.
class Gl {
public:
    /// Gives the address of a function in the current context, or null.
    using Resolver = std::function<QFunctionPointer(const char*)>;

private:
    [[nodiscard]] QFunctionPointer require(const char* name) const;
    [[nodiscard]] bool hasExtension(const char* extension) const;

    Resolver resolve_;

public:
    /// Throws `Error` if the context is too old.
    explicit Gl(Resolver resolve);

    /// A function of an extension. Null if the driver lacks that.
    [[nodiscard]] QFunctionPointer fromExtension(const char* extension, const char* name) const;
    [[nodiscard]] GLint integer(GLenum name) const;
    /// What the driver calls the card.
    [[nodiscard]] QString deviceName() const;
    /// Whether it is the processor that draws.
    [[nodiscard]] bool isSoftware() const;
    /// The card's, in bytes. A modest guess if the driver does not say.
    [[nodiscard]] std::size_t memory() const;

// NOLINTNEXTLINE(bugprone-macro-parentheses): it declares a member of that name
#define LARIAT_GL_MEMBER(name) decltype(&::name) name = reinterpret_cast<decltype(&::name)>(require(#name));
    LARIAT_GL_FUNCTIONS(LARIAT_GL_MEMBER)
#undef LARIAT_GL_MEMBER
};

/// For the `QOpenGLContext` that is current when it is called.
[[nodiscard]] QFunctionPointer resolveWithQt(const char* name);
/// What to tell the user where the driver is too old.
[[nodiscard]] QString needsOpenGl();

} // namespace lariat
