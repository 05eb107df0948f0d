#include "core/io/export/buffered_file.h"
#include "core/io/export/ifc/elements.h"
#include "core/io/export/ifc/pictures.h"
#include "core/io/export/zip.h"
#include "core/io/import/text.h"

#include <QDir>

namespace lariat {
namespace {

ifc::Pictures writeIfcText(ExportTask& task, const QString& name, const std::function<void(std::string_view)>& take) {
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
    ifc::Pictures pictures = takePicturesAlong(source, extract, task);
    extract.write(name, take, task.progress);
    return pictures;
}

} // namespace

void writeIfc(ExportTask& task) {
    BufferedFile file(task.path, task.tally);
    const QFileInfo place(task.path);
    const ifc::Pictures pictures = writeIfcText(task, place.fileName(), [&](std::string_view piece) { file << piece; });
    file.sync();
    for (const auto& [name, bytes] : pictures) {
        task.note(
            Text::tr("IFC2X3 cannot hold its pictures, so they are beside the file. An .ifczip holds all in one."));
        // Only the source tells of them, too late to ask. So none replaces a file: one of its name is the same picture.
        if (const QFileInfo there(place.dir(), name); !there.exists() && !there.isSymLink()) {
            BufferedFile picture(there.filePath(), task.tally);
            (picture << viewOf(bytes)).commit();
        }
    }
    file.commit();
}

void writeIfcZip(ExportTask& task) {
    const QString name = QFileInfo(task.path).completeBaseName() + ".ifc";
    std::string text;
    const ifc::Pictures pictures = writeIfcText(task, name, [&](std::string_view piece) { text += piece; });
    std::vector<ZipEntry> entries{{name, text}};
    for (const auto& [picture, bytes] : pictures) {
        entries.push_back({picture, viewOf(bytes)});
    }
    writeZip(task, entries);
}

} // namespace lariat
