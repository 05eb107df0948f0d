#pragma once

// Takes the place of a call of the system's, so only one source of a program may include it.

#include <QtGlobal>

#if defined(LARIAT_SANITIZED) && defined(Q_OS_LINUX)
// Keeps the graphics driver loaded until the leak check, which would take what its globals point to for lost.
extern "C" int dlclose(void* /*library*/) noexcept { // NOLINT(misc-definitions-in-headers)
    return 0;
}
#endif
