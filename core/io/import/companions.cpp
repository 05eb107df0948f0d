#include "core/io/import/companions.h"

#include "core/base/parallel.h"
#include "core/io/import/limits.h"
#include "core/io/import/text.h"

#include <QDir>
#include <QDirIterator>
#include <QFileInfo>
#include <QUrl>

#include <algorithm>

namespace lariat {
namespace {

constexpr int mostEntriesSearched = 50'000;

QString folded(const QString& name) {
    return name.normalized(QString::NormalizationForm_C).toCaseFolded();
}

/// The paths that a reference may stand for, with forward slashes.
QStringList spellingsOf(const QString& reference) {
    QString path = toQString(unquoted(trimmed(reference.toStdString()))).replace('\\', '/');
    if (path.startsWith("file://", Qt::CaseInsensitive)) {
        path.remove(0, 7);
    }
    QStringList spellings{path, QUrl::fromPercentEncoding(path.toUtf8()).replace('\\', '/')};
    spellings.removeDuplicates();
    return spellings;
}

bool isRemote(const QString& path) {
    return path.startsWith("//") || path.contains("://");
}

/// Follows a relative path, taking each step in whatever case it has on the disk.
QString followAnyCase(QString folder, const QString& path) {
    for (const QString& step : path.split('/', Qt::SkipEmptyParts)) {
        QString found = step;
        if (!QFileInfo::exists(folder + '/' + step)) {
            const QStringList entries = QDir(folder).entryList(QDir::AllEntries | QDir::NoDotAndDotDot, QDir::Name);
            const auto match = std::ranges::find(entries, folded(step), folded);
            if (match == entries.end()) {
                return {};
            }
            found = *match;
        }
        folder += '/' + found;
    }
    return folder;
}

} // namespace

QByteArray readRegularFile(const QString& path) {
    const QFileInfo info(path);
    if (!info.isFile()) {
        throw Error(info.exists() ? Text::tr("It is not a regular file.") : Text::tr("There is no such file."));
    }
    limits::requireBytes(info.size());
    QByteArray bytes(info.size(), Qt::Uninitialized);
    char* const start = bytes.data();
    const QString whole = info.absoluteFilePath();
    constexpr std::size_t slice = 16 << 20; // a file in the cache is read as fast as cores can make room for it
    parallelFor(bytes.size(), slice, [&](std::size_t begin, std::size_t end) {
        QFile file(whole);
        const auto size = static_cast<qint64>(end - begin);
        if (!file.open(QIODevice::ReadOnly) || !file.seek(static_cast<qint64>(begin)) ||
            file.read(start + begin, size) != size) {
            throw Error(file.errorString() + '.');
        }
    });
    return bytes;
}

Companions::Companions(const QString& folder, Warnings& warnings)
    : folder_(folder.isEmpty() ? folder : QFileInfo(folder).canonicalFilePath()), warnings_(warnings) {}

QString Companions::find(const QString& reference, Reach reach, const QString& base) {
    QString path = locate(reference, reach, base);
    if (!path.isEmpty()) {
        found_.insert(path);
    }
    return path;
}

QString Companions::locate(const QString& reference, Reach reach, const QString& base) {
    if (folder_.isEmpty() || reference.contains(QChar(0))) {
        return {};
    }
    const auto allowed = [&](const QString& path) {
        const QFileInfo info(path);
        const QString real = info.isFile() ? info.canonicalFilePath() : QString();
        const bool inside = real.startsWith(folder_.endsWith('/') ? folder_ : folder_ + '/');
        return inside || reach == Reach::Anywhere ? real : QString();
    };
    const QStringList spellings = spellingsOf(reference);
    for (const QString& path : spellings) {
        for (const QString& from : {base, folder_}) {
            if (!from.isEmpty() && !isRemote(path)) {
                if (QString found = allowed(QDir::isAbsolutePath(path) ? path : followAnyCase(from, path));
                    !found.isEmpty()) {
                    return found;
                }
            }
        }
    }
    for (const QString& path : spellings) {
        if (QString found = allowed(searchFolder(path)); !found.isEmpty()) {
            return found;
        }
    }
    return {};
}

/// Of the files with the right name, the one whose path ends most like `path`; of those, the nearest.
QString Companions::searchFolder(const QString& path) {
    if (!byName_) {
        byName_.emplace();
        QStringList folders{folder_};
        for (int next = 0, entries = 0; next < folders.size(); ++next) {
            QDirIterator entry(folders[next], QDir::AllEntries | QDir::NoDotAndDotDot);
            while (entry.hasNext() && ++entries < mostEntriesSearched) {
                const QFileInfo info = entry.nextFileInfo();
                if (!info.isDir()) {
                    byName_->insert(folded(info.fileName()), info.filePath());
                } else if (!info.isSymLink()) {
                    folders.append(info.filePath());
                }
            }
        }
    }
    const QStringList wanted = folded(path).split('/');
    const QStringList candidates = byName_->values(wanted.last());
    const auto rank = [&](const QString& candidate) {
        const QStringList steps = folded(candidate).split('/');
        const auto differing = std::mismatch(steps.rbegin(), steps.rend(), wanted.rbegin(), wanted.rend()).first;
        return std::tuple(steps.rbegin() - differing, steps.size(), candidate);
    };
    return candidates.isEmpty() ? QString() : std::ranges::min(candidates, {}, rank);
}

ImagePtr Companions::image(const QString& reference, const QString& base) {
    const QString path = find(reference, Reach::Anywhere, base);
    if (path.isEmpty()) {
        warnings_.add(Text::tr("The texture “%1” was not found.").arg(reference));
        return nullptr;
    }
    const auto [entry, fresh] = images_.try_emplace(path);
    if (fresh) {
        try {
            entry->second = embeddedImage(QFileInfo(path).fileName(), readRegularFile(path));
        } catch (const Error& error) {
            warnings_.add(Text::tr("The texture “%1” cannot be read: %2").arg(reference, messageOf(error)));
        }
    }
    return entry->second;
}

ImagePtr Companions::embeddedImage(const QString& name, const QByteArray& bytes) {
    try {
        return std::make_shared<const Image>(name.toStdString(), bytes);
    } catch (const Error& error) {
        warnings_.add(Text::tr("The texture “%1” was left out: %2.").arg(name, messageOf(error)));
        return nullptr;
    }
}

} // namespace lariat
