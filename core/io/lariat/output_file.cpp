#include "core/io/lariat/output_file.h"

#include "core/base/error.h"

#include <QDir>

#include <cerrno>

#ifdef Q_OS_WIN
#include <io.h>
#else
#include <unistd.h>
#endif

namespace lariat {

void throwCannotWrite(const QString& path, const QString& cause) {
    throw Error(Text::tr("Cannot write %1: %2").arg(QDir::toNativeSeparators(path), cause));
}

OutputFile::OutputFile(const QString& path) : file_(path) {
    if (!file_.open(QIODevice::WriteOnly | QIODevice::Unbuffered)) { // so that each write reports its own failure
        fail();
    }
}

void OutputFile::write(std::string_view bytes) {
    // A short write sets no error. Going on with the rest brings out the system's reason.
    while (!bytes.empty()) {
        const qint64 written = file_.write(bytes.data(), static_cast<qint64>(bytes.size()));
        if (written <= 0) {
            fail();
        }
        bytes.remove_prefix(written);
    }
}

void OutputFile::sync() {
#ifdef Q_OS_WIN
    const int result = _commit(file_.handle());
#else
    const int result = fsync(file_.handle());
#endif
    if (const int error = errno; result != 0 && error != EINVAL && error != ENOTSUP) { // those two: it cannot sync
        throwCannotWrite(file_.fileName(), qt_error_string(error));
    }
}

void OutputFile::commit() {
    sync(); // QSaveFile does too, but ignores a failure
    if (!file_.commit()) {
        fail();
    }
}

void OutputFile::fail() const {
    throwCannotWrite(file_.fileName(), file_.errorString());
}

} // namespace lariat
