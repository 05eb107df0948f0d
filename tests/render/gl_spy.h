#pragma once

#include "render/gl/gl_functions.h"

#include <algorithm>
#include <cstring>
#include <utility>

namespace lariat::test {

/// Stands between the renderer and the driver. It counts what passes, and can play a graphics card.
class GlSpy {
public:
    struct Counts {
        std::size_t calls = 0;
        std::size_t draws = 0;
        std::size_t bytes = 0; ///< uploaded
        std::size_t waits = 0; ///< for the card to finish, or to send something that it may not have yet
        std::size_t compiles = 0;
    };

    /// What it says in the driver's place.
    struct Part {
        const char* card = nullptr; ///< the device's name, if not the true one
        double milliseconds = 1;    ///< that anything takes on that card
        GLenum error = GL_NO_ERROR; ///< given once
    };

    static Counts counts;
    static Part part;
    static inline std::size_t vertexArrays = 0;
    static inline std::size_t mostVertexArrays = 0;

    /// Starts afresh, and gives the resolver that goes through it to `driver`.
    static Gl::Resolver spyOn(const Gl::Resolver& driver, const Part& played) {
        counts = {};
        part = played;
        vertexArrays = mostVertexArrays = 0;
        return [driver](const char* name) {
#define LARIAT_GL_HOOK(function)                                                                                       \
    if (std::strcmp(name, #function) == 0) {                                                                           \
        return Hook<&Gl::function, decltype(Gl::function)>::around(driver(name));                                      \
    }
            LARIAT_GL_FUNCTIONS(LARIAT_GL_HOOK)
#undef LARIAT_GL_HOOK
            return driver(name);
        };
    }

    template <class Work>
    static Counts during(const Work& work) {
        counts = {};
        work();
        return counts;
    }

private:
    template <auto Member>
    struct Name {};

    template <auto Member, auto... Others>
    static constexpr bool isAnyOf = (std::is_same_v<Name<Member>, Name<Others>> || ...);

    template <auto Member, class Function>
    struct Hook;

    template <auto Member, class Result, class... Arguments>
    struct Hook<Member, Result (*)(Arguments...)> {
        static inline Result (*real)(Arguments...) = nullptr;

        static QFunctionPointer around(QFunctionPointer function) {
            real = reinterpret_cast<decltype(real)>(function);
            return reinterpret_cast<QFunctionPointer>(&call);
        }

        static Result call(Arguments... arguments) {
            ++counts.calls;
            counts.draws += isAnyOf<Member, &Gl::glDrawArrays, &Gl::glDrawElementsInstanced, &Gl::glMultiDrawArrays,
                                    &Gl::glMultiDrawElements>
                                ? 1
                                : 0;
            counts.waits += isAnyOf<Member, &Gl::glFinish, &Gl::glGetBufferSubData> ? 1 : 0;
            counts.compiles += isAnyOf<Member, &Gl::glLinkProgram> ? 1 : 0;
            return pass(Name<Member>(), real, arguments...);
        }
    };

    template <auto Member>
    static auto pass(Name<Member> /*name*/, auto real, auto... arguments) {
        return real(arguments...);
    }
    static void pass(Name<&Gl::glBufferData> /*name*/, auto real, GLenum target, GLsizeiptr size, const void* data,
                     GLenum usage) {
        counts.bytes += data != nullptr ? size : 0;
        real(target, size, data, usage);
    }
    static void pass(Name<&Gl::glBufferSubData> /*name*/, auto real, GLenum target, GLintptr offset, GLsizeiptr size,
                     const void* data) {
        counts.bytes += size;
        real(target, offset, size, data);
    }
    static void pass(Name<&Gl::glTexImage2D> /*name*/, auto real, GLenum target, GLint level, GLint stored,
                     GLsizei width, GLsizei height, GLint border, GLenum format, GLenum type, const void* data) {
        counts.bytes += data != nullptr ? std::size_t{4} * width * height : 0;
        real(target, level, stored, width, height, border, format, type, data);
    }
    static void pass(Name<&Gl::glReadPixels> /*name*/, auto real, GLint x, GLint y, GLsizei width, GLsizei height,
                     GLenum format, GLenum type, void* pixels) {
        counts.waits += pixels != nullptr ? 1 : 0; // otherwise they go to a pixel buffer
        real(x, y, width, height, format, type, pixels);
    }
    static void pass(Name<&Gl::glGenVertexArrays> /*name*/, auto real, GLsizei count, GLuint* names) {
        mostVertexArrays = std::max(mostVertexArrays, vertexArrays += count);
        real(count, names);
    }
    static void pass(Name<&Gl::glDeleteVertexArrays> /*name*/, auto real, GLsizei count, const GLuint* names) {
        vertexArrays -= count;
        real(count, names);
    }
    static GLenum pass(Name<&Gl::glClientWaitSync> /*name*/, auto real, GLsync sync, GLbitfield flags,
                       GLuint64 timeout) {
        counts.waits += timeout > 0 ? 1 : 0;
        return real(sync, flags, timeout);
    }
    static void pass(Name<&Gl::glGetQueryObjectui64v> /*name*/, auto real, GLuint query, GLenum what, GLuint64* value) {
        real(query, GL_QUERY_RESULT_AVAILABLE, value);
        if (what == GL_QUERY_RESULT) {
            counts.waits += *value == GL_FALSE ? 1 : 0;
            real(query, what, value);
            *value = part.card != nullptr ? static_cast<GLuint64>(part.milliseconds * 1e6) : *value;
        }
    }
    static const GLubyte* pass(Name<&Gl::glGetString> /*name*/, auto real, GLenum what) {
        return what == GL_RENDERER && part.card != nullptr ? reinterpret_cast<const GLubyte*>(part.card) : real(what);
    }
    static GLenum pass(Name<&Gl::glGetError> /*name*/, auto real) {
        return part.error != GL_NO_ERROR ? std::exchange(part.error, GL_NO_ERROR) : real();
    }
};

inline GlSpy::Counts GlSpy::counts;
inline GlSpy::Part GlSpy::part;

} // namespace lariat::test
