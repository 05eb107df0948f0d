#include "render/gl/headless_context.h"

#include "core/base/error.h"

#define EGL_NO_X11 // whose macros would reach the sources that are compiled with this one
#include <EGL/egl.h>
#include <EGL/eglext.h>

#include <array>
#include <span>

namespace lariat {

HeadlessContext::HeadlessContext() {
    std::array<EGLDeviceEXT, 16> devices{};
    EGLint count = 0;
    if (const auto list = reinterpret_cast<PFNEGLQUERYDEVICESEXTPROC>(resolve("eglQueryDevicesEXT"))) {
        list(devices.size(), devices.data(), &count);
    }
    for (EGLDeviceEXT device : std::span(devices).first(count)) {
        if (begin(eglGetPlatformDisplay(EGL_PLATFORM_DEVICE_EXT, device, nullptr))) {
            return;
        }
    }
    throw Error(Text::tr("Drawing needs a driver with EGL and OpenGL 3.3. Mesa has one that needs no graphics card: "
                         "on Debian, libegl-mesa0 and libgl1-mesa-dri."));
}

HeadlessContext::~HeadlessContext() {
    eglMakeCurrent(display_, EGL_NO_SURFACE, EGL_NO_SURFACE, EGL_NO_CONTEXT);
    eglDestroyContext(display_, context_);
}

QFunctionPointer HeadlessContext::resolve(const char* name) {
    return eglGetProcAddress(name);
}

bool HeadlessContext::begin(void* display) {
    if (eglInitialize(display, nullptr, nullptr) == EGL_FALSE || eglBindAPI(EGL_OPENGL_API) == EGL_FALSE) {
        return false;
    }
    // Its profile is the core one unless another is asked for. All drawing goes into textures, so it needs no surface.
    constexpr std::array<EGLint, 5> version{EGL_CONTEXT_MAJOR_VERSION, 3, EGL_CONTEXT_MINOR_VERSION, 3, EGL_NONE};
    display_ = display;
    context_ = eglCreateContext(display, EGL_NO_CONFIG_KHR, EGL_NO_CONTEXT, version.data());
    return context_ != EGL_NO_CONTEXT && eglMakeCurrent(display, EGL_NO_SURFACE, EGL_NO_SURFACE, context_) == EGL_TRUE;
}

} // namespace lariat
