#include "core/io/import/load.h"
#include "core/spatial/scene_index.h"
#include "tests/bench/report.h"
#include "tests/bench/rows.h"
#include "tests/bench/writing.h"
#include "tests/support/ifc_text.h"

#include <QFile>
#include <QTemporaryDir>

#include <sys/resource.h>

#include <iostream>

namespace lariat::bench {
namespace {

using test::IfcText;

/// A cone of 96 faces over shared points, as furniture comes.
QByteArray facetedCone(IfcText& ifc, const QByteArray& height) {
    constexpr int sides = 48;
    QByteArrayList rim;
    for (int i = 0; i < sides; ++i) {
        const double angle = glm::radians(360.0 * i / sides);
        rim.append(ifc.add('[' + QByteArray::number(std::cos(angle), 'f', 12) + ',' +
                           QByteArray::number(std::sin(angle), 'f', 12) + ",0]"));
    }
    QByteArrayList faces;
    for (const QByteArray& tip : {ifc.add("[0,0," + height + ']'), ifc.add("[0,0,-1]")}) {
        for (int i = 0; i < sides; ++i) {
            const QByteArray sense = faces.size() < sides ? ".T." : ".F.";
            faces.append("<Face((<FaceOuterBound(<PolyLoop((" + rim[i] + ',' + rim[(i + 1) % sides] + ',' + tip +
                         "))>," + sense + ")>))>");
        }
    }
    return "<FacetedBrep(<ClosedShell((" + faces.join(',') + "))>)>";
}

/// A wall with a window's opening, a steel beam, a faceted lamp and a mapped chair, with twenty properties each.
/// No two bays are of one size, so only the chairs share a mesh.
QByteArrayList addBay(IfcText& ifc, int number, const QByteArray& chair) {
    const QByteArray size = QByteArray::number(3 + number * 1e-5, 'f', 5);
    const QByteArray place = ifc.add(
        IfcText::placed(QByteArray::number(number % 200 * 5) + ',' + QByteArray::number(number / 200 * 5) + ",0"));
    const auto extruded = [&](const QByteArray& profile) {
        return "<ExtrudedAreaSolid(" + profile + ",$,{0,0,1}," + size + ")>";
    };
    const QByteArrayList elements{
        ifc.element("Wall", "Wall", extruded("<RectangleProfileDef(.AREA.,$,$,4.,0.2)>"), place),
        ifc.element("Beam", "Beam", extruded("<IShapeProfileDef(.AREA.,$,$,0.1,0.2,0.006,0.009,0.012)>"), place),
        ifc.element("LightFixture", "Lamp", facetedCone(ifc, size), place),
        ifc.element("Furniture", "Chair", "<MappedItem(" + chair + ",$)>", place)};
    ifc.relate("RelVoidsElement", elements[0],
               ifc.element("OpeningElement", "Window", IfcText::block("0,-1,1", "1,2,1"), place));
    for (const QByteArray& element : elements) {
        QByteArrayList properties;
        for (int i = 0; i < 20; ++i) {
            const QByteArray value = i < 2 ? "IFCLENGTHMEASURE(" + size + ')'
                                           : "IFCLABEL('Kind " + QByteArray::number(number % (i * i)) + "')";
            properties.append("<PropertySingleValue('Property " + QByteArray::number(i) + "',$," + value + ",$)>");
        }
        ifc.relate("RelDefinesByProperties", '(' + element + ')',
                   ifc.rooted("PropertySet", "'Set',$,(" + properties.join(',') + ')'));
    }
    return elements;
}

/// Returns how many elements it has.
std::size_t writeBuilding(const QString& path, qint64 bytes) {
    QFile file(path);
    require(file.open(QIODevice::WriteOnly), "a generated IFC file");
    IfcText ifc;
    const QByteArray chair = ifc.add("<RepresentationMap($," + ifc.representation(facetedCone(ifc, "1")) + ")>");
    const QByteArray storey = ifc.element("BuildingStorey", "Storey", {});
    std::size_t count = 0;
    for (int bay = 0; file.pos() < bytes; ++bay) {
        const QByteArrayList elements = addBay(ifc, bay, chair);
        ifc.relate("RelContainedInSpatialStructure", '(' + elements.join(',') + ')', storey);
        count += elements.size();
        file.write(ifc.flush());
    }
    file.write(ifc.text());
    return count;
}

/// The most memory that this process has had since the last call, in megabytes.
long takePeakMemory() {
    QFile status("/proc/self/status");
    QFile reset("/proc/self/clear_refs");
    require(status.open(QIODevice::ReadOnly) && reset.open(QIODevice::WriteOnly), "the process's memory");
    const QByteArray lines = status.readAll();
    reset.write("5");
    return lines.mid(lines.indexOf("VmHWM:") + 6).simplified().split(' ').front().toLong() / 1000;
}

} // namespace

void ifcRows() {
    heading("IFC, until ready to select, and out again");
    const QTemporaryDir folder;
    std::optional<double> smallest;
    std::string memory;
    for (const int megabytes : {30, 300}) {
        const QString path = folder.filePath("building.ifc");
        const std::size_t elements = writeBuilding(path, megabytes * 1'000'000LL);
        Contents contents;
        const double ms = bestOf(2, [&] {
            Progress progress;
            contents = load(path, {}, progress);
            const SceneIndex index{Scene(contents.scene)};
            require(index.scene().objects().size() == elements && contents.warnings.isEmpty(),
                    "the generated building");
        });
        const std::string what = std::to_string(megabytes) + " MB, " + std::to_string(elements) + " elements";
        row(what, ms, smallest ? "a tenth of the size" : "", smallest, smallest ? 13 : 0);
        smallest = ms;
        rusage usage{};
        getrusage(RUSAGE_CHILDREN, &usage);
        memory += "\nThe importer's peak memory for " + what + ": " + std::to_string(usage.ru_maxrss / 1000) + " MB";
        takePeakMemory();
        writingRows(contents, folder.filePath("out.ifc"), ms);
        memory += "; the editor's, with the scene, while it writes: " + std::to_string(takePeakMemory()) + " MB";
    }
    std::cout << memory << '\n';
}

} // namespace lariat::bench
