#include "render/gl/headless_context.h"

#include "core/base/error.h"

#include <array>
#include <bit>

namespace lariat {

HeadlessContext::HeadlessContext() {
    HWND window = CreateWindowExW(0, L"STATIC", L"", WS_POPUP, 0, 0, 1, 1, nullptr, nullptr, nullptr, nullptr);
    if (!begin(window)) {
        DestroyWindow(window);
        throw Error(Text::tr("Drawing needs a graphics driver with OpenGL 3.3."));
    }
}

HeadlessContext::~HeadlessContext() {
    wglMakeCurrent(nullptr, nullptr);
    wglDeleteContext(static_cast<HGLRC>(context_));
    DestroyWindow(static_cast<HWND>(display_));
}

// The driver has only the functions that came after OpenGL 1.1.
QFunctionPointer HeadlessContext::resolve(const char* name) {
    const PROC old = GetProcAddress(GetModuleHandleW(L"opengl32.dll"), name);
    return std::bit_cast<QFunctionPointer>(old != nullptr ? old : wglGetProcAddress(name));
}

bool HeadlessContext::begin(void* display) {
    display_ = display;
    HDC device = GetDC(static_cast<HWND>(display));
    PIXELFORMATDESCRIPTOR format{};
    format.nSize = sizeof format;
    format.nVersion = 1;
    format.dwFlags = PFD_DRAW_TO_WINDOW | PFD_SUPPORT_OPENGL;
    format.cColorBits = 24;
    SetPixelFormat(device, ChoosePixelFormat(device, &format), &format);

    // Only a context of the old kind can ask for the function that makes a core one.
    HGLRC old = wglCreateContext(device);
    wglMakeCurrent(device, old);
    using Create = HGLRC(WINAPI*)(HDC, HGLRC, const int*);
    if (const auto create = std::bit_cast<Create>(wglGetProcAddress("wglCreateContextAttribsARB"))) {
        constexpr int majorVersion = 0x2091;
        constexpr int minorVersion = 0x2092;
        context_ = create(device, nullptr, std::array{majorVersion, 3, minorVersion, 3, 0}.data());
    }
    wglMakeCurrent(device, static_cast<HGLRC>(context_));
    wglDeleteContext(old);
    return context_ != nullptr;
}

} // namespace lariat
