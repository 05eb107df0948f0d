#include "core/io/lariat/format.h"

#include "core/base/limits.h"
#include "core/io/lariat/chunks.h"
#include "core/io/lariat/output_file.h"

#include <QDir>
#include <QFileInfo>

#include <zlib.h>

namespace lariat {
namespace {

constexpr std::string_view magic = "\x89LARIAT\n";
constexpr std::uint32_t version = 1;
constexpr std::size_t headerSize = magic.size() + sizeof(std::uint32_t) + sizeof(std::uint64_t);
constexpr std::size_t checksumSize = sizeof(std::uint32_t);
constexpr std::size_t tagSize = 4;

/// Each may refer to those before it.
constexpr std::array chunkKinds{
    &materialsChunk,      &materialDetailsChunk,
    &meshesChunk,         &meshDetailsChunk,
    &nodesChunk,          &ranksChunk,
    &isolationChunk,      &spelledOutPropertiesChunk,
    &propertiesChunk,     &setsChunk,
    &setQueriesChunk,     &selectionChunk,
    &viewChunk,           &sectionTurnChunk,
    &measurementsChunk,   &namedViewsChunk,
    &warningsChunk,       &sourcesChunk,
    &authoredHiddenChunk, &mechanicalChunk,
    &facesChunk,          &measuredObjectsChunk,
};

std::uint32_t checksumOf(QByteArrayView bytes) {
    return static_cast<std::uint32_t>(crc32_z(0, reinterpret_cast<const Bytef*>(bytes.data()), bytes.size()));
}

/// Checks the header and the checksum, and returns what lies between them.
QByteArrayView unwrap(QByteArrayView bytes) {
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
    return chunks;
}

/// The body of each of `chunkKinds` that is there.
std::array<std::optional<QByteArrayView>, chunkKinds.size()> findChunks(QByteArrayView bytes) {
    std::array<std::optional<QByteArrayView>, chunkKinds.size()> bodies;
    for (ByteReader in(bytes); in.left() > 0;) {
        const std::string_view tag(in.raw(tagSize).data(), tagSize);
        const QByteArrayView body = in.raw(in.value<std::uint64_t>());
        const std::size_t kind = std::ranges::find(chunkKinds, tag, &ChunkKind::tag) - chunkKinds.begin();
        if (kind < bodies.size()) {
            require(!bodies[kind], QT_TRANSLATE_NOOP("lariat::Text", "a chunk is there twice"));
            bodies[kind] = body;
        } else if (isRequired(tag)) {
            throw Error(Text::tr("it needs a newer Lariat (it holds a chunk of the unknown kind %1)")
                            .arg(QString::fromLatin1(QByteArray::fromStdString(std::string(tag)).toPercentEncoding())));
        }
    }
    return bodies;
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

QByteArray stampFrom(qint64 size, const QByteArray& checksum) {
    return QByteArray::number(size) + '-' + checksum.toHex();
}

} // namespace

QByteArray encode(const Contents& contents) {
    ByteWriter out;
    out.raw(magic.data(), magic.size());
    out.value(version);
    out.value(std::uint64_t{0});
    for (const ChunkKind* kind : chunkKinds) {
        if (kind->write == nullptr) {
            continue;
        }
        out.raw(kind->tag.data(), kind->tag.size());
        out.value(std::uint64_t{0});
        const std::size_t start = out.size();
        kind->write(out, contents);
        out.patch(start - sizeof(std::uint64_t), out.size() - start);
    }
    out.patch(headerSize - sizeof(std::uint64_t), out.size() + checksumSize);
    out.value(checksumOf(out.bytes()));
    return out.bytes();
}

Contents decode(QByteArrayView bytes) {
    const auto bodies = findChunks(unwrap(bytes));
    Contents contents;
    for (std::size_t kind = 0; kind < bodies.size(); ++kind) {
        if (bodies[kind]) {
            ByteReader in(*bodies[kind]);
            chunkKinds[kind]->read(in, contents);
            require(in.left() == 0, QT_TRANSLATE_NOOP("lariat::Text", "a chunk is longer than its content"));
        } else {
            require(!isRequired(chunkKinds[kind]->tag), QT_TRANSLATE_NOOP("lariat::Text", "a chunk is missing"));
        }
    }
    return contents;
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
        limits::require(file.size(), limits::machineBytes() / 2,
                        QT_TRANSLATE_NOOP("lariat::Text", "bytes, which is half of this machine's memory"));
        const QByteArray bytes = file.open(QIODevice::ReadOnly) ? file.readAll() : QByteArray();
        if (file.error() != QFile::NoError) {
            throw Error(file.errorString());
        }
        return decode(bytes);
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

QByteArray writeDocument(const QString& path, const Contents& contents, const std::optional<QByteArray>& replaces) {
    if (!isInRange(contents.scene)) {
        throwCannotWrite(
            path,
            Text::tr("it has a coordinate past the limit of %1, and could not be opened again").arg(largestCoordinate));
    }
    Contents kept = contents;
    kept.sources.clear(); // a document needs no other file, and should not tell where its author keeps them
    OutputFile file(path);
    const QByteArray bytes = encode(kept);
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
