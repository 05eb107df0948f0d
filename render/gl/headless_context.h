#pragma once

#include "render/gl/gl_functions.h"

namespace lariat {

/// An OpenGL 3.3 context that shows nothing: through EGL, which needs no display, or on Windows in a hidden window. It
/// is current in its thread for as long as it lives.
class HeadlessContext {
public:
    /// On the first device that has one, where cards come before software. Throws `Error` if none has.
    HeadlessContext();
    ~HeadlessContext();
    HeadlessContext(const HeadlessContext&) = delete;
    HeadlessContext& operator=(const HeadlessContext&) = delete;

    [[nodiscard]] static QFunctionPointer resolve(const char* name);

private:
    bool begin(void* display);

    void* display_ = nullptr; ///< on Windows, the window
    void* context_ = nullptr;
};

} // namespace lariat
