#include "core/base/os/streams.h"

#include <fcntl.h>
#include <unistd.h>

namespace lariat::os {

void useBinaryStreams() {}

bool isTerminal(std::FILE* stream) {
    return isatty(fileno(stream)) != 0;
}

bool print(std::FILE* stream, std::string_view utf8) {
    return std::fwrite(utf8.data(), 1, utf8.size(), stream) == utf8.size() && std::fflush(stream) == 0;
}

std::FILE* takeStandardOutput() {
    const int descriptor = dup(STDOUT_FILENO);
    dup2(STDERR_FILENO, STDOUT_FILENO);
#ifdef F_SETPIPE_SZ
    fcntl(descriptor, F_SETPIPE_SZ, 1 << 20);
#endif
    return fdopen(descriptor, "wb");
}

void awaitEndOfInput() {
    for (char byte = 0; read(STDIN_FILENO, &byte, 1) > 0;) {
    }
}

} // namespace lariat::os
