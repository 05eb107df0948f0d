#include "core/io/export/buffered_file.h"
#include "core/io/export/ifc/elements.h"
#include "core/io/export/ifc/pictures.h"
#include "core/io/export/zip.h"
#include "core/io/import/text.h"

#include <QDir>

namespace lariat {
namespace {

ifc::Pictures writeIfcText(ExportTask& task, const QString& name, bool inArchive,
                           const std::function<void(std::string_view)>& take) {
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
    ifc::Pictures pictures = takePicturesAlong(source, extract, task, inArchive);
    extract.write(name, take, task.progress);
    return pictures;
}

} // namespace

void writeIfc(ExportTask& task) {
    BufferedFile file(task.path, task.tally);
    const QFileInfo place(task.path);
    const ifc::Pictures pictures =
        writeIfcText(task, place.fileName(), false, [&](std::string_view piece) { file << piece; });
    file.sync();
    for (const auto& [name, bytes] : pictures) {
        BufferedFile picture(place.dir().filePath(name), task.tally);
        (picture << viewOf(bytes)).commit();
    }
    file.commit();
}

void writeIfcZip(ExportTask& task) {
    const QString name = QFileInfo(task.path).completeBaseName() + ".ifc";
    std::string text;
    const ifc::Pictures pictures = writeIfcText(task, name, true, [&](std::string_view piece) { text += piece; });
    std::vector<ZipEntry> entries{{name, text}};
    for (const auto& [picture, bytes] : pictures) {
        entries.push_back({picture, viewOf(bytes)});
    }
    writeZip(task, entries);
}

} // namespace lariat
