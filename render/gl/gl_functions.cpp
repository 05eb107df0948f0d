#include "render/gl/gl_functions.h"

#include "core/base/error.h"

#include <QOpenGLContext>
#include <QRegularExpression>

#include <array>

namespace lariat {

Gl::Gl(Resolver resolve) : resolve_(std::move(resolve)) {
    if (std::pair(integer(GL_MAJOR_VERSION), integer(GL_MINOR_VERSION)) < std::pair(3, 3)) {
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

bool Gl::hasExtension(const char* extension) const {
    for (GLint i = 0, count = integer(GL_NUM_EXTENSIONS); i < count; ++i) {
        if (qstrcmp(reinterpret_cast<const char*>(glGetStringi(GL_EXTENSIONS, i)), extension) == 0) {
            return true;
        }
    }
    return false;
}

QFunctionPointer Gl::fromExtension(const char* extension, const char* name) const {
    return hasExtension(extension) ? resolve_(name) : nullptr;
}

GLint Gl::integer(GLenum name) const {
    std::array<GLint, 4> values{}; // some names give several
    glGetIntegerv(name, values.data());
    return values.front();
}

QString Gl::deviceName() const {
    return QString::fromUtf8(reinterpret_cast<const char*>(glGetString(GL_RENDERER)));
}

bool Gl::isSoftware() const {
    return deviceName().contains(QRegularExpression("llvmpipe|softpipe|SwiftShader|Software|Basic Render"));
}

std::size_t Gl::memory() const {
    constexpr GLenum dedicatedKilobytes = 0x9047;
    constexpr GLenum freeKilobytes = 0x87fb;
    GLint kilobytes = 0;
    if (hasExtension("GL_NVX_gpu_memory_info")) {
        kilobytes = integer(dedicatedKilobytes);
    } else if (hasExtension("GL_ATI_meminfo")) {
        kilobytes = integer(freeKilobytes);
    }
    // Graphics that are built into the processor name only the little that is set aside for them.
    constexpr std::size_t gigabyte = 1 << 30;
    const std::size_t stated = std::size_t{1024} * std::max(kilobytes, 0);
    return stated >= gigabyte && !isSoftware() ? stated : (isSoftware() ? 8 : 2) * gigabyte;
}

QFunctionPointer resolveWithQt(const char* name) {
    const QOpenGLContext* const context = QOpenGLContext::currentContext();
    return context != nullptr && !context->isOpenGLES() ? context->getProcAddress(name) : nullptr;
}

QString needsOpenGl() {
    return Text::tr("The 3D view needs OpenGL 3.3, which the graphics driver does not offer.");
}

} // namespace lariat
