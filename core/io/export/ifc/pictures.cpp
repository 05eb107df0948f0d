#include "core/io/export/ifc/pictures.h"

#include <QFileInfo>

namespace lariat::ifc {
namespace {

QString pictureName(const QString& path, const Image& image) {
    const Digest digest = digestOfItems(image.bytes().constData(), image.bytes().size());
    return safeFileName(QFileInfo(path).completeBaseName(), longestStem) + '.' + QString::number(digest, 16) +
           image.portableSuffix();
}

} // namespace

Pictures takePicturesAlong(IfcSource& source, Extract& extract, ExportTask& task) {
    constexpr std::size_t attributesInIfc2x3 = 5; // which declares a blob's bytes as a boolean, and so has none
    Pictures pictures;
    for (const Entity& texture : source.file.all("IFCIMAGETEXTURE")) {
        if (!extract.isKept(texture.index())) {
            continue;
        }
        Statement statement = extract.statement(texture.index());
        const std::size_t count = statement.attributes.size();
        const ImagePtr image = count >= attributesInIfc2x3 ? source.textures.imageOf(texture) : nullptr;
        if (!image) {
            task.note(Text::tr("The IFC file names pictures that Lariat could not read."));
            continue;
        }
        if (count > attributesInIfc2x3) {
            statement.type = "IFCBLOBTEXTURE";
            statement.attributes.back() = image->isJpeg() ? "'JPG'" : "'PNG'";
            statement.attributes.push_back("\"0" + image->portableBytes().toHex().toUpper().toStdString() + '"');
        } else {
            const QString name = pictureName(task.path, *image);
            statement.attributes.back() = part21::stringLiteral(name.toStdString());
            pictures[name] = image->portableBytes();
        }
        extract.replace(texture.index(), statement.text());
    }
    return pictures;
}

} // namespace lariat::ifc
