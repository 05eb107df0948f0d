#include "core/io/import/sidecar_files.h"

#include "core/base/limits.h"
#include "core/base/os/files.h"
#include "core/base/parallel.h"
#include "core/io/import/text.h"

#include <QDir>
#include <QFileInfo>
#include <QRegularExpression>
#include <QUrl>

#include <fstream>

namespace lariat {
namespace {

QString folded(const QString& name) {
    return name.normalized(QString::NormalizationForm_C).toCaseFolded();
}

/// The paths that a reference may stand for, with forward slashes.
QStringList spellingsOf(const QString& reference) {
    static const QRegularExpression scheme("^file:(//(localhost(?=/))?)?", QRegularExpression::CaseInsensitiveOption);
    const QString path = toQString(unquoted(trimmed(reference.toStdString()))).replace('\\', '/').remove(scheme);
    QStringList spellings{path, QUrl::fromPercentEncoding(path.toUtf8()).replace('\\', '/')};
    spellings.removeDuplicates();
    return spellings;
}

/// The rest of `file` after `folder`, or nothing if it is not in or below that.
QString pathBelow(const QString& folder, const QString& file) {
    const QString start = folder.endsWith('/') ? folder : folder + '/';
    return file.startsWith(start) ? file.sliced(start.size()) : QString();
}

/// The canonical paths of those that are regular files.
QStringList filesAmong(const QStringList& paths) {
    QStringList files;
    for (const QString& path : paths) {
        if (os::statusOf(path).isRegular) {
            files.append(os::canonicalPath(path));
        }
    }
    return files;
}

} // namespace

QByteArray readRegularFile(const QString& path) {
    const os::FileStatus status = os::statusOf(path);
    if (!status.isRegular) {
        throw Error(status.exists ? Text::tr("It is not a regular file.") : Text::tr("There is no such file."));
    }
    const std::filesystem::path native = os::nativePath(path);
    limits::requireFileBytes(status.size);
    QByteArray bytes(status.size, Qt::Uninitialized);
    char* const start = bytes.data();
    constexpr std::size_t slice = 16 << 20; // a file in the cache is read as fast as cores can make room for it
    parallelFor(bytes.size(), slice, [&](std::size_t begin, std::size_t end) {
        std::ifstream file(native, std::ios::binary);
        if (!file.seekg(static_cast<std::streamoff>(begin))
                 .read(start + begin, static_cast<std::streamsize>(end - begin))) {
            throw Error(file.eof() ? Text::tr("It changed while it was read.") : qt_error_string() + '.');
        }
    });
    return bytes;
}

SidecarFiles::SidecarFiles(const QString& model, const QStringList& allowedFolders, Warnings& warnings)
    : folder_(model.isEmpty() ? model : os::canonicalPath(QFileInfo(model).path())),
      stem_(QFileInfo(model).completeBaseName()), allowed_(folder_), warnings_(warnings) {
    for (const QString& folder : allowedFolders) {
        allowed_.append(os::canonicalPath(folder));
    }
    allowed_.removeAll(QString());
}

QString SidecarFiles::find(const QString& reference, Kind kind, const QString& base) {
    if (folder_.isEmpty() || reference.contains(QChar(0))) {
        return {};
    }
    digest_ += digestOf(reference.toStdString());
    const QStringList spellings = spellingsOf(reference);
    QStringList files;
    for (const QString& path : spellings) {
        files += filesAmong(asWritten(path, base));
    }
    for (qsizetype next = 0; files.isEmpty() && next < spellings.size(); ++next) {
        files = filesAmong(byName(spellings[next]));
    }
    for (const QString& file : std::as_const(files)) {
        if (mayRead(file, kind)) {
            return *found_.insert(file).first;
        }
    }
    if (!files.isEmpty()) {
        const QString folder = QFileInfo(files.front()).path();
        withheld_[reference] = Text::tr("“%1” is outside the model's folder, and was not read. To allow it, use "
                                        "--allow-folder \"%2\".")
                                   .arg(reference.left(200), QDir::toNativeSeparators(folder));
        warnings_.addWithheld(withheld_[reference], folder);
    }
    return {};
}

QStringList SidecarFiles::asWritten(const QString& path, const QString& base) {
    if (path.startsWith("//") || path.startsWith("/?") || path.contains("://")) { // these lead to other machines
        return {};
    }
    if (QDir::isAbsolutePath(path)) {
        return {path};
    }
    const QStringList steps = path.split('/', Qt::SkipEmptyParts);
    return base.isEmpty() ? QStringList(follow(folder_, steps))
                          : QStringList{follow(base, steps), follow(folder_, steps)};
}

/// Where a file may be whose path leads nowhere. The folders that the path ends in come first, the most of them first.
QStringList SidecarFiles::byName(const QString& path) {
    constexpr qsizetype mostSteps = 32;
    const QStringList steps = path.split('/');
    const QString above = QFileInfo(folder_).path();
    QStringList places;
    for (qsizetype first = std::max(steps.lastIndexOf("..") + 1, steps.size() - mostSteps); first < steps.size();
         ++first) {
        places.append(follow(folder_, steps.mid(first)));
        if (folded(steps[first]) == "textures") {
            places.append(follow(above, steps.mid(first)));
        }
    }
    const QString& name = steps.last();
    return places << follow(folder_, {"textures", name}) << follow(folder_, {stem_ + ".fbm", name})
                  << follow(above, {"textures", name});
}

/// Takes each step in whatever case it has on the disk. Empty if one leads nowhere.
QString SidecarFiles::follow(QString folder, const QStringList& steps) {
    for (QString step : steps) {
        if (!os::statusOf(folder + '/' + step).exists) {
            if (!listings_.contains(folder)) {
                QHash<QString, QString>& listing = listings_[folder];
                for (const QString& entry :
                     QDir(folder).entryList(QDir::AllEntries | QDir::NoDotAndDotDot, QDir::Name | QDir::Reversed)) {
                    listing.insert(folded(entry), entry);
                }
            }
            step = listings_[folder].value(folded(step));
            if (step.isEmpty()) {
                return {};
            }
        }
        folder += '/' + step;
    }
    return folder;
}

bool SidecarFiles::mayRead(const QString& file, Kind kind) const {
    const auto holdsIt = [&](const QString& folder) { return !pathBelow(folder, file).isEmpty(); };
    return std::ranges::any_of(allowed_, holdsIt) ||
           (kind == Kind::Image &&
            pathBelow(QFileInfo(folder_).path(), file).startsWith("textures/", Qt::CaseInsensitive));
}

Error SidecarFiles::missingData(const QString& reference) const {
    return Error(whyMissing(reference,
                            Text::tr("It needs “%1”, which is not in or below its folder.").arg(reference.left(200))));
}

QByteArray SidecarFiles::read(const QString& path) {
    limits::requireFileBytes(bytesRead_ + os::statusOf(path).size);
    QByteArray bytes = readRegularFile(path);
    bytesRead_ += bytes.size();
    digest_ += digestOf(viewOf(bytes));
    return bytes;
}

ImagePtr SidecarFiles::image(const QString& reference, const QString& base) {
    const QString path = find(reference, Kind::Image, base);
    if (path.isEmpty()) {
        warnings_.add(whyMissing(reference, Text::tr("The texture “%1” was not found.").arg(reference)));
        return nullptr;
    }
    const auto [entry, fresh] = images_.try_emplace(path);
    if (fresh) {
        try {
            entry->second = embeddedImage(QFileInfo(path).fileName(), read(path));
        } catch (const Error& error) {
            warnings_.add(Text::tr("The texture “%1” cannot be read: %2").arg(reference, messageOf(error)));
        }
    }
    return entry->second;
}

ImagePtr SidecarFiles::embeddedImage(const QString& name, const QByteArray& bytes) {
    try {
        return std::make_shared<const Image>(name.toStdString(), bytes);
    } catch (const Error& error) {
        warnings_.add(Text::tr("The texture “%1” was left out: %2.").arg(name, messageOf(error)));
        return nullptr;
    }
}

} // namespace lariat
