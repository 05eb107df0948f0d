#include "core/io/lariat/format.h"

#include "core/base/limits.h"
#include "core/base/os/files.h"
#include "core/base/os/process.h"
#include "core/io/lariat/chunks.h"
#include "core/io/lariat/output_file.h"
#include "core/scene/models.h"

#include <QDir>
#include <QFileInfo>

#include <zlib.h>

namespace lariat {
namespace {

constexpr std::string_view magic = "\x89LARIAT\n";
constexpr std::uint32_t version = 2;
constexpr std::size_t headerSize = magic.size() + sizeof(std::uint32_t) + sizeof(std::uint64_t);
constexpr std::size_t checksumSize = sizeof(std::uint32_t);
constexpr std::size_t tagSize = 4;

/// Each may refer to those before it.
std::vector<ChunkKind> presentChunks() {
    return {materialsChunk, meshesChunk, nodesChunk,        componentsChunk, propertiesChunk, modelsChunk, setsChunk,
            selectionChunk, viewsChunk,  measurementsChunk, clashesChunk,    topicsChunk,     importChunk};
}

std::uint32_t checksumOf(QByteArrayView bytes) {
    return static_cast<std::uint32_t>(crc32_z(0, reinterpret_cast<const Bytef*>(bytes.data()), bytes.size()));
}

/// Checks the header and the checksum, and returns the version and what lies between them.
std::pair<std::uint32_t, QByteArrayView> unwrap(QByteArrayView bytes) {
    if (!bytes.startsWith(QByteArrayView(magic.data(), magic.size()))) {
        throw Error(bytes.empty() ? Text::tr("the file is empty") : Text::tr("it is not a Lariat document"));
    }
    const auto size = static_cast<std::size_t>(bytes.size());
    if (size < headerSize + checksumSize) {
        throw Error(Text::tr("the document is cut short"));
    }
    ByteReader in(bytes.sliced(magic.size()));
    const auto fileVersion = in.value<std::uint32_t>();
    if (fileVersion > version) {
        throw Error(Text::tr("it needs a newer Lariat (its format is version %1, and this one reads up to %2)")
                        .arg(fileVersion)
                        .arg(version));
    }
    require(fileVersion > 0, QT_TRANSLATE_NOOP("lariat::Text", "it has no version"));
    const auto length = in.value<std::uint64_t>();
    if (length > size) {
        throw Error(Text::tr("the document is cut short (%1 of %2 bytes)").arg(size).arg(length));
    }
    require(length == size, QT_TRANSLATE_NOOP("lariat::Text", "it is longer than it says"));
    const QByteArrayView chunks = in.raw(in.left() - checksumSize);
    require(in.value<std::uint32_t>() == checksumOf(bytes.chopped(checksumSize)),
            QT_TRANSLATE_NOOP("lariat::Text", "its checksum is wrong"));
    return {fileVersion, chunks};
}

struct FoundChunks {
    std::vector<std::optional<QByteArrayView>> bodies; ///< by kind
    bool hasUnknown = false;
};

FoundChunks findChunks(QByteArrayView bytes, const std::vector<ChunkKind>& chunkKinds) {
    FoundChunks found{std::vector<std::optional<QByteArrayView>>(chunkKinds.size())};
    for (ByteReader in(bytes); in.left() > 0;) {
        const std::string_view tag(in.raw(tagSize).data(), tagSize);
        const QByteArrayView body = in.raw(in.value<std::uint64_t>());
        const std::size_t kind = std::ranges::find(chunkKinds, tag, &ChunkKind::tag) - chunkKinds.begin();
        if (kind < chunkKinds.size()) {
            require(!found.bodies[kind], QT_TRANSLATE_NOOP("lariat::Text", "a chunk is there twice"));
            found.bodies[kind] = body;
        } else if (isRequired(tag)) {
            throw Error(Text::tr("it needs a newer Lariat (it holds a chunk of the unknown kind %1)")
                            .arg(QString::fromLatin1(QByteArray::fromStdString(std::string(tag)).toPercentEncoding())));
        } else {
            found.hasUnknown = true;
        }
    }
    return found;
}

struct Decoded {
    Contents contents;
    bool isWhole; ///< no chunk of a newer Lariat's was passed over
};

Decoded decodeChunks(QByteArrayView bytes) {
    const auto [fileVersion, chunks] = unwrap(bytes);
    const std::vector<ChunkKind> chunkKinds = fileVersion == 1 ? version1Chunks() : presentChunks();
    const auto [bodies, hasUnknown] = findChunks(chunks, chunkKinds);
    Contents contents;
    if (hasUnknown) {
        contents.warnings << Text::tr(
            "A newer Lariat has saved data in it that this one cannot show. Save your changes under another name.");
    }
    for (std::size_t kind = 0; kind < bodies.size(); ++kind) {
        if (bodies[kind]) {
            ByteReader in(*bodies[kind]);
            chunkKinds[kind].read(in, contents);
            require(in.left() == 0, QT_TRANSLATE_NOOP("lariat::Text", "a chunk is longer than its content"));
        } else {
            require(!isRequired(chunkKinds[kind].tag), QT_TRANSLATE_NOOP("lariat::Text", "a chunk is missing"));
        }
    }
    if (fileVersion == 1) {
        migrateVersion1(contents);
    }
    return {std::move(contents), !hasUnknown};
}

/// Baking a transform into vertices, or into another transform, can take numbers past what a reader accepts.
bool isInRange(const SceneData& scene) {
    PointerTable<Geometry> geometries;
    for (const Mesh& mesh : scene.meshes) {
        geometries.numberOf(mesh.geometry.get());
    }
    const auto fits = [](const Geometry* geometry) {
        return std::ranges::all_of(geometry->data().positions, [](const glm::vec3& p) { return inRange(p); });
    };
    return std::ranges::all_of(scene.locals, &Affine::inRange) && std::ranges::all_of(geometries.items(), fits);
}

/// A link is relative, or names a drive of Windows, or a server whose visit awaits the user's consent.
void resolveLinks(Contents& contents, const QString& document) {
    const QDir folder = QFileInfo(withRealFolder(document)).dir();
    for (Model& model : contents.scene.models.writable()) {
        if (QString& path = model.file.path; !path.isEmpty() && !model.file.awaitsConsent) {
            require(!path.startsWith('/') && !path.startsWith('\\') && !path.startsWith(':'),
                    QT_TRANSLATE_NOOP("lariat::Text", "the path of a source is not relative"));
            path = QDir::cleanPath(folder.filePath(path));
        }
    }
    contents.inputs = sourcePaths(contents.scene);
}

QByteArray stampFrom(qint64 size, const QByteArray& checksum) {
    return QByteArray::number(size) + '-' + checksum.toHex();
}

} // namespace

QByteArray encode(const Contents& contents) {
    ByteWriter out;
    out.raw(magic.data(), magic.size());
    out.value(version);
    out.value(std::uint64_t{0});
    for (const ChunkKind& kind : presentChunks()) {
        const std::size_t head = out.size();
        out.raw(kind.tag.data(), kind.tag.size());
        out.value(std::uint64_t{0});
        const std::size_t start = out.size();
        kind.write(out, contents);
        out.patch(start - sizeof(std::uint64_t), out.size() - start);
        if (out.size() == start) {
            out.truncate(head);
        }
    }
    out.patch(headerSize - sizeof(std::uint64_t), out.size() + checksumSize);
    out.value(checksumOf(out.bytes()));
    return out.bytes();
}

Contents decode(QByteArrayView bytes) {
    return decodeChunks(bytes).contents;
}

bool isDocumentPath(const QString& path) {
    return path.endsWith(".lariat", Qt::CaseInsensitive);
}

Contents readDocument(const QString& path) {
    try {
        if (const QFileInfo info(path); info.exists() && !info.isFile()) {
            throw Error(Text::tr("it is not an ordinary file"));
        }
        QFile file(path);
        // It is in memory twice while it is read, as it was while it was saved.
        limits::require(file.size(), os::machineBytes() / 2,
                        QT_TRANSLATE_NOOP("lariat::Text", "bytes, which is half of this machine's memory"));
        const QByteArray bytes = file.open(QIODevice::ReadOnly) ? file.readAll() : QByteArray();
        if (file.error() != QFile::NoError) {
            throw Error(file.errorString());
        }
        auto [contents, isWhole] = decodeChunks(bytes);
        resolveLinks(contents, path);
        if (!isWhole) { // replacing it would lose the rest
            contents.inputs << os::canonicalPath(path);
        }
        return std::move(contents);
    } catch (const std::exception& failure) {
        throw Error(Text::tr("Cannot open %1: %2").arg(QDir::toNativeSeparators(path), messageOf(failure)));
    }
}

QByteArray stampOf(const QString& path) {
    const QFileInfo info(path);
    QFile file(path);
    const bool readable = info.isFile() && file.open(QIODevice::ReadOnly) &&
                          file.seek(std::max<qint64>(file.size() - qint64{checksumSize}, 0));
    return info.exists() ? stampFrom(info.size(), readable ? file.read(checksumSize) : QByteArray()) : QByteArray();
}

QString withRealFolder(const QString& path) {
    const QFileInfo file(path);
    const QString folder = QFileInfo(file.path()).canonicalFilePath();
    return folder.isEmpty() ? file.absoluteFilePath() : QDir(folder).filePath(file.fileName());
}

QByteArray documentBytes(const QString& path, Contents contents) {
    if (!isInRange(contents.scene)) {
        throwCannotWrite(
            path,
            Text::tr("it has a coordinate past the limit of %1, and could not be opened again").arg(largestCoordinate));
    }
    contents.inputs.clear();
    const QDir folder = QFileInfo(withRealFolder(path)).dir();
    for (Model& model : contents.scene.models.writable()) {
        if (QString& link = model.file.path; !link.isEmpty() && !model.file.awaitsConsent) {
            link = folder.relativeFilePath(link);
        }
    }
    return encode(contents);
}

QByteArray writeDocument(const QString& path, const Contents& contents, const std::optional<QByteArray>& replaces) {
    const QByteArray bytes = documentBytes(path, contents);
    OutputFile file(path);
    file.write(bytes);
    if (replaces) {
        file.sync(); // first, so that next to no time passes between the look and the rename
        if (QByteArray found = stampOf(path); !found.isEmpty() && found != *replaces) {
            throw DocumentChanged(path, std::move(found));
        }
    }
    file.commit();
    return stampFrom(bytes.size(), bytes.last(checksumSize));
}

} // namespace lariat
