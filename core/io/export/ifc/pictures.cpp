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
    return files;
}

ifc::Pictures ifc::takePicturesAlong(IfcSource& source, Extract& extract, ExportTask& task, bool inArchive) {
    const bool embeds = !source.file.schema().starts_with("IFC2X"); // which declares a blob's bytes as a boolean
    const QStringList planned = embeds || inArchive ? QStringList() : ifcSidecars(task);
    Pictures pictures;
    for (const Entity& texture : source.file.all("IFCIMAGETEXTURE")) {
        if (!extract.isKept(texture.index())) {
            continue;
        }
        const ImagePtr image = source.textures.imageOf(texture);
        const QString name = image ? pictureName(task.path, *image) : QString();
        if (!image || !(embeds || inArchive || planned.contains(QFileInfo(task.path).dir().filePath(name)))) {
            task.note(Text::tr("The IFC file names pictures that Lariat does not show. Send them along."));
            continue;
        }
        Statement statement = extract.statement(texture.index());
        if (embeds) {
            statement.type = "IFCBLOBTEXTURE";
            statement.attributes.back() = image->isJpeg() ? "'JPG'" : "'PNG'";
            statement.attributes.push_back("\"0" + image->portableBytes().toHex().toUpper().toStdString() + '"');
        } else {
            statement.attributes.back() = part21::stringLiteral(name.toStdString());
            pictures[name] = image->portableBytes();
        }
        extract.replace(texture.index(), statement.text());
    }
    return pictures;
}

} // namespace lariat
