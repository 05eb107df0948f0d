#include "core/io/export/buffered_file.h"
#include "core/io/export/ifc/elements.h"
#include "core/io/export/zip.h"

namespace lariat {
namespace {

/// The picture that a texture names would stay behind, so the texture becomes an IfcBlobTexture that holds it.
void embedPictures(ifc::IfcSource& source, part21::Extract& extract, ExportTask& task) {
    constexpr std::size_t attributesInIfc4 = 6; // IFC2X3 has fewer, and declares a blob's bytes as a boolean
    for (const part21::Entity& texture : source.file.all("IFCIMAGETEXTURE")) {
        if (!extract.isKept(texture.index())) {
            continue;
        }
        part21::Statement blob = extract.statement(texture.index());
        const ImagePtr image = blob.attributes.size() == attributesInIfc4 ? source.textures.imageOf(texture) : nullptr;
        if (!image) {
            task.note(Text::tr("The IFC file only names some of its pictures, as its source does. Send them along."));
            continue;
        }
        blob.type = "IFCBLOBTEXTURE";
        blob.attributes.back() = image->isJpeg() ? "'JPG'" : "'PNG'";
        blob.attributes.push_back("\"0" + image->portableBytes().toHex().toUpper().toStdString() + '"');
        extract.replace(texture.index(), blob.text());
    }
}

void writeIfcText(ExportTask& task, const QString& name, const std::function<void(std::string_view)>& take) {
    auto& source = openSourceOf<ifc::IfcSource>(task);
    source.noteBadText(task);
    ifc::Elements elements = chooseElements(source, task);
    part21::Extract extract(source.graph);
    try {
        writeStructure(source, elements, task.scene, extract);
        writePlacements(source, elements, extract);
        writePropertySets(source, elements, task, extract);
    } catch (const Error& failure) {
        throwCannotWrite(task.path, messageOf(failure));
    }
    for (const ifc::Element& element : elements.all) {
        extract.want(element.handle);
    }
    using enum part21::Extract::Rest;
    extract.settle(elements.isWhole && !extract.isChanged() ? All : (elements.isRemainder ? Loose : Nothing));
    embedPictures(source, extract, task);
    extract.write(name, take, task.progress);
}

} // namespace

void writeIfc(ExportTask& task) {
    BufferedFile file(task.path, task.tally);
    writeIfcText(task, QFileInfo(task.path).fileName(), [&](std::string_view piece) { file << piece; });
    file.commit();
}

void writeIfcZip(ExportTask& task) {
    const QString name = QFileInfo(task.path).completeBaseName() + ".ifc";
    std::string text;
    writeIfcText(task, name, [&](std::string_view piece) { text += piece; });
    writeZip(task, std::array{ZipEntry{name, text}});
}

} // namespace lariat
