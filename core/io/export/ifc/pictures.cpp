#include "core/io/export/ifc/pictures.h"

#include <QDir>
#include <QFileInfo>

namespace lariat {
namespace {

/// It comes from the content, so that a picture of the scene and the same one in its source need no matching.
QString pictureName(const QString& path, const Image& image) {
    const Digest digest = digestOfItems(image.bytes().constData(), image.bytes().size());
    return safeFileName(QFileInfo(path).completeBaseName(), longestStem) + '.' + QString::number(digest, 16) +
           (image.isJpeg() ? ".jpg" : ".png");
}

} // namespace

QStringList ifcSidecars(const ExportTask& task) {
    QStringList files;
    for (const MaterialId id : task.materials()) {
        for (const Texture& texture : task.scene.material(id).textures) {
            if (texture.image) {
                files << QFileInfo(task.path).dir().filePath(pictureName(task.path, *texture.image));
            }
        }
    }
    files.removeDuplicates();
    files.removeIf([&](const QString& file) { return task.options.inputs.contains(file); }); // it is there already
    return files;
}

ifc::Pictures ifc::takePicturesAlong(IfcSource& source, Extract& extract, ExportTask& task, bool inArchive) {
    constexpr std::size_t attributesInIfc2x3 = 5; // which declares a blob's bytes as a boolean, and so has none
    const QStringList planned = inArchive ? QStringList() : ifcSidecars(task);
    Pictures pictures;
    for (const Entity& texture : source.file.all("IFCIMAGETEXTURE")) {
        if (!extract.isKept(texture.index())) {
            continue;
        }
        Statement statement = extract.statement(texture.index());
        const std::size_t count = statement.attributes.size();
        const ImagePtr image = count >= attributesInIfc2x3 ? source.textures.imageOf(texture) : nullptr;
        const QString name = image ? pictureName(task.path, *image) : QString();
        const QString beside = QFileInfo(task.path).dir().filePath(name);
        if (image && count > attributesInIfc2x3) {
            statement.type = "IFCBLOBTEXTURE";
            statement.attributes.back() = image->isJpeg() ? "'JPG'" : "'PNG'";
            statement.attributes.push_back("\"0" + image->portableBytes().toHex().toUpper().toStdString() + '"');
        } else if (image && (inArchive || planned.contains(beside))) {
            statement.attributes.back() = part21::stringLiteral(name.toStdString());
            pictures[name] = image->portableBytes();
        } else if (image && task.options.inputs.contains(beside)) {
            statement.attributes.back() = part21::stringLiteral(name.toStdString());
        } else {
            task.note(Text::tr("The IFC file names pictures that Lariat does not show. Send them along."));
            continue;
        }
        extract.replace(texture.index(), statement.text());
    }
    return pictures;
}

} // namespace lariat
