#pragma once

#include <QString>
#include <qopengl.h>

#include <functional>

namespace lariat {

// NOLINTNEXTLINE(bugprone-macro-parentheses): it declares a member of that name
#define LARIAT_GL(name) decltype(&::name) name = reinterpret_cast<decltype(&::name)>(require(#name))

/// The functions of OpenGL 3.3 that Lariat calls. Qt's own classes need a context of Qt's, and so a display.
class Gl {
public:
    /// Gives the address of a function in the current context, or null.
    using Resolver = std::function<QFunctionPointer(const char*)>;

private:
    [[nodiscard]] QFunctionPointer require(const char* name) const;

    Resolver resolve_;

public:
    /// Throws `Error` if the context is too old.
    explicit Gl(Resolver resolve);

    /// A function of an extension. Null if the driver lacks that.
    [[nodiscard]] QFunctionPointer fromExtension(const char* extension, const char* name) const;

    LARIAT_GL(glActiveTexture);
    LARIAT_GL(glAttachShader);
    LARIAT_GL(glBindBuffer);
    LARIAT_GL(glBindFramebuffer);
    LARIAT_GL(glBindTexture);
    LARIAT_GL(glBindVertexArray);
    LARIAT_GL(glBlendFunc);
    LARIAT_GL(glBlendFuncSeparate);
    LARIAT_GL(glBlitFramebuffer);
    LARIAT_GL(glBufferData);
    LARIAT_GL(glBufferSubData);
    LARIAT_GL(glCheckFramebufferStatus);
    LARIAT_GL(glClear);
    LARIAT_GL(glClearBufferfv);
    LARIAT_GL(glClearBufferuiv);
    LARIAT_GL(glCompileShader);
    LARIAT_GL(glCreateProgram);
    LARIAT_GL(glCreateShader);
    LARIAT_GL(glDeleteBuffers);
    LARIAT_GL(glDeleteFramebuffers);
    LARIAT_GL(glDeleteProgram);
    LARIAT_GL(glDeleteShader);
    LARIAT_GL(glDeleteTextures);
    LARIAT_GL(glDeleteVertexArrays);
    LARIAT_GL(glDepthFunc);
    LARIAT_GL(glDepthMask);
    LARIAT_GL(glDisable);
    LARIAT_GL(glDrawArrays);
    LARIAT_GL(glDrawBuffers);
    LARIAT_GL(glDrawElementsInstanced);
    LARIAT_GL(glEnable);
    LARIAT_GL(glEnableVertexAttribArray);
    LARIAT_GL(glFinish);
    LARIAT_GL(glFlush);
    LARIAT_GL(glFramebufferTexture2D);
    LARIAT_GL(glGenBuffers);
    LARIAT_GL(glGenFramebuffers);
    LARIAT_GL(glGenTextures);
    LARIAT_GL(glGenVertexArrays);
    LARIAT_GL(glGenerateMipmap);
    LARIAT_GL(glGetError);
    LARIAT_GL(glGetFloatv);
    LARIAT_GL(glGetIntegerv);
    LARIAT_GL(glGetProgramInfoLog);
    LARIAT_GL(glGetProgramiv);
    LARIAT_GL(glGetShaderInfoLog);
    LARIAT_GL(glGetStringi);
    LARIAT_GL(glGetUniformLocation);
    LARIAT_GL(glLineWidth);
    LARIAT_GL(glLinkProgram);
    LARIAT_GL(glPolygonMode);
    LARIAT_GL(glReadBuffer);
    LARIAT_GL(glReadPixels);
    LARIAT_GL(glShaderSource);
    LARIAT_GL(glTexImage2D);
    LARIAT_GL(glTexParameteri);
    LARIAT_GL(glUniform1f);
    LARIAT_GL(glUniform1i);
    LARIAT_GL(glUniform2fv);
    LARIAT_GL(glUniform2iv);
    LARIAT_GL(glUniform3fv);
    LARIAT_GL(glUniform4fv);
    LARIAT_GL(glUniformMatrix3fv);
    LARIAT_GL(glUniformMatrix4fv);
    LARIAT_GL(glUseProgram);
    LARIAT_GL(glVertexAttrib2f);
    LARIAT_GL(glVertexAttrib4f);
    LARIAT_GL(glVertexAttribDivisor);
    LARIAT_GL(glVertexAttribIPointer);
    LARIAT_GL(glVertexAttribPointer);
    LARIAT_GL(glViewport);
};

#undef LARIAT_GL

/// For the `QOpenGLContext` that is current when it is called.
[[nodiscard]] QFunctionPointer resolveWithQt(const char* name);
/// What to tell the user where the driver is too old.
[[nodiscard]] QString needsOpenGl();

} // namespace lariat
