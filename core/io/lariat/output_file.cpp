#include "core/io/lariat/output_file.h"

#include "core/base/error.h"
#include "core/base/os/files.h"

#include <QDir>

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
    if (const QString cause = os::syncToDisk(file_.handle()); !cause.isEmpty()) {
        throwCannotWrite(file_.fileName(), cause);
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
