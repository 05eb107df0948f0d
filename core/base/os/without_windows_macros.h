#pragma once

// On Windows this comes before each source. The headers of OpenGL and Open CASCADE bring windows.h with them, which
// makes macros of ordinary words.

#define WIN32_LEAN_AND_MEAN
#define NOGDI
#include <qt_windows.h>

#undef far
#undef near
#undef FAR
#undef NEAR
#define FAR
#define NEAR
