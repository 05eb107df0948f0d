#include "core/io/export/baking.h"
#include "core/io/export/ifc/elements.h"
#include "core/io/export/zip.h"

namespace lariat {
namespace {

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
    const auto isKept = [&](const part21::Entity& texture) { return extract.isKept(texture.index()); };
    if (std::ranges::any_of(source.file.all("IFCIMAGETEXTURE"), isKept)) {
        task.note(Text::tr("The IFC file names its pictures as its source does. They are not copied along."));
    }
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
