#include "core/base/os/streams.h"

#include "core/base/utf8.h"

#include <QString>

#include <fcntl.h>
#include <io.h>
#include <qt_windows.h>

namespace lariat::os {
namespace {

HANDLE handleOf(std::FILE* stream) {
    return reinterpret_cast<HANDLE>(_get_osfhandle(_fileno(stream)));
}

} // namespace

void useBinaryStreams() {
    for (std::FILE* stream : {stdin, stdout, stderr}) {
        _setmode(_fileno(stream), _O_BINARY);
    }
}

bool isTerminal(std::FILE* stream) {
    DWORD mode = 0;
    return GetConsoleMode(handleOf(stream), &mode) != FALSE;
}

bool print(std::FILE* stream, std::string_view utf8) {
    if (!isTerminal(stream)) {
        return std::fwrite(utf8.data(), 1, utf8.size(), stream) == utf8.size() && std::fflush(stream) == 0;
    }
    const QString text = toQString(utf8);
    DWORD written = 0;
    return WriteConsoleW(handleOf(stream), text.utf16(), static_cast<DWORD>(text.size()), &written, nullptr) != FALSE;
}

std::FILE* takeStandardOutput() {
    const int descriptor = _dup(_fileno(stdout));
    _dup2(_fileno(stderr), _fileno(stdout));
    _setmode(descriptor, _O_BINARY);
    return _fdopen(descriptor, "wb");
}

// A read that blocks would also block each DLL that is loaded meanwhile, as that looks at the standard streams.
void awaitEndOfInput() {
    while (PeekNamedPipe(handleOf(stdin), nullptr, 0, nullptr, nullptr, nullptr) != FALSE) {
        Sleep(100);
    }
}

} // namespace lariat::os
