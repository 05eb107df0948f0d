#include "render/gl/gl_functions.h"

#include "core/base/error.h"

#include <QOpenGLContext>

namespace lariat {

Gl::Gl(Resolver resolve) : resolve_(std::move(resolve)) {
    GLint major = 0;
    GLint minor = 0;
    glGetIntegerv(GL_MAJOR_VERSION, &major);
    glGetIntegerv(GL_MINOR_VERSION, &minor);
    if (std::pair(major, minor) < std::pair(3, 3)) {
        throw Error(needsOpenGl());
    }
    for (int stale = 0; stale < 8; ++stale) { // the errors of whoever drew before
        glGetError();
    }
}

QFunctionPointer Gl::require(const char* name) const {
    const QFunctionPointer function = resolve_(name);
    if (function == nullptr) {
        throw Error(needsOpenGl());
    }
    return function;
}

QFunctionPointer Gl::fromExtension(const char* extension, const char* name) const {
    GLint count = 0;
    glGetIntegerv(GL_NUM_EXTENSIONS, &count);
    for (GLint i = 0; i < count; ++i) {
        if (qstrcmp(reinterpret_cast<const char*>(glGetStringi(GL_EXTENSIONS, i)), extension) == 0) {
            return resolve_(name);
        }
    }
    return nullptr;
}

QFunctionPointer resolveWithQt(const char* name) {
    const QOpenGLContext* const context = QOpenGLContext::currentContext();
    return context != nullptr && !context->isOpenGLES() ? context->getProcAddress(name) : nullptr;
}

QString needsOpenGl() {
    return Text::tr("The 3D view needs OpenGL 3.3, which the graphics driver does not offer.");
}

} // namespace lariat
